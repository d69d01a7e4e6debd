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
	// Connected, if set, is given the client that the provider block describes, or nil if that failed.
	Connected func(*conns.Client)
}

// New returns a provider that is yet to be configured.
func New(ctx context.Context, options Options) (guard.Protocol, error) {
	var client atomic.Pointer[conns.Client]

	sdk := &schema.Provider{
		Schema:             providerSchema(),
		ProviderMetaSchema: arg.Fields{"user_agent": arg.StringList("Products that a module adds to the user agent of its resources' calls.")},
	}
	sdk.ConfigureContextFunc = func(ctx context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
		connected, diags := configure(ctx, block.As[block.Block](block.FromCty(d.GetRawConfig())), options, sdk.TerraformVersion)
		client.Store(connected)
		if options.Connected != nil {
			options.Connected(connected)
		}
		return nil, diags
	}

	mux, err := tf5muxserver.NewMuxServer(ctx, sdk.GRPCProvider, func() tfprotov5.ProviderServer {
		return newFrameworkServer(meta.DataSources(client.Load))
	})
	if err != nil {
		return nil, fmt.Errorf("joining the plugin SDK and the framework: %w", err)
	}
	var server guard.Protocol = resource.NewServer(mux, table, client.Load)
	if !options.Delegating {
		server = declared.Add(server)
	}
	return guard.New(server), nil
}
