package service

import (
	"path"

	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

const (
	dns         = "dns_config"
	healthCheck = "health_check_config"
	customCheck = "health_check_custom_config"
)

func fields() arg.Fields {
	return arg.Fields{
		"id":           arg.ID("ID of the service."),
		"arn":          arg.String("ARN of the service, for an ECS service's `service_registries`.", arg.ReadOnly),
		"name":         arg.String("Name of the service, which comes before the namespace's in DNS.", arg.Required, arg.ForceNew),
		"description":  arg.String("Description of the service."),
		"namespace_id": arg.String("ID of the namespace, or the ARN of a shared one. Defaults to that in `dns_config`.", arg.Computed, arg.ForceNew),
		"type": arg.String("Set to `HTTP` for a service that only API calls find, even in a DNS namespace.",
			arg.Computed, arg.ForceNew, arg.OneOf(types.ServiceTypeOptionHttp)),
		"force_destroy": arg.Bool("Whether a destroy first deregisters the service's instances. Defaults to `false`.", arg.Default(false)),
		dns: arg.Block("DNS records that Cloud Map makes for each instance.", arg.Fields{
			"namespace_id": arg.String("ID of the namespace, or the ARN of a shared one.", arg.Required, arg.ForceNew),
			"routing_policy": arg.String("Whether an answer has up to eight instances or one. Defaults to `MULTIVALUE`.",
				arg.Default("MULTIVALUE"), arg.OneOf(types.RoutingPolicy("").Values()...), arg.ForceNew),
			"dns_records": arg.BlockList("One block for each type of record.", arg.Fields{
				"type": arg.String("Type of the record.", arg.Required, arg.OneOf(types.RecordType("").Values()...), arg.ForceNew),
				"ttl":  arg.Int("Seconds for which resolvers may keep the answer.", arg.Required),
			}, arg.Required),
		}),
		healthCheck: arg.Block("Route 53 health check of each instance. A private DNS namespace cannot have one.", arg.Fields{
			"type":              arg.String("Protocol of the check. Cloud Map needs it.", arg.OneOf(types.HealthCheckType("").Values()...), arg.ForceNew),
			"resource_path":     arg.String("Path that an `HTTP` or `HTTPS` check asks for. Defaults to `/`."),
			"failure_threshold": arg.Int("Checks in a row that change an instance's status. Defaults to 1."),
		}),
		customCheck: arg.Block("Lets ECS, or another caller, report each instance's health. The block may be empty.", arg.Fields{
			"failure_threshold": arg.Int("Has no effect: Cloud Map always uses 1.", arg.Deprecated("Cloud Map always uses 1. Remove the argument, and keep its block.")),
		}, arg.ForceNew),
		"region": arg.Region(), "tags": arg.Tags(), "tags_all": arg.TagsAll(),
	}
}

func rules() plan.Rules {
	// Cloud Map takes a namespace's ARN, and reports its id.
	namespace := plan.Rule{KeepSpelling: true, Same: func(a, b any) bool { return path.Base(block.As[string](a)) == path.Base(block.As[string](b)) }}
	return plan.Rules{
		"namespace_id":                     namespace,
		dns + ".namespace_id":              namespace,
		healthCheck + ".resource_path":     {Same: plan.SameOrDefault("/")},
		healthCheck + ".failure_threshold": {Same: func(a, b any) bool { return max(block.As[float64](a), 1) == max(block.As[float64](b), 1) }},
		customCheck + ".failure_threshold": {KeepSpelling: true, Same: func(_, _ any) bool { return true }},
	}
}
