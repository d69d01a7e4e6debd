package delegate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
)

// Cache entries that begin with runPrefix come from a configuration or a folder, so they
// would pile up. They are removed after runEntryLife.
const (
	runPrefix    = "run-"
	runEntryLife = 30 * 24 * time.Hour
)

// validate answers from the cache if it can, so that Terraform's validation walk starts no child.
// In the later walks an instance is validated on its way to a plan, which needs the child anyway.
//
// The cache holds only the fact that a request passed, under a hash of the request. An answer with
// a diagnostic is not kept: it may quote the configuration, and its cure may lie outside the request.
func (s *stock) validate(ctx context.Context, m method, request message) (message, error) {
	// The provider block counts too, because a child that refuses it fails every call.
	key, err := digest(slices.Concat(s.primary.remembered(), []savedCall{{m, request}}))
	if err != nil {
		return message{}, err
	}
	name := fmt.Sprintf("%s%x", runPrefix, key)
	if _, passed := s.cache.get(name); passed {
		return m.newReply(), nil
	}

	reply, err := s.send(ctx, m, request)
	if err == nil && len(reply.diagnostics()) == 0 {
		s.pruning.Do(func() { s.cache.prune(runPrefix, runEntryLife) })
		s.cache.put(name, nil)
	}
	return reply, err
}

func digest(calls []savedCall) ([]byte, error) {
	var all []byte
	for _, call := range calls {
		encoded, err := proto.MarshalOptions{Deterministic: true}.Marshal(call.request.Interface())
		if err != nil {
			return nil, fmt.Errorf("encoding the request of %s: %w", call.method.Name(), err)
		}
		all = fmt.Appendf(all, "%s %x\n", call.method.Name(), sha256.Sum256(encoded))
	}
	sum := sha256.Sum256(all)
	return sum[:], nil
}
