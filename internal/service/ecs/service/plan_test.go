package service_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type (
	object = block.Block
	list   = []any
)

func TestRevisionOfABareFamilyIsDeployedInTheSameApply(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		definition := func(image string) object {
			return object{"family": "app", "skip_destroy": true, "container_definitions": `[{"name": "app", "memory": 128, "image": "` + image + `"}]`}
		}
		bare := tfsim.With(tfsim.Service(w), object{"task_definition": "app"})
		revision, r := tfsim.Applied(t, w, "aws_ecs_task_definition", definition("app:1")), tfsim.Applied(t, w, names.ECSService, bare)

		planning := w.Provider(t, nil)
		tfsim.OK(t, planning.Settled(revision, definition("app:1")))
		tfsim.OK(t, planning.Settled(r, bare))
		tfsim.Fails(t, planning.Settled(revision, definition("app:2")), "replace")
		tfsim.Fails(t, planning.Settled(r, bare), "task_definition")

		tfsim.OK(t, w.Provider(t, nil).Apply(revision, definition("app:2")))
		if p := tfsim.Converges(t, w, r, bare); r.State["task_definition"] != "app:2" || len(p.Warnings)+len(planning.Warnings) > 0 {
			t.Errorf("%v runs, with the warnings %q", r.State["task_definition"], append(p.Warnings, planning.Warnings...))
		}
	})
}

func TestWhatCannotBeSentIsSaidAndTheRestIsSent(t *testing.T) {
	controller := func(kind string) list { return list{object{"type": kind}} }
	network := func(subnet string) list { return list{object{"subnets": list{subnet}}} }
	for name, test := range map[string]struct {
		first, then object
		warning     string
	}{
		"network under CodeDeploy": {
			object{"deployment_controller": controller("CODE_DEPLOY"), "network_configuration": network("subnet-1")},
			object{"network_configuration": network("subnet-2")}, "ignore_changes",
		},
		"task definition under CodeDeploy": {object{"deployment_controller": controller("CODE_DEPLOY")}, object{"task_definition": "bad-fast:1"}, "-replace"},
		"task definition added to an external service": {
			object{"deployment_controller": controller("EXTERNAL"), "task_definition": nil}, object{"task_definition": "case:1"}, "task set",
		},
		"LATEST under CodeDeploy": {object{"deployment_controller": controller("CODE_DEPLOY"), "launch_type": "FARGATE", "platform_version": "LATEST"}, object{}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				first := tfsim.With(tfsim.Service(w), test.first)
				expectOnlyCountSent(t, w, tfsim.Applied(t, w, names.ECSService, first), tfsim.With(first, test.then), test.warning)
			})
		})
	}
}

func expectOnlyCountSent(t *testing.T, w *tfsim.World, r *tfsim.Resource, config object, warning string) {
	t.Helper()
	p := tfsim.Converges(t, w, r, tfsim.With(config, object{"desired_count": 3}))
	if writes := w.Fake.Writes(); len(writes) != 1 || len(writes[0].Body) != 3 || writes[0].Body["desiredCount"] != 3.0 {
		t.Errorf("want only the count to be sent, got %v", writes)
	}
	if p.Warned(warning) != (warning != "") {
		t.Errorf("want the warning %q, got %q", warning, p.Warnings)
	}
}

func TestTagsOfAShortARNBlockNothing(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		tfsim.Applied(t, w, names.ECSService, tfsim.Service(w))
		w.Fake.MutateService(acctest.Region, "case", "web", func(s fakeaws.Object) { s["serviceArn"] = "arn:aws:ecs:us-east-1:123456789012:service/web" })
		r, err := w.Provider(t, nil).Import(names.ECSService, "case/web")
		tfsim.OK(t, err)
		expectOnlyCountSent(t, w, r, tfsim.With(tfsim.Service(w), object{"tags": map[string]string{"team": "a"}}), "long ARN")
	})
}

func TestDaemonsWrittenMinimum(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := &tfsim.Resource{Type: names.ECSService}
		for _, minimum := range []int{100, 50, 100, 0} {
			p := tfsim.Converges(t, w, r, tfsim.With(tfsim.Service(w), object{"scheduling_strategy": "DAEMON", "deployment_minimum_healthy_percent": minimum}))
			if sent := r.State["deployment_minimum_healthy_percent"] == float64(minimum); sent == p.Warned("not sent") || sent != (minimum < 100) {
				t.Errorf("%d: state has %v, with the warnings %q", minimum, r.State["deployment_minimum_healthy_percent"], p.Warnings)
			}
		}
	})
}

func hooked(w *tfsim.World, hook object) object {
	hook["lifecycle_stages"] = list{"PRE_SCALE_UP"}
	return tfsim.With(tfsim.Service(w), object{"deployment_configuration": list{object{"lifecycle_hook": list{hook}}}})
}

func withDetails(w *tfsim.World, details string) object {
	const id = "arn:aws:iam::123456789012:role/hook"
	return hooked(w, object{"hook_target_arn": id, "role_arn": id, "hook_details": details})
}

func TestHookDetailsAreReadLikeAPolicy(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := &tfsim.Resource{Type: names.ECSService}
		p := tfsim.Converges(t, w, r, withDetails(w, "\ufeff{\"id\": 1234567890123456789, \"n\": 1.0}\r\n"))
		tfsim.OK(t, p.Settled(r, withDetails(w, `{"n":1,"id":1234567890123456789}`)))
		for details, want := range map[string]string{
			`{"n":1,"id":1234567890123456790}`: "not empty",
			`{"a": {"": "secret"}}`:            `empty key at a[""]`,
			`{"a": "secret", "a": 1}`:          "duplicate key",
			`{"a": "secret",}`:                 "trailing comma",
		} {
			err := p.Settled(r, withDetails(w, details))
			if tfsim.Fails(t, err, want); strings.Contains(err.Error(), "secret") {
				t.Errorf("the value is quoted: %v", err)
			}
		}
	})
}

func TestPauseHook(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := &tfsim.Resource{Type: names.ECSService}
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, hooked(w, object{})), "hook_target_arn", "PAUSE")
		tfsim.Converges(t, w, r, hooked(w, object{"target_type": "PAUSE", "timeout_configuration": list{object{"action": "CONTINUE", "timeout_in_minutes": "30"}}}))
		const want = "map[lifecycleStages:[PRE_SCALE_UP] targetType:PAUSE timeoutConfiguration:map[action:CONTINUE timeoutInMinutes:30]]"
		if sent := fmt.Sprint(w.Fake.Requests("CreateService")[0].Body); !strings.Contains(sent, want) {
			t.Errorf("sent %s", sent)
		}
	})
}

func TestDefaultsThatAWSAddsToAHookAreNoChange(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := tfsim.Applied(t, w, names.ECSService, withDetails(w, ""))
		w.Fake.MutateService(acctest.Region, "case", "web", func(s fakeaws.Object) {
			hook := block.As[fakeaws.Object](block.As[list](block.As[fakeaws.Object](s["deploymentConfiguration"])["lifecycleHooks"])[0])
			hook["targetType"], hook["timeoutConfiguration"] = "AWS_LAMBDA", fakeaws.Object{"action": "ROLLBACK", "timeoutInMinutes": 1440}
		})
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Refresh(r))
		tfsim.OK(t, p.Settled(r, withDetails(w, "")))
	})
}
