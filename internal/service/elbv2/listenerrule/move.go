package listenerrule

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// AWS lets rules trade priorities only in one call, and Terraform applies each rule by itself. So a rule
// that finds its new priority taken stays where it is and waits, and the apply that completes the
// circle moves them all. No rule ever has a priority other than its old one or its new one.

var priorityInUse = retry.OnCode(retry.PriorityWindow, "PriorityInUse")

func move(ctx context.Context, o *resource.Operation) error {
	id, listener, priority := o.ID(), o.Planned.String("listener_arn"), o.Planned.Int("priority")
	run := prioritiesOf(o.Client, listener)
	run.setWaiting(id, priority)
	err := retry.Call(ctx, func() error {
		return holding(ctx, o, listener, func() error {
			if len(run.waitingMoves()) > 1 {
				if err := moveWaiting(ctx, o.Client, listener); err != nil {
					return err
				}
			}
			if run.waitingMoves()[id] == 0 {
				return nil
			}
			return setPriorities(ctx, o.Client, listener, map[string]int32{id: priority})
		})
	}, priorityInUse)
	if priorityInUse.Is(err) {
		holder := findHolder(ctx, o, priority)
		if isLeaving(holder) {
			// Terraform may not start on that rule until this one is done.
			o.Reply = moveIsWaiting{}
			o.Warn("priority", "Priority changes later in this apply",
				"Rule %s has the priority, and is planned to give it up. Both rules move when it does. If this apply stops first, or leaves that rule out, apply again.", holder)
			return nil
		}
		err = conflict(err, holder)
	}
	run.setWaiting(id, 0)
	return err
}

// moveIsWaiting tells the read after an update that another rule's apply is to make the move.
type moveIsWaiting struct{}

// holding runs a write that depends on the priorities of a listener's rules, while no other does.
func holding(ctx context.Context, o *resource.Operation, listener string, write func() error) error {
	entry, err := o.Hold(ctx, listener)
	if err != nil {
		return err
	}
	defer entry.Release()
	return write()
}

// moveWaiting makes as many of the waiting moves as it can.
func moveWaiting(ctx context.Context, client *conns.Client, listener string) error {
	moves := prioritiesOf(client, listener).waitingMoves()
	if len(moves) == 0 {
		return nil
	}
	rules, err := elbv2.Rules(ctx, client, listener)
	if moves = possible(moves, rules); err != nil || len(moves) == 0 {
		return err
	}
	return setPriorities(ctx, client, listener, moves)
}

func setPriorities(ctx context.Context, client *conns.Client, listener string, moves map[string]int32) error {
	pairs := block.Convert(slices.Sorted(maps.Keys(moves)), func(id string) types.RulePriorityPair {
		return types.RulePriorityPair{RuleArn: &id, Priority: new(moves[id])}
	})
	if _, err := conns.ELBv2(client).SetRulePriorities(ctx, &api.SetRulePrioritiesInput{RulePriorities: pairs}); err != nil {
		return fmt.Errorf("changing the priority: %w", err)
	}
	for id := range moves {
		prioritiesOf(client, listener).setWaiting(id, 0)
		markLeaving(id, false)
	}
	return nil
}

// findHolder returns "" if it cannot tell which rule has a priority.
func findHolder(ctx context.Context, o *resource.Operation, priority int32) string {
	rules, _ := elbv2.Rules(retry.Optional(ctx), o.Client, o.Planned.String("listener_arn")) // The refusal is the error to report.
	return holderOf(priority, rules)
}

func conflict(err error, holder string) error {
	if isLeaving(holder) {
		return fmt.Errorf("%w\n\nThe priority belongs to a rule that is planned to give it up, but Terraform has not come to it yet:\n  %s\nApply again", err, holder)
	}
	return fmt.Errorf("%w\n\nThe priority belongs to another rule, which has not given it up in this apply:\n  %s\nChoose another priority, or move that rule first",
		err, cmp.Or(holder, "(AWS does not name it)"))
}
