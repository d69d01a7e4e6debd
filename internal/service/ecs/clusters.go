package ecs

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// ClusterNotFound is ECS's code for a cluster that does not exist.
var ClusterNotFound = []string{"ClusterNotFoundException"}

// LinkedRoleIsNew passes when IAM has made ECS's own role, which a new account gets with its first cluster.
var LinkedRoleIsNew = retry.OnMessage(retry.ServiceDependencyWindow, "InvalidParameterException", "Unable to assume the service linked role")

var clusters = batch.Batcher[types.Cluster]{Size: 100, One: describeCluster, Many: describeClusters}

// FindCluster returns a cluster, by name or ARN, with its tags, configuration and settings. A deleted one is not found.
func FindCluster(ctx context.Context, client *conns.Client, reference string) (types.Cluster, error) {
	cluster, err := clusters.Get(ctx, client, reference)
	if err == nil && aws.ToString(cluster.Status) == "INACTIVE" {
		err = fmt.Errorf("%w: it has been deleted", retry.ErrNotFound)
	}
	return cluster, err
}

// requestClusters asks for less each time that a partition refuses the request.
func requestClusters(ctx context.Context, client *conns.Client, references []string) (*api.DescribeClustersOutput, error) {
	include := []types.ClusterField{types.ClusterFieldTags, types.ClusterFieldConfigurations, types.ClusterFieldSettings}
	for ; ; include = include[1:] {
		out, err := conns.ECS(client).DescribeClusters(ctx, &api.DescribeClustersInput{Clusters: references, Include: include})
		refused := tags.Unsupported(client.Partition, err) || client.Partition != names.StandardPartition && tfawserr.ErrCodeEquals(err, "InvalidParameterException")
		if !refused || len(include) == 1 {
			return out, retry.NotFoundOn(err, ClusterNotFound...)
		}
	}
}

func isWholeCluster(c types.Cluster) bool {
	return c.ClusterArn != nil && c.ClusterName != nil && c.Status != nil
}

func describeCluster(ctx context.Context, client *conns.Client, reference string) (types.Cluster, error) {
	out, err := requestClusters(ctx, client, []string{reference})
	switch {
	case err != nil:
		return types.Cluster{}, err
	case len(out.Clusters) > 0 && isWholeCluster(out.Clusters[0]):
		return out.Clusters[0], nil
	case len(out.Clusters) > 0:
		return types.Cluster{}, retry.ErrIncomplete
	default:
		return types.Cluster{}, Failure(out.Failures)
	}
}

func describeClusters(ctx context.Context, client *conns.Client, references []string) map[string]types.Cluster {
	out, err := requestClusters(ctx, client, references)
	if err != nil {
		return nil
	}
	found := map[string]types.Cluster{}
	for _, c := range out.Clusters {
		if isWholeCluster(c) {
			found[*c.ClusterArn], found[*c.ClusterName] = c, c
		}
	}
	return found
}

// Failure is the error of a describe call that was about one object and did not return it.
func Failure(failures []types.Failure) error {
	switch {
	case len(failures) == 0 || failures[0].Reason == nil:
		return retry.ErrIncomplete
	case *failures[0].Reason == "MISSING":
		return retry.ErrNotFound
	default:
		return fmt.Errorf("AWS could not describe it: %s %s", *failures[0].Reason, aws.ToString(failures[0].Detail))
	}
}

// WaitForCluster waits until the cluster that is the resource's id is active.
func WaitForCluster(ctx context.Context, o *resource.Operation) error {
	var status string
	err := retry.Poll(retry.WithTimeout(ctx, retry.ClusterWindow), func(ctx context.Context) (bool, error) {
		cluster, err := FindCluster(ctx, o.Client, o.ID())
		if status = aws.ToString(cluster.Status); status == "FAILED" {
			err = errors.New("AWS could not set up its capacity providers")
		}
		return status == "ACTIVE", err
	})
	if err != nil {
		return fmt.Errorf("waiting for the cluster to be active (last status %q): %w", status, err)
	}
	return nil
}
