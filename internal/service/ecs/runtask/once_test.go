package runtask_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func tasksStarted(w *tfsim.World) int {
	return len(slices.Compact(block.Convert(w.Fake.Requests("RunTask"), func(r fakeaws.Request) any { return r.Body["clientToken"] })))
}

func TestATaskThatEndedBeforeItsLostReplyCounts(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		script(w, fakeaws.Task{End: fakeaws.TaskEnd{ExitCode: 3}})
		_, err := w.Provider(t, nil).Invoke(action, migrate) // An earlier run of the same command must not pass for the new one.
		tfsim.Fails(t, err, "code 3")

		script(w, fakeaws.Task{})
		client := ecs.NewFromConfig(w.Config)
		w.Fake.Inject(fakeaws.Fault{Operation: "RunTask", Times: fakeaws.Lasting, Effect: fakeaws.DropAfter, After: func(fakeaws.Request) {
			if running, _ := client.ListTasks(t.Context(), &ecs.ListTasksInput{Cluster: new("case")}); len(running.TaskArns) > 0 {
				_, _ = client.DescribeTasks(t.Context(), &ecs.DescribeTasksInput{Cluster: new("case"), Tasks: running.TaskArns}) // This poll ends it.
			}
		}})
		_, err = w.Provider(t, nil).Invoke(action, migrate)
		tfsim.OK(t, err)
	})
}

func TestTheNextApplyDoesNotStartATaskBesideOneThatRuns(t *testing.T) {
	for name, test := range map[string]struct {
		next    block.Block
		denied  bool
		started int
	}{
		"the same work is joined":           {migrate, false, 1},
		"another environment is waited for": {tfsim.With(migrate, block.Block{"environment": map[string]string{"A": "2"}}), false, 2},
		"one that cannot be read stops it":  {migrate, true, 1},
	} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			script(w, fakeaws.Task{Polls: 5})
			tfsim.Deny(w, "DescribeTasks")
			_, err := w.Provider(t, nil).Invoke(action, migrate)
			if tfsim.Fails(t, err, "may still be running"); !test.denied {
				w.Fake.ClearFaults()
			}
			w.Fake.Inject(fakeaws.Fault{Operation: "RunTask", Before: func(fakeaws.Request) {
				if running, _ := ecs.NewFromConfig(w.Config).ListTasks(t.Context(), &ecs.ListTasksInput{Cluster: new("case")}); len(running.TaskArns) > 0 {
					t.Errorf("%s: a task was started beside %v", name, running.TaskArns)
				}
			}})
			if _, err = w.Provider(t, nil).Invoke(action, test.next); (err != nil) != test.denied || tasksStarted(w) != test.started {
				t.Errorf("%s: %d tasks, %v", name, tasksStarted(w), err)
			}
		})
	}
}

func TestNoMessageQuotesTheCommandOrAVariable(t *testing.T) {
	const said = `exec: "--password=in-command": bad value in-override, in-definition`
	config := block.Block{"cluster": "case", "task_definition": "own", "command": []string{"--password=in-command"}, "environment": map[string]string{"A": "in-override"}}
	for name, fail := range map[string]func(*tfsim.World){
		"stop reason": func(w *tfsim.World) {
			script(w, fakeaws.Task{End: fakeaws.TaskEnd{StopCode: "TaskFailedToStart", Reason: said, ContainerReason: "also " + said}})
		},
		"refusal": func(w *tfsim.World) {
			w.Fake.Inject(fakeaws.Fault{Operation: "RunTask", Effect: fakeaws.Refuse(400, "InvalidParameterException", said)})
		},
	} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			tfsim.Applied(t, w, "aws_ecs_task_definition", block.Block{
				"family": "own", "memory": "256", "container_definitions": `[{"name": "app", "image": "a", "environment": [{"name": "B", "value": "in-definition"}]}]`,
			})
			fail(w)
			var log strings.Builder
			p := w.Provider(t, nil)
			p.LogTo(&log)
			_, err := p.Invoke(action, config)
			tfsim.Fails(t, err, "bad value (sensitive)")
			if leak := regexp.MustCompile(`in-(command|override|definition)`).FindString(err.Error() + log.String()); leak != "" {
				t.Errorf("%s: %q is shown: %v", name, leak, err)
			}
		})
	}
}
