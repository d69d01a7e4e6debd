package delegate

import (
	"context"
	"fmt"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/emptypb"
)

// describe answers a question about what is served with the types of both providers.
func (r *router) describe(ctx context.Context, t *routing, m method, request message, own ownHandler) (message, error) {
	theirs, err := r.stock.descriptionWithout(ctx, m, r.omitted)
	if err != nil {
		return message{}, err
	}
	reply, err := own(ctx, request)
	if err != nil {
		return message{}, err
	}
	// Terraform gets stock's schema of the provider block, so that every setting of stock's is accepted.
	reply.drop("provider", "provider_meta", "server_capabilities")
	t.ownTypes.removeStockTypes(reply)
	if m.Name() == "GetMetadata" {
		return reply, addMetadata(reply, theirs)
	}

	// Protobuf decodes two concatenated messages as one, in which the later entry of a map wins.
	// So ours is appended to stock's, and stock's many megabytes need no decoding.
	merged, err := proto.MarshalOptions{}.MarshalAppend(theirs, reply.Interface())
	if err != nil {
		return message{}, fmt.Errorf("encoding the reply to %s: %w", m.Name(), err)
	}
	raw := message{new(emptypb.Empty).ProtoReflect()}
	raw.SetUnknown(merged)
	return raw, nil
}

// addMetadata merges a reply that holds lists, where a name must not occur twice.
func addMetadata(reply message, theirs []byte) error {
	stock := message{reply.New()}
	if err := proto.Unmarshal(theirs, stock.Interface()); err != nil {
		return fmt.Errorf("decoding stock's metadata: %w", err)
	}
	for field, value := range stock.Range {
		if !field.IsList() {
			reply.Set(field, value)
			continue
		}
		ours := slices.Collect(reply.parts(field.Name()))
		for entry := range stock.parts(field.Name()) {
			if !slices.ContainsFunc(ours, func(m message) bool { return proto.Equal(m.Interface(), entry.Interface()) }) {
				reply.Mutable(field).List().Append(protoreflect.ValueOf(entry.Message))
			}
		}
	}
	return nil
}

// description returns stock's encoded reply to a call that takes no arguments
// and depends only on the binary.
func (s *stock) description(ctx context.Context, m method) ([]byte, error) {
	return s.cache.load(string(m.Name()), func() ([]byte, error) {
		reply, err := s.send(ctx, m, m.newRequest())
		// Older releases know no identities or functions.
		if status.Code(err) == codes.Unimplemented && m.Name() != "GetSchema" {
			return nil, nil
		}
		if err == nil {
			err = reply.failure()
		}
		if err != nil {
			return nil, fmt.Errorf("calling %s on %s: %w", m.Name(), s.binary.path, err)
		}
		return proto.Marshal(reply.Interface())
	})
}

// decoded returns the same reply as description, decoded.
func (s *stock) decoded(ctx context.Context, m method) (message, error) {
	encoded, err := s.description(ctx, m)
	if err != nil {
		return message{}, err
	}
	reply := m.newReply()
	if err := proto.Unmarshal(encoded, reply.Interface()); err != nil {
		return message{}, fmt.Errorf("decoding stock's reply to %s: %w", m.Name(), err)
	}
	return reply, nil
}
