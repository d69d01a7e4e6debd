package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

func importBlock(address, how string) string {
	return fmt.Sprintf("import {\n  to = %s\n  %s\n}\n", address, how)
}

func byID(id any) string { return fmt.Sprintf("id = %q", id) }

func byIdentity(identity any) string { return "identity = " + compactJSON(identity) }

// expectOnlyImports applies the import blocks of a workspace that has no state.
func expectOnlyImports(s scenario, count int) {
	s.t.Helper()
	s.expectText(s.Apply(), fmt.Sprintf("%d imported, 0 added, 0 changed, 0 destroyed", count))
	s.expectCalls()
}

func TestAccImport(t *testing.T) {
	t.Parallel()
	for name, how := range map[string]func(id string, identity map[string]string) string{
		"id":       func(id string, _ map[string]string) string { return byID(id) },
		"identity": func(_ string, identity map[string]string) string { return byIdentity(identity) },
		"least identity": func(_ string, identity map[string]string) string {
			delete(identity, "account_id")
			delete(identity, "region")
			return byIdentity(identity)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, stackConfig(t))
			s.Apply()
			s.forgetState()
			for address, id := range stackIDs(s) {
				s.Write(address+".tf", importBlock(address, how(id, stackIdentities(s)[address])))
			}
			expectOnlyImports(s, 4)
			expectWholeIdentities(s)
			s.ExpectEmptyPlan()
		})
	}
}

func stackIDs(s scenario) map[string]string {
	return map[string]string{theBalancer: s.balancer("stack").ARN, theService: "case/stack", theRolePolicy: "case:stack", theBucketPolicy: "case"}
}

func TestAccImportFromAnotherRegion(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t))
	s.Apply()
	s.Env["AWS_REGION"] = "eu-west-1"
	regional := []string{theBalancer, theService, theBucketPolicy}
	for _, address := range regional {
		s.Write(address+"_override.tf", fmt.Sprintf("resource %q \"this\" { region = %q }", strings.TrimSuffix(address, ".this"), acctest.Region))
	}
	for _, withIdentity := range []bool{false, true} {
		s.forgetState()
		s.Write("role.tf", importBlock(theRolePolicy, byID("case:stack")))
		for _, address := range regional {
			how := byID(stackIDs(s)[address] + "@" + acctest.Region)
			if withIdentity {
				how = byIdentity(stackIdentities(s)[address])
			}
			s.Write(address+".tf", importBlock(address, how))
		}
		expectOnlyImports(s, 4)
		expectWholeIdentities(s)
	}
}

func TestAccImportRefusals(t *testing.T) {
	t.Parallel()
	const missing = "Cannot import non-existent remote object"
	const balancer = "arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/none/0123456789abcdef"
	for _, test := range []struct {
		want string
		how  map[string]string
	}{
		{"(the id must be.*){3}", map[string]string{
			theBalancer: byID("stack"), theService: byID("arn:aws:ecs:us-east-1:123456789012:service/case/stack"), theRolePolicy: byID("case"),
		}},
		{"(" + missing + ".*){4}", map[string]string{
			theBalancer: byID(balancer), theService: byID("case/none"), theRolePolicy: byID("case:none"), theBucketPolicy: byID("case"),
		}},
		{"(account_id is 999999999999.*){3}", map[string]string{
			theService:      `identity = { cluster = "case", name = "stack", account_id = "999999999999" }`,
			theRolePolicy:   `identity = { role = "case", name = "stack", account_id = "999999999999" }`,
			theBucketPolicy: `identity = { bucket = "case", account_id = "999999999999" }`,
		}},
		{"leave out @eu-west-1", map[string]string{theBalancer: byID(balancer + "@eu-west-1")}},
	} {
		s := newScenario(t, stackConfig(t))
		for address, how := range test.how {
			s.Write(address+".tf", importBlock(address, how))
		}
		s.ExpectPlanError(test.want)
	}
}

// providerFlags exist only in Terraform, so an import cannot know them.
var providerFlags = []string{"force_delete", "force_new_deployment", "sigint_rollback", "wait_for_steady_state", "triggers"}

// TestAccImportEveryConfiguration plans each import against the configuration that made it, and against a generated one.
func TestAccImportEveryConfiguration(t *testing.T) {
	t.Parallel()
	for _, dir := range contractConfigurations(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, acctest.Read(t, dir, "main.tf"))
			s.Step(1).Apply()
			state := s.State()
			s.forgetState()
			for address, instance := range state {
				id := instance.Attributes["id"]
				if _, path, isService := strings.Cut(fmt.Sprint(id), ":service/"); isService {
					id = path
				}
				s.Write(address+".tf", importBlock(address, byID(id)))
			}

			changes := s.Plan().ResourceChanges
			s.expectAt(len(changes), "", len(state))
			for _, change := range changes {
				before, _ := change.Change.Before.(map[string]any)
				after, _ := change.Change.After.(map[string]any)
				flagged := false
				for _, flag := range providerFlags {
					if state[change.Address].Attributes[flag] == true || len(memberOf(state[change.Address].Attributes, flag)) > 0 {
						flagged, before[flag] = true, after[flag]
					}
				}
				if actions := change.Change.Actions; !actions.NoOp() && (!flagged || !actions.Update()) {
					t.Errorf("%s would %s after its import", change.Address, actions)
				}
				delete(before, "timeouts") // rides along with any update
				delete(after, "timeouts")
				s.expectAt(after, "", before)
			}

			if err := os.Remove(filepath.Join(s.Dir, "main.tf")); err != nil {
				t.Fatal(err)
			}
			s.Write("provider.tf", `provider "aws" {}`)
			s.Run("plan", "-generate-config-out=generated.tf")
			expectOnlyImports(s, len(state))
		})
	}
}
