package loadbalancer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// described is a load balancer with its tags, which are nil where the partition has none.
type described struct {
	types.LoadBalancer
	tags *types.TagDescription
}

var loadBalancers = batch.Batcher[*conns.Client, described]{Size: 20, One: describeOne, Many: describeMany}

func markNotFound(err error) error { return retry.NotFoundOn(err, "LoadBalancerNotFound") }

// find returns the only load balancer that a request names.
func find(ctx context.Context, client *conns.Client, in *api.DescribeLoadBalancersInput) (types.LoadBalancer, error) {
	out, err := client.ELBv2().DescribeLoadBalancers(ctx, in)
	if err != nil {
		return types.LoadBalancer{}, markNotFound(err)
	}
	return firstWhole(out.LoadBalancers)
}

func findByARN(ctx context.Context, client *conns.Client, id string) (types.LoadBalancer, error) {
	return find(ctx, client, &api.DescribeLoadBalancersInput{LoadBalancerArns: []string{id}})
}

func findByName(ctx context.Context, client *conns.Client, name string) (types.LoadBalancer, error) {
	return find(ctx, client, &api.DescribeLoadBalancersInput{Names: []string{name}})
}

// firstWhole takes an empty list for a bad reply: AWS reports a missing load balancer as an error.
func firstWhole(list []types.LoadBalancer) (types.LoadBalancer, error) {
	if len(list) == 0 || !isWhole(list[0]) {
		return types.LoadBalancer{}, retry.ErrIncomplete
	}
	return list[0], nil
}

func isWhole(lb types.LoadBalancer) bool {
	return lb.LoadBalancerArn != nil && lb.LoadBalancerName != nil && lb.Type != "" && lb.State != nil && len(lb.AvailabilityZones) > 0
}

func describeOne(ctx context.Context, client *conns.Client, id string) (described, error) {
	lb, err := findByARN(ctx, client, id)
	if err != nil {
		return described{}, err
	}
	held, err := elbv2.DescribeTags(ctx, client, []string{id})
	switch {
	case tags.Unsupported(client.Partition, err):
		return described{lb, nil}, nil
	case err != nil:
		return described{}, fmt.Errorf("reading tags: %w", err)
	case held[id] == nil:
		return described{}, fmt.Errorf("reading tags: %w", retry.ErrIncomplete)
	default:
		return described{lb, held[id]}, nil
	}
}

func describeMany(ctx context.Context, client *conns.Client, ids []string) map[string]described {
	out, err := client.ELBv2().DescribeLoadBalancers(ctx, &api.DescribeLoadBalancersInput{LoadBalancerArns: ids})
	if err != nil {
		return nil
	}
	held, _ := elbv2.DescribeTags(ctx, client, ids) // On an error, each caller asks again alone.
	found := map[string]described{}
	for _, lb := range out.LoadBalancers {
		if id := aws.ToString(lb.LoadBalancerArn); isWhole(lb) && held[id] != nil {
			found[id] = described{lb, held[id]}
		}
	}
	return found
}

func describeAttributes(ctx context.Context, o *resource.Operation) ([]types.LoadBalancerAttribute, error) {
	out, err := o.Client.ELBv2().DescribeLoadBalancerAttributes(ctx, &api.DescribeLoadBalancerAttributesInput{LoadBalancerArn: new(o.ID())})
	if err == nil && !slices.ContainsFunc(out.Attributes, func(a types.LoadBalancerAttribute) bool { return a.Value != nil }) {
		err = retry.ErrIncomplete
	}
	if err != nil {
		return nil, fmt.Errorf("reading attributes: %w", markNotFound(err))
	}
	return out.Attributes, nil
}

func describeReservation(ctx context.Context, o *resource.Operation) (*api.DescribeCapacityReservationOutput, error) {
	out, err := o.Client.ELBv2().DescribeCapacityReservation(ctx, &api.DescribeCapacityReservationInput{LoadBalancerArn: new(o.ID())})
	if err != nil {
		return nil, fmt.Errorf("reading the capacity reservation: %w", markNotFound(err))
	}
	// Having none and an empty reply look alike, except that a reservation leaves traces.
	traces := reservedUnits(out) != nil || out.LastModifiedTime != nil || out.DecreaseRequestsRemaining != nil
	if !traces && isReserved(o.Written()) {
		return nil, fmt.Errorf("reading the capacity reservation: %w", retry.ErrIncomplete)
	}
	return out, nil
}

func isReserved(b block.Block) bool { return b.Child(reservation).Int("capacity_units") > 0 }

func reservedUnits(out *api.DescribeCapacityReservationOutput) *int32 {
	return cmp.Or(out.MinimumLoadBalancerCapacity, &types.MinimumLoadBalancerCapacity{}).CapacityUnits
}
