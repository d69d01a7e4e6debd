package targetgroup

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

const (
	lambda = "lambda"

	multiValueHeaders  = "lambda_multi_value_headers_enabled"
	terminateUnhealthy = "enable_unhealthy_connection_termination"
	healthyCount       = "minimum_healthy_targets_count"
	healthyPercentage  = "minimum_healthy_targets_percentage"
)

// The protocols of each type of load balancer.
var (
	application = []string{"HTTP", "HTTPS"}
	network     = []string{"TCP", "TLS", "UDP", "TCP_UDP", "QUIC", "TCP_QUIC"}
	gateway     = []string{"GENEVE"}
)

func groupSchema() arg.Fields {
	failover := arg.OneOf("rebalance", "no_rebalance")
	return arg.Fields{
		"arn":                    arg.String("ARN of the target group.", arg.ReadOnly),
		"arn_suffix":             arg.String("The end of the ARN, by which CloudWatch knows the target group.", arg.ReadOnly),
		"connection_termination": arg.Bool("Whether connections are closed when `deregistration_delay` ends. For network load balancers.", arg.Computed),
		"deregistration_delay":   arg.String("Seconds for which a target that leaves may finish its requests.", arg.Default("300"), arg.DigitsBetween(0, 3600)),
		"health_check":           arg.Block("How targets are checked. If omitted, the check does not change.", healthCheckSchema(), arg.Computed),
		"id":                     arg.ID("ARN of the target group."),
		"ip_address_type":        arg.String("IP version of the targets.", arg.Computed, arg.OneOfAnyCase(types.TargetGroupIpAddressTypeEnum("").Values()...), arg.ForceNew),
		multiValueHeaders:        arg.Bool("Whether a Lambda function gets repeated headers and query parameters as lists.", arg.Default(false)),
		"load_balancer_arns":     arg.StringSet("Load balancers that forward to the group.", arg.ReadOnly),
		"load_balancing_algorithm_type": arg.String("How a target is chosen. For application load balancers.",
			arg.Computed, arg.OneOf("round_robin", "least_outstanding_requests", "weighted_random")),
		"load_balancing_anomaly_mitigation": arg.String("Whether `weighted_random` avoids targets that behave unlike the others.", arg.Computed, arg.OneOf("on", "off")),
		"load_balancing_cross_zone_enabled": arg.String("Whether traffic may go to targets in other zones.",
			arg.Computed, arg.OneOf("true", "false", "use_load_balancer_configuration")),
		"name": arg.String("Name of the target group. One is generated if it is left out.", arg.Computed, arg.ForceNew, arg.Excludes("name_prefix"),
			arg.Matches("at most 32 letters, digits and inner hyphens", elbv2.Name)),
		"name_prefix": elbv2.NamePrefix(),
		"port":        arg.Int("Port of the targets. Required unless `target_type` is `lambda`.", arg.Between(1, 65535), arg.ForceNew),
		"preserve_client_ip": arg.String("Whether targets see the client's address. For network load balancers.",
			arg.Computed, arg.Check("true or false", func(text string) bool { _, err := strconv.ParseBool(text); return err == nil })),
		"protocol": arg.String("Protocol to the targets. Required unless `target_type` is `lambda`.",
			arg.OneOfAnyCase(types.ProtocolEnum("").Values()...), arg.ForceNew),
		"protocol_version":  arg.String("Version of HTTP to the targets. For HTTP and HTTPS.", arg.Computed, arg.OneOfAnyCase("GRPC", "HTTP1", "HTTP2"), arg.ForceNew),
		"proxy_protocol_v2": arg.Bool("Whether connections start with a PROXY header. For network load balancers.", arg.Default(false)),
		"region":            arg.Region(),
		"slow_start":        arg.Int("Seconds over which a new target's share of requests grows: 30 to 900, or 0 for none.", arg.Default(0), arg.Between(0, 900)),
		"stickiness": arg.Block("How a client stays with one target. If omitted, stickiness does not change.", arg.Fields{
			"cookie_duration": arg.Int("Seconds for which a cookie counts. For HTTP and HTTPS.", arg.Default(86400), arg.Between(0, 604800)),
			"cookie_name":     arg.String("Name of the application's cookie, for `app_cookie`."),
			"enabled":         arg.Bool("Whether clients stay with a target.", arg.Default(true)),
			"type": arg.String("What a client is known by. It must fit the protocol.",
				arg.Required, arg.OneOf("lb_cookie", "app_cookie", "source_ip", "source_ip_dest_ip", "source_ip_dest_ip_proto")),
		}, arg.Computed),
		"tags":                arg.Tags(),
		"tags_all":            arg.TagsAll(),
		"target_control_port": arg.Int("Port of the target optimizer's agent.", arg.Between(1, 65535), arg.ForceNew),
		"target_failover": arg.BlockList("What happens to the flows of a target that is lost. For GENEVE.", arg.Fields{
			"on_deregistration": arg.String("When the target is deregistered.", arg.Required, failover),
			"on_unhealthy":      arg.String("When the target is unhealthy. It must equal `on_deregistration`.", arg.Required, failover),
		}, arg.Computed),
		"target_group_health": arg.Block("How many targets of a zone must be healthy. For all protocols but GENEVE.", arg.Fields{
			"dns_failover": arg.Block("Below this, the zone leaves DNS.", arg.Fields{
				healthyCount:      arg.String("Number of targets, or `off`.", arg.Default("off"), numberOrOff(math.MaxInt32)),
				healthyPercentage: arg.String("Percentage of targets, or `off`.", arg.Default("off"), numberOrOff(100)),
			}, arg.Computed),
			"unhealthy_state_routing": arg.Block("Below this, unhealthy targets get traffic too.", arg.Fields{
				healthyCount:      arg.Int("Number of targets.", arg.Default(1)),
				healthyPercentage: arg.String("Percentage of targets, or `off`.", arg.Default("off"), numberOrOff(100)),
			}, arg.Computed),
		}, arg.Computed),
		"target_health_state": arg.BlockList("What happens to the connections of an unhealthy target. For network load balancers.", arg.Fields{
			terminateUnhealthy:            arg.Bool("Whether they are closed. It must be false for UDP and TCP_UDP.", arg.Required),
			"unhealthy_draining_interval": arg.Int("Seconds for which they may go on, if they are not closed.", arg.Default(0), arg.Between(0, 360000)),
		}, arg.Computed),
		"target_type": arg.String("What the targets are.", arg.Default("instance"), arg.OneOf(types.TargetTypeEnum("").Values()...), arg.ForceNew),
		"vpc_id":      arg.String("VPC of the targets. Required unless `target_type` is `lambda`.", arg.ForceNew),
	}
}

func healthCheckSchema() arg.Fields {
	return arg.Fields{
		"enabled":           arg.Bool("Whether targets are checked. Only a `lambda` group can do without.", arg.Default(true)),
		"healthy_threshold": arg.Int("Successes in a row that make a target healthy.", arg.Default(3), arg.Between(2, 10)),
		"interval":          arg.Int("Seconds between checks.", arg.Default(30), arg.Between(5, 300)),
		"matcher":           arg.String("HTTP or gRPC codes that count as success, such as `200,202` or `200-299`. Not for a TCP check.", arg.Computed),
		"path": arg.String("Path to request. Not for a TCP check.", arg.Computed,
			arg.Check(`a path that starts with "/"`, func(path string) bool { return strings.HasPrefix(path, "/") })),
		"port": arg.String("Port to check, or `traffic-port` for the target's own.", arg.Default(trafficPort),
			arg.Check(`a port or "traffic-port"`, func(port string) bool { return port == "traffic-port" || isNumber(port, 1, 65536) })),
		"protocol":            arg.String("Protocol of the check.", arg.Default("HTTP"), arg.OneOfAnyCase("HTTP", "HTTPS", "TCP")),
		"timeout":             arg.Int("Seconds to wait for an answer.", arg.Computed, arg.Between(2, 120)),
		"unhealthy_threshold": arg.Int("Failures in a row that make a target unhealthy.", arg.Default(3), arg.Between(2, 10)),
	}
}

func numberOrOff(most int) arg.Option {
	return arg.Check(fmt.Sprintf(`"off" or a whole number up to %d`, most), func(text string) bool { return text == "off" || isNumber(text, 0, most) })
}

func isNumber(text string, least, most int) bool {
	n, err := strconv.Atoi(text)
	return err == nil && least <= n && n <= most
}
