package service

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// describe returns the service in any status.
func describe(ctx context.Context, o *resource.Operation) (types.Service, error) {
	return ecs.DescribeService(ctx, o.Client, o.State.String("cluster"), cmp.Or(o.ID(), o.State.String("name")))
}

// wholeForWait is whole for the reply to a write, which has to name the deployment that will be waited for.
func wholeForWait(o *resource.Operation, reply *types.Service) (types.Service, error) {
	s, err := ecs.WholeService(reply)
	if err == nil && o.Planned.Bool("wait_for_steady_state") && ecs.Controller(s) == types.DeploymentControllerTypeEcs && primaryID(s) == "" {
		err = retry.ErrIncomplete
	}
	return s, err
}

// findTaskDefinition returns nil when it cannot be read: hashicorp/aws does not need the permission.
func findTaskDefinition(ctx context.Context, client *conns.Client, reference string) *types.TaskDefinition {
	out, err := ecs.DescribeTaskDefinition(retry.Optional(ctx), client, reference, false)
	if err != nil {
		tflog.Warn(ctx, "Cannot read the task definition", map[string]any{"error": err.Error()})
		return nil
	}
	return out.TaskDefinition
}

// needsNetwork says yes in doubt, so that no service is deleted on a guess.
func needsNetwork(ctx context.Context, client *conns.Client, taskDefinition string) bool {
	found := findTaskDefinition(ctx, client, taskDefinition)
	return found == nil || found.NetworkMode == types.NetworkModeAwsvpc
}
