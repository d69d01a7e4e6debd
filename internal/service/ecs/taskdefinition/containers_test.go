package taskdefinition_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const typeName = "aws_ecs_task_definition"

// web is a task definition whose one container has the given members too.
func web(members string) block.Block {
	return block.Block{"family": "web", "network_mode": "awsvpc", "container_definitions": `[{"name": "web", "image": "web", "memory": 128` + members + `}]`}
}

func TestOnlyARealChangeMakesARevision(t *testing.T) {
	const a, b = `{"name": "A", "value": "1"}`, `{"name": "B", "value": ""}`
	for _, test := range []struct {
		before, after string
		same          bool
	}{
		{``, `, "essential": true, "cpu": 0, "mountPoints": [], "dockerLabels": {}, "privileged": false, "user": null, "versionConsistency": "enabled"`, true},
		{`, "environment": [` + a + `,` + b + `]`, `, "Environment": [{"NAME": "B"}, null, ` + a + `]`, true},
		{`, "portMappings": [{"containerPort": 80}, {"containerPort": 81}]`, `, "portMappings": [{"containerPort": 81, "hostPort": 81}, {"containerPort": 80, "protocol": "tcp"}]`, true},
		{`, "linuxParameters": {"capabilities": {"drop": ["A", "B"]}}`, `, "linuxParameters": {"devices": [], "capabilities": {"add": [], "drop": ["B", "A"]}}`, true},
		{`, "healthCheck": {"command": ["CMD"]}`, `, "healthCheck": {"command": ["CMD"], "interval": 30, "retries": 3, "timeout": 5}`, true},
		{`, "firelensConfiguration": {"type": "fluentbit"}`, `, "firelensConfiguration": {"type": "fluentbit", "options": {}}, "user": "0"`, true},
		{`, "command": ["a", "b"]`, `, "command": ["b", "a"]`, false},
		{`, "command": ["a"]`, `, "command": ["a", ""]`, false},
		{`, "dnsServers": ["a", "b"]`, `, "dnsServers": ["b", "a"]`, false},
		{`, "environment": [` + a + `, {"name": "A", "value": "2"}]`, `, "environment": [{"name": "A", "value": "2"}, ` + a + `]`, false},
		{`, "dockerLabels": {"a": "1"}`, `, "dockerLabels": {"A": "1"}`, false},
		{``, `, "dockerLabels": {"a": ""}`, false},
		{``, `, "linuxParameters": {"maxSwap": 0}`, false},
		{``, `, "user": "0"`, false},
		{``, `, "essential": false}, {"name": "other", "image": "other", "memory": 128`, false},
		{``, `, "readonlyRootFilesystem": true`, false},
	} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			r := &tfsim.Resource{Type: typeName}
			p := tfsim.Converges(t, w, r, web(test.before))
			imported, err := p.Import(typeName, "web:1")
			tfsim.OK(t, err)
			for _, state := range []*tfsim.Resource{r, imported} {
				if planned, err := p.Plan(state, web(test.after)); err != nil || (planned.Action == tfsim.NoOp) != test.same {
					t.Errorf("from %s to %s: got %s and the error %v", test.before, test.after, planned.Action, err)
				}
			}
		})
	}
}

func TestMistakesAreNamedByTheirPath(t *testing.T) {
	const good = `{"name": "web", "image": "secret", "memory": 128}`
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		plan := func(document string) (*tfsim.Provider, error) {
			p := w.Provider(t, nil)
			_, err := p.Plan(&tfsim.Resource{Type: typeName}, block.Block{"family": "web", "memory": "256", "container_definitions": document})
			return p, err
		}
		for document, want := range map[string]string{
			`[` + good + `, null]`: "[1]: is null, not a container; filter",
			`[[` + good + `]]`:     "[0]: is a list; write an object",
			`[{"name": "secret"}]`: "[0].image: missing",
			`[` + good + `, {"name": "b", "image": "b", "environment": [{"name": "secret", "value": 8080}]}]`: "[1].environment[0].value: is a number; ECS wants a string, so quote it",
			`[{"name": "a", "image": "a", "memory": "secret"}]`:                                               "[0].memory: is a string; write a whole number",
			`[{"name": "a", "image": "a", "environment": {"A": "secret"}}]`:                                   "[0].environment: is an object; write a list of objects",
			`{"containerDefinitions": [` + good + `]}`:                                                        "a whole task definition",
			strconv.Quote(`[` + good + `]`):                                                                   "encoded twice",
			`[` + good + `,]`:                                                                                 "trailing comma",
			good:                                                                                              "not a list of containers",
			`[]`:                                                                                              "at least one container",
		} {
			_, err := plan(document)
			if tfsim.Fails(t, err, want); strings.Contains(err.Error(), "secret") {
				t.Errorf("the value is quoted: %v", err)
			}
		}
		for document, want := range map[string]string{
			`[{"name": "a", "image": "a", "enviroment": []}]`:                        `[0].enviroment: unknown key, which AWS never sees; did you mean "environment"?`,
			`[{"name": "a", "image": "a", "portMappings": [{"container_port": 1}]}]`: `did you mean "containerPort"?`,
			`[{"name": "a", "image": "a", "image": "b"}]`:                            "duplicate key",
		} {
			if p, err := plan(document); err != nil || !p.Warned(want) {
				t.Errorf("want the warning %q, got %q and the error %v", want, p.Warnings, err)
			}
		}
	})
}

func TestFileWithAByteOrderMarkAndUnitsSettles(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r, config := &tfsim.Resource{Type: typeName}, tfsim.With(web(""), block.Block{"cpu": ".5 vCPU", "memory": "1GB"})
		config["container_definitions"] = "\ufeff" + config.String("container_definitions") + "\r\n"
		p := tfsim.Converges(t, w, r, config)
		tfsim.OK(t, p.Settled(r, tfsim.With(web(""), block.Block{"cpu": "512", "memory": "1024"})))
	})
}

func TestConcurrentRegistrationsInOneFamily(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Configure(func(s *fakeaws.Settings) { s.RegistrationTime = 2 * time.Second })
		p, all := w.Provider(t, nil), []*tfsim.Resource{{Type: typeName}, {Type: typeName}, {Type: typeName}}
		tfsim.OK(t, errors.Join(tfsim.Concurrently(all, func(r *tfsim.Resource) error { return p.Apply(r, web("")) })...))
		if sum := all[0].State.Int("revision") + all[1].State.Int("revision") + all[2].State.Int("revision"); sum != 1+2+3 {
			t.Errorf("the revisions add up to %d", sum)
		}
	})
}

func TestTrackLatestFollowsTheFamilyWithItsIdentity(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := tfsim.Applied(t, w, typeName, tfsim.With(web(""), block.Block{"track_latest": true}))
		tfsim.Applied(t, w, typeName, web(`, "user": "app"`))
		for range 2 {
			if tfsim.OK(t, w.Provider(t, nil).Refresh(r)); r.State["revision"] != 2.0 || r.Identity["revision"] != 2.0 {
				t.Fatalf("state has %v, and the identity is %v", r.State["revision"], r.Identity)
			}
		}
	})
}

func TestRemovedVolumeSettingIsAChange(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		volume := func(b block.Block) block.Block { return tfsim.With(web(""), block.Block{"volume": []block.Block{b}}) }
		r := tfsim.Applied(t, w, typeName, volume(block.Block{"name": "data", "configure_at_launch": true}))
		tfsim.Fails(t, w.Provider(t, nil).Settled(r, volume(block.Block{"name": "data"})), "replace")
	})
}
