package service

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// namespaceOf returns the namespace, wherever it is written.
func namespaceOf(b block.Block) string {
	return cmp.Or(b.String("namespace_id"), b.Child(dns).String("namespace_id"))
}

func expandRecords(config block.Block) []types.DnsRecord {
	return block.Each(config, "dns_records", func(r block.Block) types.DnsRecord {
		return types.DnsRecord{Type: types.RecordType(r.String("type")), TTL: new(int64(r.Int("ttl")))}
	})
}

func expandDNS(config block.Block) types.DnsConfig {
	return types.DnsConfig{
		NamespaceId:   config.StringPointer("namespace_id"), //nolint:staticcheck // It is the only namespace that most configurations give.
		RoutingPolicy: types.RoutingPolicy(config.String("routing_policy")), DnsRecords: expandRecords(config),
	}
}

func expandHealthCheck(check block.Block) types.HealthCheckConfig {
	return types.HealthCheckConfig{
		Type: types.HealthCheckType(check.String("type")), ResourcePath: check.StringPointer("resource_path"), FailureThreshold: check.Positive("failure_threshold"),
	}
}

func expandCustomCheck(check block.Block) types.HealthCheckCustomConfig {
	return types.HealthCheckCustomConfig{FailureThreshold: check.Positive("failure_threshold")} //nolint:staticcheck // The schema still has it.
}

// flatten keeps the records in the written order, which means nothing to Cloud Map.
func flatten(s *types.Service, written block.Block) block.Block {
	b := block.Block{
		"id": s.Id, "arn": s.Arn, "name": s.Name, "description": s.Description, "namespace_id": s.NamespaceId, "type": s.Type, dns: nil,
		healthCheck: block.From(s.HealthCheckConfig, func(c types.HealthCheckConfig) block.Block {
			return block.Block{"type": c.Type, "resource_path": c.ResourcePath, "failure_threshold": c.FailureThreshold}
		}),
		customCheck: block.From(s.HealthCheckCustomConfig, func(c types.HealthCheckCustomConfig) block.Block {
			return block.Block{"failure_threshold": c.FailureThreshold} //nolint:staticcheck // The schema still has it.
		}),
	}
	// A service with no records may be reported with an empty DnsConfig.
	if c := s.DnsConfig; c != nil && len(c.DnsRecords) > 0 {
		records := block.Convert(c.DnsRecords, func(r types.DnsRecord) block.Block { return block.Block{"type": string(r.Type), "ttl": r.TTL} })
		b[dns] = []block.Block{{
			"namespace_id":   cmp.Or(s.NamespaceId, c.NamespaceId), //nolint:staticcheck // Older replies have only this one.
			"routing_policy": c.RoutingPolicy,
			"dns_records":    inOrderOf(written, records),
		}}
	}
	return b
}
