package service

import (
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
)

func serviceConnectSchema() arg.Fields {
	return arg.Fields{
		"access_log_configuration": arg.Block("The proxy's log of requests.", arg.Fields{
			"format": arg.String("Format of the log.", arg.Required, arg.OneOf(types.ServiceConnectAccessLoggingFormat("").Values()...)),
			"include_query_parameters": arg.String("Whether query strings are logged.",
				arg.Computed, arg.OneOf(types.ServiceConnectIncludeQueryParameters("").Values()...)),
		}),
		"enabled": arg.Bool("Whether Service Connect is on. While it is off, the rest of the block has no effect.", arg.Required),
		"log_configuration": arg.Block("Where the proxy logs to.", arg.Fields{
			"log_driver": arg.String("The log driver.", arg.Required, arg.OneOf(types.LogDriver("").Values()...)),
			"options":    arg.StringMap("Options of the driver.", arg.Computed),
			"secret_option": arg.BlockList("An option whose value is a secret.", arg.Fields{
				"name":       arg.String("Name of the option.", arg.Required),
				"value_from": arg.String("ARN of the secret or parameter.", arg.Required),
			}),
		}),
		"namespace": arg.String("Name or ARN of the Cloud Map namespace. Defaults to the cluster's.", arg.Computed),
		"service": arg.BlockList("A port that other services can reach.", arg.Fields{
			"client_alias":          arg.Block("The name and port that clients use.", clientAliasSchema()),
			"discovery_name":        arg.String("Name in Cloud Map. Defaults to `port_name`.", arg.Computed),
			"ingress_port_override": arg.Int("Port on which the proxy listens.", arg.Between(0, highestPort)),
			"port_name":             arg.String("Name of the port mapping in the task definition.", arg.Required),
			"timeout": arg.Block("The proxy's timeouts. One that is left out has AWS's default, and 0 turns it off.", arg.Fields{
				"idle_timeout_seconds":        arg.Int("Seconds for which a connection may be idle."),
				"per_request_timeout_seconds": arg.Int("Seconds that a reply may take. Not for TCP ports."),
			}),
			"tls": arg.Block("Encryption between the proxies.", arg.Fields{
				"issuer_cert_authority": arg.Block("Who issues the certificates.", arg.Fields{
					"aws_pca_authority_arn": arg.String("ARN of the private certificate authority.", arg.Required, arg.ARN),
				}, arg.Required),
				"kms_key":  arg.String("KMS key that protects the private keys."),
				"role_arn": arg.String("Role with which ECS asks for certificates.", arg.ARN),
			}),
		}),
	}
}

func clientAliasSchema() arg.Fields {
	return arg.Fields{
		"dns_name": arg.String("Host name for clients. Defaults to the discovery name within the namespace.", arg.Computed),
		"port":     arg.Int("Port for clients.", arg.Required, arg.Between(0, highestPort)),
		"test_traffic_rules": arg.BlockList("Which requests reach the new version while it is tested. AWS takes one.", arg.Fields{
			"header": arg.Block("Header that marks a test request.", arg.Fields{
				"name": arg.String("Name of the header.", arg.Required),
				"value": arg.Block("What the header must hold.", arg.Fields{
					"exact": arg.String("The exact value.", arg.Required),
				}, arg.Required),
			}),
		}),
	}
}
