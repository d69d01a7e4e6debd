package ecs

import (
	"cmp"
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
)

func requestServices(ctx context.Context, client *conns.Client, cluster string, ids []string) (*api.DescribeServicesOutput, error) {
	in := &api.DescribeServicesInput{Services: ids, Include: []types.ServiceField{types.ServiceFieldTags}}
	if cluster != "" {
		in.Cluster = &cluster
	}
	out, err := conns.ECS(client).DescribeServices(ctx, in)
	if tags.Unsupported(client.Partition, err) {
		in.Include = nil
		out, err = conns.ECS(client).DescribeServices(ctx, in)
	}
	return out, retry.NotFoundOn(err, ServiceNotFound...)
}

// DescribeService returns a service in any status, in a call of its own. The empty cluster is the default one.
func DescribeService(ctx context.Context, client *conns.Client, cluster, id string) (types.Service, error) {
	out, err := requestServices(ctx, client, cluster, []string{id})
	switch {
	case err != nil:
		return types.Service{}, err
	case len(out.Services) > 0:
		return WholeService(&out.Services[0])
	default:
		return types.Service{}, Failure(out.Failures)
	}
}

func describeServices(ctx context.Context, client *conns.Client, cluster string, ids []string) map[string]types.Service {
	out, err := requestServices(ctx, client, cluster, ids)
	if err != nil {
		return nil
	}
	found := map[string]types.Service{}
	for _, s := range out.Services {
		if _, err := WholeService(&s); err == nil {
			found[*s.ServiceArn], found[*s.ServiceName] = s, s
		}
	}
	return found
}

// WholeService refuses a service that lacks what every service has. Flattened, it would look like drift.
func WholeService(s *types.Service) (types.Service, error) {
	if s == nil || s.ServiceArn == nil || s.ServiceName == nil || s.ClusterArn == nil || s.Status == nil {
		return types.Service{}, retry.ErrIncomplete
	}
	if *s.Status == "ACTIVE" && s.TaskDefinition == nil && Controller(*s) == types.DeploymentControllerTypeEcs {
		return types.Service{}, retry.ErrIncomplete
	}
	return *s, nil
}

// ServiceNotFound are ECS's codes for a service that does not exist.
var ServiceNotFound = []string{"ClusterNotFoundException", "ServiceNotFoundException"}

// Active counts a service that is being deleted, or has been, as not found.
func Active(s types.Service, err error) (types.Service, error) {
	if err == nil && aws.ToString(s.Status) != "ACTIVE" {
		err = fmt.Errorf("%w: its status is %s", retry.ErrNotFound, aws.ToString(s.Status))
	}
	return s, err
}

// Controller returns what runs a service's deployments.
func Controller(s types.Service) types.DeploymentControllerType {
	if s.DeploymentController == nil {
		return types.DeploymentControllerTypeEcs
	}
	return cmp.Or(s.DeploymentController.Type, types.DeploymentControllerTypeEcs)
}

// PrimaryDeployment is nil for CodeDeploy and external services, which have task sets instead.
func PrimaryDeployment(s types.Service) *types.Deployment {
	for i, d := range s.Deployments {
		if aws.ToString(d.Status) == "PRIMARY" {
			return &s.Deployments[i]
		}
	}
	return nil
}

// FindService returns an active service, by name or ARN, in a call that it may share with others.
func FindService(ctx context.Context, client *conns.Client, cluster, id string) (types.Service, error) {
	return Active(batch.Batcher[types.Service]{
		Scope: cluster, Size: 10,
		One: func(ctx context.Context, client *conns.Client, id string) (types.Service, error) {
			return DescribeService(ctx, client, cluster, id)
		},
		Many: func(ctx context.Context, client *conns.Client, ids []string) map[string]types.Service {
			return describeServices(ctx, client, cluster, ids)
		},
	}.Get(ctx, client, id))
}
