package listener

import (
	"context"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// DataSource returns the data source aws_lb_listener.
func DataSource() *resource.DataSource {
	t := Resource()
	t.Read = readSettings
	return &resource.DataSource{
		Noun:        t.Noun,
		Description: "Finds one listener by ARN, or by load balancer and port. `aws_lb_listener` and `aws_alb_listener` are the same.",
		Schema: arg.WithAttributes(arg.Fields{
			"arn":               arg.String("ARN of the listener.", arg.Computed, arg.ARN, arg.Excludes("load_balancer_arn", "port")),
			"id":                arg.ID("ARN of the listener."),
			"load_balancer_arn": arg.String("ARN of the load balancer.", arg.Computed, arg.ARN, arg.Excludes("arn")),
			"port":              arg.Int("Port of the listener. It may be left out if the load balancer has only one.", arg.Computed, arg.Excludes("arn")),
			"region":            arg.LookUpRegion(),
			"tags":              arg.StringMap("Tags of the listener. Setting it has no effect.", arg.Computed),
		}, t.Schema, "alpn_policy", "certificate_arn", actions, mutualTLS, "protocol", "ssl_policy"),
		Timeouts: elbv2.LookUpTimeouts,
		Read: func(ctx context.Context, q *resource.Query) error {
			id, err := lookUp(ctx, q)
			if err != nil {
				return err
			}
			return q.ReadResource(ctx, t, elbv2.Seed(id))
		},
	}
}

func lookUp(ctx context.Context, q *resource.Query) (*string, error) {
	if id := q.Config.StringPointer("arn"); id != nil {
		return id, nil
	}
	if q.Config.String("load_balancer_arn") == "" {
		return nil, block.Path{"arn"}.Problem("Missing required argument", "Give arn, or load_balancer_arn and port.")
	}
	found, err := onPort(ctx, q.Client, q.Config)
	if err != nil {
		return nil, err
	}
	l, err := resource.OnlyMatch(found)
	return l.ListenerArn, err
}
