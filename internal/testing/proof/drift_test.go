package proof

import (
	"fmt"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func connected(namespace string, timeout object) object {
	return object{"service_connect_configuration": list{object{
		"enabled": true, "namespace": namespace, "service": list{object{"port_name": "http", "timeout": list{timeout}}},
	}}}
}

func TestZeroAndNoTimeoutDiffer(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}
		for _, idle := range (list{nil, 0.0, nil}) {
			tfsim.OK(t, p.Apply(r, tfsim.With(tfsim.Service(w), connected("internal", object{"idle_timeout_seconds": idle, "per_request_timeout_seconds": 9}))))
			tfsim.OK(t, p.Refresh(r))
			if held := block.As[fakeaws.Object](block.As[fakeaws.Object](block.As[list](heldConnect(w)["services"])[0])["timeout"]); held["idleTimeoutSeconds"] != idle {
				t.Fatalf("AWS holds %v, want the idle timeout %v", held, idle)
			}
		}
	})
}

func TestNamespaceSpellings(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}
		in := func(namespace string) object { return tfsim.With(tfsim.Service(w), connected(namespace, object{})) }
		tfsim.OK(t, p.Apply(r, in("internal")))
		id := block.As[string](heldConnect(w)["namespace"])

		tfsim.OK(t, p.Refresh(r))
		tfsim.OK(t, p.Settled(r, in(id)))
		tfsim.Fails(t, p.Settled(r, in(id+"-other")), "not empty")
		tfsim.Fails(t, p.Settled(r, in("other")), "not empty")

		tfsim.OK(t, p.Apply(r, in("other")))
		tfsim.OK(t, p.Refresh(r))
		tfsim.OK(t, p.Settled(r, in("other")))
		moved := *r
		tfsim.OK(t, p.Apply(&moved, in("third"))) // Behind the back of the first state.
		tfsim.OK(t, p.Refresh(r))
		tfsim.Fails(t, p.Settled(r, in("other")), "not empty")
	})
}

func TestBareFamilyFollowsItsNewestRevision(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}
		runs := func(taskDefinition string) object {
			return tfsim.With(tfsim.Service(w), object{"task_definition": taskDefinition})
		}
		tfsim.OK(t, p.Apply(r, runs("contract-bridge:1")))
		tfsim.Fails(t, p.Settled(r, runs("contract-bridge")), "task_definition")
		tfsim.OK(t, p.Apply(r, runs("contract-bridge")))
		tfsim.OK(t, p.Refresh(r))
		tfsim.OK(t, p.Settled(r, runs("contract-bridge")))

		behind := *r
		tfsim.OK(t, p.Apply(&behind, runs("contract-bridge:1")))
		tfsim.OK(t, p.Refresh(r))
		tfsim.Fails(t, p.Settled(r, runs("contract-bridge")), "task_definition")
	})
}

func TestRefreshSeesWhatWasRemoved(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}
		config := tfsim.With(tfsim.Balancer(w), object{"tags": map[string]string{"a": "b"}, "minimum_load_balancer_capacity": list{object{"capacity_units": 100}}})
		tfsim.OK(t, p.Apply(r, config))
		behind := *r
		tfsim.OK(t, p.Apply(&behind, tfsim.Balancer(w)))
		tfsim.OK(t, p.Refresh(r))
		tfsim.Fails(t, p.Settled(r, config), "tags:", "minimum_load_balancer_capacity:")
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
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			p, r, network := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}, tfsim.With(tfsim.Balancer(w), object{"load_balancer_type": "network"})
			tfsim.OK(t, p.Apply(r, tfsim.With(network, test.before(w))))
			if planned, err := p.Plan(r, tfsim.With(network, test.after(w))); err != nil || planned.Action != test.want {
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
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r, gateway := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}, tfsim.With(tfsim.Balancer(w), object{"load_balancer_type": "gateway"})
		tfsim.OK(t, p.Apply(r, gateway))
		_, err := p.Plan(r, tfsim.With(gateway, object{"subnets": w.SubnetIDs[:1]}))
		tfsim.Fails(t, err, `AttributeName("subnets")`, w.SubnetIDs[1])
	})
}

func TestUnknownProviderRegionReplacesNothing(t *testing.T) {
	t.Setenv("AWS_REGION", "eu-west-1")
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		early, r := w.Provider(t, object{"region": block.Unknown}), &tfsim.Resource{Type: names.ECSService}
		if planned, err := early.Plan(r, tfsim.Service(w)); err != nil || !block.IsUnknown(planned.Planned["region"]) {
			t.Errorf("a new service is planned in %v, with the error %v", planned.Planned["region"], err)
		}
		tfsim.OK(t, w.Provider(t, nil).Apply(r, tfsim.Service(w)))
		tfsim.OK(t, early.Settled(r, tfsim.Service(w)))
	})
}

func TestServiceLosesItsNetworkOnlyToATaskDefinitionThatCan(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}
		tfsim.OK(t, p.Apply(r, tfsim.With(tfsim.Service(w), object{"task_definition": "contract-awsvpc:1", "network_configuration": list{object{"subnets": w.SubnetIDs}}})))
		for _, taskDefinition := range (list{"contract-awsvpc:1", "contract-awsvpc:2", block.Unknown}) {
			_, err := p.Plan(r, tfsim.With(tfsim.Service(w), object{"task_definition": taskDefinition}))
			tfsim.Fails(t, err, "Cannot remove network_configuration")
		}
		tfsim.OK(t, p.Apply(r, tfsim.With(tfsim.Service(w), object{"task_definition": "contract-bridge:1"})))
	})
}

func TestBareFamilyGoesWithEveryUpdate(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r, bare := w.Provider(t, nil), &tfsim.Resource{Type: names.ECSService}, tfsim.With(tfsim.Service(w), object{"task_definition": "case"})
		tfsim.OK(t, p.Apply(r, tfsim.Service(w)))
		tfsim.OK(t, p.Settled(r, bare))
		for count := 1; count <= 2; count++ {
			tfsim.OK(t, p.Apply(r, tfsim.With(bare, object{"desired_count": count})))
			if updates := w.Fake.Requests("UpdateService"); len(updates) != count || updates[count-1].Body["taskDefinition"] != "case" {
				t.Fatalf("got %v", updates)
			}
		}
		if len(p.Warnings) > 0 {
			t.Errorf("warned: %q", p.Warnings)
		}
	})
}

func TestNullTagIsNeitherPlannedNorStored(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		planned, err := w.Provider(t, nil).Plan(&tfsim.Resource{Type: names.LB}, tfsim.With(tfsim.Balancer(w), object{"tags": map[string]any{"a": "b", "gone": nil}}))
		if err != nil || fmt.Sprint(planned.Planned["tags"]) != "map[a:b]" {
			t.Errorf("planned %v, with the error %v", planned.Planned["tags"], err)
		}
	})
}

func TestBadTimeoutInStateDoesNotBlockADestroy(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}
		tfsim.Fails(t, p.Apply(r, tfsim.With(tfsim.Balancer(w), object{"timeouts": object{"delete": "0s"}})), "Invalid timeout")
		tfsim.OK(t, p.Apply(r, tfsim.Balancer(w)))
		r.State["timeouts"] = object{"delete": "0s"}
		tfsim.OK(t, p.Destroy(r))
	})
}

func TestAddressThatAWSChoseIsNoChange(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: names.LB}
		config := object{"load_balancer_type": "network", "subnet_mapping": list{object{"subnet_id": w.SubnetIDs[0], "allocation_id": "eipalloc-1"}}}
		tfsim.OK(t, p.Apply(r, config))
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeLoadBalancers", Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			first := func(o fakeaws.Object, key string) fakeaws.Object {
				return block.As[fakeaws.Object](block.As[list](o[key])[0])
			}
			zone := first(first(reply, "LoadBalancers"), "AvailabilityZones")
			zone["LoadBalancerAddresses"] = append(block.As[list](zone["LoadBalancerAddresses"]), fakeaws.Object{"IPv6Address": "2001:db8::1"})
		})})
		tfsim.OK(t, p.Refresh(r))
		tfsim.OK(t, p.Settled(r, config))
	})
}
