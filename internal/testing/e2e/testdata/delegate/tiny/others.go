package main

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	dataschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/path"
)

// namesake is a data source with the name of one of the provider's resources.
type namesake struct{}

func (namesake) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "aws_s3_bucket_policy"
}

func (namesake) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema.Attributes = map[string]dataschema.Attribute{"region": dataschema.StringAttribute{Computed: true}}
}

func (namesake) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("region"), region)...)
}

type shout struct{}

func (shout) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "shout"
}

func (shout) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition.Parameters = []function.Parameter{function.StringParameter{Name: "text"}}
	resp.Definition.Return = function.StringReturn{}
}

func (shout) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	crashIfAsked()
	var text string
	if resp.Error = req.Arguments.Get(ctx, &text); resp.Error == nil {
		resp.Error = resp.Result.Set(ctx, strings.ToUpper(text))
	}
}

type token struct{}

func (token) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = "aws_token"
}

func (token) Schema(context.Context, ephemeral.SchemaRequest, *ephemeral.SchemaResponse) {}

func (token) Open(context.Context, ephemeral.OpenRequest, *ephemeral.OpenResponse) {
	record("open token")
}

func (token) Close(context.Context, ephemeral.CloseRequest, *ephemeral.CloseResponse) {
	record("close token")
}

type ring struct{}

func (ring) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = "aws_ring"
}

func (ring) Schema(context.Context, action.SchemaRequest, *action.SchemaResponse) {}

func (ring) Invoke(_ context.Context, _ action.InvokeRequest, resp *action.InvokeResponse) {
	resp.SendProgress(action.InvokeProgressEvent{Message: "ding dong"})
	crashIfAsked()
}
