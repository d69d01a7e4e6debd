package targetgroup

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// settings maps the plain arguments that AWS keeps as attributes to their keys.
var settings = map[string]string{
	"connection_termination":            "deregistration_delay.connection_termination.enabled",
	"deregistration_delay":              "deregistration_delay.timeout_seconds",
	multiValueHeaders:                   "lambda.multi_value_headers.enabled",
	"load_balancing_algorithm_type":     "load_balancing.algorithm.type",
	"load_balancing_anomaly_mitigation": "load_balancing.algorithm.anomaly_mitigation",
	"load_balancing_cross_zone_enabled": "load_balancing.cross_zone.enabled",
	"preserve_client_ip":                "preserve_client_ip.enabled",
	"proxy_protocol_v2":                 "proxy_protocol_v2.enabled",
	"slow_start":                        "slow_start.duration_seconds",
}

// The same for the arguments of blocks.
var (
	failoverKeys    = map[string]string{"on_deregistration": "target_failover.on_deregistration", "on_unhealthy": "target_failover.on_unhealthy"}
	healthStateKeys = map[string]string{
		terminateUnhealthy:            "target_health_state.unhealthy.connection_termination.enabled",
		"unhealthy_draining_interval": "target_health_state.unhealthy.draining_interval_seconds",
	}
	groupHealthBlocks = []string{"dns_failover", "unhealthy_state_routing"}
)

func groupHealthKeys(name string) map[string]string {
	start := "target_group_health." + name + ".minimum_healthy_targets."
	return map[string]string{healthyCount: start + "count", healthyPercentage: start + "percentage"}
}

func stickinessKeys(kind string) map[string]string {
	keys := map[string]string{"enabled": "stickiness.enabled", "type": "stickiness.type"}
	if strings.HasSuffix(kind, "_cookie") {
		keys["cookie_duration"] = "stickiness." + kind + ".duration_seconds"
	}
	if kind == "app_cookie" {
		keys["cookie_name"] = "stickiness.app_cookie.cookie_name"
	}
	return keys
}

// attributeBlocks has the protocols for which each block counts.
var attributeBlocks = map[string][]string{
	"stickiness":          slices.Concat(application, network, gateway),
	"target_failover":     gateway,
	"target_group_health": slices.Concat(application, network),
	"target_health_state": network,
}

func protocolOf(group block.Block) string { return strings.ToUpper(group.String("protocol")) }

// takes reports whether a group has an argument that is an attribute, or a block of them.
func takes(group block.Block, name string) bool {
	switch protocols, isBlock := attributeBlocks[name]; group.String("target_type") {
	case lambda:
		return name == multiValueHeaders
	case "alb":
		return false
	default:
		return name != multiValueHeaders && (!isBlock || slices.Contains(protocols, protocolOf(group)))
	}
}

// changedAttributes returns what an update changes, or what a create sets to other than AWS's "off".
func changedAttributes(o *resource.Operation) []types.TargetGroupAttribute {
	group, values := o.Planned, map[string]string{}
	sends := func(name string) bool { return takes(group, name) && o.Changed(name) }
	for name, key := range settings {
		// A new UDP group closes connections unless it is told not to.
		startsOff := name != "connection_termination" || !strings.HasSuffix(protocolOf(group), "UDP")
		value := canonical(name, group[name])
		if sends(name) && value != "" && (o.Prior != nil || !startsOff || group[name] != false && group[name] != 0.0) {
			values[key] = value
		}
	}
	add := func(b block.Block, keys map[string]string) {
		for name, key := range keys {
			if value := elbv2.FormatAttribute(b[name]); value != "" {
				values[key] = value
			}
		}
	}
	if sends("stickiness") {
		add(group.Child("stickiness"), stickinessKeys(group.Child("stickiness").String("type")))
	}
	if sends("target_failover") {
		add(group.Child("target_failover"), failoverKeys)
	}
	if sends("target_health_state") {
		add(group.Child("target_health_state"), healthStateKeys)
	}
	if sends("target_group_health") {
		for _, name := range groupHealthBlocks {
			add(group.Child("target_group_health").Child(name), groupHealthKeys(name))
		}
	}
	return block.Convert(slices.Sorted(maps.Keys(values)), func(key string) types.TargetGroupAttribute {
		return types.TargetGroupAttribute{Key: &key, Value: new(values[key])}
	})
}

// canonical returns a setting as AWS spells it.
func canonical(name string, value any) string {
	text := elbv2.FormatAttribute(value)
	if on, err := strconv.ParseBool(text); name == "preserve_client_ip" && err == nil {
		return strconv.FormatBool(on)
	}
	return text
}

var declared = sync.OnceValue(groupSchema)

// fieldsOf returns the arguments of the block at a path.
func fieldsOf(path ...string) arg.Fields {
	fields := declared()
	for _, name := range path {
		fields = block.As[*schema.Resource](fields[name].Elem).Schema
	}
	return fields
}

// flattenAttributes leaves out the settings that the reply lacks, so that state keeps them. As in hashicorp/aws,
// a block that does not count for the protocol is there all the same, with nothing in it.
func flattenAttributes(list []types.TargetGroupAttribute, group block.Block) block.Block {
	values := map[string]*string{}
	for _, pair := range list {
		values[aws.ToString(pair.Key)] = pair.Value
	}
	parse := func(keys map[string]string, path ...string) block.Block {
		b := block.Block{}
		for name, key := range keys {
			if values[key] != nil {
				b[name] = elbv2.ParseAttribute(fieldsOf(path...)[name], *values[key])
			}
		}
		return b
	}
	flat := parse(settings)
	maps.DeleteFunc(flat, func(name string, value any) bool { return value == nil || !takes(group, name) })

	stickiness := block.Block{"cookie_name": group.Child("stickiness")["cookie_name"]} // It stays as written unless the type uses it.
	maps.Copy(stickiness, parse(stickinessKeys(aws.ToString(values["stickiness.type"])), "stickiness"))
	if isOffWithoutCookie(group) && stickiness["enabled"] == false {
		stickiness["cookie_name"] = group.Child("stickiness")["cookie_name"]
	}
	health := block.Block{}
	for _, name := range groupHealthBlocks {
		if b := parse(groupHealthKeys(name), "target_group_health", name); len(b) > 0 {
			health[name] = []block.Block{b}
		}
	}
	flat["stickiness"] = []block.Block{stickiness}
	flat["target_group_health"] = []block.Block{health}
	flat["target_failover"] = []block.Block{parse(failoverKeys, "target_failover")}
	flat["target_health_state"] = []block.Block{parse(healthStateKeys, "target_health_state")}
	for name := range attributeBlocks {
		if !takes(group, name) && group.Child(name) != nil {
			delete(flat, name)
		}
	}
	return flat
}
