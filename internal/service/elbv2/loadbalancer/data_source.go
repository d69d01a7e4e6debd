package loadbalancer

import (
	"context"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// DataSource returns the data source aws_lb.
func DataSource() *resource.DataSource {
	t := Resource()
	t.Read = readSettings
	attributes := append(block.Convert(attributeTable(), func(a attribute) string { return a.argument }),
		"arn_suffix", "customer_owned_ipv4_pool", "dns_name", privateLinkRules, "internal", "ip_address_type", "ipam_pools",
		"load_balancer_type", "security_groups", "subnet_mapping", "subnets", "vpc_id", "zone_id")
	return &resource.DataSource{
		Noun:        t.Noun,
		Description: "Finds one load balancer by ARN, name or tags. `aws_lb` and `aws_alb` are the same.",
		Schema:      arg.WithAttributes(elbv2.LookUpByName(t.Noun), t.Schema, attributes...),
		Timeouts:    elbv2.LookUpTimeouts,
		Read: func(ctx context.Context, q *resource.Query) error {
			return elbv2.ReadMatch(ctx, q, t, list(ctx, q.Client, q.Config))
		},
	}
}
