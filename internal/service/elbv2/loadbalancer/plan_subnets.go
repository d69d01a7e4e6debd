package loadbalancer

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// plannedSubnets returns the argument that names the subnets, and their ids. An id that is unknown is empty.
func plannedSubnets(p *resource.Planning) (argument string, ids []string) {
	if plan.Empty(p.Config["subnet_mapping"]) == plan.Yes {
		return "subnets", p.Desired.Strings("subnets")
	}
	return "subnet_mapping", block.Each(p.Desired, "subnet_mapping", func(b block.Block) string { return b.String("subnet_id") })
}

// adjustSubnets replaces a load balancer for the changes that SetSubnets refuses.
func adjustSubnets(ctx context.Context, p *resource.Planning) {
	argument, ids := plannedSubnets(p)
	if p.Changed(argument) == plan.No {
		return
	}
	isNetwork := p.Prior.String("load_balancer_type") == network
	refused := plan.No
	if isNetwork && argument == "subnet_mapping" {
		refused = changesAddress(p)
	}
	if refused != plan.Yes {
		refused = plan.Or(refused, leavesZoneOrVPC(ctx, p, ids, isNetwork))
	}
	p.Replace(argument, refused, "AWS cannot move a load balancer to another VPC, or give a network load balancer another subnet or address in a zone that it has.")
}

// changesAddress asks whether a subnet that stays gets another address. Gaining an IPv6 address is allowed.
func changesAddress(p *resource.Planning) plan.Answer {
	answer := plan.No
	for _, next := range p.Desired.Blocks("subnet_mapping") {
		for _, prior := range p.Prior.Blocks("subnet_mapping") {
			if next["subnet_id"] != prior["subnet_id"] {
				continue
			}
			for _, name := range []string{"allocation_id", "private_ipv4_address"} {
				answer = plan.Or(answer, plan.Not(plan.Is(next[name], prior.String(name))))
			}
			if ipv6 := next["ipv6_address"]; prior.String("ipv6_address") != "" && block.IsUnknown(ipv6) {
				answer = plan.Or(answer, plan.Maybe)
			} else if prior.String("ipv6_address") != "" && !sameAddress(prior["ipv6_address"], ipv6) {
				return plan.Yes
			}
		}
	}
	return answer
}

// leavesZoneOrVPC asks EC2 whether a new subnet is in another VPC or, for a network load balancer, in the zone
// of an old one. If EC2 does not tell, it says no, so that nothing is deleted on a guess.
func leavesZoneOrVPC(ctx context.Context, p *resource.Planning, ids []string, isNetwork bool) plan.Answer {
	before := p.Prior.Strings("subnets")
	added := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return id == "" || slices.Contains(before, id) })
	answer := plan.No
	if block.IsUnknown(p.Config["subnets"]) || block.IsUnknown(p.Config["subnet_mapping"]) || slices.Contains(ids, "") {
		answer = plan.Maybe
	}
	if len(added) == 0 {
		return answer
	}
	out, err := conns.EC2(p.Client).DescribeSubnets(retry.Optional(ctx), &ec2.DescribeSubnetsInput{
		Filters: []ec2types.Filter{{Name: new("subnet-id"), Values: slices.Concat(before, added)}},
	})
	if err != nil {
		tflog.Warn(ctx, "Cannot read the subnets, so their change is planned in place", map[string]any{"error": err.Error()})
		return answer
	}
	for _, subnet := range out.Subnets {
		takesOldZone := slices.ContainsFunc(out.Subnets, func(old ec2types.Subnet) bool {
			id := aws.ToString(old.SubnetId)
			return slices.Contains(before, id) && !slices.Contains(ids, id) && aws.ToString(old.AvailabilityZone) == aws.ToString(subnet.AvailabilityZone)
		})
		inOtherVPC := subnet.VpcId != nil && *subnet.VpcId != p.Prior.String("vpc_id")
		if slices.Contains(added, aws.ToString(subnet.SubnetId)) && (inOtherVPC || isNetwork && takesOldZone) {
			return plan.Yes
		}
	}
	return answer
}

func check(p *resource.Planning) error {
	name, subnets := plannedSubnets(p)
	if p.Changed(name) != plan.Yes || block.IsUnknown(p.Config[name]) {
		return nil
	}
	if len(subnets) == 0 {
		return block.Path{name}.Problem("No subnets", "%s is empty, and a load balancer needs a subnet. Set subnets, or write subnet_mapping blocks.", name)
	}
	if p.Prior.String("load_balancer_type") != gateway || slices.Contains(subnets, "") {
		return nil
	}
	for _, subnet := range p.Prior.Strings("subnets") {
		if !slices.Contains(subnets, subnet) {
			return block.Path{name}.Problem("Cannot remove a gateway's subnet",
				"AWS only lets a gateway load balancer gain subnets. Put %s back in %s, or mark the load balancer for replacement with terraform taint.", subnet, name)
		}
	}
	return nil
}
