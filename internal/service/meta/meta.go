// Package meta holds the data sources that describe the provider's own account, partition and region.
package meta

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
)

// DataSources returns all three. Client gives nil until the provider is configured.
func DataSources(client func() *conns.Client) []func() datasource.DataSource {
	return []func() datasource.DataSource{
		func() datasource.DataSource { return callerIdentity(client) },
		func() datasource.DataSource { return partition(client) },
		func() datasource.DataSource { return region(client) },
	}
}

// dataSource is a data source whose read fills in a Model.
type dataSource[Model any] struct {
	name   string
	schema schema.Schema
	client func() *conns.Client
	read   func(context.Context, *conns.Client, *Model) error
}

func (d dataSource[Model]) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.name
}

func (d dataSource[Model]) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = d.schema
}

func (d dataSource[Model]) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var model Model
	if resp.Diagnostics.Append(req.Config.Get(ctx, &model)...); resp.Diagnostics.HasError() {
		return
	}
	err := errors.New("the provider is not configured")
	if client := d.client(); client != nil {
		err = d.read(ctx, client, &model)
	}
	if err != nil {
		resp.Diagnostics.AddError("reading "+d.name, err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, &model)...)
}

func readOnly(description string) schema.StringAttribute {
	return schema.StringAttribute{MarkdownDescription: description, Computed: true}
}

func optional(description string) schema.StringAttribute {
	return schema.StringAttribute{MarkdownDescription: description, Computed: true, Optional: true}
}
