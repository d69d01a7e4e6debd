package preflight_test

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// serviceWith is a run that changes only the service.
func serviceWith(arguments func(s *shop) object) func(*shop) []tfsim.Change {
	return func(s *shop) []tfsim.Change { return all(changed(s.self, arguments(s))) }
}

func TestTheServiceFitsItsTaskDefinition(t *testing.T) {
	renamed := func(s *shop) tfsim.Change { return s.running(s.web(object{"name": "app"})) }
	other := func(s *shop, name string) tfsim.Change {
		return added(taskDefinition, tfsim.With(s.running(s.web(object{"name": name})).Config, object{"family": "other"}))
	}
	runCases(t, map[string]planCase{
		"container": {serviceWith(func(s *shop) object { return object{"load_balancer": s.balancing(object{"container_name": "app"})} }), `error…container_name is "app"…shop:1 are: web`},
		"port":      {serviceWith(func(s *shop) object { return object{"load_balancer": s.balancing(object{"container_port": 80})} }), "error…container_port is 80…8080"},
		"port name": {serviceWith(func(*shop) object {
			return object{"service_connect_configuration": list{object{"enabled": true, "service": list{object{"port_name": "htpp"}}}}}
		}), `error…port_name is "htpp"…http`},
		"registry": {serviceWith(func(*shop) object {
			return object{"service_registries": list{object{"registry_arn": "arn:aws:servicediscovery:us-east-1:123456789012:service/srv-1", "container_name": "app"}}}
		}), "error…service_registries.container_name"},
		"no network": {func(s *shop) []tfsim.Change {
			return all(added(s.self.Type, tfsim.With(s.self.Config, object{"name": "next", "network_configuration": nil})))
		}, "error…network_configuration is required"},
		"launch type": {func(s *shop) []tfsim.Change {
			return all(changed(s.revision, object{"requires_compatibilities": nil, "memory": "700"}), s.deploying())
		}, "error…launch_type asks for FARGATE"},
		"from Fargate to a capacity provider": {func(s *shop) []tfsim.Change {
			return all(changed(s.revision, object{"requires_compatibilities": nil, "memory": "700"}), changed(s.deploying(), object{
				"launch_type": nil, "force_new_deployment": true, "capacity_provider_strategy": list{object{"capacity_provider": "instances", "weight": 1}},
			}))
		}, ""},
		"replaced revision": {func(s *shop) []tfsim.Change { return all(renamed(s), s.deploying()) }, `error…"web"…planned revision of shop are: app`},
		"bare family": {func(s *shop) []tfsim.Change {
			return all(renamed(s), changed(s.self, object{"task_definition": "shop", "load_balancer": s.balancing(object{"container_port": 81})}))
		}, "error…are: app"},
		"both renamed": {func(s *shop) []tfsim.Change {
			return all(renamed(s), changed(s.deploying(), object{"load_balancer": s.balancing(object{"container_name": "app"})}))
		}, ""},
		"a new family fits": {func(s *shop) []tfsim.Change { return all(renamed(s), other(s, "web"), s.deploying()) }, "warning…are: app…not known yet"},
		"an unrelated family": {func(s *shop) []tfsim.Change {
			return all(other(s, "job"), changed(s.revision, object{"memory": "1024"}), s.deploying())
		}, ""},
		"only a new family": {func(s *shop) []tfsim.Change { return all(other(s, "app"), s.deploying()) }, "warning…are: app…not known yet"},
		"containers are unknown": {func(s *shop) []tfsim.Change {
			return all(changed(s.revision, object{"container_definitions": block.Unknown}), s.deploying())
		}, ""},
	})
}

func TestTheServiceFitsItsTargetGroup(t *testing.T) {
	replacing := func(arguments func(s *shop) object) func(*shop) []tfsim.Change {
		return func(s *shop) []tfsim.Change {
			return all(changed(s.group, arguments(s)), changed(s.self, object{"load_balancer": s.balancing(object{"target_group_arn": block.Unknown})}))
		}
	}
	runCases(t, map[string]planCase{
		"replaced, and fits": {replacing(func(*shop) object { return object{"name": "next"} }), ""},
		"replaced, by type":  {replacing(func(*shop) object { return object{"target_type": "instance"} }), `error…target_type "instance"…need "ip"`},
		"replaced, by VPC": {replacing(func(s *shop) object {
			out, err := ec2.NewFromConfig(s.Config).CreateVpc(s.t.Context(), &ec2.CreateVpcInput{CidrBlock: new("10.1.0.0/16")})
			tfsim.OK(s.t, err)
			return object{"vpc_id": *out.Vpc.VpcId}
		}), "error…is in vpc-…subnet"},
		"replaced by type, beside a new group": {func(s *shop) []tfsim.Change {
			other := added(s.group.Type, tfsim.With(s.group.Config, object{"name": "other"}))
			return append(all(other), replacing(func(*shop) object { return object{"target_type": "instance"} })(s)...)
		}, `warning…target_type "instance"…not known yet`},
		"of another state": {serviceWith(func(s *shop) object {
			group := s.made("aws_lb_target_group", tfsim.TargetGroup(s.World, "theirs"))
			return object{"load_balancer": s.balancing(object{"target_group_arn": group.State["arn"]})}
		}), `error…"theirs" has the target_type "instance"`},
	})
}

func TestTheBalancerReachesTheTasks(t *testing.T) {
	moved := func(s *shop) tfsim.Change {
		return changed(s.self, object{"network_configuration": s.network(s.SecurityGroupIDs[1])})
	}
	opening := func(arguments object) func(*shop) []tfsim.Change {
		return func(s *shop) []tfsim.Change {
			rule := tfsim.With(s.ingress.Config, object{"security_group_id": s.SecurityGroupIDs[1]})
			return all(added(s.ingress.Type, tfsim.With(rule, arguments)), moved(s))
		}
	}
	fromRange := func(cidr string) object { return object{"referenced_security_group_id": nil, "cidr_ipv4": cidr} }
	runCases(t, map[string]planCase{
		"closed":            {func(s *shop) []tfsim.Change { return all(moved(s)) }, `warning…security_groups…"shop" reach tcp port 8080…depends_on`},
		"opened":            {opening(nil), ""},
		"opened to all":     {opening(object{"ip_protocol": "-1", "from_port": nil, "to_port": nil}), ""},
		"opened to the VPC": {opening(fromRange("10.0.0.0/16")), ""},
		"opened by unknown": {opening(object{"security_group_id": block.Unknown}), ""},
		"another range":     {opening(fromRange("192.168.0.0/16")), "warning…cannot reach"},
		"another port":      {opening(object{"from_port": 80, "to_port": 80}), "warning…cannot reach"},
		"another protocol":  {opening(object{"ip_protocol": "udp"}), "warning…cannot reach"},
		"a new group":       {serviceWith(func(s *shop) object { return object{"network_configuration": s.network(block.Unknown)} }), ""},
		"rule removed":      {func(s *shop) []tfsim.Change { return all(removed(s.ingress), s.deploying()) }, "warning…cannot reach"},
		"opened by the older type": {func(s *shop) []tfsim.Change {
			return all(added("aws_security_group_rule", object{
				"type": "ingress", "security_group_id": s.SecurityGroupIDs[1], "protocol": "6", "from_port": 8080, "to_port": 8080, "cidr_blocks": list{"192.168.0.0/16", "10.0.0.0/16"},
			}), moved(s))
		}, ""},
		"health check": {func(s *shop) []tfsim.Change {
			return all(changed(s.group, object{"health_check": list{object{"port": "9090"}}}), s.deploying())
		}, "warning…port 9090, which the health check uses"},
		"no egress": {func(s *shop) []tfsim.Change {
			closed := s.made("aws_security_group", object{"name": "closed", "vpc_id": s.VPCID}).State["id"]
			return all(changed(s.ingress, object{"referenced_security_group_id": closed}), changed(s.balancer, object{"security_groups": list{closed}}), s.deploying())
		}, "warning…no egress rule"},
	})
}
