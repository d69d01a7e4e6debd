package main

import (
	"context"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"
)

// thing is a resource that exists only in state. Its behaviour may be "crash",
// or "hang" until it is stopped.
type thing struct{ typeName string }

type thingModel struct {
	Name      types.String `tfsdk:"name"`
	Behaviour types.String `tfsdk:"behaviour"`
	Region    types.String `tfsdk:"region"`
}

func (t thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = t.typeName
}

func (thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name":      schema.StringAttribute{Required: true},
		"behaviour": schema.StringAttribute{Optional: true},
		"region":    schema.StringAttribute{Computed: true},
	}
}

func (thing) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{
		"name": identityschema.StringAttribute{RequiredForImport: true},
	}
}

func (thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics.Append(write(ctx, req.Plan, &resp.State, resp.Identity)...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "mark", []byte("true"))...)
}

func (thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics.Append(write(ctx, req.Plan, &resp.State, resp.Identity)...)
}

func write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State, identity *tfsdk.ResourceIdentity) diag.Diagnostics {
	var m thingModel
	diags := plan.Get(ctx, &m)
	tflog.Info(ctx, "tiny is writing "+m.Name.ValueString())
	record("write %s", m.Name.ValueString())
	switch m.Behaviour.ValueString() {
	case "crash":
		panic("tiny fell over")
	case "hang":
		<-ctx.Done()
		record("stopped %s", m.Name.ValueString())
	}
	m.Region = region
	diags.Append(state.Set(ctx, m)...)
	return append(diags, identity.SetAttribute(ctx, path.Root("name"), m.Name)...)
}

func (thing) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m thingModel
	resp.Diagnostics.Append(req.State.Get(ctx, &m)...)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("name"), m.Name)...)
}

func (thing) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {
	crashIfAsked()
}

// crashIfAsked is for calls that no argument reaches.
func crashIfAsked() {
	if os.Getenv("TINY_CRASH") != "" {
		panic("tiny fell over")
	}
}

func (thing) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughWithIdentity(ctx, path.Root("name"), path.Root("name"), req, resp)
}

func (t thing) MoveState(ctx context.Context) []resource.StateMover {
	var source resource.SchemaResponse
	t.Schema(ctx, resource.SchemaRequest{}, &source)
	return []resource.StateMover{{
		SourceSchema: &source.Schema,
		StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
			var m thingModel
			resp.Diagnostics.Append(req.SourceState.Get(ctx, &m)...)
			resp.Diagnostics.Append(resp.TargetState.Set(ctx, m)...)
			resp.Diagnostics.Append(resp.TargetIdentity.SetAttribute(ctx, path.Root("name"), m.Name)...)
		},
	}}
}

func (thing) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = listschema.Schema{}
}

func (thing) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	stream.Results = func(yield func(list.ListResult) bool) {
		for _, name := range []string{"first-thing", "second-thing"} {
			result := req.NewListResult(ctx)
			result.DisplayName = name
			result.Diagnostics.Append(result.Identity.SetAttribute(ctx, path.Root("name"), name)...)
			if !yield(result) {
				return
			}
			crashIfAsked()
		}
	}
}

// taskDefinition can only be planned.
type taskDefinition struct{ thing }

func (t taskDefinition) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	t.thing.Schema(ctx, req, resp)
	resp.Schema.Attributes["family"] = schema.StringAttribute{Required: true}
}
