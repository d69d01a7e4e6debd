package delegate

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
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
// A warning may quote the configuration, so an answer is encrypted with a hash of its request, and
// filed under a hash of that. An error is not kept, because its cure may lie outside the request.
func (s *stock) validate(ctx context.Context, m method, request message) (message, error) {
	// The provider block counts too, because a child that refuses it fails every call.
	key, err := digest(slices.Concat(s.usual.remembered(), []savedCall{{m, request}}))
	if err != nil {
		return message{}, err
	}
	seal, err := newSeal(key)
	if err != nil {
		return message{}, err
	}
	name := fmt.Sprintf("%s%x", runPrefix, sha256.Sum256(key))
	if sealed, ok := s.cache.get(name); ok {
		reply := m.newReply()
		if encoded, err := seal.Open(nil, nil, sealed, nil); err == nil && proto.Unmarshal(encoded, reply.Interface()) == nil {
			return reply, nil
		}
	}

	reply, err := s.send(ctx, m, request)
	if err != nil || reply.failure() != nil {
		return reply, err
	}
	s.pruning.Do(func() { s.cache.prune(runPrefix, runEntryLife) })
	encoded, err := proto.Marshal(reply.Interface())
	if err == nil {
		s.cache.put(name, seal.Seal(nil, nil, encoded, nil))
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

func newSeal(key []byte) (cipher.AEAD, error) {
	aesCipher, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(aesCipher)
}
