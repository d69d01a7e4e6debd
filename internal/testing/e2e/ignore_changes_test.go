package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

const partlyIgnored = `
variable "step" { type = number }
variable "subnet_ids" { type = list(string) }
variable "security_group_ids" { type = list(string) }
variable "bucket" { type = string }

resource "aws_ecs_service" "this" {
  name            = "ignoring"
  cluster         = "case"
  task_definition = "contract-awsvpc:${var.step}"
  desired_count   = var.step
  tags            = { Owner = "step-${var.step}" }

  network_configuration {
    subnets         = [var.subnet_ids[var.step]]
    security_groups = [var.security_group_ids[var.step - 1]]
  }

  lifecycle { ignore_changes = %s }
}

resource "aws_lb" "this" {
  name         = "ignoring"
  subnets      = var.subnet_ids
  idle_timeout = 100 + var.step

  access_logs {
    enabled = true
    bucket  = var.step == 1 ? "contract-logs-two" : "contract-logs-one"
    prefix  = "step-${var.step}"
  }

  lifecycle { ignore_changes = %s }
}`

func TestAccIgnoreChangesOnArguments(t *testing.T) {
	t.Parallel()
	s := newScenario(t, fmt.Sprintf(partlyIgnored,
		`[desired_count, task_definition, tags["Owner"], network_configuration[0].subnets]`, `[idle_timeout, access_logs[0].prefix]`)).toStep2()
	s.fake.MutateService(acctest.Region, "case", "ignoring", func(service fakeaws.Object) { service["desiredCount"] = 7 })
	s.Converge()

	update := s.sent("UpdateService")
	s.expectAt(update, "desiredCount", nil)
	s.expectAt(update, "taskDefinition", nil)
	s.expectAt(update, "networkConfiguration.awsvpcConfiguration.subnets", s.account.SubnetIDs[1:2])
	s.expectAt(update, "networkConfiguration.awsvpcConfiguration.securityGroups", s.account.SecurityGroupIDs[1:])
	s.expectAt(s.service("ignoring"), "tags.Owner", "step-1")
	held := s.balancer("ignoring").Attributes
	s.expectAt([]string{held["idle_timeout.timeout_seconds"], held["access_logs.s3.prefix"], held["access_logs.s3.bucket"]},
		"", []string{"101", "step-1", "contract-logs-one"})
}

func TestAccIgnoreAllChanges(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t))
	for _, kind := range []string{"aws_lb", "aws_ecs_service", "aws_iam_role_policy", "aws_s3_bucket_policy"} {
		s.Write(kind+"_override.tf", fmt.Sprintf("resource %q \"this\" {\n  lifecycle { ignore_changes = all }\n}", kind))
	}
	s.toStep2().fake.MutateLoadBalancer(acctest.Region, "stack", func(lb *fakeaws.LoadBalancer) { lb.Tags["Added"] = "elsewhere" })
	s.ExpectEmptyPlan()
}

func TestAccAnIgnoredListKeepsNoAttachment(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `
variable "step" { type = number }
resource "aws_iam_role" "this" {
  name               = "ignoring"
  assume_role_policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs-tasks.amazonaws.com" } }] })
  lifecycle { ignore_changes = [managed_policy_arns] }
}
resource "aws_iam_role_policy_attachment" "this" {
  count      = var.step == 1 ? 1 : 0
  role       = aws_iam_role.this.name
  policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
}`).toStep2()
	s.Apply()
	s.expectCalls("DetachRolePolicy")
}

const shiftedForward = `
variable "subnet_ids" { type = list(string) }
data "aws_subnet" "first" { id = var.subnet_ids[0] }
resource "aws_lb" "this" { subnets = var.subnet_ids }
resource "aws_lb_target_group" "this" {
  count    = 2
  port     = 80
  protocol = "HTTP"
  vpc_id   = data.aws_subnet.first.vpc_id
}
resource "aws_lb_listener" "this" {
  for_each          = %s
  load_balancer_arn = aws_lb.this.arn
  port              = each.value.port
  default_action {
    type             = "forward"
    target_group_arn = each.value.arn ? aws_lb_target_group.this[0].arn : null
    dynamic "forward" {
      for_each = each.value.block ? [1] : []
      content {
        target_group { arn = aws_lb_target_group.this[0].arn }
      }
    }
  }
  lifecycle { ignore_changes = [default_action[0].%s] }
}`

// ECS shifts traffic to the second group, and either keeps the first at the weight 0 or drops it.
func TestAccIgnoringOneFormOfAForwardNeverSendsTrafficBack(t *testing.T) {
	t.Parallel()
	const forms = `{ for i, form in ["arn", "block", "both", "arn", "block", "both"] : i => { port = 80 + i, arn = form != "block", block = form != "arn" } }`
	for _, ignored := range []string{"forward", "target_group_arn"} {
		s := newScenario(t, fmt.Sprintf(shiftedForward, forms, ignored))
		s.Apply()
		client := elb.NewFromConfig(s.account.Config)
		groups := slices.Sorted(maps.Keys(s.fake.Snapshot()["elb/target-group"]))
		for id, held := range s.fake.Snapshot()["elb/listener"] {
			first, second := groups[0], groups[1]
			if !strings.Contains(compactJSON(held), first) {
				first, second = second, first
			}
			shifted := []types.TargetGroupTuple{{TargetGroupArn: &second, Weight: new(int32(1))}}
			if regexp.MustCompile(`"Port":"?8[012]`).MatchString(compactJSON(held)) {
				shifted = append(shifted, types.TargetGroupTuple{TargetGroupArn: &first, Weight: new(int32(0))})
			}
			_, err := client.ModifyListener(t.Context(), &elb.ModifyListenerInput{ListenerArn: &id, DefaultActions: []types.Action{
				{Type: types.ActionTypeEnumForward, ForwardConfig: &types.ForwardActionConfig{TargetGroups: shifted}},
			}})
			if err != nil {
				t.Fatal(err)
			}
		}
		out, _ := s.Try("plan")
		if s.expectText(out, "ignore the whole list of actions"); strings.Contains(out, "will be updated") {
			t.Errorf("ignoring %s:\n%s", ignored, out)
		}
	}
}
