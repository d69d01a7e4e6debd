package loadbalancer

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

var loadBalancers = elbv2.NewFinder(func(ctx context.Context, client *conns.Client, ids []string) ([]types.LoadBalancer, error) {
	out, err := conns.ELBv2(client).DescribeLoadBalancers(ctx, &api.DescribeLoadBalancersInput{LoadBalancerArns: ids})
	if err != nil {
		return nil, err
	}
	return out.LoadBalancers, nil
}, wholeARN)

func markNotFound(err error) error { return retry.NotFoundOn(err, "LoadBalancerNotFound") }

// find returns the only load balancer that a request names.
func find(ctx context.Context, client *conns.Client, in *api.DescribeLoadBalancersInput) (types.LoadBalancer, error) {
	out, err := conns.ELBv2(client).DescribeLoadBalancers(ctx, in)
	if err != nil {
		return types.LoadBalancer{}, markNotFound(err)
	}
	return elbv2.FirstWhole(out.LoadBalancers, wholeARN)
}

func findByARN(ctx context.Context, client *conns.Client, id string) (types.LoadBalancer, error) {
	return find(ctx, client, &api.DescribeLoadBalancersInput{LoadBalancerArns: []string{id}})
}

func findByName(ctx context.Context, client *conns.Client, name string) (types.LoadBalancer, error) {
	return find(ctx, client, &api.DescribeLoadBalancersInput{Names: []string{name}})
}

func wholeARN(lb types.LoadBalancer) *string {
	if lb.LoadBalancerName == nil || lb.Type == "" || lb.State == nil || len(lb.AvailabilityZones) == 0 {
		return nil
	}
	return lb.LoadBalancerArn
}

func describeAttributes(ctx context.Context, o *resource.Operation) ([]types.LoadBalancerAttribute, error) {
	out, err := conns.ELBv2(o.Client).DescribeLoadBalancerAttributes(ctx, &api.DescribeLoadBalancerAttributesInput{LoadBalancerArn: new(o.ID())})
	if err == nil && !slices.ContainsFunc(out.Attributes, func(a types.LoadBalancerAttribute) bool { return a.Value != nil }) {
		err = retry.ErrIncomplete
	}
	if err != nil {
		return nil, fmt.Errorf("reading attributes: %w", markNotFound(err))
	}
	return out.Attributes, nil
}

func describeReservation(ctx context.Context, o *resource.Operation) (*api.DescribeCapacityReservationOutput, error) {
	out, err := conns.ELBv2(o.Client).DescribeCapacityReservation(ctx, &api.DescribeCapacityReservationInput{LoadBalancerArn: new(o.ID())})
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
