package tfsim

import (
	"slices"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// Change is one resource of a run. A nil Config destroys it.
type Change struct {
	*Resource
	Config block.Block
}

// ApplyAll refreshes and plans the changes in order with one provider, and applies them with another, as Terraform does:
// the deletes in reverse order, then the rest in order. It returns the provider that planned, for its warnings.
func ApplyAll(t *testing.T, w *World, changes ...Change) *Provider {
	t.Helper()
	planner, plans := w.Provider(t, nil), make([]Plan, len(changes))
	for i, c := range changes {
		err := planner.Refresh(c.Resource)
		if OK(t, err); c.Config == nil {
			plans[i], err = planner.PlanDestroy(c.Resource)
		} else {
			plans[i], err = planner.Plan(c.Resource, c.Config)
		}
		OK(t, err)
	}
	applier := w.Provider(t, nil)
	for i, c := range slices.Backward(changes) {
		if plans[i].Action == Delete || plans[i].Action == Replace {
			OK(t, applier.ApplyDelete(c.Resource, plans[i]))
		}
	}
	for i, c := range changes {
		if plans[i].Action != Delete && plans[i].Action != NoOp {
			OK(t, applier.Apply(c.Resource, c.Config))
		}
	}
	return planner
}

// AllSettled checks that the plan of each resource that stays is empty after a refresh.
func AllSettled(t *testing.T, w *World, changes ...Change) {
	t.Helper()
	p := w.Provider(t, nil)
	for _, c := range changes {
		if c.Config != nil {
			OK(t, p.Refresh(c.Resource))
			OK(t, p.Settled(c.Resource, c.Config))
		}
	}
}
