package listenerrule

import (
	"maps"
	"slices"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
)

// priorities is what this run knows about the rules of one listener. Writes that depend on it take turns, through withListenerLocked.
type priorities struct {
	mutex sync.Mutex
	// planned has the priority that each existing rule is to have, by ARN.
	planned map[string]claim
	// promised has the priorities that a rule without one of its own must not take.
	promised map[int32]bool
	// waiting has the moves whose apply has begun, and that another rule has been in the way of.
	waiting map[string]int32
	// unnumbered maps a priority to the rule that this run has created there, if the rule did not ask for it.
	unnumbered sync.Map
}

type claim struct {
	priority int32
	moves    bool
}

func prioritiesKey(listener string) ledger.Key {
	return ledger.Key{Kind: "rule priorities", Name: listener}
}

func prioritiesOf(client *conns.Client, listener string) *priorities {
	p := ledger.Record[priorities](&client.Ledger, prioritiesKey(listener))
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.planned == nil {
		p.planned, p.promised, p.waiting = map[string]claim{}, map[int32]bool{}, map[string]int32{}
	}
	return p
}

// claim records a planned priority, and returns another rule that is to have it too. The id of a new rule is "".
func (p *priorities) claim(id string, priority int32, moves bool) (rival string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.promised[priority] = true; id == "" {
		return ""
	}
	p.planned[id] = claim{priority, moves}
	for other, c := range p.planned {
		if other != id && c.priority == priority && (moves || c.moves) {
			return other
		}
	}
	return ""
}

// pick promises the priority after the last one in use or, where there is none, the last that is free.
func (p *priorities) pick(rules []types.Rule) int32 {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	taken, next := maps.Clone(p.promised), int32(1)
	for _, rule := range rules {
		taken[priorityOf(rule)], next = true, max(next, priorityOf(rule)+1)
	}
	for taken[next] {
		next++
	}
	for next > lastPriority || taken[next] {
		next--
	}
	p.promised[next] = true
	return next
}

// setWaiting records a move that is to be made, or with the priority 0 forgets it.
func (p *priorities) setWaiting(id string, priority int32) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.waiting[id] = priority; priority == 0 {
		delete(p.waiting, id)
	}
}

func (p *priorities) waitingMoves() map[string]int32 {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return maps.Clone(p.waiting)
}

// holderOf returns the ARN of the rule that has a priority, or "".
func holderOf(priority int32, rules []types.Rule) string {
	if i := slices.IndexFunc(rules, func(rule types.Rule) bool { return priorityOf(rule) == priority }); i >= 0 {
		return aws.ToString(rules[i].RuleArn)
	}
	return ""
}

// possible returns the moves that can be made together: each is to a priority that is free, or that another of them frees.
func possible(moves map[string]int32, rules []types.Rule) map[string]int32 {
	moves = maps.Clone(moves)
	for before := -1; before != len(moves); {
		before = len(moves)
		maps.DeleteFunc(moves, func(_ string, priority int32) bool {
			holder := holderOf(priority, rules)
			return holder != "" && moves[holder] == 0
		})
	}
	return moves
}
