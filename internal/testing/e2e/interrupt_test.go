package e2e

import (
	"bytes"
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

const waitingService = `
variable "step" { type = number }

resource "aws_ecs_service" "this" {
  name                  = "waiting"
  cluster               = "case"
  task_definition       = "contract-bridge:${var.step}"
  desired_count         = 1
  wait_for_steady_state = true
  sigint_rollback       = %t
}`

// These tests measure time, so they do not run beside others.

func TestAccInterruptedRollout(t *testing.T) {
	for _, rollBack := range []bool{true, false} {
		t.Run(fmt.Sprint("sigint_rollback=", rollBack), func(t *testing.T) {
			s := newScenario(t, fmt.Sprintf(waitingService, rollBack)).toStep2()
			s.fake.Configure(func(s *fakeaws.Settings) { s.Rollout.Polls = 1000 })
			out := interruptApply(s, "DescribeServiceDeployments")
			if rollBack {
				s.expectText(out, "sigint_rollback has started a rollback")
				s.expectAt(s.sent("StopServiceDeployment"), "stopType", "ROLLBACK")
			} else {
				s.expectCalls("UpdateService")
			}
			s.expectUpdatesOnly(s.Changes(), theService)
		})
	}
}

func TestAccInterruptedCreateStaysInState(t *testing.T) {
	s := newScenario(t, stackConfig(t))
	s.fake.Configure(func(s *fakeaws.Settings) { s.ProvisioningPolls = 1000 })
	interruptApply(s, "DescribeLoadBalancers")
	instance := s.Instance(theBalancer)
	s.expectAt(instance.Identity, "arn", s.balancer("stack").ARN)
	s.expectAt(instance.Status, "", "tainted")
}

func TestAccInterruptedMigrationLogsThatItStillRuns(t *testing.T) {
	s := deployingExample(t)
	s.fake.Configure(func(s *fakeaws.Settings) { s.Task.Polls = 1000 })
	s.deny("StopTask")
	s.Env["TF_LOG_PROVIDER"] = "WARN"
	s.expectText(interruptApply(s.scenario, "DescribeTasks"), "could not be stopped, and may still be running")
}

// interruptApply sends the CLI a real SIGINT at the third call of a poll, and returns its output.
func interruptApply(s scenario, poll string) string {
	s.t.Helper()
	ctx, interrupt := context.WithCancel(s.t.Context())
	defer interrupt()
	interrupted := make(chan time.Time, 1)
	s.fake.Inject(fakeaws.Fault{Operation: poll, Nth: 3, After: func(fakeaws.Request) {
		interrupted <- time.Now()
		interrupt()
	}})

	s.Provider = acctest.Provider(s.t)
	cmd, err := s.Command(ctx, "apply", "-auto-approve", "-no-color")
	if err != nil {
		s.t.Fatal(err)
	}
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.Success() || len(interrupted) == 0 {
		s.t.Fatalf("want an interrupted apply, got %v\n%s", err, &out)
	}
	if took := time.Since(<-interrupted); took > 2*time.Second {
		s.t.Errorf("the apply ended %s after the interrupt", took)
	}
	return out.String()
}
