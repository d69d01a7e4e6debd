package e2e

import (
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

const nestedArrayCase = "testdata/cases/reports/role-policy-nested-array.tf"

func TestAccReportNestedArrayIsRefusedAtPlan(t *testing.T) {
	config := acctest.Read(t, nestedArrayCase)
	plugintest.New(t).Run(
		resource.TestStep{Config: config, ConfigVariables: atStep(1)},
		resource.TestStep{Config: config, ConfigVariables: atStep(2), PlanOnly: true,
			ExpectError: regexp.MustCompile(`(?s)Statement\[0\]\.Resource\[0\].*flatten\(\)`)},
		resource.TestStep{Config: config, ConfigVariables: atStep(1), PlanOnly: true},
	)
}

// TestAccReportNestedArrayInState starts from what stock leaves: the refused policy in state and in the configuration.
func TestAccReportNestedArrayInState(t *testing.T) {
	t.Parallel()
	const nested = `{"Version":"2012-10-17","Statement":[{"Action":["lambda:InvokeFunction"],"Effect":"Allow","Resource":[["*"]]}]}`
	destroy := func(s scenario) {
		s.Destroy()
		s.expectAt(len(s.fake.RolePolicies(s.account.Role)), "", 0)
	}
	correct := func(s scenario) {
		s.Step(1).Converge()
		held, _ := s.fake.RolePolicy(s.account.Role, "invoke")
		s.expectAt(rawJSON(held), "Statement.0.Resource", []string{"*"})
	}
	for name, finish := range map[string]func(scenario){
		"corrected":               correct,
		"destroyed":               destroy,
		"refreshed and corrected": func(s scenario) { s.Apply("-refresh-only"); correct(s) },
		"refreshed and destroyed": func(s scenario) { s.Apply("-refresh-only"); destroy(s) },
	} {
		for held, inAWS := range map[string]bool{"AWS holds it": true, "AWS holds the older one": false} {
			t.Run(held+"/"+name, func(t *testing.T) {
				t.Parallel()
				s := newScenario(t, acctest.Read(t, nestedArrayCase)).toStep2()
				s.editState(func(_ string, instance map[string]any) { memberOf(instance, "attributes")["policy"] = nested })
				if inAWS {
					s.fake.PlantRolePolicy(s.account.Role, "invoke", nested)
				}
				finish(s)
			})
		}
	}
}
