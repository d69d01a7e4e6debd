package securitygroup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const (
	groupRule = "aws_security_group_rule"
	rangeA    = "10.1.0.0/16"
	rangeB    = "10.2.0.0/16"
	rangeC    = "10.3.0.0/16"
)

func https(w *tfsim.World, ranges ...string) block.Block {
	return block.Block{"security_group_id": w.SecurityGroupIDs[0], "type": "ingress", "protocol": "tcp", "from_port": 443, "to_port": 443, "cidr_blocks": ranges}
}

func ingressRules(t *testing.T, w *tfsim.World) []types.SecurityGroupRule {
	t.Helper()
	out, err := api.NewFromConfig(w.Config).DescribeSecurityGroupRules(t.Context(), &api.DescribeSecurityGroupRulesInput{})
	tfsim.OK(t, err)
	return slices.DeleteFunc(out.SecurityGroupRules, func(r types.SecurityGroupRule) bool { return *r.IsEgress || r.CidrIpv4 == nil })
}

func expectRanges(t *testing.T, w *tfsim.World, want ...string) {
	t.Helper()
	got := block.Convert(ingressRules(t, w), func(r types.SecurityGroupRule) string { return *r.CidrIpv4 })
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("AWS allows %v, want %v", got, want)
	}
}

func importRule(t *testing.T, w *tfsim.World, ranges ...string) *tfsim.Resource {
	t.Helper()
	r, err := w.Provider(t, nil).Import(groupRule, w.SecurityGroupIDs[0]+"_ingress_6_443_443_"+strings.Join(ranges, "_"))
	tfsim.OK(t, err)
	return r
}

func TestSpellingsOfARuleAreOneValue(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		web, all := https(w, rangeA), tfsim.With(https(w, rangeA), block.Block{"protocol": "all", "from_port": 0, "to_port": 0})
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Settled(w.Made(t, groupRule, web), tfsim.With(web, block.Block{"protocol": "6"})))
		tfsim.OK(t, p.Settled(w.Made(t, groupRule, all), tfsim.With(all, block.Block{"protocol": "-1", "from_port": -1, "to_port": 65535})))
		_, err := p.Plan(&tfsim.Resource{Type: groupRule}, https(w))
		tfsim.Fails(t, err, "Rule allows nothing")
	})
}

func TestARuleThatIsPartlyGoneIsRepairedInPlace(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, groupRule, https(w, rangeA, rangeB))
		tfsim.OK(t, w.Provider(t, nil).Destroy(importRule(t, w, rangeA)))
		if tfsim.OK(t, w.Provider(t, nil).Refresh(r)); !slices.Equal(r.State.Strings("cidr_blocks"), []string{rangeB}) {
			t.Errorf("state has %v", r.State["cidr_blocks"])
		}
		w.Fake.ClearRequests()
		tfsim.Converges(t, w, r, https(w, rangeA, rangeB))
		if got := tfsim.Operations(w.Fake.Writes()); !slices.Equal(got, []string{"AuthorizeSecurityGroupIngress"}) {
			t.Errorf("wrote %v", got)
		}
		tfsim.Converges(t, w, r, https(w, rangeB, rangeC))
		expectRanges(t, w, rangeB, rangeC)
	})
}

func TestADuplicateNamesTheRuleThatExists(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		theirs := w.Made(t, groupRule, tfsim.With(https(w, rangeA), block.Block{"description": "the office"}))
		r := &tfsim.Resource{Type: groupRule}
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, https(w, rangeA, rangeB)), theirs.State.String("security_group_rule_id"), "tcp 443-443 "+rangeA, `"the office"`)
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, https(w, rangeA)), "import", "_ingress_tcp_443_443_"+rangeA)
		if expectRanges(t, w, rangeA); r.State != nil {
			t.Errorf("state has %v", r.State)
		}
	})
}

func TestADeleteLeavesWhatAnotherResourceWants(t *testing.T) {
	for name, other := range map[string]func(*testing.T, *tfsim.World) tfsim.Change{
		"one that stays": func(t *testing.T, w *tfsim.World) tfsim.Change {
			return tfsim.Change{Resource: importRule(t, w, rangeB), Config: https(w, rangeB)}
		},
		"a new one": func(_ *testing.T, w *tfsim.World) tfsim.Change {
			return tfsim.Change{Resource: &tfsim.Resource{Type: groupRule}, Config: tfsim.With(https(w, rangeB), block.Block{"description": "new"})}
		},
		"its successor of the newer type": func(t *testing.T, w *tfsim.World) tfsim.Change {
			r, err := w.Provider(t, nil).Import("aws_vpc_security_group_ingress_rule", importRule(t, w, rangeB).State.String("security_group_rule_id"))
			tfsim.OK(t, err)
			return tfsim.Change{Resource: r, Config: block.Block{"security_group_id": w.SecurityGroupIDs[0], "ip_protocol": "tcp", "from_port": 443, "to_port": 443, "cidr_ipv4": rangeB}}
		},
	} {
		for _, deleteFirst := range []bool{false, true} {
			t.Run(fmt.Sprint(name, deleteFirst), func(t *testing.T) {
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					gone := tfsim.Change{Resource: w.Made(t, groupRule, https(w, rangeA, rangeB))}
					changes := []tfsim.Change{other(t, w), gone}
					if deleteFirst {
						slices.Reverse(changes)
					}
					w.Fake.ClearRequests()
					tfsim.ApplyAll(t, w, changes...)
					if again := w.Fake.Requests("AuthorizeSecurityGroupIngress"); !deleteFirst && len(again) > 0 {
						t.Error("the rule was revoked and added again")
					}
					expectRanges(t, w, rangeB)
					tfsim.AllSettled(t, w, changes...)
				})
			})
		}
	}
}

func TestARenamedResourceTakesItsRulesOver(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		old, renamed, p := w.Made(t, groupRule, https(w, rangeA)), &tfsim.Resource{Type: groupRule}, w.Provider(t, nil)
		for _, err := range tfsim.Concurrently([]*tfsim.Resource{old, renamed}, func(r *tfsim.Resource) error {
			if r == renamed {
				return p.Apply(r, https(w, rangeA))
			}
			time.Sleep(time.Second)
			return p.Destroy(r)
		}) {
			tfsim.OK(t, err)
		}
		if revoked := w.Fake.Requests("RevokeSecurityGroupIngress"); len(revoked) > 0 {
			t.Errorf("revoked %v", revoked)
		}
		tfsim.AllSettled(t, w, tfsim.Change{Resource: renamed, Config: https(w, rangeA)})
	})
}

func TestAGroupIsReadOnceForAllItsRules(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		var all []*tfsim.Resource
		for i := range 30 {
			all = append(all, w.Made(t, groupRule, https(w, fmt.Sprintf("10.0.%d.0/24", i))))
		}
		p := w.Provider(t, nil)
		w.Fake.ClearRequests()
		for _, r := range all {
			tfsim.OK(t, p.Refresh(r))
		}
		if got := tfsim.Operations(w.Fake.Requests()); !slices.Equal(got, []string{"DescribeSecurityGroups", "DescribeSecurityGroupRules"}) {
			t.Errorf("called %v", got)
		}
		id := all[0].State["security_group_rule_id"]
		tfsim.Deny(w, "DescribeSecurityGroupRules")
		if tfsim.OK(t, p.Refresh(all[0])); all[0].State["security_group_rule_id"] != id {
			t.Errorf("a denied call changed the id to %q", all[0].State["security_group_rule_id"])
		}
	})
}

func TestAnOldRuleGetsTheIDOfToday(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		today := w.Made(t, groupRule, https(w, rangeB, rangeA))
		for version := range 2 {
			old, err := w.Provider(t, nil).Open(groupRule, acctest.Instance{SchemaVersion: version, Attributes: tfsim.With(https(w, rangeB, rangeA), block.Block{"id": "sg-1"})})
			if tfsim.OK(t, err); old.State["id"] != today.State["id"] {
				t.Errorf("version %d has the id %v", version, old.State["id"])
			}
		}
	})
}

// TestRulesThatShiftAlongACountChangeHandsAtOnce takes the first range out of a list that count runs over.
func TestRulesThatShiftAlongACountChangeHandsAtOnce(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		changes := []tfsim.Change{
			{Resource: w.Made(t, groupRule, https(w, rangeA)), Config: https(w, rangeB)},
			{Resource: w.Made(t, groupRule, https(w, rangeB)), Config: https(w, rangeC)},
			{Resource: w.Made(t, groupRule, https(w, rangeC))},
		}
		start := time.Now()
		if tfsim.ApplyAll(t, w, changes...); time.Since(start) > 2*time.Second {
			t.Errorf("took %s", time.Since(start))
		}
		expectRanges(t, w, rangeB, rangeC)
		tfsim.AllSettled(t, w, changes...)
	})
}
