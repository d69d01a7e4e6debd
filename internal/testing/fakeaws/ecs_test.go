package fakeaws_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

type serviceEdit = func(*ecs.CreateServiceInput)

func (w *world) serviceInput(edit serviceEdit) *ecs.CreateServiceInput {
	in := &ecs.CreateServiceInput{Cluster: new("case"), ServiceName: new("web"), TaskDefinition: new("case"), DesiredCount: aws.Int32(2)}
	if edit != nil {
		edit(in)
	}
	return in
}

func (w *world) createService(edit serviceEdit) *types.Service {
	return must(w.ecs.CreateService(w.t.Context(), w.serviceInput(edit))).Service
}

func (w *world) updateService(in ecs.UpdateServiceInput) (*ecs.UpdateServiceOutput, error) {
	in.Cluster, in.Service = new("case"), new("web")
	return w.ecs.UpdateService(w.t.Context(), &in)
}

func (w *world) describeService() types.Service {
	return must(w.ecs.DescribeServices(w.t.Context(), &ecs.DescribeServicesInput{
		Cluster: new("case"), Services: []string{"web"}, Include: []types.ServiceField{types.ServiceFieldTags},
	})).Services[0]
}

func (w *world) deploymentStatus(arn *string) string {
	out := must(w.ecs.DescribeServiceDeployments(w.t.Context(), &ecs.DescribeServiceDeploymentsInput{ServiceDeploymentArns: []string{*arn}}))
	return string(out.ServiceDeployments[0].Status)
}

func serviceConnect(port string) *types.ServiceConnectConfiguration {
	return &types.ServiceConnectConfiguration{Enabled: true, Services: []types.ServiceConnectService{{
		PortName:      &port,
		ClientAliases: []types.ServiceConnectClientAlias{{Port: aws.Int32(80)}},
		Timeout:       &types.TimeoutConfiguration{PerRequestTimeoutSeconds: aws.Int32(5)},
	}}}
}

func TestCreateServiceFillsIn(t *testing.T) {
	w := newWorld(t)
	must(w.ecs.PutClusterCapacityProviders(t.Context(), &ecs.PutClusterCapacityProvidersInput{
		Cluster: new("case"), CapacityProviders: []string{"FARGATE"},
		DefaultCapacityProviderStrategy: []types.CapacityProviderStrategyItem{{CapacityProvider: new("FARGATE"), Weight: 1}},
	}))
	w.Configure(func(s *fakeaws.Settings) { s.ClockSkew = -time.Hour })
	w.createService(func(in *ecs.CreateServiceInput) {
		in.TaskDefinition, in.ServiceConnectConfiguration = new("contract-bridge"), serviceConnect("http")
		in.PlacementStrategy = []types.PlacementStrategy{{Type: types.PlacementStrategyTypeBinpack, Field: new("cpu")}}
	})

	s := w.describeService()
	connect := s.Deployments[0].ServiceConnectConfiguration
	wantEqual(t, "task definition", *s.TaskDefinition, "arn:aws:ecs:us-east-1:123456789012:task-definition/contract-bridge:2")
	wantEqual(t, "inherited provider", *s.CapacityProviderStrategy[0].CapacityProvider, "FARGATE")
	wantEqual(t, "binpack field", *s.PlacementStrategy[0].Field, "CPU")
	wantEqual(t, "DNS name", *connect.Services[0].ClientAliases[0].DnsName, "http.internal")
	wantEqual(t, "namespace is an ARN", strings.HasPrefix(*connect.Namespace, "arn:aws:servicediscovery:"), true)
	wantEqual(t, "running", s.RunningCount, 2)
	wantEqual(t, "age by the local clock", time.Since(*s.CreatedAt).Round(time.Hour), time.Hour)
}

func TestCreateServiceRefuses(t *testing.T) {
	w := newWorld(t)
	for want, edit := range map[string]serviceEdit{
		"ClusterNotFoundException": func(in *ecs.CreateServiceInput) { in.Cluster = nil },
		"TaskDefinition not found": func(in *ecs.CreateServiceInput) { in.TaskDefinition = new("case:2") },
		"must be provided":         func(in *ecs.CreateServiceInput) { in.TaskDefinition = new("contract-awsvpc") },
		"desired count":            func(in *ecs.CreateServiceInput) { in.SchedulingStrategy = types.SchedulingStrategyDaemon },
		"use load balancers":       func(in *ecs.CreateServiceInput) { in.Role = new("case") },
		"named PortMapping":        func(in *ecs.CreateServiceInput) { in.ServiceConnectConfiguration = serviceConnect("none") },
		"tcp application":          func(in *ecs.CreateServiceInput) { in.ServiceConnectConfiguration = serviceConnect("tcp") },
		"at most 5":                func(in *ecs.CreateServiceInput) { in.PlacementStrategy = make([]types.PlacementStrategy, 6) },
		"bakeTimeInMinutes": func(in *ecs.CreateServiceInput) {
			in.DeploymentConfiguration = &types.DeploymentConfiguration{Strategy: types.DeploymentStrategyBlueGreen}
		},
		"both a launch type": func(in *ecs.CreateServiceInput) {
			in.LaunchType, in.CapacityProviderStrategy = types.LaunchTypeEc2, []types.CapacityProviderStrategyItem{{CapacityProvider: new("FARGATE")}}
		},
	} {
		wantRefusal(t, errorOf(w.ecs.CreateService(t.Context(), w.serviceInput(edit))), want)
	}
	wantEqual(t, "services", len(w.Services(acctest.Region)), 0)
}

func TestServiceLifetime(t *testing.T) {
	w := newWorld(t)
	w.Configure(func(s *fakeaws.Settings) { s.DrainingPolls = 2 })
	create := func(token string) error {
		return errorOf(w.ecs.CreateService(t.Context(), w.serviceInput(func(in *ecs.CreateServiceInput) { in.ClientToken = &token })))
	}
	remove := func(force bool) error {
		return errorOf(w.ecs.DeleteService(t.Context(), &ecs.DeleteServiceInput{Cluster: new("case"), Service: new("web"), Force: &force}))
	}
	wantEqual(t, "create", create("one"), nil)
	wantEqual(t, "repeat", create("one"), nil)
	wantRefusal(t, create("two"), "not idempotent")
	wantRefusal(t, remove(false), "scaled above 0")
	wantEqual(t, "forced delete", remove(true), nil)
	wantRefusal(t, create("two"), "still Draining")
	wantRefusal(t, errorOf(w.updateService(ecs.UpdateServiceInput{})), "ServiceNotActiveException")
	wantEqual(t, "statuses", []string{*w.describeService().Status, *w.describeService().Status}, []string{"DRAINING", "INACTIVE"})
	wantEqual(t, "create again", create("two"), nil)
}

func TestUpdateServiceMerges(t *testing.T) {
	w := newWorld(t)
	created := w.createService(func(in *ecs.CreateServiceInput) {
		in.PlacementConstraints = []types.PlacementConstraint{{Type: types.PlacementConstraintTypeDistinctInstance}}
		in.PlacementStrategy = []types.PlacementStrategy{{Type: types.PlacementStrategyTypeRandom}}
		in.DeploymentConfiguration = &types.DeploymentConfiguration{
			MaximumPercent: aws.Int32(150), Strategy: types.DeploymentStrategyCanary,
			CanaryConfiguration: &types.CanaryConfiguration{CanaryPercent: new(20.0)},
		}
	})
	s := must(w.updateService(ecs.UpdateServiceInput{
		PlacementStrategy:       []types.PlacementStrategy{},
		DeploymentConfiguration: &types.DeploymentConfiguration{CanaryConfiguration: &types.CanaryConfiguration{CanaryBakeTimeInMinutes: aws.Int32(1)}},
	})).Service
	wantEqual(t, "list left out", len(s.PlacementConstraints), 1)
	wantEqual(t, "list sent empty", len(s.PlacementStrategy), 0)
	wantEqual(t, "member left out", *s.DeploymentConfiguration.MaximumPercent, 150)
	wantEqual(t, "member of a replaced object", *s.DeploymentConfiguration.CanaryConfiguration.CanaryPercent, 5)
	wantEqual(t, "deployment", *s.Deployments[0].Id, *created.Deployments[0].Id)
}

func TestRemoveServiceConnect(t *testing.T) {
	w := newWorld(t)
	w.createService(func(in *ecs.CreateServiceInput) { in.ServiceConnectConfiguration = serviceConnect("http") })
	s := must(w.updateService(ecs.UpdateServiceInput{ServiceConnectConfiguration: &types.ServiceConnectConfiguration{}})).Service
	wantEqual(t, "configuration", s.Deployments[0].ServiceConnectConfiguration, nil)
}

func TestRollouts(t *testing.T) {
	for name, test := range map[string]struct {
		script   fakeaws.Rollout
		statuses string
		family   string
		state    types.DeploymentRolloutState
	}{
		"slow":          {fakeaws.Rollout{Polls: 2}, "IN_PROGRESS IN_PROGRESS SUCCESSFUL", "bad-fast", "COMPLETED"},
		"fast rollback": {fakeaws.Rollout{Outcome: fakeaws.RollsBack}, "ROLLBACK_SUCCESSFUL", "case", "COMPLETED"},
		"slow rollback": {fakeaws.Rollout{Outcome: fakeaws.RollsBack, Polls: 1, RollbackPolls: 1}, "IN_PROGRESS ROLLBACK_IN_PROGRESS ROLLBACK_SUCCESSFUL", "case", "COMPLETED"},
		"failure":       {fakeaws.Rollout{Outcome: fakeaws.Fails}, "STOPPED", "bad-fast", "FAILED"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.Configure(func(s *fakeaws.Settings) { s.Rollouts["bad-fast"] = test.script })
			w.createService(nil)
			w.describeService()
			updated := must(w.updateService(ecs.UpdateServiceInput{TaskDefinition: new("bad-fast")})).Service
			wantEqual(t, "deployments in the reply", len(updated.Deployments), 2)
			for want := range strings.FieldsSeq(test.statuses) {
				wantEqual(t, "status", w.deploymentStatus(updated.CurrentServiceDeployment), want)
			}
			s := w.describeService()
			wantEqual(t, "task definition", *s.TaskDefinition, "arn:aws:ecs:us-east-1:123456789012:task-definition/"+test.family+":1")
			wantEqual(t, "rollout state", s.Deployments[0].RolloutState, test.state)
		})
	}
}

func TestStopServiceDeployment(t *testing.T) {
	w := newWorld(t)
	w.createService(nil)
	w.describeService()
	w.Configure(func(s *fakeaws.Settings) { s.Rollout.Polls = 100 })
	must(w.updateService(ecs.UpdateServiceInput{ForceNewDeployment: true}))

	listed := must(w.ecs.ListServiceDeployments(t.Context(), &ecs.ListServiceDeploymentsInput{Cluster: new("case"), Service: new("web")}))
	stop := &ecs.StopServiceDeploymentInput{ServiceDeploymentArn: listed.ServiceDeployments[0].ServiceDeploymentArn, StopType: "ROLLBACK"}
	must(w.ecs.StopServiceDeployment(t.Context(), stop))
	wantEqual(t, "status", w.deploymentStatus(stop.ServiceDeploymentArn), "ROLLBACK_SUCCESSFUL")
	wantRefusal(t, errorOf(w.ecs.StopServiceDeployment(t.Context(), stop)), "ConflictException")
}

func TestCodeDeployHasTaskSets(t *testing.T) {
	w := newWorld(t)
	w.createService(func(in *ecs.CreateServiceInput) {
		in.DeploymentController = &types.DeploymentController{Type: types.DeploymentControllerTypeCodeDeploy}
	})
	s := w.describeService()
	wantEqual(t, "deployments and task sets", []int{len(s.Deployments), len(s.TaskSets)}, []int{0, 1})
	wantRefusal(t, errorOf(w.updateService(ecs.UpdateServiceInput{TaskDefinition: new("case")})), "CODE_DEPLOY")
}

func TestListServicesPages(t *testing.T) {
	w := newWorld(t)
	for i := range 23 {
		w.createService(func(in *ecs.CreateServiceInput) { in.ServiceName = new(fmt.Sprint("web", i)) })
	}
	var sizes []int
	for pages := ecs.NewListServicesPaginator(w.ecs, &ecs.ListServicesInput{Cluster: new("case")}); pages.HasMorePages(); {
		sizes = append(sizes, len(must(pages.NextPage(t.Context())).ServiceArns))
	}
	wantEqual(t, "pages", sizes, []int{10, 10, 3})
}

func TestServiceTagsAndDrift(t *testing.T) {
	w := newWorld(t)
	arn := w.createService(func(in *ecs.CreateServiceInput) { in.Tags = []types.Tag{{Key: new("old"), Value: new("1")}} }).ServiceArn
	must(w.ecs.TagResource(t.Context(), &ecs.TagResourceInput{ResourceArn: arn, Tags: []types.Tag{{Key: new("new"), Value: new("2")}}}))
	must(w.ecs.UntagResource(t.Context(), &ecs.UntagResourceInput{ResourceArn: arn, TagKeys: []string{"old"}}))
	w.MutateService(acctest.Region, "case", "web", func(s fakeaws.Object) { s["desiredCount"] = 7 })

	stored, _ := w.Service(acctest.Region, "case", "web")
	wantEqual[any](t, "tags", stored["tags"], fakeaws.Object{"new": "2"})
	wantEqual(t, "desired count", w.describeService().DesiredCount, 7)
}
