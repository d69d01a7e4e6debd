// Package runtask holds the action aws_ecs_run_task, which hashicorp/aws does not have.
package runtask

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

const defaultTimeout = "30m"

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
			"timeout":               arg.String("How long the task may take before it is stopped.", arg.Default(defaultTimeout), arg.DurationBetween(time.Second, 24*time.Hour)),
		},
		Rules: plan.Rules{
			"command": {MayBeBlank: true, Secrets: func(words any) []string { return block.Block{"command": words}.Strings("command") }},
			"environment": {Secrets: func(variables any) []string {
				return slices.Collect(maps.Values(block.Block{"environment": variables}.Map("environment")))
			}},
		},
		Run: run,
	}
}

// job is one run of the action.
type job struct {
	*resource.Invocation
	// token makes AWS take a repeated RunTask for the same one. As the task's group, it finds a task whose reply was lost.
	token                 string
	definition, container string
	// endsTask says that the container is essential, so that ECS stops the task when it exits.
	endsTask bool
	// secrets are the definition's values that no error may quote.
	secrets []string
	task    types.Task
}

func run(ctx context.Context, i *resource.Invocation) error {
	timeout, _ := time.ParseDuration(cmp.Or(i.Config.String("timeout"), defaultTimeout)) // The schema has checked it.
	j := &job{Invocation: i, token: "terraform-" + rand.Text()}
	err := j.resolve(ctx)
	if err == nil {
		ctx = redact.WithSecrets(ctx, func() []string { return j.secrets })
		err = j.startOrJoin(retry.WithTimeout(ctx, timeout))
	}
	if err == nil {
		err = j.wait(retry.WithTimeout(ctx, timeout))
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
	j.definition, j.secrets = *out.TaskDefinition.TaskDefinitionArn, ecs.ContainerSecrets(out.TaskDefinition.ContainerDefinitions)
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
