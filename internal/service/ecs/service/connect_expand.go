package service

import (
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func expandServiceConnect(b block.Block) types.ServiceConnectConfiguration {
	if !b.Bool("enabled") {
		return types.ServiceConnectConfiguration{}
	}
	return types.ServiceConnectConfiguration{
		Enabled:                true,
		AccessLogConfiguration: block.One(b, "access_log_configuration", expandAccessLog),
		LogConfiguration:       block.One(b, "log_configuration", expandLog),
		Namespace:              b.StringPointer("namespace"),
		Services:               block.NilIfEmpty(block.Each(b, "service", expandConnectService)),
	}
}

func expandAccessLog(b block.Block) types.ServiceConnectAccessLogConfiguration {
	return types.ServiceConnectAccessLogConfiguration{
		Format:                 types.ServiceConnectAccessLoggingFormat(b.String("format")),
		IncludeQueryParameters: types.ServiceConnectIncludeQueryParameters(b.String("include_query_parameters")),
	}
}

func expandLog(b block.Block) types.LogConfiguration {
	return types.LogConfiguration{
		LogDriver: types.LogDriver(b.String("log_driver")),
		Options:   b.Map("options"),
		SecretOptions: block.NilIfEmpty(block.Each(b, "secret_option", func(b block.Block) types.Secret {
			return types.Secret{Name: b.StringPointer("name"), ValueFrom: b.StringPointer("value_from")}
		})),
	}
}

func expandConnectService(b block.Block) types.ServiceConnectService {
	return types.ServiceConnectService{
		ClientAliases:       block.NilIfEmpty(block.Each(b, "client_alias", expandClientAlias)),
		DiscoveryName:       b.StringPointer("discovery_name"),
		IngressPortOverride: b.Int32("ingress_port_override"),
		PortName:            b.StringPointer("port_name"),
		Timeout:             expandTimeout(b.Child("timeout")),
		Tls:                 block.One(b, "tls", expandTLS),
	}
}

func expandClientAlias(b block.Block) types.ServiceConnectClientAlias {
	return types.ServiceConnectClientAlias{
		DnsName: b.StringPointer("dns_name"),
		Port:    b.Int32("port"),
		TestTrafficRules: block.One(b, "test_traffic_rules", func(b block.Block) types.ServiceConnectTestTrafficRules {
			return types.ServiceConnectTestTrafficRules{Header: block.One(b, "header", expandHeader)}
		}),
	}
}

func expandHeader(b block.Block) types.ServiceConnectTestTrafficHeaderRules {
	return types.ServiceConnectTestTrafficHeaderRules{
		Name:  b.StringPointer("name"),
		Value: &types.ServiceConnectTestTrafficHeaderMatchRules{Exact: b.Child("value").StringPointer("exact")},
	}
}

func expandTimeout(b block.Block) *types.TimeoutConfiguration {
	idle, perRequest := b.Int32("idle_timeout_seconds"), b.Int32("per_request_timeout_seconds")
	if idle == nil && perRequest == nil {
		return nil
	}
	return &types.TimeoutConfiguration{IdleTimeoutSeconds: idle, PerRequestTimeoutSeconds: perRequest}
}

func expandTLS(b block.Block) types.ServiceConnectTlsConfiguration {
	return types.ServiceConnectTlsConfiguration{
		IssuerCertificateAuthority: &types.ServiceConnectTlsCertificateAuthority{
			AwsPcaAuthorityArn: b.Child("issuer_cert_authority").StringPointer("aws_pca_authority_arn"),
		},
		KmsKey:  b.StringPointer("kms_key"),
		RoleArn: b.StringPointer("role_arn"),
	}
}
