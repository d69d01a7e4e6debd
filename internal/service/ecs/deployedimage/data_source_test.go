package deployedimage_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestTheImageIsTheOneThatRuns(t *testing.T) {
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

func TestDefaultIsOnlyForAServiceThatNeverWorked(t *testing.T) {
	const deployed = "registry.example.com/web"
	for name, test := range map[string]struct {
		first           fakeaws.Rollout
		deleted, chatty bool
		want            string
	}{
		"never started":              {first: fakeaws.Rollout{Outcome: fakeaws.Fails}, want: "corrected"},
		"never started, then gone":   {first: fakeaws.Rollout{Outcome: fakeaws.Fails}, deleted: true, want: "corrected"},
		"ran, then gone":             {deleted: true, want: deployed},
		"failing, with lost history": {first: fakeaws.Rollout{Outcome: fakeaws.Fails}, chatty: true, want: deployed},
	} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			w.Fake.Configure(func(s *fakeaws.Settings) { s.Rollout = test.first })
			r := tfsim.Applied(t, w, names.ECSService, tfsim.With(tfsim.Service(w), block.Block{"desired_count": 1}))
			if test.deleted {
				tfsim.OK(t, w.Provider(t, nil).Destroy(r))
			}
			if test.chatty {
				w.Fake.Inject(fakeaws.Fault{Operation: "DescribeServices", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
					service := block.As[fakeaws.Object](block.As[[]any](reply["services"])[0])
					service["events"], service["createdAt"] = slices.Repeat([]any{fakeaws.Object{"message": "has started 1 tasks."}}, 100), 1
				})})
			}
			state, err := w.Provider(t, nil).ReadData("aws_ecs_deployed_image", block.Block{"cluster": "case", "service": "web", "container": "web", "default": "corrected"})
			if err != nil || state["image"] != test.want {
				t.Errorf("%s: got %v and the error %v", name, state["image"], err)
			}
		})
	}
}

func TestDefaultDoesNotReplaceAnImageThatHasStartedSinceThePlan(t *testing.T) {
	for _, starts := range []bool{false, true} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			w.Fake.Configure(func(s *fakeaws.Settings) { s.Rollout.Outcome = fakeaws.Fails })
			config := tfsim.With(tfsim.Service(w), block.Block{"desired_count": 1})
			r, planning := tfsim.Applied(t, w, names.ECSService, config), w.Provider(t, nil)
			read, err := planning.ReadData("aws_ecs_deployed_image", block.Block{"cluster": "case", "service": "web", "container": "web", "default": "first"})
			tfsim.OK(t, errors.Join(err, planning.Refresh(r)))

			w.Fake.Configure(func(s *fakeaws.Settings) { s.Rollout = fakeaws.Rollout{} })
			if starts {
				_, err := ecs.NewFromConfig(w.Config).UpdateService(t.Context(), &ecs.UpdateServiceInput{Cluster: new("case"), Service: new("web"), ForceNewDeployment: true})
				tfsim.OK(t, err)
			}
			next := w.Made(t, "aws_ecs_task_definition", block.Block{
				"family": "next", "container_definitions": fmt.Sprintf(`[{"name": "web", "image": %q, "memory": 64}]`, read["image"]),
			})
			w.Fake.ClearRequests()
			err = w.Provider(t, nil).Apply(r, tfsim.With(config, block.Block{"task_definition": next.State["arn"]}))
			if strings.Contains(fmt.Sprint(err), "Plan again") != starts || (len(w.Fake.Writes()) == 0) != starts {
				t.Errorf("started %t: the error is %v, after %v", starts, err, tfsim.Operations(w.Fake.Writes()))
			}
		})
	}
}
