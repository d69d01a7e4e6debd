package securitygrouprule_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const ingressRule = "aws_vpc_security_group_ingress_rule"

func TestSpellingsSettleAndUpdate(t *testing.T) {
	for name, config := range map[string]block.Block{
		"protocol number":   {"ip_protocol": "6", "from_port": 0, "to_port": 80, "cidr_ipv4": "10.0.0.0/8"},
		"ports under -1":    {"ip_protocol": "-1", "from_port": 443, "to_port": 443, "cidr_ipv4": "10.0.0.0/8"},
		"long IPv6":         {"ip_protocol": "ALL", "cidr_ipv6": "2001:DB8:0:0::/64", "description": ""},
		"another's group":   {"ip_protocol": "icmpv6", "referenced_security_group_id": "111122223333/sg-0123456789abcdef0"},
		"every ICMP packet": {"ip_protocol": "icmp", "from_port": -1, "to_port": -1, "prefix_list_id": "pl-1"},
	} {
		t.Run(name, func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				p, r := w.Provider(t, nil), &tfsim.Resource{Type: ingressRule}
				config["security_group_id"] = w.SecurityGroupIDs[0]
				for _, config := range []block.Block{config, tfsim.With(config, block.Block{"description": "changed"})} {
					tfsim.OK(t, p.Apply(r, config))
					tfsim.OK(t, p.Refresh(r))
					tfsim.OK(t, p.Settled(r, config))
				}
				if p.Warned("does not show") || p.Warned("Ports have no effect") != (name == "ports under -1") {
					t.Errorf("warnings: %v", p.Warnings)
				}
				tfsim.Fails(t, p.Apply(&tfsim.Resource{Type: ingressRule}, config), "already exists", r.State.String("id"))
			})
		})
	}
}

func TestRefreshesAreJoinedAroundAMissingRule(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, all := w.Provider(t, nil), []*tfsim.Resource{}
		for i := range 20 {
			all = append(all, &tfsim.Resource{Type: ingressRule})
			tfsim.OK(t, p.Apply(all[i], block.Block{"security_group_id": w.SecurityGroupIDs[0], "ip_protocol": "-1", "cidr_ipv4": fmt.Sprintf("10.%d.0.0/16", i)}))
		}
		elsewhere := *all[0]
		tfsim.OK(t, p.Destroy(&elsewhere))
		w.Fake.ClearRequests()
		tfsim.OK(t, errors.Join(tfsim.Concurrently(all, p.Refresh)...))
		if calls := len(w.Fake.Requests()); calls >= 10 || all[0].State != nil || all[1].State == nil {
			t.Errorf("%d calls left %v and %v", calls, all[0].State, all[1].State)
		}
	})
}
