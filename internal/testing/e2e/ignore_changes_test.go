package e2e

import (
	"fmt"
	"testing"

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
