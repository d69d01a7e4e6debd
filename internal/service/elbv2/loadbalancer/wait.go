package loadbalancer

import (
	"cmp"
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func waitUntilActive(ctx context.Context, o *resource.Operation) error {
	var state types.LoadBalancerState
	err := retry.Poll(ctx, func(ctx context.Context) (bool, error) {
		lb, err := findByARN(ctx, o.Client, o.ID())
		if err != nil {
			return false, err
		}
		state = *lb.State
		tflog.Info(ctx, "Waiting for the load balancer to be active", map[string]any{"arn": o.ID(), "state": state.Code})
		if state.Code == types.LoadBalancerStateEnumFailed {
			return false, fmt.Errorf("AWS could not set it up: %s", cmp.Or(aws.ToString(state.Reason), "no reason given"))
		}
		// An impaired one serves traffic, and only cannot scale.
		return state.Code == types.LoadBalancerStateEnumActive || state.Code == types.LoadBalancerStateEnumActiveImpaired, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for it to be active (last state %q): %w", state.Code, err)
	}
	return nil
}

func waitForReservation(ctx context.Context, o *resource.Operation) error {
	err := retry.Poll(ctx, func(ctx context.Context) (bool, error) {
		out, err := describeReservation(ctx, o)
		if err != nil {
			return false, err
		}
		ready := true
		for _, zone := range out.CapacityReservationState {
			status := cmp.Or(zone.State, &types.CapacityReservationStatus{})
			if status.Code == types.CapacityReservationStateEnumFailed {
				return false, fmt.Errorf("it failed in %s: %s", aws.ToString(zone.AvailabilityZone), aws.ToString(status.Reason))
			}
			ready = ready && status.Code == types.CapacityReservationStateEnumProvisioned
		}
		tflog.Info(ctx, "Waiting for the load balancer's reserved capacity", map[string]any{"arn": o.ID(), "ready": ready})
		return ready, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for the capacity reservation: %w", err)
	}
	return nil
}

// waitForInterfaces lets the network interfaces go, which outlive the load balancer and keep its subnets
// and security groups from being deleted. The load balancer is gone either way, so this cannot fail.
func waitForInterfaces(ctx context.Context, o *resource.Operation) {
	in := &ec2.DescribeNetworkInterfacesInput{Filters: []ec2types.Filter{{Name: new("description"), Values: []string{"ELB " + arnSuffix(o.ID())}}}}
	client := conns.EC2(o.Client)
	window := retry.NetworkInterfacesWindow
	if o.State.String("load_balancer_type") == application {
		window = retry.ApplicationInterfacesWindow
	}
	err := retry.Until(retry.WithTimeout(ctx, window), func(ctx context.Context) (bool, error) {
		out, err := client.DescribeNetworkInterfaces(retry.Optional(ctx), in)
		if err != nil {
			return false, err
		}
		if in.NextToken = nil; len(out.NetworkInterfaces) == 0 {
			in.NextToken = out.NextToken // A filtered page may be empty and still not the last.
		}
		return len(out.NetworkInterfaces) == 0 && aws.ToString(out.NextToken) == "", nil
	})
	if err != nil {
		tflog.Warn(ctx, "The load balancer's network interfaces were not seen to go", map[string]any{"arn": o.ID(), "error": err.Error()})
	}
}
