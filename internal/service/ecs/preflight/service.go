package preflight

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	ec2api "github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// service is a service that is about to change, with what AWS has said about the things that it refers to.
type service struct {
	*resource.Planning
	// after is what the service will be. before is what it is now, also when it is being replaced.
	before, after block.Block

	held           *definition
	targetGroups   []*targetGroup
	subnets        []ec2types.Subnet
	securityGroups []ec2types.SecurityGroup
	balancers      []balancer
}

// fitArguments are those whose change can part a service from what it refers to.
var fitArguments = []string{
	"task_definition", "load_balancer", "network_configuration", "launch_type", "capacity_provider_strategy",
	"service_connect_configuration", "service_registries", "vpc_lattice_configurations",
}

// Service is Type.Preflight of aws_ecs_service.
func Service(ctx context.Context, p *resource.Planning) error {
	if p.Changed(fitArguments...) == plan.No {
		return nil
	}
	return run(p, func() []finding {
		s := newService(p)
		lookUp(ctx, s.lookUps()...)
		if unfit := slices.Concat(s.checkDefinition(), s.checkTargetGroups()); len(unfit) > 0 {
			return unfit
		}
		found := afterOtherPlans(ctx, p, s.checkReach)
		// A revision that this run registers has been checked by itself.
		if s.held != nil && p.Changed("task_definition") == plan.Yes && len(s.plannedRevisions()) == 0 {
			found = append(found, checkStart(ctx, p, *s.held, block.Path{"task_definition"})...)
		}
		return found
	})
}

func newService(p *resource.Planning) *service {
	s := &service{Planning: p, before: p.Prior, after: p.Planned()}
	for _, c := range p.Others("aws_ecs_service") {
		if p.Creating() && c.Replaces && reflect.DeepEqual(c.Config, p.Config) {
			s.before = c.Prior
		}
	}
	s.balancers = plannedBalancers(p)
	for _, b := range blocks(s.after, "load_balancer") {
		if id := text(b, "target_group_arn"); id != "" {
			s.targetGroups = append(s.targetGroups, s.knownTargetGroup(id))
		}
		if id := text(child(b, "advanced_configuration"), "alternate_target_group_arn"); id != "" {
			s.targetGroups = append(s.targetGroups, s.knownTargetGroup(id))
		}
	}
	return s
}

func (s *service) network() block.Block { return child(s.after, "network_configuration") }

// plannedRevisions are the new revisions of the family that task_definition names.
func (s *service) plannedRevisions() []resource.PlannedChange {
	return slices.DeleteFunc(s.Others("aws_ecs_task_definition"), func(c resource.PlannedChange) bool {
		return c.Prior != nil || text(c.After, "family") != ecs.Family(text(s.after, "task_definition")) || cmp.Or(text(c.After, "region"), s.Client.Region) != s.Client.Region
	})
}

// lookUps asks only for what the run's plans do not hold, and all at once.
func (s *service) lookUps() (calls []func(context.Context) error) {
	if reference := text(s.after, "task_definition"); reference != "" {
		calls = append(calls, func(ctx context.Context) error {
			out, err := ecs.DescribeTaskDefinition(ctx, s.Client, reference, false)
			if err == nil {
				s.held = new(heldDefinition(*out.TaskDefinition))
			}
			return err
		})
	}
	for _, g := range s.targetGroups {
		if g.targetType == "" {
			calls = append(calls, func(ctx context.Context) error { return g.lookUp(ctx, s.Client) })
		}
	}
	if s.network() == nil || len(blocks(s.after, "load_balancer")) == 0 {
		return calls
	}
	subnets, groups := texts(s.network(), "subnets"), texts(s.network(), "security_groups")
	for _, b := range s.balancers {
		subnets, groups = append(subnets, b.subnets...), append(groups, b.securityGroups...)
	}
	if len(s.balancers) == 0 {
		calls = append(calls, s.lookUpBalancers)
	}
	if filter := idFilter("subnet-id", subnets); filter != nil {
		calls = append(calls, func(ctx context.Context) error {
			out, err := conns.EC2(s.Client).DescribeSubnets(ctx, &ec2api.DescribeSubnetsInput{Filters: filter})
			s.subnets = cmp.Or(out, &ec2api.DescribeSubnetsOutput{}).Subnets
			return err
		})
	}
	if filter := idFilter("group-id", groups); filter != nil {
		calls = append(calls, func(ctx context.Context) error {
			out, err := conns.EC2(s.Client).DescribeSecurityGroups(ctx, &ec2api.DescribeSecurityGroupsInput{Filters: filter})
			s.securityGroups = cmp.Or(out, &ec2api.DescribeSecurityGroupsOutput{}).SecurityGroups
			return err
		})
	}
	return calls
}

// idFilter is nil if no id is known. A filter, unlike a list of ids, does not fail for one that is missing.
func idFilter(name string, ids []string) []ec2types.Filter {
	ids = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool { return id == "" })
	if len(ids) == 0 {
		return nil
	}
	return []ec2types.Filter{{Name: &name, Values: ids}}
}

// lookUpBalancers takes the first page of all, because which one matters is known only a round trip later.
func (s *service) lookUpBalancers(ctx context.Context) error {
	out, err := conns.ELBv2(s.Client).DescribeLoadBalancers(ctx, &elb.DescribeLoadBalancersInput{PageSize: new(int32(400))})
	if err == nil {
		s.balancers = block.Convert(out.LoadBalancers, heldBalancer)
	}
	return err
}

// judgeUnknown checks a reference that is unknown because this run creates what it refers to. The object that replaces the
// one which the service has now is taken to be it. That is certain unless another new object would fit.
func judgeUnknown(changes []resource.PlannedChange, isCurrent func(prior block.Block) bool, check func(resource.PlannedChange) []finding) []finding {
	var ofSuccessor, ofLastCreate []finding
	var hasSuccessor, otherFits bool
	var fittingCreates, fittingReplacements int
	for _, c := range changes {
		if c.Prior != nil && !c.Replaces {
			continue
		}
		found := check(c)
		isSuccessor := c.Replaces && isCurrent(c.Prior)
		switch hasSuccessor = hasSuccessor || isSuccessor; {
		case len(found) == 0 && c.Replaces:
			fittingReplacements, otherFits = fittingReplacements+1, otherFits || !isSuccessor
		case len(found) == 0:
			fittingCreates++
		case isSuccessor:
			ofSuccessor = append(ofSuccessor, found...)
		default:
			ofLastCreate = found
		}
	}
	switch {
	case hasSuccessor && !otherFits && fittingCreates <= fittingReplacements: // Each replacement is also a create. Any more are wholly new.
		return ofSuccessor
	case hasSuccessor:
		return inDoubt(ofSuccessor)
	case fittingCreates == 0:
		return inDoubt(ofLastCreate)
	}
	return nil
}

func inDoubt(found []finding) []finding {
	return block.Convert(found, func(f finding) finding {
		return likely(f.Path, f.Summary, "%s\n\nThe reference is not known yet. If it is to something else, this does not apply.", f.Detail)
	})
}
