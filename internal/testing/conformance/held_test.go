package conformance

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// This file reads the fake without the provider's flatteners, which could share a mistake with its expanders.

// awsNames has the arguments of a service whose name in ECS is not the same in camel case.
var awsNames = map[string]string{
	"alarms":                             "deploymentConfiguration.alarms",
	"client_alias":                       "clientAliases",
	"cluster":                            "clusterArn",
	"deployment_circuit_breaker":         "deploymentConfiguration.deploymentCircuitBreaker",
	"deployment_maximum_percent":         "deploymentConfiguration.maximumPercent",
	"deployment_minimum_healthy_percent": "deploymentConfiguration.minimumHealthyPercent",
	"elb_name":                           "loadBalancerName",
	"iam_role":                           "roleArn",
	"issuer_cert_authority":              "issuerCertificateAuthority",
	"lifecycle_hook":                     "lifecycleHooks",
	"load_balancer":                      "loadBalancers",
	"network_configuration":              "networkConfiguration.awsvpcConfiguration",
	"ordered_placement_strategy":         "placementStrategy",
	"secret_option":                      "secretOptions",
	"service":                            "services",
	"size_in_gb":                         "sizeInGiB",
	"volume_configuration":               "volumeConfigurations",
}

func heldService(w *tfsim.World) object {
	service, found := w.Fake.Service(region, "case", "web")
	if !found {
		return nil
	}
	service["name"] = service["serviceName"]
	return fromECS(resources[names.ECSService].Fields(), service)
}

func fromECS(fields map[string]*schema.Schema, stored map[string]any) object {
	b := object{}
	for name, s := range fields {
		var value any = stored
		for step := range strings.SplitSeq(cmp.Or(awsNames[name], strings.ReplaceAll(name, "_", "")), ".") {
			members := block.As[map[string]any](value)
			value = nil
			for key, member := range members {
				if strings.EqualFold(key, step) {
					value = member
				}
			}
		}
		elements, isList := value.(list)
		switch nested, isBlock := s.Elem.(*schema.Resource); {
		case value == nil:
		case isBlock:
			if !isList {
				elements = list{value}
			}
			b[name] = block.Convert(elements, func(element any) any { return fromECS(nested.Schema, block.As[map[string]any](element)) })
		case s.Type == schema.TypeMap && isList:
			tags := map[string]any{}
			for _, tag := range block.Convert(elements, block.As[map[string]any]) {
				tags[block.As[string](tag["key"])] = tag["value"]
			}
			b[name] = tags
		case name == "assign_public_ip":
			b[name] = value == "ENABLED"
		case name == "hook_details":
			details, _ := json.Marshal(value) // It came from JSON.
			b[name] = string(details)
		default:
			b[name] = block.Plain(value)
		}
	}
	return b
}

var attributeKeys = map[string]string{
	"client_keep_alive":                           "client_keep_alive.seconds",
	"desync_mitigation_mode":                      "routing.http.desync_mitigation_mode",
	"dns_record_client_routing_policy":            "dns_record.client_routing_policy",
	"drop_invalid_header_fields":                  "routing.http.drop_invalid_header_fields.enabled",
	"enable_cross_zone_load_balancing":            "load_balancing.cross_zone.enabled",
	"enable_deletion_protection":                  "deletion_protection.enabled",
	"enable_http2":                                "routing.http2.enabled",
	"enable_tls_version_and_cipher_suite_headers": "routing.http.x_amzn_tls_version_and_cipher_suite.enabled",
	"enable_waf_fail_open":                        "waf.fail_open.enabled",
	"enable_xff_client_port":                      "routing.http.xff_client_port.enabled",
	"enable_zonal_shift":                          "zonal_shift.config.enabled",
	"idle_timeout":                                "idle_timeout.timeout_seconds",
	"preserve_host_header":                        "routing.http.preserve_host_header.enabled",
	"secondary_ips_auto_assigned_per_subnet":      "secondary_ips.auto_assigned.per_subnet",
	"xff_header_processing_mode":                  "routing.http.xff_header_processing.mode",
}

func heldBalancer(w *tfsim.World) object {
	all := w.Fake.LoadBalancers(region)
	if len(all) == 0 {
		return nil
	}
	lb := all[0]
	b := object{
		"arn": lb.ARN, "name": lb.Name, "load_balancer_type": lb.Type, "internal": lb.Scheme == "internal", "tags": lb.Tags,
		"ip_address_type": lb.IPAddressType, "customer_owned_ipv4_pool": lb.CustomerOwnedIPv4Pool, "security_groups": lb.SecurityGroups,
		"enforce_security_group_inbound_rules_on_private_link_traffic": lb.PrivateLinkInboundRules,
		"enable_prefix_for_ipv6_source_nat":                            lb.IPv6SourceNATPrefix,
		"subnets":                                                      block.Convert(lb.Zones, func(z fakeaws.Zone) string { return z.SubnetID }),
		"subnet_mapping": block.Convert(lb.Zones, func(z fakeaws.Zone) object {
			return object{"subnet_id": z.SubnetID, "allocation_id": z.AllocationID, "private_ipv4_address": z.PrivateIPv4Address, "ipv6_address": z.IPv6Address}
		}),
	}
	for name, key := range attributeKeys {
		b[name] = lb.Attributes[key]
	}
	for _, name := range []string{"access_logs", "connection_logs", "health_check_logs"} {
		b[name] = list{object{"enabled": lb.Attributes[name+".s3.enabled"] == "true", "bucket": lb.Attributes[name+".s3.bucket"], "prefix": lb.Attributes[name+".s3.prefix"]}}
	}
	if lb.IPAMPool != "" {
		b["ipam_pools"] = list{object{"ipv4_ipam_pool_id": lb.IPAMPool}}
	}
	if lb.CapacityUnits > 0 {
		b["minimum_load_balancer_capacity"] = list{object{"capacity_units": lb.CapacityUnits}}
	}
	return block.As[object](block.Plain(b))
}

// holds checks that AWS has what is written, and has the default of what is not.
func holds(fields map[string]*schema.Schema, config, held object, unsent ...string) error {
	var problems []error
	for name, s := range fields {
		want := config[name]
		nested, isBlock := s.Elem.(*schema.Resource)
		leftOut := want == nil || want == "" || isBlock && len(children(config, name)) == 0
		switch {
		case slices.Contains(unsent, name), (s.Computed || name == "ipv6_address") && leftOut:
		case isBlock:
			if !blocksHold(s, nested.Schema, inEffect(name, children(config, name)), inEffect(name, children(held, name))) {
				problems = append(problems, fmt.Errorf("%s is %v, and AWS holds %v", name, want, held[name]))
			}
		default:
			if want == nil {
				want = s.Default
			}
			if meaning(name, s, want, held[name]) != meaning(name, s, held[name], want) {
				problems = append(problems, fmt.Errorf("%s is %#v, and AWS holds %#v", name, want, held[name]))
			}
		}
	}
	return errors.Join(problems...)
}

func blocksHold(s *schema.Schema, fields map[string]*schema.Schema, want, held []object) bool {
	if s.Type == schema.TypeList {
		return slices.EqualFunc(want, held, func(want, held object) bool { return holds(fields, want, held) == nil })
	}
	for _, w := range want {
		if !slices.ContainsFunc(held, func(h object) bool { return holds(fields, w, h) == nil }) {
			return false
		}
	}
	for _, h := range held {
		if !slices.ContainsFunc(want, func(w object) bool { return holds(fields, w, h) == nil }) {
			return false
		}
	}
	return true
}

// inEffect drops the blocks that say the same as none.
func inEffect(name string, blocks []object) []object {
	return slices.DeleteFunc(blocks, func(b object) bool {
		switch name {
		case "access_logs", "connection_logs", "health_check_logs", "service_connect_configuration":
			return b["enabled"] != true
		case "alarms", "deployment_circuit_breaker":
			return b["enable"] != true && b["rollback"] != true && len(block.As[list](b["alarm_names"])) == 0
		case "deployment_controller":
			return cmp.Or(text(b, "type"), "ECS") == "ECS"
		case "minimum_load_balancer_capacity":
			return b["capacity_units"] == 0.0
		case "timeout_configuration":
			return cmp.Or(text(b, "action"), "ROLLBACK") == "ROLLBACK" && b["timeout_in_minutes"] == nil
		case "timeout":
			return b["idle_timeout_seconds"] == nil && b["per_request_timeout_seconds"] == nil
		default:
			return false
		}
	})
}

// meaning spells a value so that it equals other's spelling when the two mean the same.
func meaning(name string, s *schema.Schema, value, other any) string {
	switch v := value.(type) {
	case list:
		texts := block.Convert(v, block.As[string])
		if s.Type == schema.TypeSet {
			slices.Sort(texts)
		}
		return strings.Join(texts, ",")
	case map[string]any:
		return strings.TrimSuffix(fmt.Sprint(object{"": v}.Map("")), "map[]")
	case nil:
		return ""
	}

	spelt := fmt.Sprint(value)
	switch name {
	case "idle_timeout_seconds", "per_request_timeout_seconds", "ingress_port_override":
		return spelt // Their 0 is a value.
	case "cluster", "iam_role":
		return filepath.Base(spelt)
	case "task_definition":
		return strings.TrimSuffix(filepath.Base(spelt), ":1") // Each family here has one revision.
	case "namespace":
		if strings.HasPrefix(spelt, "arn:") || !strings.HasPrefix(fmt.Sprint(other), "arn:") {
			return spelt
		}
		return fmt.Sprintf("arn:aws:servicediscovery:us-east-1:123456789012:namespace/ns-%.8x", sha256.Sum256([]byte(spelt)))
	case "field":
		return strings.Replace(strings.ToLower(spelt), "host", "instanceid", 1)
	case "hook_details":
		return strings.ReplaceAll(spelt, " ", "")
	}
	if slices.Contains([]string{"0", "false", "NONE", "AWS_LAMBDA", "ROLLBACK"}, spelt) && !s.Computed {
		return ""
	}
	return spelt
}
