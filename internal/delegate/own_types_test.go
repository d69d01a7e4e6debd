package delegate

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/protobuf/proto"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestDivision(t *testing.T) {
	all := map[string]*tfprotov5.Schema{"aws_core": {}, "aws_old": {}, "aws_new": {}}
	own := &tfprotov5.GetProviderSchemaResponse{
		ResourceSchemas: all, ListResourceSchemas: map[string]*tfprotov5.Schema{"aws_new": {}},
		DataSourceSchemas: map[string]*tfprotov5.Schema{"aws_old": {}, "aws_child_lacks": {}},
		ActionSchemas:     map[string]*tfprotov5.ActionSchema{"aws_ecs_run_task": {}},
	}
	marks := map[string]ownership.Mark{
		"aws_core": ownership.Core, "aws_old": ownership.ByDefault, "data.aws_old": ownership.ByDefault,
		"aws_new": ownership.OnRequest, "data.aws_child_lacks": ownership.OnRequest,
	}
	types := []string{"aws_core", "aws_old", "aws_new", "data.aws_old", "aws_s3_bucket"}
	for _, tt := range []struct{ stock, own, incompatible, stockGets string }{
		{"", "", "", "aws_new list.aws_new"},
		{"", "aws_new", "", ""},
		{"aws_old", "all", "", "aws_old data.aws_old"},
		{"all", "all", "", "aws_core aws_new aws_old data.aws_old list.aws_new"},
		{"", "all", "aws_core aws_old aws_new", "aws_new aws_old list.aws_new"},
		{"", "aws_new", "aws_new data.aws_old", "data.aws_old"},
		{"aws_core aws_new", "aws_new", "aws_core aws_new", "aws_core aws_new list.aws_new"},
	} {
		t.Setenv(names.StockTypesVariable, tt.stock)
		t.Setenv(names.OwnTypesVariable, tt.own)
		d := chooseOwnTypes(own, schemaSummary{Types: types, IncompatibleTypes: strings.Fields(tt.incompatible)}, ownership.FromEnvironment(marks))
		maps.DeleteFunc(d, func(_ string, ours bool) bool { return ours })
		if got := strings.Join(slices.Sorted(maps.Keys(d)), " "); got != tt.stockGets {
			t.Errorf("%+v: stock gets %q", tt, got)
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
	ownTypes{"list.aws_lb": true}.removeStockTypes(got)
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
