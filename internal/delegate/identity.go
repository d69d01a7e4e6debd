package delegate

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// readForIdentity repairs an identity with a null or blank part, which stock would take for another
// object's: it reads without it. If a part that both identities have differs, or the read finds
// nothing, it reports false, and stock must judge the request as it came.
func (s *stock) readForIdentity(ctx context.Context, request message) (message, bool) {
	stored := identityIn(request, "current_identity")
	if !slices.ContainsFunc(slices.Collect(maps.Values(stored)), isBlank) {
		return message{}, false
	}
	bare := request.clone()
	bare.drop("current_identity")
	reply, err := s.send(ctx, methodNamed("ReadResource"), bare)
	if err != nil || reply.failure() != nil {
		return message{}, false
	}
	found := identityIn(reply, "new_identity")
	for name, was := range stored {
		if is, ok := found[name]; !ok || !isBlank(was) && !isBlank(is) && !was.RawEquals(is) {
			return message{}, false
		}
	}
	return reply, true
}

// repairPlannedIdentity is for an update that no refresh came before. Stock looks at the identity only after it has written.
func (s *stock) repairPlannedIdentity(ctx context.Context, apply message) {
	if apply.part("prior_state").isNull() || apply.part("planned_state").isNull() {
		return
	}
	read := methodNamed("ReadResource").newRequest()
	read.take("type_name", apply, "type_name")
	read.take("current_state", apply, "prior_state")
	read.take("private", apply, "planned_private")
	read.take("provider_meta", apply, "provider_meta")
	read.take("current_identity", apply, "planned_identity")
	if reply, ok := s.readForIdentity(ctx, read); ok {
		apply.take("planned_identity", reply, "new_identity")
	}
}

func identityIn(m message, field protoreflect.Name) map[string]cty.Value {
	return m.part(field).part("identity_data").members()
}

func isBlank(part cty.Value) bool { return part.IsNull() || part.RawEquals(cty.StringVal("")) }
