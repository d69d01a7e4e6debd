package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func stackIdentities(s scenario) map[string]map[string]string {
	return map[string]map[string]string{
		theBalancer:     {"arn": s.balancer("stack").ARN},
		theService:      {"account_id": fakeaws.Account, "region": acctest.Region, "cluster": s.account.Cluster, "name": "stack"},
		theRolePolicy:   {"account_id": fakeaws.Account, "role": s.account.Role, "name": "stack"},
		theBucketPolicy: {"account_id": fakeaws.Account, "region": acctest.Region, "bucket": s.account.Bucket},
	}
}

// expectWholeIdentities fails on a CLI that stores none.
func expectWholeIdentities(s scenario) {
	s.t.Helper()
	for address, want := range stackIdentities(s) {
		s.expectAt(s.Instance(address), "identity", want)
	}
}

func TestAccReportIdentityIsRepaired(t *testing.T) {
	t.Parallel()
	overwrite := func(value any, keep string) func(string, map[string]any) {
		return func(_ string, instance map[string]any) {
			identity := memberOf(instance, "identity")
			for part := range identity {
				if part != keep {
					identity[part] = value
				}
			}
		}
	}
	for name, damage := range map[string]func(string, map[string]any){
		"absent":      func(_ string, instance map[string]any) { delete(instance, "identity") },
		"all null":    overwrite(nil, ""),
		"partly null": overwrite(nil, "account_id"),
		"blank":       overwrite("", ""),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, stackConfig(t))
			s.Apply()
			expectWholeIdentities(s)

			s.editState(damage)
			s.expectText(s.Apply(), "No changes.")
			expectWholeIdentities(s)

			s.editState(damage)
			s.deny("ModifyLoadBalancerAttributes", "UpdateService", "PutRolePolicy", "PutBucketPolicy")
			s.Step(2).ExpectApplyError("(AccessDenied.*){4}", "-refresh=false")
			expectWholeIdentities(s)

			s.editState(damage)
			s.fake.ClearFaults()
			s.expectText(s.Apply("-refresh=false"), "4 changed")
			expectWholeIdentities(s)

			s.editState(damage)
			s.Destroy("-refresh=false")
		})
	}
}

func TestAccReportAnotherIdentityIsAnError(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t)).toStep2()
	sound := acctest.Read(t, s.Dir, "terraform.tfstate")
	for name, parts := range map[string][]string{"account": {"account_id", "arn"}, "name": {"name", "bucket", "arn"}} {
		s.Write("terraform.tfstate", sound)
		s.editState(func(_ string, instance map[string]any) {
			identity := memberOf(instance, "identity")
			for _, part := range parts {
				if value, has := identity[part].(string); has && name == "account" {
					identity[part] = strings.ReplaceAll(value, fakeaws.Account, "999999999999")
				} else if has {
					identity[part] = value + "-other"
				}
			}
		})
		s.ExpectPlanError("(Unexpected Identity Change.*){4}")
		s.ExpectApplyError("(Unexpected Identity Change.*){4}", "-refresh=false")
	}
	s.expectCalls()
}

func TestAccReportRefusedUpdateKeepsTheIdentity(t *testing.T) {
	account := plugintest.New(t)
	t.Setenv("TF_AWS_SKIP_POLICY_CHECKS", "true") // so that the policy gets as far as S3
	config := reportedCase(t, account, "bucket-policy-null-identity.tf")
	account.Run(
		resource.TestStep{Config: config, ConfigVariables: atStep(1)},
		resource.TestStep{Config: config, ConfigVariables: atStep(2), ExpectError: regexp.MustCompile("MalformedPolicy")},
		resource.TestStep{
			Config: config, ConfigVariables: atStep(1),
			ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectEmptyPlan()}},
			ConfigStateChecks: []statecheck.StateCheck{statecheck.ExpectIdentity("aws_s3_bucket_policy.owner", map[string]knownvalue.Check{
				"account_id": knownvalue.NotNull(), "region": knownvalue.StringExact(account.Config.Region), "bucket": knownvalue.StringExact(account.Bucket),
			})},
		},
	)
}

func TestAccReportRefusedUpdateOfAStateWithoutIdentity(t *testing.T) {
	t.Parallel()
	s := newScenario(t, acctest.Read(t, "testdata/cases/reports/bucket-policy-null-identity.tf")).toStep2()
	s.editState(func(_ string, instance map[string]any) { delete(instance, "identity") })
	s.Env["TF_AWS_SKIP_POLICY_CHECKS"] = "true" // so that the policy gets as far as S3
	s.ExpectApplyError("MalformedPolicy", "-refresh=false")
	s.expectAt(s.Instance("aws_s3_bucket_policy.owner"), "identity",
		map[string]string{"account_id": fakeaws.Account, "region": acctest.Region, "bucket": s.account.Bucket})
	s.Step(1).ExpectEmptyPlan()
}
