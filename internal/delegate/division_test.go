package delegate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/protobuf/proto"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestDivision(t *testing.T) {
	both := map[string]*tfprotov5.Schema{"aws_lb": {}, "aws_iam_role": {}}
	own := &tfprotov5.GetProviderSchemaResponse{
		ResourceSchemas: both, ListResourceSchemas: both,
		DataSourceSchemas: map[string]*tfprotov5.Schema{"aws_iam_role": {}, "aws_ecs_deployed_image": {}},
		ActionSchemas:     map[string]*tfprotov5.ActionSchema{"aws_ecs_run_task": {}},
	}
	types := []string{"aws_lb", "aws_iam_role", "data.aws_iam_role", "aws_s3_bucket"}
	for _, tt := range []struct{ variable, misfits, want string }{
		{"", "", ""},
		{" , ", "", ""},
		{"aws_iam_role", "", "aws_iam_role data.aws_iam_role list.aws_iam_role"},
		{"data.aws_iam_role, aws_s3_bucket,aws_lb\r\n", "", "aws_lb data.aws_iam_role list.aws_lb"},
		{"all", "", "aws_iam_role aws_lb data.aws_iam_role list.aws_iam_role list.aws_lb"},
		{"", "aws_lb aws_iam_role", "aws_iam_role list.aws_iam_role"},
		{"", "data.aws_iam_role", "data.aws_iam_role"},
	} {
		t.Setenv(names.StockTypesVariable, tt.variable)
		handed := StockTypesFromEnvironment()
		d := divide(own, outline{Types: types, Misfits: strings.Fields(tt.misfits)}, handed)
		maps.DeleteFunc(d, func(_ string, ours bool) bool { return ours })
		if got, err := strings.Join(slices.Sorted(maps.Keys(d)), " "), handed.check(types); got != tt.want || err != nil {
			t.Errorf("%q with the misfits %q: stock gets %q, %v; want %q", tt.variable, tt.misfits, got, err, tt.want)
		}
	}
	for _, name := range []string{"aws_iam_rol", "data.aws_lb", "aws_ecs_deployed_image", "ALL"} {
		if err := (StockTypes{"aws_lb", name}).check(types); !strings.Contains(fmt.Sprint(err), strconv.Quote(name)) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestWithdrawnTypesLeaveTheMetadata(t *testing.T) {
	listing := func(types ...string) message {
		reply := methodNamed("GetMetadata").newReply()
		for _, name := range types {
			message{reply.Mutable(reply.field("list_resources")).List().AppendMutable().Message()}.set("type_name", name)
		}
		return reply
	}
	got := listing("aws_iam_role", "aws_lb")
	division{"list.aws_lb": true}.withdraw(got)
	if !proto.Equal(got.Interface(), listing("aws_lb").Interface()) {
		t.Errorf("got %v", got.Interface())
	}
}

func TestSchemaFits(t *testing.T) {
	const nested = `["list",["object",{"a":"string","b":"string"}]]`
	ours := &tfprotov5.Schema{Version: 1, Block: &tfprotov5.SchemaBlock{BlockTypes: []*tfprotov5.SchemaNestedBlock{{
		TypeName: "rule", Nesting: tfprotov5.SchemaNestedBlockNestingModeList,
		Block: &tfprotov5.SchemaBlock{Attributes: []*tfprotov5.SchemaAttribute{{Name: "a", Type: tftypes.String}, {Name: "b", Type: tftypes.String}}},
	}}}}
	for _, tt := range []struct {
		version      int64
		name, ofType string
		want         bool
	}{
		{1, "rule", nested, true},
		{0, "rule", `["list",["object",{"a":"string"}]]`, true},
		{2, "rule", nested, false},
		{1, "other", nested, false},
		{1, "rule", `["list",["object",{"c":"string"}]]`, false},
		{1, "rule", `["set",["object",{"a":"string"}]]`, false},
	} {
		theirs := methodNamed("GetSchema").newReply().edit("provider")
		theirs.set("version", tt.version)
		b := theirs.edit("block")
		attribute := message{b.Mutable(b.field("attributes")).List().AppendMutable().Message()}
		attribute.set("name", tt.name)
		attribute.set("type", []byte(tt.ofType))
		if got := schemaFits(theirs, ours); got != tt.want {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

func TestIdentityFits(t *testing.T) {
	theirs := methodNamed("GetResourceIdentitySchemas").newReply().entry("identity_schemas", "")
	theirs.set("version", int64(1))
	message{theirs.Mutable(theirs.field("identity_attributes")).List().AppendMutable().Message()}.set("name", "arn")
	arn := []*tfprotov5.ResourceIdentitySchemaAttribute{{Name: "arn"}}
	for ours, want := range map[*tfprotov5.ResourceIdentitySchema]bool{
		{Version: 1, IdentityAttributes: arn}: true, {Version: 2}: true,
		{Version: 0, IdentityAttributes: arn}: false, {Version: 1}: false, nil: false,
	} {
		if got := identityFits(theirs, ours); got != want {
			t.Errorf("%+v: got %v", ours, got)
		}
	}
}
