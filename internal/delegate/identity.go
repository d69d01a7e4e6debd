package delegate

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// identityChanged is the summary with which both plugin libraries refuse an identity that differs from the stored one.
const identityChanged = "Unexpected Identity Change"

// read refreshes a resource of stock's. Stock reports a changed identity when the stored one or the one
// that it reads has a null or blank part, as under skip_requesting_account_id. That case is read again.
func (s *stock) read(ctx context.Context, m method, request message) (message, error) {
	if hasBlankPart(identityIn(request, "current_identity")) {
		if reply, ok := s.readWithoutIdentity(ctx, request); ok {
			return reply, nil
		}
		return s.send(ctx, m, request)
	}
	reply, err := s.send(ctx, m, request)
	if err == nil && slices.ContainsFunc(reply.diagnostics(), func(d diagnostic) bool { return strings.HasPrefix(d.summary, identityChanged) }) {
		if repaired, ok := s.readWithoutIdentity(ctx, request); ok {
			return repaired, nil
		}
	}
	return reply, err
}

// readWithoutIdentity hides the stored identity from stock, and answers with every part that either identity knows.
// If a part that both know differs, or the read finds nothing, it reports false, and stock must judge the request as it came.
func (s *stock) readWithoutIdentity(ctx context.Context, request message) (message, bool) {
	bare := request.clone()
	bare.drop("current_identity")
	reply, err := s.send(ctx, methodNamed("ReadResource"), bare)
	if err != nil || reply.failure() != nil {
		return message{}, false
	}
	found := identityIn(reply, "new_identity")
	for name, was := range identityIn(request, "current_identity") {
		switch is, ok := found[name]; {
		case !ok:
			return message{}, false
		case isBlank(was):
		case isBlank(is):
			found[name] = was
		case !was.RawEquals(is):
			return message{}, false
		}
	}
	merged := cty.ObjectVal(found)
	encoded, err := msgpack.Marshal(merged, merged.Type())
	reply.edit("new_identity").edit("identity_data").set("msgpack", encoded)
	return reply, err == nil
}

// repairPlannedIdentity is for an update that no refresh came before. Stock looks at the identity only after it has written.
func (s *stock) repairPlannedIdentity(ctx context.Context, apply message) {
	if apply.part("prior_state").isNull() || apply.part("planned_state").isNull() || !hasBlankPart(identityIn(apply, "planned_identity")) {
		return
	}
	read := methodNamed("ReadResource").newRequest()
	read.copyField("type_name", apply, "type_name")
	read.copyField("current_state", apply, "prior_state")
	read.copyField("private", apply, "planned_private")
	read.copyField("provider_meta", apply, "provider_meta")
	read.copyField("current_identity", apply, "planned_identity")
	if reply, ok := s.readWithoutIdentity(ctx, read); ok {
		apply.copyField("planned_identity", reply, "new_identity")
	}
}

func identityIn(m message, field protoreflect.Name) map[string]cty.Value {
	return m.part(field).part("identity_data").members()
}

func hasBlankPart(identity map[string]cty.Value) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(identity)), isBlank)
}

func isBlank(part cty.Value) bool { return part.IsNull() || part.RawEquals(cty.StringVal("")) }
