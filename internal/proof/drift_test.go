package proof

import (
	"fmt"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func connected(namespace string, timeout object) object {
	return object{"service_connect_configuration": list{object{
		"enabled": true, "namespace": namespace, "service": list{object{"port_name": "http", "timeout": list{timeout}}},
	}}}
}

func TestZeroAndNoTimeoutDiffer(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}
		for _, idle := range (list{nil, 0.0, nil}) {
			ok(t, p.Apply(r, with(service(w), connected("internal", object{"idle_timeout_seconds": idle, "per_request_timeout_seconds": 9}))))
			ok(t, p.Refresh(r))
			if held := child(child(child(heldService(w), "service_connect_configuration"), "service"), "timeout"); held["idle_timeout_seconds"] != idle {
				t.Fatalf("AWS holds %v, want the idle timeout %v", held, idle)
			}
		}
	})
}

func TestNamespaceSpellings(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}
		in := func(namespace string) object { return with(service(w), connected(namespace, object{})) }
		ok(t, p.Apply(r, in("internal")))
		id := text(child(heldService(w), "service_connect_configuration"), "namespace")

		ok(t, p.Refresh(r))
		ok(t, p.Settled(r, in(id)))
		fails(t, p.Settled(r, in(id+"-other")), "not empty")
		fails(t, p.Settled(r, in("other")), "not empty")

		ok(t, p.Apply(r, in("other")))
		ok(t, p.Refresh(r))
		ok(t, p.Settled(r, in("other")))
		moved := *r
		ok(t, p.Apply(&moved, in("third"))) // Behind the back of the first state.
		ok(t, p.Refresh(r))
		fails(t, p.Settled(r, in("other")), "not empty")
	})
}

func TestBareFamilyFollowsItsNewestRevision(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}
		runs := func(taskDefinition string) object { return with(service(w), object{"task_definition": taskDefinition}) }
		ok(t, p.Apply(r, runs("contract-bridge:1")))
		fails(t, p.Settled(r, runs("contract-bridge")), "task_definition")
		ok(t, p.Apply(r, runs("contract-bridge")))
		ok(t, p.Refresh(r))
		ok(t, p.Settled(r, runs("contract-bridge")))

		behind := *r
		ok(t, p.Apply(&behind, runs("contract-bridge:1")))
		ok(t, p.Refresh(r))
		fails(t, p.Settled(r, runs("contract-bridge")), "task_definition")
	})
}

func TestRefreshSeesWhatWasRemoved(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}
		config := with(balancer(w), object{"tags": map[string]string{"a": "b"}, "minimum_load_balancer_capacity": list{object{"capacity_units": 100}}})
		ok(t, p.Apply(r, config))
		behind := *r
		ok(t, p.Apply(&behind, balancer(w)))
		ok(t, p.Refresh(r))
		fails(t, p.Settled(r, config), "tags:", "minimum_load_balancer_capacity:")
	})
}

func TestReplacementRules(t *testing.T) {
	tests := []struct {
		name          string
		before, after func(*tfsim.World) object
		want          tfsim.Action
	}{
		{"a lost subnet", func(w *tfsim.World) object { return object{"subnets": w.SubnetIDs} }, just(nil), tfsim.Update},
		{"first security groups", just(nil), func(w *tfsim.World) object { return object{"security_groups": w.SecurityGroupIDs} }, tfsim.Replace},
		{"no security groups", grouped, just(object{"security_groups": list{}}), tfsim.Replace},
		{"security groups left out", grouped, just(nil), tfsim.NoOp},
		{"unknown security groups", grouped, just(object{"security_groups": block.Unknown}), tfsim.Update},
		{"fewer secondary addresses", just(object{secondaryIPs: 2}), just(object{secondaryIPs: 1}), tfsim.Replace},
		{"unknown secondary addresses", just(object{secondaryIPs: 2}), just(object{secondaryIPs: block.Unknown}), tfsim.Update},
	}
	for _, test := range tests {
		inWorld(t, func(t *testing.T, w *tfsim.World) {
			p, r, network := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}, with(balancer(w), object{"load_balancer_type": "network"})
			ok(t, p.Apply(r, with(network, test.before(w))))
			if planned, err := p.Plan(r, with(network, test.after(w))); err != nil || planned.Action != test.want {
				t.Errorf("%s: got %s and the error %v, want %s", test.name, planned.Action, err, test.want)
			}
		})
	}
}

const secondaryIPs = "secondary_ips_auto_assigned_per_subnet"

func just(arguments object) func(*tfsim.World) object {
	return func(*tfsim.World) object { return arguments }
}

func grouped(w *tfsim.World) object { return object{"security_groups": w.SecurityGroupIDs} }

func TestGatewayKeepsItsSubnets(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r, gateway := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}, with(balancer(w), object{"load_balancer_type": "gateway"})
		ok(t, p.Apply(r, gateway))
		_, err := p.Plan(r, with(gateway, object{"subnets": w.SubnetIDs[:1]}))
		fails(t, err, `AttributeName("subnets")`, w.SubnetIDs[1])
	})
}

func TestUnknownProviderRegionReplacesNothing(t *testing.T) {
	t.Setenv("AWS_REGION", "eu-west-1")
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		early, r := w.Provider(t, object{"region": block.Unknown}), &tfsim.Resource{Type: names.ECSService}
		if planned, err := early.Plan(r, service(w)); err != nil || !block.IsUnknown(planned.Planned["region"]) {
			t.Errorf("a new service is planned in %v, with the error %v", planned.Planned["region"], err)
		}
		ok(t, w.Provider(t, nil).Apply(r, service(w)))
		ok(t, early.Settled(r, service(w)))
	})
}

func TestServiceLosesItsNetworkOnlyToATaskDefinitionThatCan(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}
		ok(t, p.Apply(r, with(service(w), object{"task_definition": "contract-awsvpc:1", "network_configuration": list{object{"subnets": w.SubnetIDs}}})))
		for _, taskDefinition := range (list{"contract-awsvpc:1", "contract-awsvpc:2", block.Unknown}) {
			_, err := p.Plan(r, with(service(w), object{"task_definition": taskDefinition}))
			fails(t, err, "Cannot remove network_configuration")
		}
		ok(t, p.Apply(r, with(service(w), object{"task_definition": "contract-bridge:1"})))
	})
}

func TestBareFamilyGoesWithEveryUpdateButNotWithAFlag(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r, bare := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}, with(service(w), object{"task_definition": "case"})
		ok(t, p.Apply(r, service(w)))
		ok(t, p.Apply(r, with(bare, object{"force_delete": true})))
		if !p.Warned("has no revision") {
			t.Error("no warning")
		}
		for count := 1; count <= 2; count++ {
			ok(t, p.Apply(r, with(bare, object{"desired_count": count})))
			if updates := w.Fake.Requests("UpdateService"); len(updates) != count || updates[count-1].Body["taskDefinition"] != "case" {
				t.Fatalf("got %v", updates)
			}
		}
	})
}

func TestNullTagIsNeitherPlannedNorStored(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		planned, err := w.Provider(t, nil).Plan(&tfsim.Resource{Type: names.LB}, with(balancer(w), object{"tags": map[string]any{"a": "b", "gone": nil}}))
		if err != nil || fmt.Sprint(planned.Planned["tags"]) != "map[a:b]" {
			t.Errorf("planned %v, with the error %v", planned.Planned["tags"], err)
		}
	})
}

func TestBadTimeoutInStateDoesNotBlockADestroy(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}
		fails(t, p.Apply(r, with(balancer(w), object{"timeouts": object{"delete": "0s"}})), "Invalid timeout")
		ok(t, p.Apply(r, balancer(w)))
		r.State["timeouts"] = object{"delete": "0s"}
		ok(t, p.Destroy(r))
	})
}

func TestAddressThatAWSChoseIsNoChange(t *testing.T) {
	inWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}
		config := object{"load_balancer_type": "network", "subnet_mapping": list{object{"subnet_id": w.SubnetIDs[0], "allocation_id": "eipalloc-1"}}}
		ok(t, p.Apply(r, config))
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeLoadBalancers", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			first := func(o fakeaws.Object, key string) fakeaws.Object {
				return block.As[fakeaws.Object](block.As[list](o[key])[0])
			}
			zone := first(first(reply, "LoadBalancers"), "AvailabilityZones")
			zone["LoadBalancerAddresses"] = append(block.As[list](zone["LoadBalancerAddresses"]), fakeaws.Object{"IPv6Address": "2001:db8::1"})
		})})
		ok(t, p.Refresh(r))
		ok(t, p.Settled(r, config))
	})
}
