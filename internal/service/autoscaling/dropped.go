package autoscaling

import (
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// TargetNoun is the Noun of aws_appautoscaling_target.
const TargetNoun = "scalable target"

// ReplaceWithService plans a replacement when this run creates the ECS service anew. AWS deletes a target and all
// its parts with the old service, and Terraform would not notice before the next plan, because no argument changes.
func ReplaceWithService(p *resource.Planning) {
	target := TargetOf(p.Prior)
	if service, found := strings.CutPrefix(target.ResourceID, "service/"); found && target.Namespace == types.ServiceNamespaceEcs {
		replaceWith(p, "ECS service", service)
	}
}

// ReplaceWithTarget is ReplaceWithService for a policy or a scheduled action, which also goes with its target.
func ReplaceWithTarget(p *resource.Planning) {
	ReplaceWithService(p)
	replaceWith(p, TargetNoun, TargetOf(p.Prior).String())
}

func replaceWith(p *resource.Planning, noun, name string) {
	if !p.Creating() && p.CreatesAnew(noun, name) {
		p.Recompute("arn", plan.Yes)
		p.ForceNew("arn")
	}
}
