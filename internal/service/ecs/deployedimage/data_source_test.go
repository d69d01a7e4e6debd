package deployedimage_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestDefaultIsOnlyForAServiceThatDoesNotExist(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		read := func(changes block.Block) (any, error) {
			state, err := w.Provider(t, nil).ReadData("aws_ecs_deployed_image", tfsim.With(block.Block{"cluster": "case", "service": "web", "container": "web", "default": "first"}, changes))
			return state["image"], err
		}
		expect := func(changes block.Block, want string) {
			t.Helper()
			if image, err := read(changes); err != nil || image != want {
				t.Errorf("got %v and the error %v, want %s", image, err, want)
			}
		}
		expect(nil, "first")
		expect(block.Block{"cluster": "none"}, "first")
		_, err := read(block.Block{"default": nil})
		tfsim.Fails(t, err, "Set default")

		r := tfsim.Applied(t, w, names.ECSService, tfsim.With(tfsim.Service(w), block.Block{"desired_count": 1}))
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Times: 2, Effect: fakeaws.NotFound})
		expect(nil, "registry.example.com/web")
		_, err = read(block.Block{"container": "wbe"})
		tfsim.Fails(t, err, "whose containers are web")

		tfsim.Applied(t, w, "aws_ecs_task_definition", block.Block{"family": "bad", "container_definitions": `[{"name": "web", "image": "bad", "memory": 64}]`})
		w.Fake.Configure(func(s *fakeaws.Settings) { s.Rollout.Outcome = fakeaws.Fails })
		tfsim.OK(t, w.Provider(t, nil).Apply(r, tfsim.With(tfsim.Service(w), block.Block{"desired_count": 1, "task_definition": "bad:1"})))
		expect(nil, "registry.example.com/web")

		for _, operation := range []string{"DescribeTaskDefinition", "DescribeServices"} {
			tfsim.Deny(w, operation)
			_, err = read(nil)
			tfsim.Fails(t, err, operation, "AccessDenied")
		}
	})
}

func TestSurprisingImageComesWithAWarning(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		const deployed = "registry.example.com/web"
		expect := func(fallback, image, warning string) {
			t.Helper()
			p := w.Provider(t, nil)
			state, err := p.ReadData("aws_ecs_deployed_image", block.Block{"cluster": "case", "service": "web", "container": "web", "default": fallback})
			if err != nil || state["image"] != image || p.Warned(warning) != (warning != "") {
				t.Errorf("with the default %s: %v, %v, and the warnings %q", fallback, state["image"], err, p.Warnings)
			}
		}
		w.Fake.Configure(func(s *fakeaws.Settings) { s.Rollout.Outcome = fakeaws.Fails })
		r := tfsim.Applied(t, w, names.ECSService, tfsim.With(tfsim.Service(w), block.Block{"desired_count": 1}))
		expect(deployed, deployed, "")
		expect("corrected", deployed, "write one into the task definition")

		tfsim.OK(t, w.Provider(t, nil).Destroy(r))
		expect(deployed, deployed, "")
		expect("first", "first", "last ran "+deployed)
	})
}
