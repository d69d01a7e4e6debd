// Package capacityproviders holds aws_ecs_cluster_capacity_providers.
package capacityproviders

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

const strategy = "default_capacity_provider_strategy"

// Resource returns aws_ecs_cluster_capacity_providers.
func Resource() *resource.Type {
	share := ecs.CapacityProviderSchema()
	share["base"].Default, share["weight"].Default = 0, 0 // Unlike a service's, as in hashicorp/aws.
	return &resource.Type{
		Noun:        "capacity providers of ECS cluster",
		Description: "The capacity providers of an ECS cluster. It manages all of them, so use one resource for each cluster.",
		Schema: arg.Fields{
			"capacity_providers": arg.StringSet("Names of the providers that the cluster may use, such as `FARGATE` and `FARGATE_SPOT`."),
			"cluster_name":       arg.String("Name of the cluster.", arg.Required, arg.ForceNew, ecs.Name),
			strategy:             arg.BlockSet("Where the tasks of a service that names no launch type or strategy run.", share),
			"id":                 arg.ID("Name of the cluster."),
			"region":             arg.Region(),
		},
		Naming:    resource.Naming{Key: resource.KeyOf(resource.Attribute("cluster_name")), Find: read, IfExists: resource.Overwrite},
		Relations: resource.Relations{Parents: func(b block.Block) []ledger.Key { return []ledger.Key{ecs.ClusterKey(b.String("cluster_name"))} }},
		Recovery: resource.Recovery{
			NotFound: ecs.ClusterNotFound,
			Transients: []retry.Transient{
				ecs.LinkedRoleIsNew,
				retry.OnMessage(retry.ClusterWindow, "ClientException", "Cluster was not ACTIVE"),
				retry.OnCode(retry.ClusterWindow, "ResourceInUseException", "UpdateInProgressException"),
				retry.OnCode(retry.ReplicaLagWindow, ecs.ClusterNotFound...),
			},
		},

		Create:      write,
		AfterCreate: []resource.Change{{Send: ecs.WaitForCluster}},
		Read:        read,
		Changes:     []resource.Change{{Of: []string{"capacity_providers", strategy}, Send: write}, {Send: ecs.WaitForCluster}},
		Delete:      func(ctx context.Context, o *resource.Operation) error { return put(ctx, o, nil) },
		Exists:      anyLeft,

		Import: resource.Import{ParseID: parseID, ID: resource.Attribute("cluster_name")},
	}
}

// put replaces both lists with those in b. AWS needs both, even when they are empty.
func put(ctx context.Context, o *resource.Operation, b block.Block) error {
	_, err := conns.ECS(o.Client).PutClusterCapacityProviders(ctx, &api.PutClusterCapacityProvidersInput{
		Cluster:                         o.State.StringPointer("cluster_name"),
		CapacityProviders:               b.Strings("capacity_providers"),
		DefaultCapacityProviderStrategy: block.Each(b, strategy, ecs.ExpandCapacityProvider),
	})
	return err
}

func write(ctx context.Context, o *resource.Operation) error {
	err := put(ctx, o, o.Planned)
	if err == nil {
		o.Set(place(o.Planned.String("cluster_name")))
	}
	return err
}

func place(cluster string) block.Block { return block.Block{"id": cluster, "cluster_name": cluster} }

func read(ctx context.Context, o *resource.Operation) error {
	cluster, err := ecs.FindCluster(ctx, o.Client, o.State.String("cluster_name"))
	if err != nil {
		return err
	}
	providers, _ := withoutManagedInstances(ctx, o.Client, cluster.CapacityProviders, o.Written().Strings("capacity_providers")) // In doubt, state shows them all.
	o.Set(place(*cluster.ClusterName))
	o.Set(block.Block{"capacity_providers": providers, strategy: block.Convert(cluster.DefaultCapacityProviderStrategy, ecs.FlattenCapacityProvider)})
	return nil
}

// anyLeft counts a cluster without providers as the resource being gone, once it has finished detaching them.
func anyLeft(ctx context.Context, o *resource.Operation) error {
	return retry.Until(retry.WithTimeout(ctx, retry.ClusterWindow), func(ctx context.Context) (bool, error) {
		cluster, err := ecs.FindCluster(ctx, o.Client, o.ID())
		if err != nil || aws.ToString(cluster.Status) == "PROVISIONING" {
			return false, err
		}
		left, err := withoutManagedInstances(ctx, o.Client, cluster.CapacityProviders, nil)
		if len(cluster.DefaultCapacityProviderStrategy) == 0 && (len(left) == 0 || err != nil) { // AWS has accepted the empty list.
			return true, retry.ErrNotFound
		}
		return true, nil
	})
}

// withoutManagedInstances leaves out the Managed Instances providers that are not written. Such a provider belongs to its
// cluster, and stays in the list whatever is put.
func withoutManagedInstances(ctx context.Context, client *conns.Client, held, written []string) ([]string, error) {
	unwritten := slices.DeleteFunc(slices.Clone(held), func(name string) bool {
		return slices.Contains(written, name) || name == "FARGATE" || name == "FARGATE_SPOT"
	})
	if len(unwritten) == 0 {
		return held, nil
	}
	described, err := resource.AllPages(func(token *string) ([]types.CapacityProvider, *string, error) {
		out, err := conns.ECS(client).DescribeCapacityProviders(retry.Optional(ctx), &api.DescribeCapacityProvidersInput{CapacityProviders: unwritten, NextToken: token})
		if err != nil {
			return nil, nil, err
		}
		return out.CapacityProviders, out.NextToken, nil
	})
	return slices.DeleteFunc(slices.Clone(held), func(name string) bool {
		return slices.ContainsFunc(described, func(p types.CapacityProvider) bool {
			return aws.ToString(p.Name) == name && p.Type == types.CapacityProviderTypeManagedInstances
		})
	}), err
}

func parseID(client *conns.Client, id string) (block.Block, error) {
	_, err := resource.ParseName(client, id)
	return place(id), err
}
