package service_test

import (
	"strings"
	"testing"
	"time"

	api "github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const logged = `[{"name": "web", "image": "web", "memory": 128, "portMappings": [{"containerPort": 80}], "logConfiguration": {"logDriver": "awslogs",
	"options": {"awslogs-group": "/ecs/web", "awslogs-region": "us-east-1", "awslogs-stream-prefix": "ecs", "awslogs-create-group": "true"}}},
	{"name": "proxy", "image": "proxy", "memory": 64}]`

// failToDeploy moves a steady service from case:1 to web:1, and returns the error. Prepare runs in between.
func failToDeploy(t *testing.T, rollout fakeaws.Rollout, prepare func(t *testing.T, w *tfsim.World, next object)) (text string) {
	t.Helper()
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		tfsim.Applied(t, w, "aws_ecs_task_definition", object{"family": "web", "container_definitions": logged})
		config := tfsim.With(tfsim.Service(w), object{"desired_count": 2, "wait_for_steady_state": true})
		r := &tfsim.Resource{Type: names.ECSService}
		tfsim.OK(t, w.Provider(t, nil).Apply(r, config))
		if calls := w.Fake.Requests("ListTasks", "DescribeTasks", "DescribeTargetHealth", "GetLogEvents"); len(calls) > 0 {
			t.Errorf("a deployment that went well called %v", tfsim.Operations(calls))
		}
		w.Fake.Configure(func(s *fakeaws.Settings) { s.Rollout = rollout })
		if config["task_definition"] = "web:1"; prepare != nil {
			prepare(t, w, config)
		}
		start := time.Now()
		err := w.Provider(t, nil).Apply(r, config)
		if tfsim.Fails(t, err, "ecs-svc/", " of web:1 "); time.Since(start) > 2*time.Minute {
			t.Errorf("took %s", time.Since(start))
		}
		text = err.Error()
	})
	return text
}

func expectText(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if unwanted, negated := strings.CutPrefix(want, "not "); strings.Contains(text, unwanted) == negated {
			t.Errorf("want %s in:\n%s", want, text)
		}
	}
}

func TestErrorSaysTrulyHowARollbackStands(t *testing.T) {
	for want, rollout := range map[string]fakeaws.Rollout{
		"failed and was rolled back\n\nRunning now: 2 tasks of case:1": {Outcome: fakeaws.RollsBack},
		"its rollback is still running":                                {Outcome: fakeaws.RollsBack, RollbackPolls: 50},
		"so did its rollback":                                          {Outcome: fakeaws.RollbackFails},
		"was not rolled back":                                          {Outcome: fakeaws.Fails},
	} {
		expectText(t, failToDeploy(t, rollout, nil), want, "2000-01-01T00:00:", "not deployment completed")
	}
}

func TestStoppedTasksAreGroupedWithTheirCures(t *testing.T) {
	rollout := fakeaws.Rollout{Outcome: fakeaws.RollsBack, Stopped: []fakeaws.TaskEnd{
		{ExitCode: 1, Logs: []string{"first", "password=hunter2", "\x1b[2Jlast"}},
		{Count: 3, StopCode: "TaskFailedToStart", Reason: "CannotPullContainerError: web: not found"},
		{Count: 2, StopCode: "TaskFailedToStart", Reason: "ResourceInitializationError: unable to pull secrets or registry auth: unable to retrieve secret from asm: AccessDeniedException"},
	}}
	expectText(t, failToDeploy(t, rollout, nil), "3 tasks stopped: CannotPullContainerError", "its tag exist", "2 tasks stopped: ResourceInit", "secret or parameter exists",
		`1 task stopped: container "web" exited with code 1`, "group /ecs/web, stream ecs/web/", "not hunter2")
	t.Setenv("TF_AWS_FAILURE_LOG_LINES", "2")
	expectText(t, failToDeploy(t, rollout, nil), "| password=hunter2", "not | first", "not \x1b")
}

func TestTimeoutGivesThePlacementFailure(t *testing.T) {
	text := failToDeploy(t, fakeaws.Rollout{Polls: 1000, PlacementFailure: "No Container Instances were found in your cluster."},
		func(_ *testing.T, _ *tfsim.World, next object) { next["timeouts"] = object{"update": "1m"} })
	expectText(t, text, "is not steady yet", "timeout after 1m", "was unable to place a task", "no room for the task", "not context")
}

func TestUnhealthyTargetsHaveTheBalancersReason(t *testing.T) {
	rollout := fakeaws.Rollout{Outcome: fakeaws.Fails, Unhealthy: fakeaws.TargetHealth{Reason: "Target.ResponseCodeMismatch", Description: "Health checks failed with these codes: [503]"}}
	text := failToDeploy(t, rollout, func(t *testing.T, w *tfsim.World, next object) {
		create := func(typeName string, config object) string {
			return tfsim.Applied(t, w, typeName, config).State.String("arn")
		}
		group := create("aws_lb_target_group", object{"name": "web", "port": 80, "protocol": "HTTP", "vpc_id": w.VPCID})
		create("aws_lb_listener", object{"load_balancer_arn": create(names.LB, tfsim.Balancer(w)), "port": 80, "default_action": list{object{"type": "forward", "target_group_arn": group}}})
		next["load_balancer"] = list{object{"target_group_arn": group, "container_name": "web", "container_port": 80}}
	})
	expectText(t, text, "unhealthy in web: Health checks failed with these codes: [503] (Target.ResponseCodeMismatch)", "matcher")
}

func TestLookUpsThatFailHideNothing(t *testing.T) {
	for want, effect := range map[string]fakeaws.Effect{"without ecs:ListTasks": fakeaws.Refuse(400, "AccessDeniedException", "no"), "could not be read": fakeaws.Throttle} {
		text := failToDeploy(t, fakeaws.Rollout{Outcome: fakeaws.RollsBack}, func(t *testing.T, w *tfsim.World, _ object) {
			w.Fake.Inject(fakeaws.Fault{Operation: "ListTasks", Times: fakeaws.Lasting, Effect: effect})
		})
		expectText(t, text, "failed and was rolled back", want, "Last events", "not context")
	}
}

func TestRollbackToADeregisteredRevisionNamesSkipDestroy(t *testing.T) {
	rollout := fakeaws.Rollout{Outcome: fakeaws.RollsBack}
	expectText(t, failToDeploy(t, rollout, nil), "not skip_destroy")
	expectText(t, failToDeploy(t, rollout, func(t *testing.T, w *tfsim.World, _ object) {
		_, err := api.NewFromConfig(w.Config).DeregisterTaskDefinition(t.Context(), &api.DeregisterTaskDefinitionInput{TaskDefinition: &w.TaskDefinition})
		tfsim.OK(t, err)
	}), "runs case:1, which has been deregistered", "skip_destroy = true")
}

func TestLoggerThatCannotStartNamesItsGroup(t *testing.T) {
	stopped := fakeaws.TaskEnd{StopCode: "TaskFailedToStart", Reason: "ResourceInitializationError: failed to validate logger args"}
	expectText(t, failToDeploy(t, fakeaws.Rollout{Outcome: fakeaws.RollsBack, Stopped: []fakeaws.TaskEnd{stopped}}, nil), `group /ecs/web, of the container "web"`)
}
