// Package loadbalancer holds aws_lb, which is also served as aws_alb.
package loadbalancer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Resource returns aws_lb.
func Resource() *resource.Type {
	timeout := 10 * time.Minute
	return &resource.Type{
		Noun: "load balancer",
		Schema: &schema.Resource{
			Description: "An application, network or gateway load balancer. `aws_lb` and `aws_alb` are the same.",
			Schema:      loadBalancerSchema(),
			Timeouts:    &schema.ResourceTimeout{Create: &timeout, Update: &timeout, Delete: &timeout},
		},
		Rules:    loadBalancerRules(),
		Identity: []resource.IdentityPart{{Name: "arn", Description: "ARN of the load balancer."}},
		Adjust:   adjust, Check: check,
		Create: create, Read: read, Update: update, Delete: remove,
		ParseID: parseID, ImportID: func(state block.Block) string { return state.String("arn") },
		ListSchema: arg.Fields{"region": arg.ListRegion()},
		List:       list,
	}
}

// step is one call of a create or an update, made only when needed.
type step struct {
	needed bool
	run    func(context.Context, *resource.Operation) error
}

func runSteps(ctx context.Context, o *resource.Operation, steps ...step) (ran bool, err error) {
	for _, s := range steps {
		if s.needed {
			if err := s.run(ctx, o); err != nil {
				return true, err
			}
			ran = true
		}
	}
	return ran, nil
}

func create(ctx context.Context, o *resource.Operation) error {
	untagged, err := createLoadBalancer(ctx, o)
	if err != nil {
		return err
	}
	reserved, privateLink := isReserved(o.Planned), o.Planned.String(privateLinkRules) != ""
	_, err = runSteps(ctx, o,
		step{true, waitUntilActive},
		step{true, func(ctx context.Context, o *resource.Operation) error { return retag(ctx, o, nil, untagged) }},
		step{reserved, modifyReservation},
		step{true, modifyAttributes},
		step{privateLink, setSecurityGroups}, // The create call has no place for this setting.
		step{privateLink, waitUntilActive},
		step{reserved, waitForReservation},
	)
	if err != nil {
		return err
	}
	return o.ReadBack(ctx)
}

// createLoadBalancer looks first: the call has no token, and succeeds on someone else's load balancer
// that has the same name and settings. That also makes it safe to repeat.
func createLoadBalancer(ctx context.Context, o *resource.Operation) (untagged map[string]string, err error) {
	name := names.Generate(o.Planned.String("name"), o.Planned.String("name_prefix"), "tf-lb-")
	release, err := o.Claim(ctx, name, func() (string, error) {
		namesake, err := findByName(ctx, o.Client, name)
		return aws.ToString(namesake.LoadBalancerArn), err
	})
	if err != nil {
		return nil, err
	}
	defer release()

	record := func(lb types.LoadBalancer, err error) error {
		if err == nil {
			o.Set(flattenLoadBalancer(lb, o.Planned))
		}
		return err
	}
	lookUpARN := fmt.Sprintf(`"$(aws elbv2 describe-load-balancers --region %s --names %s --query 'LoadBalancers[0].LoadBalancerArn' --output text)"`, o.Client.Region, name)
	err = o.Make(ctx, lookUpARN, func(ctx context.Context) (err error) {
		untagged, err = o.WithTags(func(values map[string]string) error {
			in := createInput(o, name)
			in.Tags = expandTags(values)
			return retry.Call(ctx, func() error {
				out, err := o.Client.ELBv2().CreateLoadBalancer(ctx, in)
				if err != nil {
					return fmt.Errorf("%s: %w", name, err)
				}
				return record(firstWhole(out.LoadBalancers))
			})
		})
		return err
	}, func(ctx context.Context) error { return record(findByName(ctx, o.Client, name)) })
	return untagged, err
}

func read(ctx context.Context, o *resource.Operation) error {
	lb, err := loadBalancers.Get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	o.Set(flattenLoadBalancer(lb.LoadBalancer, o.Written()))
	if lb.tags != nil {
		// AWS reports no tags as an empty list, so a missing list does not say that they are gone.
		if lb.tags.Tags == nil && len(o.Written().Map("tags")) > 0 {
			return fmt.Errorf("reading tags: %w", retry.ErrIncomplete)
		}
		o.Set(o.Client.Tags.Flatten(flattenTags(lb.tags.Tags), o.Written()))
	}

	list, err := describeAttributes(ctx, o)
	if err != nil {
		return err
	}
	o.Set(flattenAttributes(list, o.State))
	if lb.Type == types.LoadBalancerTypeEnumGateway {
		return nil
	}

	return readReservation(ctx, o)
}

// readReservation does not fail a refresh: older IAM policies, and some partitions, do not have the call.
func readReservation(ctx context.Context, o *resource.Operation) error {
	var out *elb.DescribeCapacityReservationOutput
	switch err := retry.Call(ctx, func() (err error) { out, err = describeReservation(ctx, o); return err }); {
	case retry.HasCode(err, "AccessDenied", "InvalidAction"), retry.IsIncomplete(err):
		if isReserved(o.Written()) {
			o.Warn(reservation, "Capacity reservation not refreshed", "State keeps the reservation as it was, after an error in %s", err)
		}
	case err != nil:
		return err
	case aws.ToInt32(reservedUnits(out)) == 0:
		o.Set(block.Block{reservation: nil})
	default:
		o.Set(block.Block{reservation: []block.Block{{"capacity_units": reservedUnits(out)}}})
	}
	return nil
}

func update(ctx context.Context, o *resource.Operation) error {
	keys, values := o.Client.Tags.Diff(o.Prior, o.Planned)
	if err := retag(ctx, o, keys, values); err != nil {
		return err
	}
	modified, err := runSteps(ctx, o,
		step{slices.ContainsFunc(attributeTable(), func(a attribute) bool { return o.Changed(a.argument) }), modifyAttributes},
		step{o.Changed("security_groups", privateLinkRules), setSecurityGroups},
		step{o.Changed("subnets", "subnet_mapping"), setSubnets},
		step{o.Changed("ip_address_type"), setAddressType},
		step{o.Changed("ipam_pools"), modifyPools},
		step{o.Changed(reservation), modifyReservation},
	)
	if err == nil {
		_, err = runSteps(ctx, o, step{modified, waitUntilActive}, step{o.Changed(reservation) && isReserved(o.Planned), waitForReservation})
	}
	if err != nil || !modified && !o.Changed("tags", "tags_all") {
		return err
	}
	return o.ReadBack(ctx)
}

func remove(ctx context.Context, o *resource.Operation) error {
	err := retry.Remove(ctx, func() error {
		_, err := o.Client.ELBv2().DeleteLoadBalancer(ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: new(o.ID())})
		return markNotFound(err)
	}, func() error {
		_, err := findByARN(ctx, o.Client, o.ID())
		return err
	})
	if err == nil {
		o.Unclaim(ctx, o.State.String("name"))
		waitForInterfaces(ctx, o)
	}
	return err
}
