package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// TestAccFieldCases checks the right result that heads each file.
func TestAccFieldCases(t *testing.T) {
	t.Parallel()
	runCases(t, "field", map[string]func(scenario){
		"group-inline-and-rule": func(s scenario) {
			s.expectText(s.toStep2().Run("plan"), "undo each other", "ingress of the security group")
		},
		"group-replaced-in-use": func(s scenario) {
			s.expectText(s.toStep2().Run("plan"), "Replacing a security group that is in use", "create_before_destroy", "name_prefix")
			s.expectText(s.ExpectApplyError("DependencyViolation"), "(user)", "create_before_destroy", "timeout after 5s")
		},
		"lb-import-eip-and-ipv6": func(s scenario) {
			s.Set("allocation_id", "eipalloc-1").Apply()
			id := fmt.Sprint(s.Instance(theBalancer).Attributes["arn"])
			s.forgetState()
			s.Import(theBalancer, id)
			s.ExpectEmptyPlan()
		},
		"lb-other-vpc": func(s scenario) {
			client := ec2.NewFromConfig(s.account.Config)
			vpc, err := client.CreateVpc(s.t.Context(), &ec2.CreateVpcInput{CidrBlock: new("10.1.0.0/16")})
			tfsim.OK(s.t, err)
			var subnets []string
			for zone, cidr := range map[string]string{"a": "10.1.0.0/24", "b": "10.1.1.0/24"} {
				out, err := client.CreateSubnet(s.t.Context(), &ec2.CreateSubnetInput{VpcId: vpc.Vpc.VpcId, CidrBlock: &cidr, AvailabilityZone: new(acctest.Region + zone)})
				tfsim.OK(s.t, err)
				subnets = append(subnets, *out.Subnet.SubnetId)
			}
			s.Set("other_vpc_subnets", strings.Join(subnets, ","))
			s.expectAt(s.toStep2().Changes(), "", map[string]string{theBalancer: "replace"})
		},
		"svc-short-tags": func(s scenario) {
			s.Step(1).Apply()
			s.fake.MutateService(acctest.Region, "case", "svc-short-tags", func(service fakeaws.Object) {
				service["serviceArn"] = "arn:aws:ecs:us-east-1:123456789012:service/svc-short-tags"
			})
			s.forgetState()
			s.Import(theService, "case/svc-short-tags")
			s.expectText(s.Step(2).Apply(), "Tags not sent", "Migrate the service to a long ARN")
			s.expectAt(s.sent("UpdateService"), "desiredCount", 2)
		},
		"listener-mtls-stale": func(s scenario) {
			s.toStep2().Converge()
			if state := acctest.Read(s.t, s.Dir, "terraform.tfstate"); strings.Contains(state, `"on"`) {
				s.t.Errorf("state still advertises:\n%s", state)
			}
			s.fake.ClearRequests()
			s.Step(3).Converge()
			s.expectAt(s.sent("ModifyListener"), "MutualAuthentication.AdvertiseTrustStoreCaNames", nil)
		},
		"listener-tcp-udp-idle": func(s scenario) {
			for step, seconds := range []string{"600", "1200"} {
				s.fake.ClearRequests()
				s.Step(step + 1).Converge()
				s.expectText(fmt.Sprint(s.sent("ModifyListenerAttributes")), "tcp.idle_timeout.seconds", seconds)
			}
		},
		"policy-empty-step": func(s scenario) {
			s.Step(1).Converge()
			s.expectAt(s.sent("PutScalingPolicy"), "StepScalingPolicyConfiguration", nil)
		},
		"policy-replaced-in-use": func(s scenario) {
			s.expectText(s.toStep2().Run("plan"), "Deleting a policy that a role holds", "create_before_destroy")
			s.expectText(s.ExpectApplyError("DeleteConflict"), "role holder", "name_prefix")
		},
		"role-attachment-to-list":   func(s scenario) { s.toStep2().Converge() },
		"role-replaced-attachments": func(s scenario) { s.toStep2().Converge() },
		"service-count-omitted": func(s scenario) {
			s.Step(1).Converge()
			s.expectAt(s.service("uncounted"), "desiredCount", 2)
		},
		"target-group-lambda-unchecked": func(s scenario) { s.Converge() },
		"target-group-stickiness-removed": func(s scenario) {
			s.expectText(s.toStep2().Run("plan"), "Stickiness stays on", "enabled = false")
		},
		"task-skip-destroy-late": func(s scenario) {
			s.toStep2().Converge()
			s.expectCalls("RegisterTaskDefinition")
		},
		"trust-empty-principal": func(s scenario) {
			if out := s.toStep2().Run("plan", "-detailed-exitcode"); strings.Count(out, "Warning:") > 1 { // One is about dev_overrides.
				s.t.Errorf("warned:\n%s", out)
			}
			s.Destroy()
			s.Converge()
		},
		"policy-not-json": func(s scenario) {
			if out, err := s.Try("validate"); err == nil || !strings.Contains(out, "line 1, column 2") {
				s.t.Errorf("got %v\n%s", err, out)
			}
		},
		"policy-sensitive-value": func(s scenario) {
			out := s.ExpectPlanError(`Statement\[0\]\.Resource`)
			if s.expectText(out, `Statement[0].Condition["sts:ExternalId"]`); strings.Contains(out, "not-for-the-log") {
				s.t.Errorf("the secret is shown:\n%s", out)
			}
		},
		"svc-bare-family": func(s scenario) {
			s.toStep2().Run("plan", "-out=tfplan")
			s.Apply("tfplan")
			s.expectText(fmt.Sprint(s.service("svc-bare-family")["taskDefinition"]), "svc-bare-family:2")
			if out := s.Run("plan", "-detailed-exitcode"); strings.Count(out, "Warning:") > 1 { // One is about dev_overrides.
				s.t.Errorf("warned:\n%s", out)
			}
		},
		"svc-codedeploy-latest": func(s scenario) {
			s.toStep2().Converge()
			s.expectAt(len(s.sent("UpdateService")), "", 3) // The cluster, the service and the count.
		},
		"svc-codedeploy-network": func(s scenario) {
			s.expectText(s.toStep2().Run("plan"), "through CodeDeploy", "ignore_changes", "-replace")
			s.Apply("-replace=" + theService)
			s.expectAt(s.sent("CreateService"), "networkConfiguration.awsvpcConfiguration.securityGroups", s.account.SecurityGroupIDs)
		},
		"svc-hook-details": func(s scenario) {
			s.toStep2().Converge()
			s.expectCalls("UpdateService")
			s.Step(3).ExpectPlanError("empty key")
		},
	})
}

func TestAccPlaceholderPolicyPassesInATestSuite(t *testing.T) {
	t.Parallel()
	s := newScenario(t, acctest.Read(t, "testdata/placeholder-in-test/main.tf"))
	s.Write("plan.tftest.hcl", acctest.Read(t, "testdata/placeholder-in-test/plan.tftest.hcl"))
	s.expectText(s.Run("test"), "1 passed, 0 failed")
}

func TestAccRefusedPolicyDoesNotBlockADestroy(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `
variable "step" { type = number }
resource "aws_iam_role_policy" "this" {
  role   = "case"
  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:GetObject", (var.step == 1 ? "Resource" : "Resources") = "*" }] })
}`).toStep2()
	s.ExpectPlanError("unknown key")
	s.Destroy()
	s.expectCalls("DeleteRolePolicy")
}
