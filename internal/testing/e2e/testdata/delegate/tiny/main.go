// Command tiny stands in for stock as the child in delegation tests. It has one
// of every kind of type, and starts in milliseconds.
//
// It records what happens to it, a line at a time, in the file TINY_JOURNAL.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// region is what the provider block said.
var region types.String

func main() {
	record("start under %d", os.Getppid())
	// The other end of this connection sees the moment that the process ends.
	if address := os.Getenv("TINY_TETHER"); address != "" {
		tether, err := net.Dial("tcp", address)
		if err != nil {
			log.Fatal(err)
		}
		defer tether.Close()
	}
	err := providerserver.Serve(context.Background(), func() provider.Provider { return tiny{} },
		providerserver.ServeOpts{Address: "example.com/test/aws", ProtocolVersion: 5})
	if err != nil {
		log.Fatal(err)
	}
}

func record(format string, args ...any) {
	journal, err := os.OpenFile(os.Getenv("TINY_JOURNAL"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		log.Fatal(err)
	}
	defer journal.Close()
	if _, err := fmt.Fprintf(journal, format+"\n", args...); err != nil {
		log.Fatal(err)
	}
}

type tiny struct{}

func (tiny) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "aws"
}

// Schema has some settings that the provider knows, and some of a later release.
func (tiny) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	text := schema.StringAttribute{Optional: true}
	block := func(attributes map[string]schema.Attribute) schema.ListNestedBlock {
		return schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attributes}}
	}
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"region":              text,
			"access_key":          text,
			"secret_key":          text,
			"allowed_account_ids": schema.SetAttribute{Optional: true, ElementType: types.StringType},
			"novelty":             text,
		},
		Blocks: map[string]schema.Block{
			"endpoints":    block(map[string]schema.Attribute{"iam": text, "novelty": text}),
			"default_tags": block(map[string]schema.Attribute{"novelty": text}),
		},
	}
}

func (tiny) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("region"), &region)...)
	switch region.ValueString() {
	case "eu-north-1":
		resp.Diagnostics.AddError("Too cold", "tiny does not serve this region")
	case "eu-west-2":
		resp.Diagnostics.AddWarning("Rain expected", "tiny serves this region all the same")
	}
}

func (tiny) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return thing{"aws_thing"} },
		func() resource.Resource { return thing{"aws_new_thing"} },
		// The provider's own type must hide this one.
		func() resource.Resource { return thing{"aws_iam_role_policy"} },
		// This one has an argument that the provider's lacks, so it stays here.
		func() resource.Resource { return taskDefinition{thing{"aws_ecs_task_definition"}} },
	}
}

func (tiny) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return namesake{} }}
}

func (tiny) Functions(context.Context) []func() function.Function {
	return []func() function.Function{func() function.Function { return shout{} }}
}

func (tiny) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return token{} }}
}

func (tiny) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{func() list.ListResource { return thing{"aws_thing"} }}
}

func (tiny) Actions(context.Context) []func() action.Action {
	return []func() action.Action{func() action.Action { return ring{} }}
}
