package parameter

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// versioned are the arguments that PutParameter carries in an update, and so those whose change makes a new version.
var versioned = []string{"value", insecureValue, writeOnlyVersion, hasWriteOnly, "type", "allowed_pattern", "description", "key_id", "tier"}

func adjust(_ context.Context, p *resource.Planning) {
	if p.Creating() {
		p.Recompute("arn", plan.Yes)
		return
	}
	p.Keep("arn", plan.Yes)
	if p.Config["key_id"] == nil || p.Config["key_id"] == "" {
		p.Recompute("key_id", p.Changed("type"))
	}
	p.KeepUnsupported("key_id", plan.And(plan.Not(plan.Is(p.Desired["type"], secureString)), plan.Not(p.Changed("type"))), "only a SecureString is encrypted")
	p.Replace("tier", plan.And(plan.Is(p.Prior["tier"], string(types.ParameterTierAdvanced)), plan.Is(p.Desired["tier"], string(types.ParameterTierStandard))),
		"AWS cannot move a parameter from the tier Advanced to Standard.")
	planValue(p)
	p.Recompute("version", p.Changed(versioned...))
}

// planValue plans which of the three arguments holds the value. Those that the configuration leaves out lose it.
func planValue(p *resource.Planning) {
	written := slices.DeleteFunc(slices.Clone(valueArguments), func(name string) bool { return p.Config[name] == nil || p.Config[name] == "" })
	if p.Config.String(writeOnly) != "" { // It wins over what ignore_changes copies from state into the other two.
		written = []string{writeOnly}
	}
	switch {
	case len(written) == 0: // The argument is under ignore_changes, and state has no value.
		if !p.Prior.Bool(hasWriteOnly) && p.IsAsWritten(func(config block.Block) any { return []any{config["name"], config[writeOnly] == nil} }) {
			p.Recompute("value", plan.Yes)
			p.Recompute(hasWriteOnly, plan.Yes)
		}
	case len(written) > 1: // All but one are unknown, and will turn out to be null.
		p.Recompute(hasWriteOnly, plan.Maybe)
		for _, name := range inState {
			p.Recompute(name, plan.Known(p.Config[name] == nil))
		}
	default:
		p.Set(hasWriteOnly, written[0] == writeOnly)
		for _, name := range inState {
			if name != written[0] && p.Prior.String(name) != "" {
				p.Recompute(name, plan.Or(plan.Known(written[0] == writeOnly), p.Changed(written[0])))
			}
		}
	}
}

func check(p *resource.Planning) error {
	for _, name := range valueArguments {
		switch value, known := p.Config[name].(string); {
		case !known, !p.Creating() && p.Prior[name] == value: // The second is what ignore_changes makes of a value that state lacks.
		case value == "":
			return block.Path{name}.Problem("Blank required argument", "%s is empty, and AWS stores no empty parameter. Give it a value, or leave the resource out.", name)
		case len(value) > longestValue:
			return block.Path{name}.Problem("Value too long", "%s is longer than the %d bytes that a parameter can hold. Keep it in Secrets Manager or S3.", name, longestValue)
		}
	}
	return nil
}
