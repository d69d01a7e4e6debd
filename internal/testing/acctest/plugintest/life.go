package plugintest

import (
	"errors"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func start(t *testing.T, typeName string) (*Case, *part.Part) {
	t.Helper()
	p, err := part.Find(typeName)
	tfsim.OK(t, err)
	if reason := p.AccountLacks["step 1"]; reason != "" && acctest.Ambient() {
		t.Skip(reason)
	}
	return New(t), p
}

// Basic creates the first step of a type's part, and runs checks on the resource, which is named "test".
func Basic(t *testing.T, typeName string, checks ...resource.TestCheckFunc) {
	t.Helper()
	c, p := start(t, typeName)
	checks = append(checks, resource.TestCheckResourceAttrSet(p.Subject(), "id"))
	c.Run(resource.TestStep{Config: p.Config(0), Check: resource.ComposeAggregateTestCheckFunc(checks...)})
}

// Update takes a type through the steps that a real account can play. Each must plan a change.
func Update(t *testing.T, typeName string) {
	t.Helper()
	c, p := start(t, typeName)
	var steps []resource.TestStep
	for step := range max(1, p.StepsBefore(p.AccountLacks)) {
		steps = append(steps, resource.TestStep{Config: p.Config(step)})
		if step > 0 {
			steps[step].ConfigPlanChecks.PreApply = []plancheck.PlanCheck{plancheck.ExpectNonEmptyPlan()}
		}
	}
	c.Run(steps...)
}

// Disappears deletes the resource behind Terraform's back. The next plan must create it again.
func Disappears(t *testing.T, typeName string) {
	t.Helper()
	c, p := start(t, typeName)
	remove := func(plan *tfjson.Plan) error {
		provider, r, err := c.subject(p, plan)
		if err != nil {
			return err
		}
		return provider.Destroy(r)
	}
	repair := plancheck.ResourceActionCreate
	if p.Stays != "" {
		repair = plancheck.ResourceActionUpdate
	}
	c.Run(resource.TestStep{Config: p.Config(0), ExpectNonEmptyPlan: true, ConfigPlanChecks: resource.ConfigPlanChecks{
		PostApplyPreRefresh:  []plancheck.PlanCheck{planCheck(remove)},
		PostApplyPostRefresh: []plancheck.PlanCheck{plancheck.ExpectResourceAction(p.Subject(), repair)},
	}})
}

// Import imports the resource by its id, and compares the state with the one that the create wrote.
func Import(t *testing.T, typeName string) {
	t.Helper()
	c, p := start(t, typeName)
	served := provider.Resources()[typeName]
	var id string
	findID := func(plan *tfjson.Plan) error {
		_, r, err := c.subject(p, plan)
		if err == nil {
			id = served.Import.ID(r.State)
		}
		return err
	}
	// The comparison ignores by prefix, so a nested argument is given by its outermost block.
	ignored := slices.Clone(served.Local)
	for _, path := range slices.Concat(p.Unread, p.Respelt) {
		ignored = append(ignored, strings.Split(path, ".")[0])
	}
	c.Run(
		resource.TestStep{Config: p.Config(0), ConfigPlanChecks: resource.ConfigPlanChecks{PostApplyPreRefresh: []plancheck.PlanCheck{planCheck(findID)}}},
		resource.TestStep{
			ResourceName: p.Subject(), ImportState: true, ImportStateVerify: true, ImportStateVerifyIgnore: ignored,
			ImportStateIdFunc: func(*terraform.State) (string, error) { return id, nil },
		},
	)
}

func (c *Case) subject(p *part.Part, plan *tfjson.Plan) (*tfsim.Provider, *tfsim.Resource, error) {
	for _, stored := range plan.PriorState.Values.RootModule.Resources {
		if stored.Address == p.Subject() {
			return c.outside(stored)
		}
	}
	return nil, nil, errors.New(p.Subject() + " is not in state")
}
