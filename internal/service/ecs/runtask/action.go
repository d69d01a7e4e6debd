// Package runtask holds the action aws_ecs_run_task, which hashicorp/aws does not have.
package runtask

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// Action returns aws_ecs_run_task.
func Action() *resource.Action {
	return &resource.Action{
		Description: "Runs one ECS task, such as a migration, and waits for it to end. It fails if the task does. `hashicorp/aws` does not have this action.",
		Schema: arg.Fields{
			"capacity_provider_strategy": arg.BlockSet("Where the task runs, in place of `launch_type`. If both are omitted, the cluster decides.",
				ecs.CapacityProviderSchema()),
			"cluster": arg.String("Name or ARN of the cluster.", arg.Required),
			"command": arg.StringList("Command and arguments, in place of the container's own. No shell reads them."),
			"container": arg.String("Container that does the work: it gets `command` and `environment`, and must exit with 0. " +
				"Defaults to the only essential one."),
			"environment":           arg.StringMap("Variables to add to the container's own, or to put in their place."),
			"launch_type":           arg.String("Where the task runs.", arg.OneOf(types.LaunchType("").Values()...), arg.Excludes("capacity_provider_strategy")),
			"network_configuration": arg.Block("Network of a task in the `awsvpc` mode.", ecs.NetworkSchema()),
			"platform_version":      arg.String("Version of Fargate."),
			"region":                arg.String("Region of the cluster. Defaults to the provider's.", arg.RegionName),
			"task_definition":       arg.String("A family, `family:revision` or an ARN.", arg.Required),
			"timeout":               arg.String("How long the task may take before it is stopped.", arg.Default("30m"), arg.DurationBetween(time.Second, 24*time.Hour)),
		},
		Rules: plan.Rules{"command": {MayBeBlank: true}},
		Run:   run,
	}
}

// job is one run of the action.
type job struct {
	*resource.Invocation
	// token makes AWS take a repeated RunTask for the same one. As startedBy, it finds a task whose reply was lost.
	token                 string
	definition, container string
	// endsTask says that the container is essential, so that ECS stops the task when it exits.
	endsTask bool
	task     types.Task
}

func run(ctx context.Context, i *resource.Invocation) error {
	timeout, _ := time.ParseDuration(i.Config.String("timeout")) // The schema has checked it.
	j := &job{Invocation: i, token: "terraform-" + rand.Text()}
	err := j.resolve(ctx)
	if err == nil {
		err = j.start(ctx)
	}
	if err == nil {
		err = j.wait(retry.WithTimeout(ctx, cmp.Or(timeout, 30*time.Minute)))
	}
	if err == nil {
		err = j.judge(ctx)
	}
	if err != nil {
		return fmt.Errorf("running a task of %s: %w", ecs.ShortName(cmp.Or(j.definition, i.Config.String("task_definition"))), err)
	}
	return nil
}

// resolve fixes the revision, so that a repeated request means the same, and picks the container.
func (j *job) resolve(ctx context.Context) error {
	var out *api.DescribeTaskDefinitionOutput
	err := retry.Call(ctx, func() (err error) {
		out, err = ecs.DescribeTaskDefinition(ctx, j.Client, j.Config.String("task_definition"), false)
		return err
	}, retry.NotFoundFor(retry.ReplicaLagWindow))
	if err != nil {
		return err
	}
	j.definition = *out.TaskDefinition.TaskDefinitionArn
	var all, essential []string
	for _, c := range out.TaskDefinition.ContainerDefinitions {
		if all = append(all, aws.ToString(c.Name)); ecs.IsEssential(*out.TaskDefinition, aws.ToString(c.Name)) {
			essential = append(essential, aws.ToString(c.Name))
		}
	}
	if j.container = j.Config.String("container"); j.container == "" && len(essential) == 1 {
		j.container = essential[0]
	}
	if !slices.Contains(all, j.container) {
		return block.Path{"container"}.Problem("Cannot tell which container does the work", "Set container to one of: %s.", strings.Join(all, ", "))
	}
	j.endsTask = slices.Contains(essential, j.container)
	return nil
}

func (j *job) input() *api.RunTaskInput {
	b := j.Config
	in := &api.RunTaskInput{
		CapacityProviderStrategy: block.NilIfEmpty(block.Each(b, "capacity_provider_strategy", ecs.ExpandCapacityProvider)),
		ClientToken:              &j.token,
		Cluster:                  b.StringPointer("cluster"),
		LaunchType:               types.LaunchType(b.String("launch_type")),
		NetworkConfiguration:     block.One(b, "network_configuration", ecs.ExpandNetwork),
		PlatformVersion:          b.StringPointer("platform_version"),
		StartedBy:                &j.token,
		TaskDefinition:           &j.definition,
	}
	override := types.ContainerOverride{Name: &j.container, Command: block.NilIfEmpty(b.Strings("command")), Environment: ecs.ExpandPairs(b.Map("environment"))}
	if len(override.Command)+len(override.Environment) > 0 {
		in.Overrides = &types.TaskOverride{ContainerOverrides: []types.ContainerOverride{override}}
	}
	return in
}

func (j *job) start(ctx context.Context) error {
	tracked, writes := retry.TrackWrites(ctx)
	var failures []types.Failure
	err := retry.Call(ctx, func() error {
		out, err := conns.ECS(j.Client).RunTask(tracked, j.input())
		switch {
		case err != nil:
			return err
		case len(out.Tasks) > 0 && out.Tasks[0].TaskArn != nil:
			j.task = out.Tasks[0]
		case len(out.Failures) == 0:
			return retry.ErrIncomplete
		}
		failures = out.Failures
		return nil
	},
		// The cluster or a role may have been made a moment ago.
		retry.OnCode(retry.ServiceDependencyWindow, ecs.ClusterNotFound...),
		retry.OnMessage(retry.ServiceDependencyWindow, "ClientException", "unable to assume the role"),
		retry.OnMessage(retry.ServiceDependencyWindow, "InvalidParameterException", "Unable to assume the service linked role"))
	switch {
	case j.task.TaskArn != nil:
		return nil
	case err == nil:
		cause := strings.TrimSpace("the task could not be placed: " + aws.ToString(failures[0].Reason) + " " + aws.ToString(failures[0].Detail))
		return errors.New(strings.Join(ecs.WithCure(cause), "\n"))
	case !writes.MayHaveTakenEffect():
		return err
	}
	return j.findLost(ctx, err)
}

// findLost looks for the task of a request that had no reply, so that it is waited for, or stopped after Ctrl-C.
func (j *job) findLost(ctx context.Context, cause error) error {
	ctx, cancel := retry.WithGracePeriod(ctx, retry.ReplicaLagWindow)
	defer cancel()
	err := retry.Call(ctx, func() error {
		out, err := conns.ECS(j.Client).ListTasks(retry.Optional(ctx), &api.ListTasksInput{Cluster: j.Config.StringPointer("cluster"), StartedBy: &j.token})
		if err != nil || len(out.TaskArns) == 0 {
			return cmp.Or(err, retry.ErrNotFound)
		}
		j.task.TaskArn = &out.TaskArns[0]
		return nil
	}, retry.NotFoundFor(retry.ReplicaLagWindow))
	if err != nil {
		return fmt.Errorf("%w\n\nThe task may have started all the same. Look for one that was started by %s", cause, j.token)
	}
	return nil
}
