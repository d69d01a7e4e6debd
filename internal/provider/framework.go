package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// frameworkProvider carries data sources and nothing else.
type frameworkProvider []func() datasource.DataSource

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "aws"
}

func (frameworkProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (frameworkProvider) Resources(context.Context) []func() resource.Resource { return nil }

func (p frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return p }

// frameworkServer hides the framework's empty provider block from the mux, so that only the plugin SDK declares one.
type frameworkServer struct{ tfprotov5.ProviderServer }

func newFrameworkServer(dataSources []func() datasource.DataSource) tfprotov5.ProviderServer {
	return frameworkServer{providerserver.NewProtocol5(frameworkProvider(dataSources))()}
}

func (s frameworkServer) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	if resp != nil {
		resp.Provider, resp.ProviderMeta = nil, nil
	}
	return resp, err
}

func (frameworkServer) PrepareProviderConfig(context.Context, *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return &tfprotov5.PrepareProviderConfigResponse{}, nil
}

func (frameworkServer) ConfigureProvider(context.Context, *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return &tfprotov5.ConfigureProviderResponse{}, nil
}
