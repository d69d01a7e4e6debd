// Package plugintest runs acceptance tests on terraform-plugin-testing: on the fake, or
// unchanged on the account that the environment configures when TF_ACC_AMBIENT_AWS=1.
package plugintest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// A Case is one acceptance test, in an account that has the fixtures.
// Its configurations can declare the variables of part.Variables; var.name is random.
type Case struct {
	*acctest.AWS
	// Name is var.name.
	Name string

	t *testing.T
	// before is what the fake held at the start.
	before fakeaws.Snapshot
	// seen has the last state of every object that a step made, by type and id.
	seen map[[2]string]*tfjson.StateResource
}

// New prepares a case. The provider runs in this process and the CLI gets this process's
// environment, so that environment is replaced, and the test cannot be parallel.
func New(t *testing.T) *Case {
	t.Helper()
	c := &Case{AWS: acctest.Start(t), Name: acctest.RandomName(), t: t, seen: map[[2]string]*tfjson.StateResource{}}
	terraform, err := acctest.FindTerraform()
	tfsim.OK(t, err)
	home := t.TempDir()
	cli := acctest.CLI{Path: terraform, Dir: home, Provider: filepath.Join(home, "none"), Env: c.Env, Variables: part.Variables(c.Fixtures, c.Name)}
	sealed, err := cli.Command(t.Context())
	tfsim.OK(t, err)

	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); name != "" {
			t.Setenv(name, "") // It puts the value back when the test ends.
			tfsim.OK(t, os.Unsetenv(name))
		}
	}
	// Without GOGC=off, collecting garbage is a third of each short command's work.
	for _, entry := range append(sealed.Env, "TF_ACC=1", "TF_ACC_TERRAFORM_PATH="+terraform, "GOGC=off") {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	return c
}

// Run applies the steps, checks that the plan after each is empty, destroys, and checks that every object is gone.
func (c *Case) Run(steps ...resource.TestStep) {
	c.t.Helper()
	if c.Fake != nil {
		c.before = c.Fake.Snapshot()
	}
	for i, step := range steps {
		if step.Config != "" && !step.PlanOnly {
			checks := &steps[i].ConfigPlanChecks
			checks.PostApplyPreRefresh = append(checks.PostApplyPreRefresh, planCheck(c.remember))
		}
	}
	resource.Test(c.t, resource.TestCase{
		ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
			"aws": func() (tfprotov5.ProviderServer, error) {
				return provider.New(c.t.Context(), provider.Options{Version: "dev"})
			},
		},
		Steps:        steps,
		CheckDestroy: func(*terraform.State) error { return c.checkDestroyed() },
	})
}

// A planCheck sees the state in a plan that the step makes anyway, which spares a command.
type planCheck func(*tfjson.Plan) error

func (check planCheck) CheckPlan(_ context.Context, req plancheck.CheckPlanRequest, resp *plancheck.CheckPlanResponse) {
	resp.Error = check(req.Plan)
}

func (c *Case) remember(plan *tfjson.Plan) error {
	for _, r := range plan.PriorState.Values.RootModule.Resources {
		if r.Mode == tfjson.ManagedResourceMode && strings.HasPrefix(r.Type, "aws_") {
			c.seen[[2]string{r.Type, fmt.Sprint(r.AttributeValues["id"])}] = r
		}
	}
	return nil
}

// outside opens a resource in a provider that Terraform does not know of.
func (c *Case) outside(stored *tfjson.StateResource) (*tfsim.Provider, *tfsim.Resource, error) {
	p, err := tfsim.Configure(c.t, nil, block.Block{})
	if err != nil {
		return nil, nil, err
	}
	r, err := p.Open(stored.Type, acctest.Instance{Attributes: stored.AttributeValues, SchemaVersion: int(stored.SchemaVersion)})
	return p, r, err
}

// checkDestroyed asks the fake itself, and a real account through the provider's reads.
func (c *Case) checkDestroyed() (problems error) {
	if c.Fake != nil {
		if left := c.Fake.Snapshot().Added(c.before); len(left) > 0 {
			return fmt.Errorf("the destroy left %v", left)
		}
		return nil
	}
	for key, stored := range c.seen {
		p, r, err := c.outside(stored)
		if err == nil {
			err = p.Refresh(r)
		}
		if err == nil && r.State != nil {
			err = fmt.Errorf("the destroy left %s %s", key[0], key[1])
		}
		problems = errors.Join(problems, err)
	}
	return problems
}
