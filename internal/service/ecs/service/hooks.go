package service

import (
	"encoding/json"
	"errors"

	"github.com/aws/aws-sdk-go-v2/service/ecs/document"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	smithydocument "github.com/aws/smithy-go/document"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

func expandHook(b block.Block) types.DeploymentLifecycleHook {
	expanded := types.DeploymentLifecycleHook{
		HookTargetArn:   b.StringPointer("hook_target_arn"),
		LifecycleStages: block.Enums[types.DeploymentLifecycleHookStage](b, "lifecycle_stages"),
		RoleArn:         b.StringPointer("role_arn"),
		TargetType:      types.DeploymentLifecycleHookTargetType(b.String("target_type")),
		TimeoutConfiguration: block.One(b, "timeout_configuration", func(b block.Block) types.DeploymentLifecycleHookTimeoutConfiguration {
			return types.DeploymentLifecycleHookTimeoutConfiguration{
				Action: types.DeploymentLifecycleHookAction(b.String("action")), TimeoutInMinutes: b.Int32("timeout_in_minutes"),
			}
		}),
	}
	if details := parseDetails(b["hook_details"]); details != nil {
		expanded.HookDetails = document.NewLazyDocument(withDocumentNumbers(details))
	}
	return expanded
}

func flattenHook(h types.DeploymentLifecycleHook) block.Block {
	return block.Block{
		"hook_details":     flattenDetails(h.HookDetails),
		"hook_target_arn":  h.HookTargetArn,
		"lifecycle_stages": h.LifecycleStages,
		"role_arn":         h.RoleArn,
		"target_type":      h.TargetType,
		"timeout_configuration": block.From(h.TimeoutConfiguration, func(c types.DeploymentLifecycleHookTimeoutConfiguration) block.Block {
			return block.Block{"action": c.Action, "timeout_in_minutes": digits(c.TimeoutInMinutes)}
		}),
	}
}

func checkHooks(p *resource.Planning) error {
	if p.Changed(deployment) != plan.Yes {
		return nil
	}
	var problems []error
	path := block.Path{deployment, 0, "lifecycle_hook", block.InSet}
	for _, b := range p.Desired.Child(deployment).Blocks("lifecycle_hook") {
		if b == nil {
			continue // It is unknown.
		}
		for _, name := range []string{"hook_target_arn", "role_arn"} {
			if plan.And(plan.Is(b[name], ""), plan.Not(plan.Is(b["target_type"], "PAUSE"))) == plan.Yes {
				problems = append(problems, path.Problem("Blank required argument", `%s is blank or left out. Give it a value, or set target_type = "PAUSE".`, path.To(name)))
			}
		}
		jsondoc.Walk("", parseDetails(b["hook_details"]), func(at jsondoc.Path, value any) {
			object, _ := value.(map[string]any)
			if _, found := object[""]; found {
				problems = append(problems, path.Problem("Empty key in hook_details", "%s has an empty key at %s, which cannot be sent to AWS. Give it a name.", path.To("hook_details"), at.Key("")))
			}
		})
	}
	return errors.Join(problems...)
}

// parseDetails gives nil for no details. The schema has refused what is not JSON.
func parseDetails(text any) any {
	details, _ := jsondoc.Parse(block.As[string](text))
	return details
}

// withDocumentNumbers is needed because the AWS SDK would send a json.Number as a string.
func withDocumentNumbers(value any) any {
	switch v := value.(type) {
	case json.Number:
		return smithydocument.Number(v)
	case []any:
		return block.Convert(v, withDocumentNumbers)
	case map[string]any:
		for key, member := range v {
			v[key] = withDocumentNumbers(member)
		}
	}
	return value
}

func flattenDetails(details document.Interface) string {
	if details == nil {
		return ""
	}
	text, err := details.MarshalSmithyDocument()
	if err != nil {
		return ""
	}
	return string(text)
}

// sameDetails compares numbers by their exact value, because AWS may give 1.0 back as 1.
func sameDetails(prior, next any) bool { return jsondoc.Equal(parseDetails(prior), parseDetails(next)) }
