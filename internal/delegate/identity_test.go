package delegate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"google.golang.org/protobuf/reflect/protoreflect"
)

func TestStocksIdentitiesAreRepaired(t *testing.T) {
	r := newRouted(t).noteConfigured()
	null, text := cty.NullVal(cty.String), cty.StringVal
	ask := func(call string, field protoreflect.Name, account, name cty.Value) message {
		request := r.request(call, "aws_theirs", "write")
		r.encode(request.edit(field).edit("identity_data"), map[string]cty.Value{"account_id": account, "name": name})
		return r.ask(call, request)
	}
	for _, stored := range [][2]cty.Value{{null, null}, {text("111"), null}, {text(""), text("web")}, {text(""), text("")}, {text("111"), text("web")}} {
		for call, field := range map[string]protoreflect.Name{"ReadResource": "current_identity", "ApplyResourceChange": "planned_identity"} {
			reply := ask(call, field, stored[0], stored[1])
			if got := cty.ObjectVal(identityIn(reply, "new_identity")); reply.failure() != nil ||
				!got.RawEquals(cty.ObjectVal(map[string]cty.Value{"account_id": text("111"), "name": text("web")})) {
				t.Errorf("%s of %#v: got %#v, %v", call, stored, got, reply.failure())
			}
		}
	}
	r.expectRecorded("write", 5)
	r.expectRecorded("read", 5+4) // A whole identity costs an update no read.

	if err := ask("ReadResource", "current_identity", text("999"), null).failure(); !strings.Contains(fmt.Sprint(err), "Unexpected Identity Change") {
		t.Errorf("another account's object gave %v", err)
	}
}

func TestKnownPartOutlastsAReadWithoutIt(t *testing.T) {
	r := newRouted(t).noteConfigured()
	read := func(name cty.Value) message {
		request := r.request("ReadResource", "aws_theirs", "skip the account")
		r.encode(request.edit("current_identity").edit("identity_data"), map[string]cty.Value{"account_id": cty.StringVal("111"), "name": name})
		return r.ask("ReadResource", request)
	}
	for _, name := range []cty.Value{cty.StringVal("web"), cty.NullVal(cty.String)} {
		reply := read(name)
		if got := cty.ObjectVal(identityIn(reply, "new_identity")); reply.failure() != nil ||
			!got.RawEquals(cty.ObjectVal(map[string]cty.Value{"account_id": cty.StringVal("111"), "name": cty.StringVal("web")})) {
			t.Errorf("with the name %#v: got %#v, %v", name, got, reply.failure())
		}
	}
	if err := read(cty.StringVal("other")).failure(); !strings.Contains(fmt.Sprint(err), identityChanged) {
		t.Errorf("another object gave %v", err)
	}
}
