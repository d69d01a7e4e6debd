package fakeaws_test

import (
	"path"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func (w *world) describeTask(arn string) types.Task {
	return must(w.ecs.DescribeTasks(w.t.Context(), &ecs.DescribeTasksInput{Cluster: new("case"), Tasks: []string{arn}})).Tasks[0]
}

func TestRunTask(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	w.Configure(func(s *fakeaws.Settings) {
		s.Task = fakeaws.Task{Polls: 1, End: fakeaws.TaskEnd{ExitCode: 3}}
		s.Tasks["bad-fast"] = fakeaws.Task{PlacementFailure: "RESOURCE:MEMORY"}
	})
	run := func(family, token string) (*ecs.RunTaskOutput, error) {
		return w.ecs.RunTask(ctx, &ecs.RunTaskInput{Cluster: new("case"), TaskDefinition: &family, ClientToken: &token})
	}
	arn := *must(run("case", "one")).Tasks[0].TaskArn
	wantEqual(t, "task of a repeat", *must(run("case", "one")).Tasks[0].TaskArn, arn)
	wantRefusal(t, errorOf(run("case:1", "one")), "ConflictException")
	wantEqual(t, "failure", *must(run("bad-fast", "two")).Failures[0].Reason, "RESOURCE:MEMORY")
	wantEqual(t, "first poll", *w.describeTask(arn).LastStatus, "RUNNING")
	wantEqual(t, "exit code", *w.describeTask(arn).Containers[0].ExitCode, 3)

	arn = *must(run("case", "three")).Tasks[0].TaskArn
	must(w.ecs.StopTask(ctx, &ecs.StopTaskInput{Cluster: new("case"), Task: &arn}))
	wantEqual(t, "stop code", w.describeTask(arn).StopCode, types.TaskStopCodeUserInitiated)
}

func TestFailedRolloutLeavesEvidence(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	group := w.createTargetGroup("web")
	w.createListener(forwardTo(group))
	must(w.post(fakeaws.ECS, "RegisterTaskDefinition", `{"family":"logged","containerDefinitions":[{"name":"web","image":"web","memory":8,
		"logConfiguration":{"logDriver":"awslogs","options":{"awslogs-group":"g","awslogs-create-group":"true","awslogs-stream-prefix":"ecs"}}}]}`))
	w.Configure(func(s *fakeaws.Settings) {
		s.Rollouts["logged"] = fakeaws.Rollout{
			Outcome: fakeaws.Fails, Unhealthy: fakeaws.TargetHealth{Reason: "Target.Timeout", Description: "Request timed out"},
			Stopped: []fakeaws.TaskEnd{{Count: 2, ExitCode: 137, ContainerReason: "OutOfMemoryError", Logs: []string{"first", "last"}}},
		}
	})
	deployment := w.createService(func(in *ecs.CreateServiceInput) {
		in.TaskDefinition, in.LoadBalancers = new("logged"), []types.LoadBalancer{{TargetGroupArn: group, ContainerPort: aws.Int32(80)}}
	}).Deployments[0].Id

	arns := must(w.ecs.ListTasks(ctx, &ecs.ListTasksInput{Cluster: new("case"), ServiceName: new("web"), DesiredStatus: types.DesiredStatusStopped})).TaskArns
	wantEqual(t, "stopped tasks", len(arns), 2)
	task := w.describeTask(arns[0])
	wantEqual(t, "task", []string{*task.StartedBy, *task.Containers[0].Reason}, []string{*deployment, "OutOfMemoryError"})
	events := must(w.post(fakeaws.Logs, "GetLogEvents", `{"logGroupName":"g","logStreamName":"ecs/web/%s","limit":1}`, path.Base(arns[0])))
	wantJSON(t, events, `"message":"last"`)
	wantJSON(t, must(w.elb.DescribeTargetHealth(ctx, &elb.DescribeTargetHealthInput{TargetGroupArn: group})), `"Reason":"Target.Timeout","State":"unhealthy"`)
}

func TestBlueGreenShiftsTheRule(t *testing.T) {
	w := newWorld(t)
	blue, green := w.createTargetGroup("blue"), w.createTargetGroup("green")
	rule := must(w.createRule(w.createListener(forwardTo(green)), 1, forwardTo(blue))).Rules[0].RuleArn
	w.createService(func(in *ecs.CreateServiceInput) {
		in.DeploymentConfiguration = &types.DeploymentConfiguration{Strategy: types.DeploymentStrategyBlueGreen, BakeTimeInMinutes: aws.Int32(0)}
		in.LoadBalancers = []types.LoadBalancer{{
			TargetGroupArn: blue, AdvancedConfiguration: &types.AdvancedConfiguration{AlternateTargetGroupArn: green, ProductionListenerRule: rule},
		}}
	})
	w.describeService()
	must(w.updateService(ecs.UpdateServiceInput{ForceNewDeployment: true}))
	w.describeService()
	action := must(w.elb.DescribeRules(t.Context(), &elb.DescribeRulesInput{RuleArns: []string{*rule}})).Rules[0].Actions[0]
	wantEqual(t, "single group", action.TargetGroupArn, nil)
	wantJSON(t, action, `{"TargetGroupArn":"`+*green+`","Weight":100}`)
}

func TestServiceNeedsWhatCanRun(t *testing.T) {
	w := newWorld(t)
	must(w.post(fakeaws.ECS, "DeregisterTaskDefinition", `{"taskDefinition":"bad-fast:1"}`))
	for want, edit := range map[string]serviceEdit{
		"TaskDefinition is inactive": func(in *ecs.CreateServiceInput) { in.TaskDefinition = new("bad-fast:1") },
		"does not have an associated load balancer": func(in *ecs.CreateServiceInput) {
			in.LoadBalancers = []types.LoadBalancer{{TargetGroupArn: w.createTargetGroup("alone")}}
		},
	} {
		wantRefusal(t, errorOf(w.ecs.CreateService(t.Context(), w.serviceInput(edit))), want)
	}
}
