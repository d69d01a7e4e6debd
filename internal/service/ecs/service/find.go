package service

import (
	"cmp"
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// cluster is the scope of a DescribeServices call. The empty name is the default cluster.
type cluster struct {
	client *conns.Client
	name   string
}

var services = batch.Batcher[cluster, types.Service]{Size: 10, One: describeOne, Many: describeMany}

func clusterOf(o *resource.Operation) cluster { return cluster{o.Client, o.State.String("cluster")} }

// describe returns the service in any status.
func describe(ctx context.Context, o *resource.Operation) (types.Service, error) {
	return describeOne(ctx, clusterOf(o), cmp.Or(o.ID(), o.State.String("name")))
}

// active counts a service that is being deleted, or has been, as not found.
func active(s types.Service, err error) (types.Service, error) {
	if err == nil && aws.ToString(s.Status) != "ACTIVE" {
		err = fmt.Errorf("%w: its status is %s", retry.ErrNotFound, aws.ToString(s.Status))
	}
	return s, err
}

func describeServices(ctx context.Context, c cluster, ids []string) (*api.DescribeServicesOutput, error) {
	in := &api.DescribeServicesInput{Services: ids, Include: []types.ServiceField{types.ServiceFieldTags}}
	if c.name != "" {
		in.Cluster = &c.name
	}
	out, err := c.client.ECS().DescribeServices(ctx, in)
	if tags.Unsupported(c.client.Partition, err) {
		in.Include = nil
		out, err = c.client.ECS().DescribeServices(ctx, in)
	}
	return out, markNotFound(err)
}

func describeOne(ctx context.Context, c cluster, id string) (types.Service, error) {
	out, err := describeServices(ctx, c, []string{id})
	switch {
	case err != nil:
		return types.Service{}, err
	case len(out.Services) > 0:
		return whole(&out.Services[0])
	default:
		return types.Service{}, ecs.Failure(out.Failures)
	}
}

func describeMany(ctx context.Context, c cluster, ids []string) map[string]types.Service {
	out, err := describeServices(ctx, c, ids)
	if err != nil {
		return nil
	}
	found := map[string]types.Service{}
	for _, s := range out.Services {
		if _, err := whole(&s); err == nil {
			found[*s.ServiceArn], found[*s.ServiceName] = s, s
		}
	}
	return found
}

// whole refuses a service that lacks what every service has. Flattened, it would look like drift.
func whole(s *types.Service) (types.Service, error) {
	if s == nil || s.ServiceArn == nil || s.ServiceName == nil || s.ClusterArn == nil || s.Status == nil {
		return types.Service{}, retry.ErrIncomplete
	}
	if *s.Status == "ACTIVE" && s.TaskDefinition == nil && controller(*s) == types.DeploymentControllerTypeEcs {
		return types.Service{}, retry.ErrIncomplete
	}
	return *s, nil
}

// wholeForWait is whole for the reply to a write, which has to name the deployment that will be waited for.
func wholeForWait(o *resource.Operation, reply *types.Service) (types.Service, error) {
	s, err := whole(reply)
	if err == nil && o.Planned.Bool("wait_for_steady_state") && controller(s) == types.DeploymentControllerTypeEcs && primaryID(s) == "" {
		err = retry.ErrIncomplete
	}
	return s, err
}

var notFound = []string{"ClusterNotFoundException", "ServiceNotFoundException"}

func markNotFound(err error) error { return retry.NotFoundOn(err, notFound...) }

// findTaskDefinition returns nil when it cannot be read: hashicorp/aws does not need the permission.
func findTaskDefinition(ctx context.Context, client *conns.Client, reference string) *types.TaskDefinition {
	out, err := ecs.DescribeTaskDefinition(retry.Optional(ctx), client, reference, false)
	if err != nil {
		tflog.Warn(ctx, "Cannot read the task definition", map[string]any{"error": err.Error()})
		return nil
	}
	return out.TaskDefinition
}

// isNewest reports whether a task definition is its family's newest active revision.
// If that cannot be read it says no, so that the family is sent at every apply, as by hashicorp/aws.
func isNewest(ctx context.Context, client *conns.Client, taskDefinition string) bool {
	newest := findTaskDefinition(ctx, client, ecs.Family(taskDefinition))
	return newest != nil && ecs.ShortName(aws.ToString(newest.TaskDefinitionArn)) == ecs.ShortName(taskDefinition)
}

// needsNetwork says yes in doubt, so that no service is deleted on a guess.
func needsNetwork(ctx context.Context, client *conns.Client, taskDefinition string) bool {
	found := findTaskDefinition(ctx, client, taskDefinition)
	return found == nil || found.NetworkMode == types.NetworkModeAwsvpc
}
