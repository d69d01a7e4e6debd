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
	err := takePriority(ctx, o, priority, func() error {
		return withListenerLocked(ctx, o, func() error {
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
	})
	// Another rule's apply may be making the move at this moment, so the rule stops waiting only in its turn.
	return withListenerLocked(context.WithoutCancel(ctx), o, func() error {
		if run.waitingMoves()[id] == 0 {
			return nil
		}
		run.setWaiting(id, 0)
		return err
	})
}

// takePriority repeats a write while another rule has its priority.
func takePriority(ctx context.Context, o *resource.Operation, priority int32, write func() error) error {
	err := retry.Call(ctx, func() error {
		err := write()
		if priorityInUse.Is(err) {
			return cmp.Or(makeRoom(retry.Untracked(ctx), o, priority), err)
		}
		return err
	}, priorityInUse, retry.On(retry.ErrIncomplete, 0))
	if !priorityInUse.Is(err) {
		return err
	}
	rules, _ := elbv2.Rules(retry.Optional(retry.Untracked(ctx)), o.Client, o.Planned.String("listener_arn")) // The refusal is the error to report.
	return fmt.Errorf("%w\n\nNothing was changed. The priority belongs to another rule, which has not given it up within %s:\n  %s\n"+
		"Choose another priority, or move that rule first. Rules that trade priorities must be applied at the same time: by one provider block, "+
		"with no -target or depends_on that parts them, and with a -parallelism of at least their number",
		err, retry.PriorityWindow, cmp.Or(holderOf(priority, rules), "(AWS does not name it)"))
}

// makeRoom moves aside a rule that this run has given the priority before it knew that another rule asks for it.
func makeRoom(ctx context.Context, o *resource.Operation, priority int32) error {
	listener := o.Planned.String("listener_arn")
	run := prioritiesOf(o.Client, listener)
	holder, isOurs := run.unnumbered.LoadAndDelete(priority)
	if !isOurs {
		return nil
	}
	return withListenerLocked(ctx, o, func() error {
		rules, err := elbv2.Rules(ctx, o.Client, listener)
		if err != nil {
			return err
		}
		id, last := block.As[string](holder), run.pick(rules)
		if err := setPriorities(ctx, o.Client, listener, map[string]int32{id: last}); err != nil {
			return err
		}
		run.unnumbered.Store(last, id)
		o.Warn("priority", "A rule without a priority has made room",
			"Earlier in this apply, rule %s was given the priority %d. It now has %d, which its state shows after the next refresh.", id, priority, last)
		return nil
	})
}

// withListenerLocked runs a write that depends on the priorities of a listener's rules, while no other does.
func withListenerLocked(ctx context.Context, o *resource.Operation, write func() error) error {
	unlock, err := o.Client.Ledger.Lock(ctx, prioritiesKey(o.Planned.String("listener_arn")))
	if err != nil {
		return err
	}
	defer unlock()
	return write()
}

// moveWaiting makes as many of the waiting moves as it can.
func moveWaiting(ctx context.Context, client *conns.Client, listener string) error {
	rules, err := elbv2.Rules(ctx, client, listener)
	moves := possible(prioritiesOf(client, listener).waitingMoves(), rules)
	if err != nil || len(moves) == 0 {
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
	}
	return nil
}
