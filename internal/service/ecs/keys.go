package ecs

import (
	"cmp"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
)

// ClusterKey names a cluster in the ledger, by its name or ARN.
func ClusterKey(cluster string) ledger.Key {
	return ledger.Key{Kind: "ECS cluster", Name: ShortName(cluster)}
}

// ServiceKey names a service in the ledger.
func ServiceKey(cluster, name string) ledger.Key {
	return ledger.Key{Kind: "ECS service", Name: cmp.Or(ShortName(cluster), "default") + "/" + name}
}

// FamilyKey names the family of a task definition in the ledger. Its CreatePlanned says that this run registers a revision.
func FamilyKey(taskDefinition string) ledger.Key {
	return ledger.Key{Kind: "ECS task definition family", Name: Family(taskDefinition)}
}
