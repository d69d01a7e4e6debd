package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// A pipeline deploys the service of examples/deploying, beside Terraform.
type pipeline struct {
	scenario
	client *ecs.Client
}

// deployingExample applies the pairs of old and new text to the example.
func deployingExample(t *testing.T, edits ...string) pipeline {
	t.Helper()
	var config string
	for _, name := range []string{"main.tf", "image.tf", "migration.tf", "service.tf"} {
		config += acctest.Read(t, examplesFolder, "deploying", name)
	}
	s := newScenario(t, strings.NewReplacer(edits...).Replace(config))
	return pipeline{s, ecs.NewFromConfig(s.account.Config)}
}

func (p pipeline) running() *types.TaskDefinition {
	p.t.Helper()
	service, _ := p.fake.Service(acctest.Region, "shop", "shop")
	out, err := p.client.DescribeTaskDefinition(p.t.Context(), &ecs.DescribeTaskDefinitionInput{TaskDefinition: new(fmt.Sprint(service["taskDefinition"]))})
	tfsim.OK(p.t, err)
	return out.TaskDefinition
}

func (p pipeline) expectImage(version int) {
	p.t.Helper()
	p.expectAt(p.running().ContainerDefinitions[0], "Image", fmt.Sprint("registry.example.com/shop:", version))
}

// register copies the revision that runs, with another image.
func (p pipeline) register(version int) (revision *string) {
	p.t.Helper()
	d := p.running()
	d.ContainerDefinitions[0].Image = new(fmt.Sprint("registry.example.com/shop:", version))
	out, err := p.client.RegisterTaskDefinition(p.t.Context(), &ecs.RegisterTaskDefinitionInput{
		Family: d.Family, ContainerDefinitions: d.ContainerDefinitions, Cpu: d.Cpu, Memory: d.Memory,
		NetworkMode: d.NetworkMode, RequiresCompatibilities: d.RequiresCompatibilities, ExecutionRoleArn: d.ExecutionRoleArn,
	})
	tfsim.OK(p.t, err)
	return out.TaskDefinition.TaskDefinitionArn
}

func (p pipeline) deploy(revision *string, rollout fakeaws.Rollout) {
	p.t.Helper()
	p.fake.Configure(func(s *fakeaws.Settings) { s.Rollout = rollout })
	_, err := p.client.UpdateService(p.t.Context(), &ecs.UpdateServiceInput{Cluster: new("shop"), Service: new("shop"), TaskDefinition: revision})
	tfsim.OK(p.t, err)
	p.fake.Configure(func(s *fakeaws.Settings) { s.Rollout = fakeaws.Rollout{} })
}

// TestAccDeployingGuide takes the guide's example through a first apply, a pipeline's migration and deployment,
// a failed migration, a failed deployment and a destroy.
func TestAccDeployingGuide(t *testing.T) {
	t.Parallel()
	s := deployingExample(t)
	s.fake.Inject(fakeaws.Fault{Operation: "PutRolePolicy", Before: func(fakeaws.Request) { time.Sleep(time.Second) }})
	s.fake.Inject(fakeaws.Fault{Operation: "RunTask", Before: func(fakeaws.Request) {
		if _, found := s.fake.RolePolicy("shop-execution", "logs"); !found {
			t.Error("the migration started before its role had the policy")
		}
	}})
	s.expectText(s.Apply(), `Container "web" exited with code 0`)

	shipped := s.register(2)
	s.fake.ClearRequests()
	s.Apply("-invoke=action.aws_ecs_run_task.migrate")
	s.expectCalls("RunTask")
	s.expectAt(s.sent("RunTask"), "taskDefinition", shipped)
	s.deploy(shipped, fakeaws.Rollout{})
	s.ExpectEmptyPlan()

	s.fake.Configure(func(s *fakeaws.Settings) {
		s.Task.End = fakeaws.TaskEnd{ExitCode: 3, Logs: []string{"the table is locked"}}
	})
	s.Env["TF_AWS_FAILURE_LOG_LINES"] = "5"
	s.Set("log_level", "debug").ExpectApplyError(`container "web" exited with code 3.*group /ecs/shop, stream ecs/web/.*the table is locked` +
		`.*shop:3 is the newest revision.*aws ecs deregister-task-definition .*shop:3`)
	s.expectAt(s.running().Revision, "", 2)

	s.fake.Configure(func(s *fakeaws.Settings) { s.Task = fakeaws.Task{} })
	s.fake.ClearRequests()
	s.Converge()
	s.expectCalls("RunTask", "UpdateService")
	s.expectImage(2)
	s.expectAt(s.running().ContainerDefinitions[0], "Environment.0.Value", "debug")

	s.fake.Configure(func(s *fakeaws.Settings) {
		s.Rollout = fakeaws.Rollout{Outcome: fakeaws.RollsBack, Stopped: []fakeaws.TaskEnd{{Count: 3, ExitCode: 137, ContainerReason: "OutOfMemoryError: Container killed due to memory usage"}}}
	})
	t.Log(s.Set("log_level", "trace").ExpectApplyError(`of shop:4 failed and was rolled back Running now: 2 tasks of shop:3.*3 tasks stopped.*Raise memory`))
	s.Destroy()
	if deregistered := s.fake.Requests("DeregisterTaskDefinition"); len(deregistered) > 0 {
		t.Errorf("revisions that the pipeline may need were deregistered: %v", deregistered)
	}
}

func TestAccDeployingGuideLeadsOutOfACycle(t *testing.T) {
	t.Parallel()
	for _, cure := range [][]string{{"untaint", "aws_ecs_service.shop"}, {"apply", "-auto-approve", "-target=aws_ecs_task_definition.shop"}} {
		s := deployingExample(t)
		s.fake.Configure(func(s *fakeaws.Settings) { s.Rollout.Outcome = fakeaws.Fails })
		s.ExpectApplyError("failed.*terraform untaint")
		s.fake.Configure(func(s *fakeaws.Settings) { s.Rollout = fakeaws.Rollout{} })
		s.Set("log_level", "corrected").ExpectApplyError("Error: Cycle")
		s.Run(cure...)
		s.Converge()
	}
}

func TestAccAStalePlanShipsNoImage(t *testing.T) {
	t.Parallel()
	noMigration := []string{regexp.MustCompile(`(?s)lifecycle.*\n  }`).FindString(acctest.Read(t, examplesFolder, "deploying", "service.tf")), ""}
	for name, flags := range map[string][]string{"update": nil, "replacement": {"-replace=aws_ecs_service.shop"}, "no refresh": {"-refresh=false"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := deployingExample(t, noMigration...)
			s.Apply()
			if name == "no refresh" {
				s.Apply("-refresh-only") // The guard goes by the last refresh.
			}
			s.Set("log_level", "debug").Run(append([]string{"plan", "-out=saved"}, flags...)...)
			s.deploy(s.register(2), fakeaws.Rollout{})
			s.fake.ClearRequests()
			output, err := s.Try("apply", "saved")
			s.expectText(output, "from shop:1", "to shop:2", "Plan again")
			if touched := s.fake.Requests("UpdateService", "DeleteService"); err == nil || len(touched) > 0 {
				t.Errorf("the error is %v, after the calls %v", err, touched)
			}
			s.Converge()
			s.expectImage(2)
			s.expectAt(s.running().ContainerDefinitions[0], "Environment.0.Value", "debug")
		})
	}
	t.Run("rolled back", func(t *testing.T) {
		t.Parallel()
		s := deployingExample(t, noMigration...)
		s.Apply()
		const polls = 30
		s.deploy(s.register(2), fakeaws.Rollout{Outcome: fakeaws.RollsBack, Polls: polls})
		s.Set("log_level", "debug").Run("plan", "-out=saved")
		for range polls {
			_, err := s.client.DescribeServices(t.Context(), &ecs.DescribeServicesInput{Cluster: new("shop"), Services: []string{"shop"}})
			tfsim.OK(t, err)
		}
		output, _ := s.Try("apply", "saved")
		s.expectText(output, "from shop:2", "rolled back to shop:1")
		s.Converge()
		s.expectImage(1)
	})
	t.Run("an image that is written out", func(t *testing.T) {
		t.Parallel()
		s := deployingExample(t, append(noMigration, "service   = local.name", `service = "other"`)...)
		s.Apply()
		s.Set("log_level", "debug").Run("plan", "-out=saved")
		s.deploy(s.register(2), fakeaws.Rollout{})
		s.expectText(s.Run("apply", "saved"), "Warning: The service was deployed since the plan", "has since been given shop:2")
	})
}
