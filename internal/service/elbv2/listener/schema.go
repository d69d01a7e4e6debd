package listener

import (
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

const (
	actions   = "default_action"
	mutualTLS = "mutual_authentication"
)

func listenerSchema() arg.Fields {
	fields := arg.Fields{
		"alpn_policy": arg.String("Which versions of HTTP are offered in the TLS handshake. For TLS.",
			arg.OneOfAnyCase(alpnPolicies...)),
		"arn":               arg.String("ARN of the listener.", arg.ReadOnly),
		"certificate_arn":   arg.String("ARN of the default certificate. Required for HTTPS and TLS.", arg.ARN),
		actions:             action.ForListener(),
		"id":                arg.ID("ARN of the listener."),
		"load_balancer_arn": arg.String("ARN of the load balancer.", arg.Required, arg.ARN, arg.ForceNew),
		mutualTLS: arg.Block("How clients' certificates are treated. For HTTPS. If omitted, the setting does not change.", arg.Fields{
			"advertise_trust_store_ca_names":   arg.String("Whether clients are told which authorities are trusted. For `verify`.", arg.Computed, arg.OneOfAnyCase("on", "off")),
			"ignore_client_certificate_expiry": arg.Bool("Whether an expired certificate passes. For `verify`."),
			"mode":                             arg.String("What happens to a client's certificate.", arg.Required, arg.OneOfAnyCase("off", "passthrough", "verify")),
			"trust_store_arn":                  arg.String("ARN of the trust store. Required for `verify`.", arg.ARN),
		}, arg.Computed),
		"port": arg.Int("Port to listen on. A gateway has none.", arg.Between(1, 65535)),
		"protocol": arg.String("Protocol of the clients. For an application load balancer it defaults to HTTPS if there is a certificate, or else HTTP. A gateway has none.",
			arg.Computed, arg.OneOfAnyCase(types.ProtocolEnum("").Values()...)),
		"region":     arg.Region(),
		"ssl_policy": arg.String("Name of the policy that sets TLS versions and ciphers. For HTTPS and TLS.", arg.Computed),
		"tags":       arg.Tags(),
		"tags_all":   arg.TagsAll(),
	}
	for _, a := range attributeTable() {
		fields[a.argument()] = a.schema
	}
	return fields
}

var alpnPolicies = []string{"HTTP1Only", "HTTP2Only", "HTTP2Optional", "HTTP2Preferred", noALPN}

const noALPN = "None"
