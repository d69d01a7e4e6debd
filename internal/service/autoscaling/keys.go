package autoscaling

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// TargetKey names the scalable target of a state in the ledger.
func TargetKey(state block.Block) ledger.Key {
	return ledger.Key{Kind: "scalable target", Name: TargetOf(state).String()}
}

// TargetParents is Relations.Parents of a target. AWS deletes a target with its ECS service.
func TargetParents(state block.Block) []ledger.Key {
	target := TargetOf(state)
	if parts := strings.Split(target.ResourceID, "/"); target.Namespace == types.ServiceNamespaceEcs && len(parts) == 3 {
		return []ledger.Key{ecs.ServiceKey(parts[1], parts[2])}
	}
	return nil
}

// PartParents is Relations.Parents of a policy or a scheduled action, which also goes with its target.
func PartParents(state block.Block) []ledger.Key {
	return append(TargetParents(state), TargetKey(state))
}
