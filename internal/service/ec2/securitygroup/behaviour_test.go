package securitygroup_test

import (
	"slices"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

var denied = fakeaws.Refuse(403, "UnauthorizedOperation", "no")

func rule(protocol string, port int, more block.Block) block.Block {
	return tfsim.With(block.Block{"protocol": protocol, "from_port": port, "to_port": port}, more)
}

func from(cidrs ...string) block.Block { return block.Block{"cidr_blocks": cidrs} }

func group(w *tfsim.World, ingress ...block.Block) block.Block {
	return block.Block{"name": "web", "vpc_id": w.VPCID, "ingress": append([]block.Block{}, ingress...)}
}

func withGroup(t *testing.T, test func(*testing.T, *tfsim.World, *tfsim.Provider, *tfsim.Resource)) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: "aws_security_group"}
		tfsim.OK(t, p.Apply(r, group(w, rule("6", 22, from("10.0.0.0/8", "172.16.0.0/12")))))
		w.Fake.ClearRequests()
		test(t, w, p, r)
	})
}

func expectRules(t *testing.T, p *tfsim.Provider, r *tfsim.Resource, want int) {
	t.Helper()
	tfsim.OK(t, p.Refresh(r))
	if got := slices.Concat(r.State.Blocks("ingress"), r.State.Blocks("egress")); len(got) != want {
		t.Errorf("want %d blocks, got %v", want, got)
	}
}

func TestOmittedKeepsAndEmptyRevokes(t *testing.T) {
	withGroup(t, func(t *testing.T, w *tfsim.World, p *tfsim.Provider, r *tfsim.Resource) {
		tfsim.OK(t, p.Settled(r, block.Block{"name": "web", "vpc_id": w.VPCID}))
		expectRules(t, p, r, 1)
		tfsim.OK(t, p.Apply(r, group(w)))
		expectRules(t, p, r, 0)
		tfsim.OK(t, p.Settled(r, group(w)))
	})
}

func TestSpellingsSettle(t *testing.T) {
	withGroup(t, func(t *testing.T, w *tfsim.World, p *tfsim.Provider, r *tfsim.Resource) {
		tfsim.OK(t, p.Settled(r, group(w, rule("TCP", 22, from("172.16.0.0/12")), rule("tcp", 22, from("10.0.0.0/8")))))
		config := group(w, rule("all", -1, block.Block{"ipv6_cidr_blocks": []string{"2001:DB8:0::/32"}}), rule("50", 500, block.Block{"self": true}))
		tfsim.OK(t, p.Apply(r, config))
		expectRules(t, p, r, 2)
		tfsim.OK(t, p.Settled(r, config))
		tfsim.Fails(t, p.Apply(r, group(w, rule("-1", 443, from("10.0.0.0/8")))), "opens every port")
		tfsim.Fails(t, p.Apply(r, group(w, rule("tcp", 443, from("10.0.0.7/8")))), "first address")
	})
}

func TestDescriptionChangesInPlace(t *testing.T) {
	withGroup(t, func(t *testing.T, w *tfsim.World, p *tfsim.Provider, r *tfsim.Resource) {
		for i, description := range []string{"permitted", "denied"} {
			config := group(w, rule("tcp", 22, tfsim.With(from("10.0.0.0/8", "172.16.0.0/12"), block.Block{"description": description})))
			tfsim.OK(t, p.Apply(r, config))
			tfsim.OK(t, p.Settled(r, config))
			if got := len(w.Fake.Requests("RevokeSecurityGroupIngress")); got != i {
				t.Errorf("%s: %d revokes", description, got)
			}
			w.Fake.Inject(fakeaws.Fault{Operation: "UpdateSecurityGroupRuleDescriptionsIngress", Effect: denied})
		}
	})
}

func TestFailureLeavesNothingWider(t *testing.T) {
	withGroup(t, func(t *testing.T, w *tfsim.World, p *tfsim.Provider, r *tfsim.Resource) {
		w.Fake.Inject(fakeaws.Fault{Operation: "AuthorizeSecurityGroupIngress", Effect: denied})
		tfsim.Fails(t, p.Apply(r, group(w, rule("tcp", 22, from("10.1.0.0/16")))), "UnauthorizedOperation")
		expectRules(t, p, r, 0)

		before, other := w.Fake.Snapshot(), &tfsim.Resource{Type: r.Type}
		w.Fake.Inject(fakeaws.Fault{Operation: "RevokeSecurityGroupEgress", Effect: denied})
		tfsim.Fails(t, p.Apply(other, block.Block{"name": "other", "vpc_id": w.VPCID}), "default egress", "was deleted")
		if left := w.Fake.Snapshot().Added(before); len(left) > 0 || other.State != nil {
			t.Errorf("AWS has %v, and state %v", left, other.State)
		}
	})
}

func TestDeleteNamesAndReleasesHolders(t *testing.T) {
	withGroup(t, func(t *testing.T, w *tfsim.World, p *tfsim.Provider, r *tfsim.Resource) {
		ids, other := []string{r.State.String("id")}, &tfsim.Resource{Type: r.Type}
		tfsim.OK(t, p.Apply(other, tfsim.With(group(w, rule("tcp", 80, block.Block{"security_groups": ids})), block.Block{"name": "other"})))
		held, release := w.Fake.PlantNetworkInterface(acctest.Region, fakeaws.NetworkInterface{SubnetID: w.SubnetIDs[0], SecurityGroups: ids, AttachedBy: "123456789012", InstanceID: "i-1"})
		r.State["timeouts"] = block.Block{"delete": "2m"}
		tfsim.Fails(t, p.Destroy(r), "DependencyViolation", held, "instance i-1", other.State.String("id"))

		release()
		w.Fake.PlantNetworkInterface(acctest.Region, fakeaws.NetworkInterface{SubnetID: w.SubnetIDs[0], SecurityGroups: ids, AttachedBy: "123456789012", Description: "RDSNetworkInterface"})
		r.State["revoke_rules_on_delete"] = true
		tfsim.OK(t, p.Destroy(r))
		expectRules(t, p, other, 0)
	})
}

func TestDeleteOutwaitsItsTimeoutOnlyForLambda(t *testing.T) {
	for description, outwaited := range map[string]bool{"AWS Lambda VPC ENI-orders": true, "another service": false} {
		withGroup(t, func(t *testing.T, w *tfsim.World, p *tfsim.Provider, r *tfsim.Resource) {
			held, release := w.Fake.PlantNetworkInterface(acctest.Region, fakeaws.NetworkInterface{
				SubnetID: w.SubnetIDs[0], SecurityGroups: []string{r.State.String("id")}, AttachedBy: "amazon-aws", Description: description,
			})
			defer time.AfterFunc(45*time.Minute, release).Stop()
			if err := p.Destroy(r); outwaited {
				tfsim.OK(t, err)
			} else {
				tfsim.Fails(t, err, "15m", held)
			}
		})
	}
}

func TestStateOfVersion0Opens(t *testing.T) {
	withGroup(t, func(t *testing.T, w *tfsim.World, p *tfsim.Provider, r *tfsim.Resource) {
		for stored, want := range map[any]bool{nil: false, true: true} {
			old := acctest.Instance{Attributes: map[string]any{"id": r.State["id"], "name": "web", "revoke_rules_on_delete": stored}}
			opened, err := p.Open(r.Type, old)
			tfsim.OK(t, err)
			if got := opened.State["revoke_rules_on_delete"]; got != want {
				t.Errorf("revoke_rules_on_delete = %v opens as %v", stored, got)
			}
			tfsim.OK(t, p.Refresh(opened))
			tfsim.OK(t, p.Settled(opened, block.Block{"name": "web", "vpc_id": w.VPCID, "revoke_rules_on_delete": want}))
		}
	})
}
