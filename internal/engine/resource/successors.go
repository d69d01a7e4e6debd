package resource

import (
	"slices"
	"sync"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Terraform deletes an object with the arguments that are in state, even when the configuration that replaces it asks for more care.
//
//   - A delete that comes first gets the private data of the create's plan, which carries the new safeguards.
//   - Under create_before_destroy, Terraform plans the delete again during the apply, after the create. It does not say which
//     create that was, so every resource of the type that this run has created counts.

// Successors returns, in a delete, the Type.Safeguards of each resource that may be replacing this one. One that
// was unknown in the plan is unset. The delete must be as careful as the most careful of them, and of Prior.
func (o *Operation) Successors() []block.Block { return o.handover.Successors }

// asSuccessor returns the safeguards of a new resource, or nothing for a type that has none.
func (r *served) asSuccessor(planned block.Block) []block.Block {
	if len(r.Safeguards) == 0 {
		return nil
	}
	safeguards := block.Block{}
	for _, name := range r.Safeguards {
		if safeguards[name] = planned[name]; block.IsUnknown(planned[name]) {
			safeguards[name] = nil
		}
	}
	return []block.Block{safeguards}
}

type successors struct {
	mutex sync.Mutex
	list  []block.Block
}

func (o *Operation) createdInThisRun() *successors {
	return ledger.Record[successors](&o.Client.Ledger, ledger.Key{Name: o.resource.Noun})
}

func (s *successors) add(created []block.Block) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.list = append(s.list, created...)
}

func (s *successors) all() []block.Block {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.list)
}
