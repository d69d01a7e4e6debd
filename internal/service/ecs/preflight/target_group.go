package preflight

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// targetGroup has "" for what is not known.
type targetGroup struct {
	arn, name                             string
	targetType, vpc, protocol, healthPort string
	// balancers are the ARNs of those that forward to it, or to the group that it replaces.
	balancers []string
}

func (s *service) plannedTargetGroups() []resource.PlannedChange {
	return s.Others("aws_lb_target_group", "aws_alb_target_group")
}

func plannedTargetGroup(c resource.PlannedChange) *targetGroup {
	g := &targetGroup{
		arn: text(c.Prior, "arn"), name: fmt.Sprintf("the target group %q", text(c.After, "name")), balancers: texts(c.Prior, "load_balancer_arns"),
		targetType: text(c.After, "target_type"), vpc: text(c.After, "vpc_id"),
		protocol: strings.ToUpper(text(c.After, "protocol")), healthPort: text(child(c.After, "health_check"), "port"),
	}
	if c.Prior == nil || c.Replaces {
		g.name = "the planned target group"
	}
	return g
}

// knownTargetGroup has only the ARN unless this run has planned the group.
func (s *service) knownTargetGroup(id string) *targetGroup {
	for _, c := range s.plannedTargetGroups() {
		if !c.Replaces && c.After != nil && text(c.Prior, "arn") == id {
			return plannedTargetGroup(c)
		}
	}
	return &targetGroup{arn: id}
}

func (g *targetGroup) lookUp(ctx context.Context, client *conns.Client) error {
	out, err := conns.ELBv2(client).DescribeTargetGroups(ctx, &elb.DescribeTargetGroupsInput{TargetGroupArns: []string{g.arn}})
	if err == nil && len(out.TargetGroups) == 1 {
		held := out.TargetGroups[0]
		*g = targetGroup{
			arn: g.arn, name: fmt.Sprintf("the target group %q", aws.ToString(held.TargetGroupName)), balancers: held.LoadBalancerArns,
			targetType: string(held.TargetType), vpc: aws.ToString(held.VpcId), protocol: string(held.Protocol), healthPort: aws.ToString(held.HealthCheckPort),
		}
	}
	return err
}

// wasTargetGroup reports whether the service has a group now, and no known reference keeps it.
func (s *service) wasTargetGroup(prior block.Block) bool {
	id := text(prior, "arn")
	return !slices.ContainsFunc(s.targetGroups, func(g *targetGroup) bool { return g.arn == id }) &&
		slices.ContainsFunc(blocks(s.before, "load_balancer"), func(b block.Block) bool {
			return text(b, "target_group_arn") == id || text(child(b, "advanced_configuration"), "alternate_target_group_arn") == id
		})
}

func (s *service) checkTargetGroups() []finding {
	found := slices.Concat(block.Convert(s.targetGroups, s.fitTargetGroup)...)
	hasUnknownGroup := slices.ContainsFunc(blocks(s.after, "load_balancer"), func(b block.Block) bool {
		return block.IsUnknown(b["target_group_arn"]) || block.IsUnknown(child(b, "advanced_configuration")["alternate_target_group_arn"])
	})
	if !hasUnknownGroup {
		return found
	}
	return append(found, judgeUnknown(s.plannedTargetGroups(), s.wasTargetGroup, func(c resource.PlannedChange) []finding {
		return s.fitTargetGroup(plannedTargetGroup(c))
	})...)
}

// fitTargetGroup tells the network mode from network_configuration, which a service has under awsvpc and only then.
func (s *service) fitTargetGroup(g *targetGroup) (found []finding) {
	const summary = "The service does not fit its target group"
	path, wanted, mode := block.Path{"load_balancer"}, elbtypes.TargetTypeEnumIp, "in the awsvpc mode"
	hasNoNetwork := plan.Empty(s.after["network_configuration"])
	if hasNoNetwork == plan.Yes {
		wanted, mode = elbtypes.TargetTypeEnumInstance, "in the bridge or host mode"
	}
	if g.targetType != "" && g.targetType != string(wanted) && hasNoNetwork != plan.Maybe {
		found = append(found, certain(path, summary, "In load_balancer, %s has the target_type %q, and tasks %s need %q. Set that on the group.", g.name, g.targetType, mode, wanted))
	}
	for _, subnet := range s.subnets {
		if vpc := aws.ToString(subnet.VpcId); g.vpc != "" && vpc != "" && vpc != g.vpc && slices.Contains(texts(s.network(), "subnets"), aws.ToString(subnet.SubnetId)) {
			return append(found, certain(path, summary, "In load_balancer, %s is in %s, and the service's subnet %s is in %s. Give the group that vpc_id, or use subnets of the group's VPC.",
				g.name, g.vpc, *subnet.SubnetId, vpc))
		}
	}
	return found
}

// balancer is a load balancer. An id that is not known is "".
type balancer struct {
	arn, name               string
	isApplication           bool
	securityGroups, subnets []string
}

func plannedBalancers(p *resource.Planning) (balancers []balancer) {
	for _, c := range p.Others("aws_lb", "aws_alb") {
		if c.Prior != nil && c.After != nil {
			balancers = append(balancers, balancer{
				arn: text(c.Prior, "arn"), name: text(c.Prior, "name"), isApplication: text(c.After, "load_balancer_type") == "application",
				securityGroups: texts(c.After, "security_groups"), subnets: texts(c.After, "subnets"),
			})
		}
	}
	return balancers
}

func heldBalancer(lb elbtypes.LoadBalancer) balancer {
	return balancer{
		arn: aws.ToString(lb.LoadBalancerArn), name: aws.ToString(lb.LoadBalancerName), isApplication: lb.Type == elbtypes.LoadBalancerTypeEnumApplication,
		securityGroups: lb.SecurityGroups, subnets: block.Convert(lb.AvailabilityZones, func(z elbtypes.AvailabilityZone) string { return aws.ToString(z.SubnetId) }),
	}
}
