package service

import (
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func flattenServiceConnect(c types.ServiceConnectConfiguration) block.Block {
	return block.Block{
		"access_log_configuration": block.From(c.AccessLogConfiguration, func(c types.ServiceConnectAccessLogConfiguration) block.Block {
			return block.Block{"format": c.Format, "include_query_parameters": c.IncludeQueryParameters}
		}),
		"enabled":           c.Enabled,
		"log_configuration": block.From(c.LogConfiguration, flattenLog),
		"namespace":         c.Namespace,
		"service":           block.Convert(c.Services, flattenConnectService),
	}
}

func flattenLog(c types.LogConfiguration) block.Block {
	return block.Block{
		"log_driver": c.LogDriver,
		"options":    c.Options,
		"secret_option": block.Convert(c.SecretOptions, func(s types.Secret) block.Block {
			return block.Block{"name": s.Name, "value_from": s.ValueFrom}
		}),
	}
}

func flattenConnectService(s types.ServiceConnectService) block.Block {
	return block.Block{
		"client_alias":          block.Convert(first(s.ClientAliases), flattenClientAlias),
		"discovery_name":        s.DiscoveryName,
		"ingress_port_override": s.IngressPortOverride,
		"port_name":             s.PortName,
		"timeout": block.From(s.Timeout, func(t types.TimeoutConfiguration) block.Block {
			return block.Block{"idle_timeout_seconds": t.IdleTimeoutSeconds, "per_request_timeout_seconds": t.PerRequestTimeoutSeconds}
		}),
		"tls": block.From(s.Tls, flattenTLS),
	}
}

func flattenClientAlias(a types.ServiceConnectClientAlias) block.Block {
	return block.Block{
		"dns_name": a.DnsName,
		"port":     a.Port,
		"test_traffic_rules": block.From(a.TestTrafficRules, func(r types.ServiceConnectTestTrafficRules) block.Block {
			return block.Block{"header": block.From(r.Header, flattenHeader)}
		}),
	}
}

func flattenHeader(h types.ServiceConnectTestTrafficHeaderRules) block.Block {
	return block.Block{
		"name": h.Name,
		"value": block.From(h.Value, func(v types.ServiceConnectTestTrafficHeaderMatchRules) block.Block {
			return block.Block{"exact": v.Exact}
		}),
	}
}

func flattenTLS(t types.ServiceConnectTlsConfiguration) block.Block {
	return block.Block{
		"issuer_cert_authority": block.From(t.IssuerCertificateAuthority, func(a types.ServiceConnectTlsCertificateAuthority) block.Block {
			return block.Block{"aws_pca_authority_arn": a.AwsPcaAuthorityArn}
		}),
		"kms_key":  t.KmsKey,
		"role_arn": t.RoleArn,
	}
}
