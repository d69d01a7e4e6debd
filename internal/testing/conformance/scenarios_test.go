package conformance

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// scenario is a resource in two configurations, which between them make every call that it has.
type scenario struct {
	typeName      string
	before, after func(*tfsim.World) object
	// has tells whether AWS has the object at all, and holds whether it has the configuration.
	has   func(*tfsim.World) bool
	holds func(*tfsim.World, object) error
}

var scenarios = []scenario{
	{
		typeName: names.ECSService,
		before: func(w *tfsim.World) object {
			return tfsim.With(tfsim.Service(w), object{
				"desired_count": 2, "wait_for_steady_state": true, "force_new_deployment": true,
				"triggers": map[string]string{"build": "1"}, "tags": map[string]string{"dropped": "soon"},
			})
		},
		after: func(w *tfsim.World) object {
			return tfsim.With(tfsim.Service(w), object{
				"desired_count": 3, "wait_for_steady_state": true, "force_new_deployment": true,
				"triggers": map[string]string{"build": "2"}, "tags": map[string]string{"added": "new"},
				"placement_constraints": list{object{"type": "distinctInstance"}},
			})
		},
		has:   func(w *tfsim.World) bool { return heldService(w) != nil },
		holds: subjectHolds(names.ECSService),
	},
	{
		typeName: names.LB,
		before: func(w *tfsim.World) object {
			return tfsim.With(tfsim.Balancer(w), object{
				"idle_timeout": 120, "security_groups": w.SecurityGroupIDs[:1], "tags": map[string]string{"dropped": "soon"},
				"minimum_load_balancer_capacity": list{object{"capacity_units": 100}},
			})
		},
		after: func(w *tfsim.World) object {
			return tfsim.With(tfsim.Balancer(w), object{
				"idle_timeout": 30, "security_groups": w.SecurityGroupIDs, "tags": map[string]string{"added": "new"},
				"minimum_load_balancer_capacity": list{object{"capacity_units": 200}},
				"subnets":                        w.SubnetIDs, "ip_address_type": "dualstack", "ipam_pools": list{object{"ipv4_ipam_pool_id": "ipam-pool-1"}},
			})
		},
		has:   func(w *tfsim.World) bool { return heldBalancer(w) != nil },
		holds: subjectHolds(names.LB),
	},
	policyScenario(names.S3BucketPolicy, tfsim.BucketPolicy, func(w *tfsim.World) []string {
		return slices.Collect(maps.Values(w.Fake.BucketPolicies()))
	}),
	policyScenario(names.IAMRolePolicy, func(action string) object {
		return tfsim.With(tfsim.RolePolicy(action), object{"name": nil}) // A lost reply must not lead to a second generated name.
	}, func(w *tfsim.World) []string { return slices.Collect(maps.Values(w.Fake.RolePolicies(w.Role))) }),
}

func subjectHolds(typeName string) func(*tfsim.World, object) error {
	return func(w *tfsim.World, config object) error {
		s := subjects[typeName]
		if count := len(w.Fake.LoadBalancers(region)); count > 1 {
			return fmt.Errorf("AWS has %d load balancers", count)
		}
		return holds(resources[typeName].Fields(), config, s.held(w), s.unsent(config)...)
	}
}

func policyScenario(typeName string, config func(action string) object, held func(*tfsim.World) []string) scenario {
	action := regexp.MustCompile(`s3:[A-Z]\w+`)
	return scenario{
		typeName: typeName,
		before:   func(*tfsim.World) object { return config("s3:GetObject") },
		after:    func(*tfsim.World) object { return config("s3:PutObject") },
		has:      func(w *tfsim.World) bool { return len(held(w)) > 0 },
		holds: func(w *tfsim.World, config object) error {
			if all := held(w); len(all) != 1 || action.FindString(all[0]) != action.FindString(text(config, "policy")) {
				return fmt.Errorf("AWS holds %q", all)
			}
			return nil
		},
	}
}
