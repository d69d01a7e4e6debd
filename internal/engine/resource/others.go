package resource

import (
	"context"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// PlannedChange is what this run has planned for a resource, whether this provider serves it or hashicorp/aws does.
// A replacement appears twice: with Replaces, and then as a create. Another release's blocks may lack arguments.
type PlannedChange struct {
	// Prior is nil for a create. Config and After are nil for a destroy.
	Prior, Config, After block.Block
	Replaces             bool
}

// Changes reports whether the plan is other than to do nothing.
func (c PlannedChange) Changes() bool { return c.Replaces || !reflect.DeepEqual(c.Prior, c.After) }

// plansOfType are in the order in which Terraform has asked for them. Those of hashicorp/aws are decoded when they are first needed.
type plansOfType struct {
	mutex sync.Mutex
	all   []func() PlannedChange
}

func plansOf(client *conns.Client, typeName string) *plansOfType {
	return ledger.Record[plansOfType](&client.Ledger, ledger.Key{Name: typeName})
}

func (p *plansOfType) add(change func() PlannedChange) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.all = append(p.all, change)
}

// Others returns what this run has planned so far for resources of the types. Terraform plans in the order of
// dependencies, so only what the resource refers to is sure to be there.
func (p *Planning) Others(typeNames ...string) (changes []PlannedChange) {
	for _, name := range typeNames {
		plans := plansOf(p.Client, name)
		plans.mutex.Lock()
		all := plans.all
		plans.mutex.Unlock()
		for _, change := range all {
			changes = append(changes, change())
		}
	}
	return changes
}

// NotePlanByStock records what hashicorp/aws has planned, so that the resources served here see it as they would one of their own.
func (s *Server) NotePlanByStock(typeName string, creates bool, change func() PlannedChange) {
	client := s.client()
	if client == nil {
		return
	}
	change = sync.OnceValue(change)
	plansOf(client, typeName).add(change)
	if r := s.resources[typeName]; r != nil && creates {
		_ = guard.Recover(func() error { // Its release may lack an argument of the key.
			client, err := inRegion(client, change().After)
			if err == nil {
				client.Ledger.Update(r().key(client, change().After), func(f *ledger.Facts) { f.CreatePlanned = true })
			}
			return err
		})
	}
}

// activity counts Terraform's calls about resources and data sources.
type activity struct{ begun, ended, waiting atomic.Int64 }

// BeginCall records that Terraform is waiting for an answer, from this provider or from hashicorp/aws.
func (s *Server) BeginCall() (end func()) {
	s.activity.begun.Add(1)
	return func() { s.activity.ended.Add(1) }
}

// WaitForOthers waits until Terraform has planned all that it can without this resource, or for some seconds.
// Call it only before a warning that something is missing, which a resource that this one does not refer to may supply.
func (p *Planning) WaitForOthers(ctx context.Context) {
	a := p.activity
	a.waiting.Add(1)
	defer a.waiting.Add(-1)
	for start := time.Now(); time.Since(start) < retry.OtherPlansWindow; {
		begun, ended := a.begun.Load(), a.ended.Load()
		if retry.Sleep(ctx, retry.QuietWindow) != nil || a.begun.Load() == begun && begun-ended <= a.waiting.Load() {
			return
		}
	}
}
