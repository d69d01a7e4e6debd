package e2e

import (
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func deployingExample(t *testing.T) scenario {
	t.Helper()
	var config string
	for _, name := range []string{"main.tf", "image.tf", "migration.tf", "service.tf"} {
		config += acctest.Read(t, examplesFolder, "deploying", name)
	}
	s := newScenario(t, config)
	s.Set("execution_role_arn", "arn:aws:iam::123456789012:role/case")
	return s
}

// TestAccDeployingGuide takes the guide's example through a first apply, a pipeline's deployment,
// a failed migration, a failed deployment and a destroy.
func TestAccDeployingGuide(t *testing.T) {
	t.Parallel()
	s := deployingExample(t)
	client := ecs.NewFromConfig(s.account.Config)
	running := func() *ecs.DescribeTaskDefinitionOutput {
		service, _ := s.fake.Service(acctest.Region, "shop", "shop")
		out, err := client.DescribeTaskDefinition(t.Context(), &ecs.DescribeTaskDefinitionInput{TaskDefinition: new(fmt.Sprint(service["taskDefinition"]))})
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	s.expectText(s.Apply(), `Container "web" exited with code 0`)

	shipped := running().TaskDefinition
	shipped.ContainerDefinitions[0].Image = new("registry.example.com/shop:2")
	_, err := client.RegisterTaskDefinition(t.Context(), &ecs.RegisterTaskDefinitionInput{
		Family: shipped.Family, ContainerDefinitions: shipped.ContainerDefinitions, Cpu: shipped.Cpu, Memory: shipped.Memory,
		NetworkMode: shipped.NetworkMode, RequiresCompatibilities: shipped.RequiresCompatibilities, ExecutionRoleArn: shipped.ExecutionRoleArn,
	})
	if err == nil {
		_, err = client.UpdateService(t.Context(), &ecs.UpdateServiceInput{Cluster: new("shop"), Service: new("shop"), TaskDefinition: new("shop:2")})
	}
	if err != nil {
		t.Fatal(err)
	}
	s.ExpectEmptyPlan()

	s.fake.Configure(func(s *fakeaws.Settings) {
		s.Task.End = fakeaws.TaskEnd{ExitCode: 3, Logs: []string{"the table is locked"}}
	})
	s.Env["TF_AWS_FAILURE_LOG_LINES"] = "5"
	s.Set("log_level", "debug").ExpectApplyError(`container "web" exited with code 3.*group /ecs/shop, stream ecs/web/.*the table is locked`)
	s.expectAt(running().TaskDefinition.Revision, "", 2)

	s.fake.Configure(func(s *fakeaws.Settings) { s.Task = fakeaws.Task{} })
	s.fake.ClearRequests()
	s.Converge()
	s.expectCalls("RunTask", "UpdateService")
	s.expectAt(running().TaskDefinition.ContainerDefinitions[0], "Image", "registry.example.com/shop:2")
	s.expectAt(running().TaskDefinition.ContainerDefinitions[0], "Environment.0.Value", "debug")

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
		s.ExpectApplyError("failed")
		s.fake.Configure(func(s *fakeaws.Settings) { s.Rollout = fakeaws.Rollout{} })
		s.Set("log_level", "corrected").ExpectApplyError("Error: Cycle")
		s.Run(cure...)
		s.Converge()
	}
}
