package loadbalancer

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// Types of load balancer.
const (
	application = "application"
	gateway     = "gateway"
	network     = "network"
)

var everyType = []string{application, gateway, network}

// Arguments with long names.
const (
	privateLinkRules = "enforce_security_group_inbound_rules_on_private_link_traffic"
	reservation      = "minimum_load_balancer_capacity"
	sourceNAT        = "enable_prefix_for_ipv6_source_nat"
	secondaryIPs     = "secondary_ips_auto_assigned_per_subnet"
)

// attribute is an argument that AWS keeps as a key and a value. A log block has three keys, which start with key.
type attribute struct {
	argument, key string
	types         []string
	schema        *schema.Schema
}

func (a attribute) isLog() bool { return a.schema.Type == schema.TypeList }

// attributes has the logs first, so that no request ends between a log's switch and its bucket.
func attributes() []attribute {
	alb, nlb, both := []string{application}, []string{network}, []string{application, network}
	off := func(description string) *schema.Schema { return arg.Bool(description, arg.Default(false)) }
	table := []attribute{
		{"access_logs", "access_logs.s3", both, logSchema("Log of requests.")},
		{"connection_logs", "connection_logs.s3", alb, logSchema("Log of connections.")},
		{"health_check_logs", "health_check_logs.s3", alb, logSchema("Log of health checks.")},

		{"client_keep_alive", "client_keep_alive.seconds", alb, arg.Int("Seconds for which a client's connection is kept.", arg.Default(3600))},
		{"desync_mitigation_mode", "routing.http.desync_mitigation_mode", alb,
			arg.String("How ambiguous requests are treated.", arg.Default("defensive"), arg.OneOf("monitor", "defensive", "strictest"))},
		{"dns_record_client_routing_policy", "dns_record.client_routing_policy", nlb,
			arg.String("How much clients stay in their zone.", arg.Default("any_availability_zone"),
				arg.OneOf("availability_zone_affinity", "partial_availability_zone_affinity", "any_availability_zone"))},
		{"drop_invalid_header_fields", "routing.http.drop_invalid_header_fields.enabled", alb, off("Whether headers with invalid names are removed.")},
		{"enable_cross_zone_load_balancing", "load_balancing.cross_zone.enabled", []string{gateway, network}, off("Whether traffic may go to targets in other zones.")},
		{"enable_deletion_protection", "deletion_protection.enabled", everyType, off("Whether AWS refuses to delete the load balancer.")},
		{"enable_http2", "routing.http2.enabled", alb, arg.Bool("Whether clients may use HTTP/2.", arg.Default(true))},
		{"enable_tls_version_and_cipher_suite_headers", "routing.http.x_amzn_tls_version_and_cipher_suite.enabled", alb,
			off("Whether targets are told the client's TLS version and cipher.")},
		{"enable_waf_fail_open", "waf.fail_open.enabled", alb, off("Whether requests pass when AWS WAF cannot be reached.")},
		{"enable_xff_client_port", "routing.http.xff_client_port.enabled", alb, off("Whether `X-Forwarded-For` has the client's port.")},
		{"enable_zonal_shift", "zonal_shift.config.enabled", both, off("Whether traffic can be shifted away from a zone.")},
		{"idle_timeout", "idle_timeout.timeout_seconds", alb, arg.Int("Seconds for which a connection may be idle.", arg.Default(60))},
		{"preserve_host_header", "routing.http.preserve_host_header.enabled", alb, off("Whether targets get the `Host` header unchanged.")},
		{secondaryIPs, "secondary_ips.auto_assigned.per_subnet", nlb,
			arg.Int("Extra addresses in each subnet. Lowering it replaces the resource.", arg.Computed, arg.Between(0, 7))},
		{"xff_header_processing_mode", "routing.http.xff_header_processing.mode", alb,
			arg.String("What happens to `X-Forwarded-For`.", arg.Default("append"), arg.OneOf("append", "preserve", "remove"))},
	}
	for _, a := range table {
		if len(a.types) < len(everyType) {
			a.schema.Description += " For " + strings.Join(a.types, " and ") + " load balancers."
		}
	}
	return table
}

var attributeTable = sync.OnceValue(attributes)

// expand returns the keys and values of the argument. A log that is off keeps its bucket and prefix in AWS.
func (a attribute) expand(b block.Block) []types.LoadBalancerAttribute {
	pair := func(key string, value any) types.LoadBalancerAttribute {
		return types.LoadBalancerAttribute{Key: &key, Value: new(fmt.Sprint(value))}
	}
	switch {
	case a.isLog() && b.Child(a.argument).Bool("enabled"):
		log := b.Child(a.argument)
		return []types.LoadBalancerAttribute{pair(a.key+".enabled", true), pair(a.key+".bucket", log.String("bucket")), pair(a.key+".prefix", log.String("prefix"))}
	case a.isLog():
		return []types.LoadBalancerAttribute{pair(a.key+".enabled", false)}
	case a.schema.Type == schema.TypeInt:
		return []types.LoadBalancerAttribute{pair(a.key, b.Int(a.argument))}
	default:
		return []types.LoadBalancerAttribute{pair(a.key, b.Get(a.argument))}
	}
}

// flattenAttributes leaves out what the reply lacks or garbles, so that state keeps it.
func flattenAttributes(list []types.LoadBalancerAttribute, written block.Block) block.Block {
	values := map[string]string{}
	for _, pair := range list {
		if pair.Value != nil {
			values[aws.ToString(pair.Key)] = *pair.Value
		}
	}
	b := block.Block{}
	for _, a := range attributeTable() {
		text, present := values[a.key]
		switch {
		case a.isLog():
			enabled, present := values[a.key+".enabled"]
			blank := written.Child(a.argument) == nil && slices.Contains(a.types, written.String("load_balancer_type"))
			if present || blank {
				b[a.argument] = []block.Block{{"enabled": enabled == "true", "bucket": values[a.key+".bucket"], "prefix": values[a.key+".prefix"]}}
			}
		case present:
			if value := elbv2.ParseAttribute(a.schema, text); value != nil {
				b[a.argument] = value
			}
		}
	}
	return b
}
