// Package provider puts the provider together: the table of what is served, and the provider block.
package provider

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/declared"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/savedplan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/meta"
)

func init() {
	schema.DescriptionKind = schema.StringMarkdown
	schema.SchemaDescriptionBuilder = arg.Describe
}

// Options are what a provider is built with.
type Options struct {
	// Version is sent in the user agent.
	Version string
	// HTTPClient, if set, replaces the one that the provider block describes. Tests reach the fake AWS with it.
	HTTPClient *http.Client
	// Delegating says that stock serves the other types, so that none needs to be declared.
	Delegating bool
	// LookupHost, if set, replaces DNS. Tests stay on the machine with it.
	LookupHost func(host string) ([]string, error)
}

// Provider answers Terraform's calls about this provider's own types.
type Provider struct {
	guard.Protocol
	engine *resource.Server
	client atomic.Pointer[conns.Client] // nil until the provider block has been accepted
}

// New returns a provider that is yet to be configured.
func New(ctx context.Context, options Options) (*Provider, error) {
	p := &Provider{}

	sdk := &schema.Provider{
		Schema:             providerSchema(),
		ProviderMetaSchema: arg.Fields{"user_agent": arg.StringList("Products that a module adds to the user agent of its resources' calls.")},
	}
	sdk.ConfigureContextFunc = func(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
		connected, diags := configure(ctx, block.As[block.Block](block.FromCty(d.GetRawConfig())), options, sdk.TerraformVersion)
		p.client.Store(connected)
		return nil, diags
	}

	mux, err := tf5muxserver.NewMuxServer(ctx, sdk.GRPCProvider, func() tfprotov5.ProviderServer {
		return newFrameworkServer(meta.DataSources(p.client.Load))
	})
	if err != nil {
		return nil, fmt.Errorf("joining the plugin SDK and the framework: %w", err)
	}
	p.engine = resource.NewServer(mux, engineTable(), p.client.Load)
	var server guard.Protocol = p.engine
	if !options.Delegating {
		server = declared.Add(server)
	}
	p.Protocol = savedplan.Mark(guard.New(server))
	return p, nil
}

// NotePlanByStock tells the engine what stock has planned for a resource.
func (p *Provider) NotePlanByStock(typeName string, creates, replaces bool, decode func() (prior, config, after block.Block)) {
	p.engine.NotePlanByStock(typeName, creates, func() resource.PlannedChange {
		prior, config, after := decode()
		return resource.PlannedChange{Prior: prior, Config: config, After: after, Replaces: replaces}
	})
}

// BeginCallToStock tells the engine that Terraform is waiting for stock.
func (p *Provider) BeginCallToStock() (end func()) { return p.engine.BeginCall() }
