package targetgroup

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

const replacementCure = "Give the group `lifecycle { create_before_destroy = true }`, and name_prefix in place of name, " +
	"so that the new group can exist beside the old one."

// warnIfInUse warns at plan, because a provider cannot see whether create_before_destroy is set.
func warnIfInUse(ctx context.Context, p *resource.Planning, cause string) {
	if users := usersOf(ctx, p.Client, p.Prior); users != "" {
		p.Warn(cause, "Replacing a target group that is in use",
			"The change to %s replaces target group %q, which AWS will not delete while it is used by:%s\n\n%s With create_before_destroy and another name, nothing more is needed.",
			cause, p.Prior.String("name"), users, replacementCure)
	}
}

// remove waits for a listener or a rule that this run has changed to let go of the group.
func remove(ctx context.Context, o *resource.Operation) error {
	const inUse = "ResourceInUse"
	err := retry.Call(ctx, func() error {
		_, err := conns.ELBv2(o.Client).DeleteTargetGroup(ctx, &api.DeleteTargetGroupInput{TargetGroupArn: new(o.ID())})
		return err
	}, retry.OnCode(retry.PropagationWindow, inUse))
	if !tfawserr.ErrCodeEquals(err, inUse) {
		return err
	}
	users := cmp.Or(usersOf(ctx, o.Client, o.Prior), "\n  something that AWS does not name")
	return fmt.Errorf("%w\n\nIt is used by:%s\n\nTo delete it, first forward elsewhere. If it is being replaced: %s", err, users, replacementCure)
}

// usersOf lists the listeners and rules that forward to a group, each on a new line. Where it may not
// look at those, it gives their load balancer.
func usersOf(ctx context.Context, client *conns.Client, group block.Block) string {
	ctx, id := retry.Optional(ctx), group.String("id")
	balancers := group.Strings("load_balancer_arns")
	if fresh, err := groups.One(ctx, client, id); err == nil { // State is older than the group's listener until the next refresh.
		balancers = fresh.LoadBalancerArns
	}
	var text strings.Builder
	for _, balancer := range balancers {
		users, err := usersOn(ctx, client, balancer, id)
		if err != nil {
			users = []string{"a listener or rule of load balancer " + balancer}
		}
		for _, user := range users {
			text.WriteString("\n  " + user)
		}
	}
	return text.String()
}

func usersOn(ctx context.Context, client *conns.Client, balancer, id string) (users []string, _ error) {
	listeners, err := elbv2.Listeners(ctx, client, balancer)
	if err != nil {
		return nil, err
	}
	for _, l := range listeners {
		if action.ForwardsTo(l.DefaultActions, id) {
			users = append(users, "listener "+aws.ToString(l.ListenerArn))
		}
		rules, err := elbv2.Rules(ctx, client, aws.ToString(l.ListenerArn))
		if err != nil {
			return nil, err
		}
		for _, rule := range rules {
			if action.ForwardsTo(rule.Actions, id) {
				users = append(users, fmt.Sprintf("rule %s (priority %s)", *rule.RuleArn, *rule.Priority))
			}
		}
	}
	return users, nil
}
