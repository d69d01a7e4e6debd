package runtask

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

func (j *job) input() *api.RunTaskInput {
	b := j.Config
	in := &api.RunTaskInput{
		CapacityProviderStrategy: block.NilIfEmpty(block.Each(b, "capacity_provider_strategy", ecs.ExpandCapacityProvider)),
		ClientToken:              &j.token,
		Cluster:                  b.StringPointer("cluster"),
		LaunchType:               types.LaunchType(b.String("launch_type")),
		NetworkConfiguration:     block.One(b, "network_configuration", ecs.ExpandNetwork),
		PlatformVersion:          b.StringPointer("platform_version"),
		StartedBy:                new(j.startedBy()),
		Group:                    &j.token,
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
		ecs.LinkedRoleIsNew)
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
	ctx, cancel := retry.WithGracePeriod(retry.Optional(ctx), retry.ReplicaLagWindow)
	defer cancel()
	err := retry.Call(ctx, func() error {
		// AWS lists by startedBy only the tasks that still run, and this one may have finished.
		for _, in := range []api.ListTasksInput{{StartedBy: new(j.startedBy())}, {Family: new(ecs.Family(j.definition)), DesiredStatus: types.DesiredStatusStopped}} {
			ids, err := j.list(ctx, in)
			if err != nil {
				return err
			}
			tasks, err := j.describe(ctx, ids)
			if i := slices.IndexFunc(tasks, func(t types.Task) bool { return aws.ToString(t.Group) == j.token }); i >= 0 {
				j.task = tasks[i]
				return nil
			} else if err != nil {
				return err
			}
		}
		return retry.ErrNotFound
	}, retry.NotFoundFor(retry.ReplicaLagWindow))
	if err != nil {
		return fmt.Errorf("%w\n\nThe task may have started all the same. Look for one in the group %s", cause, j.token)
	}
	return nil
}

func (j *job) list(ctx context.Context, in api.ListTasksInput) ([]string, error) {
	in.Cluster = j.Config.StringPointer("cluster")
	return resource.AllPages(func(token *string) ([]string, *string, error) {
		in.NextToken = token
		out, err := conns.ECS(j.Client).ListTasks(ctx, &in)
		if err != nil {
			return nil, nil, err
		}
		return out.TaskArns, out.NextToken, nil
	})
}

// mostTasks is the limit of one DescribeTasks call.
const mostTasks = 100

func (j *job) describe(ctx context.Context, ids []string) (tasks []types.Task, _ error) {
	for chunk := range slices.Chunk(ids, mostTasks) {
		out, err := conns.ECS(j.Client).DescribeTasks(ctx, &api.DescribeTasksInput{Cluster: j.Config.StringPointer("cluster"), Tasks: chunk})
		if err != nil {
			return tasks, err
		}
		tasks = append(tasks, out.Tasks...)
	}
	return tasks, nil
}
