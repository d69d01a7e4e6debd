package tfsim

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
)

// Provider is a configured protocol server.
type Provider struct {
	Server guard.Protocol
	// Warnings has the warnings of every call so far.
	Warnings []string

	ctx   context.Context
	mutex sync.Mutex
	// planned has as its keys the resources that this provider has planned.
	planned sync.Map
}

// schemas spares each provider the cost of describing itself.
var schemas = sync.OnceValue(func() *tfprotov5.GetProviderSchemaResponse {
	server := must(provider.New(context.Background(), provider.Options{}))
	return must(server.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{}))
})

var identitySchemas = sync.OnceValue(func() map[string]*tfprotov5.ResourceIdentitySchema {
	server := must(provider.New(context.Background(), provider.Options{}))
	return must(server.GetResourceIdentitySchemas(context.Background(), &tfprotov5.GetResourceIdentitySchemasRequest{})).IdentitySchemas
})

// Schemas returns what the provider tells Terraform about its types. Callers must not change it.
func Schemas() (*tfprotov5.GetProviderSchemaResponse, map[string]*tfprotov5.ResourceIdentitySchema) {
	return schemas(), identitySchemas()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Configure validates a provider block and configures a provider with it. A nil client leaves HTTP to the block.
func Configure(t testing.TB, client *http.Client, settings block.Block) (*Provider, error) {
	t.Helper()
	p := start(t, client)
	config := encode(schemas().Provider.Block, settings)
	if err := p.check(must(p.Server.PrepareProviderConfig(p.ctx, &tfprotov5.PrepareProviderConfigRequest{Config: config})).Diagnostics); err != nil {
		return nil, err
	}
	return p, p.configure(config)
}

// Unconfigured returns a provider that can open states, and cannot reach AWS.
func Unconfigured(t testing.TB) *Provider { return start(t, nil) }

func start(t testing.TB, client *http.Client) *Provider {
	options := provider.Options{Version: "6.46.99", HTTPClient: client, LookupHost: new(World).LookupHost}
	if client != nil {
		if w, isWorld := client.Transport.(*World); isWorld {
			options.LookupHost = w.LookupHost
		}
	}
	p := &Provider{Server: must(provider.New(t.Context(), options)), ctx: t.Context()}
	t.Cleanup(p.Stop)
	return p
}

func (p *Provider) configure(config *tfprotov5.DynamicValue) error {
	return p.check(must(p.Server.ConfigureProvider(p.ctx, &tfprotov5.ConfigureProviderRequest{TerraformVersion: "1.15.5", Config: config})).Diagnostics)
}

// LogTo collects the log of the calls that follow.
func (p *Provider) LogTo(log io.Writer) { p.ctx = tflogtest.RootLogger(p.ctx, log) }

// Stop is Ctrl-C.
func (p *Provider) Stop() {
	must(p.Server.StopProvider(context.Background(), &tfprotov5.StopProviderRequest{}))
}

// Warned reports whether any warning so far holds the text.
func (p *Provider) Warned(text string) bool {
	return slices.ContainsFunc(p.Warnings, func(warning string) bool { return strings.Contains(warning, text) })
}

// forgetLaterWarnings returns a function that removes the warnings with the text that have come since.
func (p *Provider) forgetLaterWarnings(text string) func() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	earlier := len(p.Warnings)
	return func() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		earlier = min(earlier, len(p.Warnings))
		p.Warnings = append(p.Warnings[:earlier], slices.DeleteFunc(p.Warnings[earlier:], func(w string) bool { return strings.Contains(w, text) })...)
	}
}

func (p *Provider) check(diags []*tfprotov5.Diagnostic) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var failures []error
	for _, d := range diags {
		text := d.Summary + ": " + d.Detail
		if d.Attribute != nil {
			text = "at " + d.Attribute.String() + ": " + text
		}
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			failures = append(failures, errors.New(text))
		} else {
			p.Warnings = append(p.Warnings, text)
		}
	}
	return errors.Join(failures...)
}

// ReadData reads a data source.
func (p *Provider) ReadData(typeName string, config block.Block) (block.Block, error) {
	s := schemas().DataSourceSchemas[typeName].Block
	resp := must(p.Server.ReadDataSource(p.ctx, &tfprotov5.ReadDataSourceRequest{TypeName: typeName, Config: encode(s, config)}))
	return decode(s, resp.State), p.check(resp.Diagnostics)
}

// Invoke validates and runs an action, and returns its progress messages.
func (p *Provider) Invoke(typeName string, config block.Block) (progress []string, err error) {
	all, _ := Schemas()
	wire := encode(all.ActionSchemas[typeName].Schema.Block, config)
	if err := p.check(must(p.Server.ValidateActionConfig(p.ctx, &tfprotov5.ValidateActionConfigRequest{ActionType: typeName, Config: wire})).Diagnostics); err != nil {
		return nil, err
	}
	for event := range must(p.Server.InvokeAction(p.ctx, &tfprotov5.InvokeActionRequest{ActionType: typeName, Config: wire})).Events {
		switch event := event.Type.(type) {
		case tfprotov5.ProgressInvokeActionEventType:
			progress = append(progress, event.Message)
		case tfprotov5.CompletedInvokeActionEventType:
			err = p.check(event.Diagnostics)
		}
	}
	return progress, err
}
