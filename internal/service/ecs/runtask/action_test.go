package runtask_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const action = "aws_ecs_run_task"

var migrate = block.Block{"cluster": "case", "task_definition": "case", "command": []string{"migrate", "", "$HOME; x"}, "environment": map[string]string{"A": "1"}}

func script(w *tfsim.World, task fakeaws.Task) {
	w.Fake.Configure(func(s *fakeaws.Settings) { s.Task = task })
}

func TestTaskGetsItsOverridesAndReportsProgress(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		script(w, fakeaws.Task{Polls: 5})
		progress, err := w.Provider(t, nil).Invoke(action, migrate)
		tfsim.OK(t, err)
		if len(progress) < 3 || len(slices.Compact(slices.Clone(progress))) != len(progress) || !strings.HasSuffix(progress[len(progress)-1], "code 0") {
			t.Errorf("the progress is %q", progress)
		}
		const want = "map[containerOverrides:[map[command:[migrate  $HOME; x] environment:[map[name:A value:1]] name:web]]]"
		if sent := fmt.Sprint(w.Fake.Requests("RunTask")[0].Body["overrides"]); sent != want {
			t.Errorf("sent %s", sent)
		}
	})
}

func TestTaskThatDoesNotFinishFails(t *testing.T) {
	for want, task := range map[string]fakeaws.Task{
		`"web" exited with code 2`: {End: fakeaws.TaskEnd{ExitCode: 2}},
		"its tag exist":            {End: fakeaws.TaskEnd{StopCode: "TaskFailedToStart", Reason: "CannotPullContainerError: not found"}},
		"Task stopped by user":     {End: fakeaws.TaskEnd{StopCode: "UserInitiated", Reason: "Task stopped by user"}},
		"no room for the task":     {PlacementFailure: "RESOURCE:MEMORY"},
	} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			script(w, task)
			_, err := w.Provider(t, nil).Invoke(action, migrate)
			tfsim.Fails(t, err, want)
		})
	}
}

func TestTheVerdictIsThatOfTheContainerThatDoesTheWork(t *testing.T) {
	for _, container := range []string{"app", "proxy"} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			tfsim.Applied(t, w, "aws_ecs_task_definition", block.Block{
				"family": "two", "memory": "256", "container_definitions": `[{"name": "app", "image": "a"}, {"name": "proxy", "image": "b"}]`,
			})
			script(w, fakeaws.Task{End: fakeaws.TaskEnd{Container: container, ExitCode: 1}})
			p, config := w.Provider(t, nil), tfsim.With(migrate, block.Block{"task_definition": "two"})
			_, err := p.Invoke(action, config)
			tfsim.Fails(t, err, "Set container to one of: app, proxy")
			if _, err = p.Invoke(action, tfsim.With(config, block.Block{"container": "app"})); (err != nil) != (container == "app") {
				t.Errorf("when %s fails: %v", container, err)
			}
		})
	}
}

// withInit returns the action for a task whose first container is not essential.
func withInit(t *testing.T, w *tfsim.World) block.Block {
	tfsim.Applied(t, w, "aws_ecs_task_definition", block.Block{
		"family": "two", "memory": "256", "container_definitions": `[{"name": "init", "image": "a", "essential": false}, {"name": "app", "image": "b"}]`,
	})
	return tfsim.With(migrate, block.Block{"task_definition": "two"})
}

func TestContainerThatIsNotEssentialIsBlamedOnlyIfItFailed(t *testing.T) {
	for want, end := range map[string]fakeaws.TaskEnd{
		`"app" exited with code 137`:    {Container: "app", ExitCode: 137},
		`"init" exited with code 2`:     {Container: "init", ExitCode: 2, StopCode: "SpotInterruption"},
		"stopped: Task stopped by user": {StopCode: "UserInitiated", Reason: "Task stopped by user"},
	} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			script(w, fakeaws.Task{End: end})
			_, err := w.Provider(t, nil).Invoke(action, withInit(t, w))
			tfsim.Fails(t, err, want)
		})
	}
}

func TestTaskThatOutlivesTheWorkIsStopped(t *testing.T) {
	for _, code := range []int{0, 2} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			script(w, fakeaws.Task{Polls: 1000})
			w.Fake.Inject(fakeaws.Fault{Operation: "DescribeTasks", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
				task := block.As[fakeaws.Object](block.As[[]any](reply["tasks"])[0])
				first := block.As[fakeaws.Object](block.As[[]any](task["containers"])[0])
				first["lastStatus"], first["exitCode"] = "STOPPED", code
			})})
			_, err := w.Provider(t, nil).Invoke(action, tfsim.With(withInit(t, w), block.Block{"container": "init"}))
			if code == 0 {
				tfsim.OK(t, err)
			} else {
				tfsim.Fails(t, err, `"init" exited with code 2`)
			}
			if stops := len(w.Fake.Requests("StopTask")); stops != 1 {
				t.Errorf("with the code %d, the task was stopped %d times", code, stops)
			}
		})
	}
}

func TestLostRepliesStartOneTask(t *testing.T) {
	for _, times := range []int{2, fakeaws.Lasting} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			script(w, fakeaws.Task{Polls: 2})
			w.Fake.Inject(fakeaws.Fault{Operation: "RunTask", Times: times, Effect: fakeaws.DropAfter})
			_, err := w.Provider(t, nil).Invoke(action, migrate)
			tfsim.OK(t, err)
			tokens := slices.Compact(block.Convert(w.Fake.Requests("RunTask"), func(r fakeaws.Request) any { return r.Body["clientToken"] }))
			if len(tokens) != 1 || tokens[0] == nil {
				t.Errorf("the tokens are %v", tokens)
			}
		})
	}
}

func TestTimeoutAndCtrlCStopTheTask(t *testing.T) {
	for name, interrupt := range map[string]func(*tfsim.World, *tfsim.Provider){
		"timeout after 5m":      func(*tfsim.World, *tfsim.Provider) {},
		"interrupted by Ctrl-C": func(_ *tfsim.World, p *tfsim.Provider) { time.AfterFunc(time.Minute, p.Stop) },
		"interrupted": func(w *tfsim.World, p *tfsim.Provider) {
			w.Fake.Inject(fakeaws.Fault{Operation: "RunTask", After: func(fakeaws.Request) { p.Stop(); synctest.Wait() }})
		},
	} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			script(w, fakeaws.Task{Polls: 1000})
			p := w.Provider(t, nil)
			interrupt(w, p)
			_, err := p.Invoke(action, tfsim.With(migrate, block.Block{"timeout": "5m"}))
			if tfsim.Fails(t, err, name, "has been told to stop"); len(w.Fake.Requests("StopTask")) != 1 {
				t.Errorf("%s: the calls are %v", name, tfsim.Operations(w.Fake.Writes()))
			}
		})
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		for name, value := range map[string]string{"timeout": "soon", "cluster": " ", "launch_type": "fargate"} {
			_, err := w.Provider(t, nil).Invoke(action, tfsim.With(migrate, block.Block{name: value}))
			tfsim.Fails(t, err, name)
		}
		_, err := w.Provider(t, nil).Invoke(action, tfsim.With(migrate, block.Block{"command": []any{"migrate", nil}}))
		tfsim.Fails(t, err, "command", "null")
		both := block.Block{"launch_type": "EC2", "capacity_provider_strategy": []block.Block{{"capacity_provider": "FARGATE"}}}
		_, err = w.Provider(t, nil).Invoke(action, tfsim.With(migrate, both))
		tfsim.Fails(t, err, "conflicts with capacity_provider_strategy")
	})
}
