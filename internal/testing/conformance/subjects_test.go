package conformance

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// subject is what TestWhollyGeneratedPlansHold must be told about a resource, beyond its schema.
type subject struct {
	choices func(*tfsim.World) map[string]list
	// legalize edits a configuration until AWS accepts it. Prior is the state that it follows, or nil.
	legalize func(g generator, w *tfsim.World, config, prior object)
	// held returns what the fake holds, under the schema's names, or nil.
	held func(*tfsim.World) object
	// unsent lists the arguments that have no effect in this configuration.
	unsent func(config object) []string
}

var subjects = map[string]subject{
	names.ECSService: {serviceChoices, legalizeService, heldService, unsentByService},
	names.LB:         {balancerChoices, legalizeBalancer, heldBalancer, unsentByBalancer},
}

func text(b object, name string) string { return block.As[string](b[name]) }

func children(b object, name string) []object {
	return block.Convert(block.As[list](b[name]), block.As[object])
}

func child(b object, name string) object { return append(children(b, name), nil)[0] }

func serviceChoices(w *tfsim.World) map[string]list {
	return map[string]list{
		"name":            {"web"},
		"cluster":         {"case", w.Cluster},
		"region":          {region},
		"task_definition": {"case:1", w.TaskDefinition, "case", "bad-fast:1"},
		"iam_role":        {"case", "arn:aws:iam::123456789012:role/case"},

		"load_balancer.container_name":         {"web"},
		"load_balancer.container_port":         {8080.0, 9090.0},
		"service_registries.container_name":    {"web"},
		"service_registries.container_port":    {0.0, 8080.0, 9090.0},
		"vpc_lattice_configurations.port_name": {"http", "admin"},

		"service_connect_configuration.namespace": {"internal", "other", "arn:aws:servicediscovery:us-east-1:123456789012:namespace/ns-one"},
	}
}

func controllerOf(config object) string {
	return cmp.Or(text(child(config, "deployment_controller"), "type"), "ECS")
}

func legalizeService(g generator, w *tfsim.World, c, prior object) {
	if c["cluster"] == nil {
		c["cluster"] = "case"
	}
	if c["task_definition"] == nil || c["service_connect_configuration"] != nil && c["task_definition"] == "bad-fast:1" {
		c["task_definition"] = w.TaskDefinition
	}
	if prior != nil && child(c, "network_configuration") == nil {
		c["network_configuration"] = block.Plain(prior["network_configuration"])
	}
	if controllerOf(c) != "ECS" && (g.chance(60) || prior != nil && controllerOf(prior) == "ECS") {
		delete(c, "deployment_controller")
	}
	if controllerOf(c) != "ECS" {
		// Replies have no place for the first three, and updates none for the others.
		for _, name := range []string{"service_connect_configuration", "volume_configuration", "vpc_lattice_configurations"} {
			delete(c, name)
		}
		for _, name := range []string{"task_definition", "network_configuration", "platform_version", "load_balancer"} {
			if prior != nil {
				c[name] = block.Plain(prior[name])
			}
		}
	}
	if c["scheduling_strategy"] == "DAEMON" {
		delete(c, "volume_configuration")
	}
	if c["launch_type"] != nil {
		delete(c, "capacity_provider_strategy")
	}
	if child(c, "capacity_provider_strategy") != nil || child(prior, "capacity_provider_strategy") != nil {
		c["force_new_deployment"] = true
	}
	if child(c, "load_balancer") == nil || child(c, "network_configuration") != nil {
		delete(c, "iam_role")
	}
	for _, balancer := range children(c, "load_balancer") {
		if balancer["elb_name"] = "classic"; text(balancer, "target_group_arn") != "" {
			delete(balancer, "elb_name")
		}
	}
	for _, strategy := range children(c, "ordered_placement_strategy") {
		strategy["field"] = map[any]any{"binpack": "memory", "spread": g.pick(list{"host", "instanceId", "attribute:a"})}[strategy["type"]]
	}
	legalizeDeployment(child(c, "deployment_configuration"))
	ports := list{"http", "admin"}
	g.Shuffle(2, func(i, j int) { ports[i], ports[j] = ports[j], ports[i] })
	for i, service := range children(child(c, "service_connect_configuration"), "service") {
		service["port_name"] = ports[i]
		if alias := child(service, "client_alias"); alias != nil {
			rules := slices.DeleteFunc(block.As[list](alias["test_traffic_rules"]), func(r any) bool { return block.As[object](r)["header"] == nil })
			alias["test_traffic_rules"] = rules[:min(1, len(rules))]
		}
	}
}

func legalizeDeployment(d object) {
	for _, hook := range children(d, "lifecycle_hook") {
		for _, name := range []string{"hook_target_arn", "role_arn"} {
			if hook[name] == nil && hook["target_type"] != "PAUSE" {
				hook[name] = "arn:aws:iam::123456789012:role/one"
			}
		}
	}
	if d["strategy"] != "CANARY" {
		delete(d, "canary_configuration")
	}
	if d["strategy"] != "LINEAR" {
		delete(d, "linear_configuration")
	}
	if d["strategy"] == "BLUE_GREEN" && d["bake_time_in_minutes"] == nil {
		d["bake_time_in_minutes"] = "5"
	}
}

func unsentByService(config object) []string {
	unsent := slices.Concat(resources[names.ECSService].Local, []string{"region"})
	if config["desired_count"] == nil {
		unsent = append(unsent, "desired_count")
	}
	if config["scheduling_strategy"] == "DAEMON" {
		unsent = append(unsent, "desired_count", "deployment_maximum_percent")
		if minimum := config["deployment_minimum_healthy_percent"]; minimum == nil || minimum == 100.0 {
			unsent = append(unsent, "deployment_minimum_healthy_percent")
		}
	}
	if controllerOf(config) == "EXTERNAL" {
		unsent = append(unsent, "launch_type")
	}
	return unsent
}

func balancerChoices(w *tfsim.World) map[string]list {
	subnets, buckets := block.As[list](block.Plain(w.SubnetIDs)), list{"contract-logs-one", "contract-logs-two"}
	return map[string]list{
		"name":                                {"web", "other"},
		"name_prefix":                         {"web-"},
		"region":                              {region},
		"subnets":                             subnets,
		"security_groups":                     block.As[list](block.Plain(w.SecurityGroupIDs)),
		"ip_address_type":                     {"ipv4", "dualstack"},
		"idle_timeout":                        {1.0, 60.0, 120.0},
		"client_keep_alive":                   {60.0, 3600.0},
		"access_logs.bucket":                  buckets,
		"connection_logs.bucket":              buckets,
		"health_check_logs.bucket":            buckets,
		"subnet_mapping.subnet_id":            subnets,
		"subnet_mapping.ipv6_address":         {"2001:db8::1", "2001:db8::2"},
		"subnet_mapping.private_ipv4_address": {"10.0.0.1", "10.0.0.2"},
	}
}

func typeOf(config object) string { return cmp.Or(text(config, "load_balancer_type"), "application") }

func legalizeBalancer(g generator, w *tfsim.World, c, prior object) {
	if c["name"] != nil {
		delete(c, "name_prefix")
	}
	if c["enable_deletion_protection"] == true && prior == nil {
		c["enable_deletion_protection"] = false // The next configuration may replace it.
	}
	if typeOf(c) != "application" {
		delete(c, "customer_owned_ipv4_pool")
	}
	subnets := block.As[list](block.Plain(w.SubnetIDs))
	if typeOf(c) == "gateway" {
		delete(c, "security_groups")
		delete(c, "internal")
		if prior == nil {
			subnets = subnets[:1+g.IntN(3)]
		}
	} else if g.chance(60) {
		skipped := g.IntN(3)
		subnets = slices.Delete(subnets, skipped, skipped+1)
	}

	mappings := children(c, "subnet_mapping")
	delete(c, "subnet_mapping")
	if c["subnets"] = subnets; len(mappings) == 0 {
		return
	}
	delete(c, "subnets")
	c["subnet_mapping"] = block.Convert(subnets, func(subnet any) any {
		if typeOf(c) != "network" {
			return object{"subnet_id": subnet}
		}
		return tfsim.With(mappings[g.IntN(len(mappings))], object{"subnet_id": subnet})
	})
}

// argumentsByType has the arguments that AWS takes only for some types of load balancer.
var argumentsByType = map[string][]string{
	"application": {
		"client_keep_alive", "connection_logs", "desync_mitigation_mode", "drop_invalid_header_fields", "enable_http2",
		"enable_tls_version_and_cipher_suite_headers", "enable_waf_fail_open", "enable_xff_client_port", "health_check_logs",
		"idle_timeout", "ipam_pools", "preserve_host_header", "xff_header_processing_mode",
	},
	"network": {
		"dns_record_client_routing_policy", "enable_prefix_for_ipv6_source_nat",
		"enforce_security_group_inbound_rules_on_private_link_traffic", "secondary_ips_auto_assigned_per_subnet",
	},
	"application, network": {"access_logs", "enable_zonal_shift", "minimum_load_balancer_capacity"},
	"gateway, network":     {"enable_cross_zone_load_balancing"},
}

func unsentByBalancer(config object) []string {
	unsent := []string{"region", "name_prefix"}
	for types, arguments := range argumentsByType {
		if !strings.Contains(types, typeOf(config)) {
			unsent = append(unsent, arguments...)
		}
	}
	if len(block.As[list](config["security_groups"])) == 0 {
		unsent = append(unsent, "enforce_security_group_inbound_rules_on_private_link_traffic")
		if typeOf(config) == "application" {
			unsent = append(unsent, "security_groups")
		}
	}
	return unsent
}
