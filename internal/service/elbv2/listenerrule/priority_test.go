package listenerrule_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const ruleType = "aws_lb_listener_rule"

// A fleet is the rules of one listener.
type fleet struct {
	*testing.T
	w        *tfsim.World
	listener *tfsim.Resource
	rules    []*tfsim.Resource
}

func withRules(t *testing.T, priorities []int, test func(f *fleet)) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		f := &fleet{T: t, w: w, listener: w.Made(t, "aws_lb_listener", tfsim.Listener(t, w, tfsim.FixedResponse()))}
		for _, priority := range priorities {
			f.rules = append(f.rules, w.Made(t, ruleType, f.config(priority)))
		}
		w.Fake.ClearRequests()
		test(f)
	})
}

func (f *fleet) config(priority any) block.Block {
	return tfsim.With(tfsim.ListenerRule(f.listener, "/", tfsim.FixedResponse()), block.Block{"priority": priority})
}

// plan is the plan of a configuration that holds the first rules, in a process of its own.
func (f *fleet) plan(priorities ...int) (err error) {
	p := f.w.Provider(f, nil)
	for i, priority := range priorities {
		_, planErr := p.Plan(f.rules[i], f.config(priority))
		err = errors.Join(err, planErr)
	}
	return err
}

func (f *fleet) expect(priorities ...int) {
	f.Helper()
	for i, r := range f.rules {
		held := block.As[map[string]any](f.w.Fake.Snapshot()["elb/listener-rule"][r.State.String("id")])["Priority"]
		if held != fmt.Sprint(priorities[i]) || int(r.State.Int("priority")) != priorities[i] {
			f.Errorf("rule %d has the priority %v, and %v in state, want %d", i, held, r.State["priority"], priorities[i])
		}
	}
}

func TestRulesTradePriorities(t *testing.T) {
	for _, to := range [][]int{{20, 10, 30, 15}, {20, 30, 10, 15}, {20, 30, 40, 15}} {
		withRules(t, []int{10, 20, 30, 15}, func(f *fleet) {
			tfsim.OK(f.T, f.plan(to...))
			p := f.w.Provider(f, nil)
			tfsim.OK(f.T, errors.Join(tfsim.Concurrently(f.rules, func(r *tfsim.Resource) error {
				i := slices.Index(f.rules, r)
				time.Sleep(time.Duration(i) * 15 * time.Second)
				return p.Apply(r, f.config(to[i]))
			})...))
			if f.expect(to...); len(p.Warnings) > 0 {
				f.Errorf("warnings: %q", p.Warnings)
			}
			if strings.Contains(fmt.Sprint(f.w.Fake.Writes()), f.rules[3].State.String("id")) {
				f.Error("a rule that stays was written to")
			}
		})
	}
}

func TestATradeWithoutItsPartnerChangesNothing(t *testing.T) {
	withRules(t, []int{10, 20}, func(f *fleet) {
		tfsim.OK(f.T, f.plan(20, 10))
		p := f.w.Provider(f, nil)
		moved := tfsim.With(tfsim.ListenerRule(f.listener, "/new", tfsim.FixedResponse()), block.Block{"priority": 20, "tags": map[string]string{"new": "tag"}})
		tfsim.Fails(f.T, p.Apply(f.rules[0], moved), "Nothing was changed", "-target", "-parallelism", f.rules[1].State.String("id"))
		tfsim.Fails(f.T, p.Apply(f.rules[1], f.config(10)), "Nothing was changed") // The first rule no longer waits.
		if f.expect(10, 20); len(f.w.Fake.Requests("ModifyRule"))+len(f.w.Fake.Requests("AddTags")) > 0 {
			f.Errorf("the writes are %v", tfsim.Operations(f.w.Fake.Writes()))
		}
	})
}

func TestARuleWithoutAPriorityLeavesTheNumberOfANewRule(t *testing.T) {
	for delay, movedAside := range map[time.Duration]bool{500 * time.Millisecond: false, time.Minute: true} {
		withRules(t, nil, func(f *fleet) {
			p := f.w.Provider(f, nil)
			f.rules = []*tfsim.Resource{{Type: ruleType}, {Type: ruleType}}
			tfsim.OK(f.T, errors.Join(tfsim.Concurrently(f.rules, func(r *tfsim.Resource) error {
				if r == f.rules[0] {
					return p.Apply(r, f.config(nil))
				}
				time.Sleep(delay)
				return p.Apply(r, f.config(1))
			})...))
			if p.Warned("has made room") != movedAside {
				f.Errorf("after %s: %q", delay, p.Warnings)
			}
			tfsim.OK(f.T, p.Refresh(f.rules[0]))
			f.expect(2, 1)
		})
	}
}

func TestAPriorityThatStaysTakenIsAnError(t *testing.T) {
	withRules(t, []int{10, 20}, func(f *fleet) {
		holder := f.rules[1].State.String("id")
		tfsim.OK(f.T, f.plan(20, 10)) // A plan that was never applied must not count.
		tfsim.Fails(f.T, f.plan(20, 20), "Two rules have one priority", holder)

		tfsim.OK(f.T, f.plan(20)) // The holder is another configuration's.
		tfsim.Fails(f.T, f.w.Provider(f, nil).Apply(f.rules[0], f.config(20)), "PriorityInUse", holder, "Choose another priority")
		created := &tfsim.Resource{Type: ruleType}
		tfsim.Fails(f.T, f.w.Provider(f, nil).Apply(created, f.config(20)), "PriorityInUse", holder)
		if f.expect(10, 20); created.State != nil {
			f.Errorf("the refused rule is in state: %v", created.State)
		}
	})
}

func TestAPriorityCanBeTakenFromARuleThatIsDeleted(t *testing.T) {
	withRules(t, []int{10, 20}, func(f *fleet) {
		p := f.w.Provider(f, nil)
		tfsim.OK(f.T, errors.Join(tfsim.Concurrently(f.rules, func(r *tfsim.Resource) error {
			if r == f.rules[0] {
				return p.Apply(r, f.config(20))
			}
			time.Sleep(time.Second)
			return p.Destroy(r)
		})...))
		f.rules = f.rules[:1]
		f.expect(20)
	})
}

func TestManyRulesWithoutAPriority(t *testing.T) {
	for _, last := range []int{7, 49990, 50000} {
		withRules(t, []int{last}, func(f *fleet) {
			p, many := f.w.Provider(f, nil), make([]*tfsim.Resource, 30)
			for i := range many {
				many[i] = &tfsim.Resource{Type: ruleType}
			}
			tfsim.OK(f.T, errors.Join(tfsim.Concurrently(many, func(r *tfsim.Resource) error { return p.Apply(r, f.config(nil)) })...))
			if creates := len(f.w.Fake.Requests("CreateRule")); creates != len(many) {
				f.Errorf("%d creates for %d rules after the priority %d", creates, len(many), last)
			}
		})
	}
}

func TestANewRuleWaitsForOneThatMakesRoom(t *testing.T) {
	for delay, inTime := range map[time.Duration]bool{40 * time.Second: true, time.Hour: false} {
		withRules(t, []int{10}, func(f *fleet) {
			tfsim.OK(f.T, f.plan(20))
			p, created := f.w.Provider(f, nil), &tfsim.Resource{Type: ruleType}
			errs := tfsim.Concurrently([]*tfsim.Resource{created, f.rules[0]}, func(r *tfsim.Resource) error {
				if r == created {
					return p.Apply(r, f.config(10))
				}
				time.Sleep(delay)
				return p.Apply(r, f.config(20))
			})
			if !inTime {
				tfsim.Fails(f.T, errs[0], "has not given it up", f.rules[0].State.String("id"))
				errs[0] = f.w.Provider(f, nil).Apply(created, f.config(10))
			}
			tfsim.OK(f.T, errors.Join(errs...))
			f.rules = append(f.rules, created)
			f.expect(20, 10)
		})
	}
}
