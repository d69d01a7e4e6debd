// Package loadbalancer holds aws_lb, which is also served as aws_alb.
package loadbalancer

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// Resource returns aws_lb.
func Resource() *resource.Type {
	const timeout = 10 * time.Minute
	reserves := func(o *resource.Operation) bool { return o.Changed(reservation) && isReserved(o.Planned) }
	return &resource.Type{
		Noun:          "load balancer",
		Description:   "An application, network or gateway load balancer. `aws_lb` and `aws_alb` are the same.",
		Schema:        loadBalancerSchema(),
		Rules:         loadBalancerRules(),
		Timeouts:      resource.Timeouts{Create: timeout, Update: timeout, Delete: timeout},
		Identity:      elbv2.Identity("load balancer"),
		Tags:          elbv2.Tagger,
		TagPolicyType: "elasticloadbalancing:loadbalancer",
		Naming:        resource.Naming{GeneratedPrefix: "tf-lb-", Find: findPlanned, IfExists: resource.CheckFirst},
		Recovery: resource.Recovery{
			NotFound: []string{"LoadBalancerNotFound"},
			// A log bucket's policy takes a while to reach the load balancer service.
			Transients: []retry.Transient{retry.OnMessage(retry.PropagationWindow, "InvalidConfigurationRequest", "Access Denied for bucket", "validation transient issue")},
		},
		Adjust: adjust,
		Check:  check,

		Create: create,
		AfterCreate: []resource.Change{
			{Send: waitUntilActive},
			{If: reserves, Send: modifyReservation},
			{Send: modifyAttributes},
			{Of: []string{privateLinkRules}, Send: setSecurityGroups}, // The create call has no place for this setting.
			{Of: []string{privateLinkRules}, Send: waitUntilActive},
			{If: reserves, Send: waitForReservation},
		},
		Read: read,
		Changes: []resource.Change{
			{Of: block.Convert(attributeTable(), func(a attribute) string { return a.argument }), Send: modifyAttributes},
			{Of: []string{"security_groups", privateLinkRules}, Send: setSecurityGroups},
			{Of: []string{"subnets", "subnet_mapping", sourceNAT}, Send: setSubnets},
			{Of: []string{"ip_address_type"}, Send: setAddressType},
			{Of: []string{"ipam_pools"}, Send: modifyPools},
			{Of: []string{reservation}, Send: modifyReservation},
			{Send: waitUntilActive},
			{If: reserves, Send: waitForReservation},
		},
		Delete: remove,
		Exists: exists,

		Import: resource.Import{ParseID: elbv2.ParseARN("loadbalancer", "load balancer"), ID: resource.Attribute("arn"), Hint: importHint},
		List:   resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	}
}

func create(ctx context.Context, o *resource.Operation) error {
	out, err := conns.ELBv2(o.Client).CreateLoadBalancer(ctx, createInput(o))
	if err != nil {
		return err
	}
	lb, err := elbv2.FirstWhole(out.LoadBalancers, wholeARN)
	if err == nil {
		o.Set(flattenLoadBalancer(lb))
	}
	return err
}

func findPlanned(ctx context.Context, o *resource.Operation) error {
	lb, err := findByName(ctx, o.Client, o.Planned.String("name"))
	if err == nil {
		o.Set(flattenLoadBalancer(lb))
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	if err := readSettings(ctx, o); err != nil || o.State.String("load_balancer_type") == gateway {
		return err
	}
	return readReservation(ctx, o)
}

// readSettings reads all but the capacity reservation.
func readSettings(ctx context.Context, o *resource.Operation) error {
	lb, err := loadBalancers.Get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	o.Set(flattenLoadBalancer(lb))
	if err := elbv2.ReadTags(ctx, o); err != nil {
		return err
	}
	list, err := describeAttributes(ctx, o)
	if err == nil {
		o.Set(flattenAttributes(list, o.State))
	}
	return err
}

// readReservation does not fail a refresh: older IAM policies, and some partitions, do not have the call.
func readReservation(ctx context.Context, o *resource.Operation) error {
	var out *api.DescribeCapacityReservationOutput
	switch err := retry.Call(ctx, func() (err error) { out, err = describeReservation(ctx, o); return err }); {
	case tfawserr.ErrCodeEquals(err, "AccessDenied", "InvalidAction"), retry.IsIncomplete(err):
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

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ELBv2(o.Client).DeleteLoadBalancer(ctx, &api.DeleteLoadBalancerInput{LoadBalancerArn: new(o.ID())})
	return err
}

func exists(ctx context.Context, o *resource.Operation) error {
	_, err := findByARN(ctx, o.Client, o.ID())
	if retry.IsNotFound(err) || retry.IsDenied(err) {
		waitForInterfaces(ctx, o)
	}
	return err
}

func importHint(o *resource.Operation) string {
	return fmt.Sprintf(`"$(aws elbv2 describe-load-balancers --region %s --names %s --query 'LoadBalancers[0].LoadBalancerArn' --output text)"`,
		o.Client.Region, o.Planned.String("name"))
}

// list yields every load balancer, or the one that a data source names.
func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(marker *string) ([]block.Block, *string, error) {
		out, err := conns.ELBv2(client).DescribeLoadBalancers(ctx, &api.DescribeLoadBalancersInput{Names: elbv2.NamesIn(query), Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		if out.LoadBalancers == nil {
			return nil, nil, retry.ErrIncomplete
		}
		return block.Convert(out.LoadBalancers, func(lb types.LoadBalancer) block.Block {
			return block.Block{"id": lb.LoadBalancerArn, "arn": lb.LoadBalancerArn, "name": lb.LoadBalancerName}
		}), out.NextMarker, nil
	})
}
