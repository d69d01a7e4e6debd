package targetgroup

import (
	"context"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// DataSource returns the data source aws_lb_target_group.
func DataSource() *resource.DataSource {
	t := Resource()
	fields := arg.WithAttributes(elbv2.LookUpByName(t.Noun), t.Schema,
		"arn_suffix", "connection_termination", "deregistration_delay", "health_check", multiValueHeaders, "load_balancer_arns",
		"load_balancing_algorithm_type", "load_balancing_anomaly_mitigation", "load_balancing_cross_zone_enabled", "port", "preserve_client_ip",
		"protocol", "protocol_version", "proxy_protocol_v2", "slow_start", "stickiness", "target_control_port", "target_type", "vpc_id")
	fields["load_balancing_anomaly_mitigation"].Optional = true // As in hashicorp/aws, where it has no effect either.
	return &resource.DataSource{
		Noun:        t.Noun,
		Description: "Finds one target group by ARN, name or tags. `aws_lb_target_group` and `aws_alb_target_group` are the same.",
		Schema:      fields,
		Timeouts:    elbv2.LookUpTimeouts,
		Read: func(ctx context.Context, q *resource.Query) error {
			return elbv2.ReadMatch(ctx, q, t, list(ctx, q.Client, q.Config))
		},
	}
}
