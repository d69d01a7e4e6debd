package policydocument

import (
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// policyDocumentReader returns a function that reads the data source over the
// protocol, given its configuration in JSON. It returns minified_json, or else
// the details of the diagnostics.
func policyDocumentReader(t testing.TB, config string) func() string {
	t.Helper()
	const name = "aws_iam_policy_document"
	source := DataSource()
	server := resource.NewServer(nil, resource.Table{DataSources: map[string]func() *resource.DataSource{name: DataSource}}, func() *conns.Client { return nil })
	valueType := source.Declaration().CoreConfigSchema().ImpliedType()
	value, err := ctyjson.Unmarshal([]byte(config), valueType)
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := msgpack.Marshal(value, valueType)
	if err != nil {
		t.Fatal(err)
	}
	return func() string {
		reply, err := server.ReadDataSource(t.Context(), &tfprotov5.ReadDataSourceRequest{TypeName: name, Config: &tfprotov5.DynamicValue{MsgPack: encoded}})
		if err != nil {
			t.Fatal(err)
		}
		if len(reply.Diagnostics) > 0 {
			return reply.Diagnostics[0].Detail
		}
		var state cty.Value
		if state, err = msgpack.Unmarshal(reply.State.MsgPack, valueType); err != nil {
			t.Fatal(err)
		}
		return state.GetAttr("minified_json").AsString()
	}
}

func TestPolicyDocument(t *testing.T) {
	// Documents inside a configuration are written with ' for \".
	source := func(statement string) string {
		return `{"source_policy_documents":["{'Statement':` + statement + `}"]}`
	}
	for _, tt := range []struct{ name, config, want string }{
		{"nothing", `{}`, `{"Version":"2012-10-17"}`},
		{"empty statement", `{"statement":[{}]}`, `"Statement":[{"Effect":"Allow"}]`},
		{
			"blocks",
			`{"statement":[{"actions":["a","b"],"resources":["&{x}"],"principals":[{"type":"*","identifiers":["*"]}],"condition":[{"test":"T","variable":"v","values":["2","","1"]}]}]}`,
			`{"Effect":"Allow","Action":["b","a"],"Resource":"${x}","Principal":"*","Condition":{"T":{"v":["2","","1"]}}}`,
		},
		{
			"later statements replace earlier ones in place",
			`{"source_policy_documents":["{'Id':'i','Statement':[{'Sid':'A'},{'Sid':'B'},{}]}"],"statement":[{"sid":"B"}],"override_policy_documents":["{'Statement':[{'Sid':'A','Effect':'Deny'},{}]}"]}`,
			`{"Version":"2012-10-17","Id":"i","Statement":[{"Sid":"A","Effect":"Deny"},{"Sid":"B","Effect":"Allow"},{},{}]}`,
		},
		{
			"values survive",
			source(`{'Condition':{'T':{'a':9007199254740993,'b':[1.10,true],'c':false,'d':null}}}`),
			`{"T":{"a":9007199254740993,"b":[1.10,true],"c":"false","d":null}}`,
		},
		{"checksums that collide", `{"statement":[{"resources":["plumless","buckeroo"]}]}`, `"Resource":["plumless","buckeroo"]`},
		{"nobody stays nobody", source(`{'Principal':{},'NotPrincipal':{'AWS':[]}}`), `{"Principal":{},"NotPrincipal":{"AWS":[]}}`},
		{"bare ARN", source(`{'Principal':'arn:aws:iam::111122223333:root'}`), "In source_policy_documents[0]: Statement.Principal: is a string"},
		{"null principal", source(`{'Principal':null}`), "Statement.Principal: is null"},
		{"key in two cases", source(`{'Action':'a','action':'b'}`), "Statement.action: duplicate key"},
		{
			"Sid in two sources",
			`{"source_policy_documents":["{'Statement':{'Sid':'A'}}","{'Statement':{'Sid':'A'}}"]}`,
			`In source_policy_documents[1]: Statement[0].Sid: duplicate Sid, which source_policy_documents[0] has too`,
		},
		{"Sid in two blocks", `{"statement":[{"sid":"A"},{"sid":"A"}]}`, `In statement[1]: duplicate Sid`},
		{"variable in the old version", `{"version":"2008-10-17","statement":[{"resources":["&{x}"]}]}`, `a value holds a policy variable`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := policyDocumentReader(t, strings.ReplaceAll(tt.config, "'", `\"`))(); !strings.Contains(got, tt.want) {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
		})
	}
}

func BenchmarkPolicyDocument(b *testing.B) {
	read := policyDocumentReader(b, `{"statement":[{"actions":["s3:GetObject","s3:PutObject"],"resources":["arn:aws:s3:::b/*"],
		"condition":[{"test":"Bool","variable":"aws:SecureTransport","values":["true"]}]}]}`)
	for b.Loop() {
		if got := read(); !strings.Contains(got, "SecureTransport") {
			b.Fatal(got)
		}
	}
}
