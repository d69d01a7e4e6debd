package action

import (
	"errors"
	"maps"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Check refuses actions that are about to be sent and lack their settings, and warns of settings that have no effect.
func Check(p *resource.Planning, name string) error {
	if p.Changed(name) != plan.Yes {
		return nil
	}
	var problems []error
	for i, action := range p.Desired.Blocks(name) {
		kind, path := kindOf(action), block.Path{name, i}
		if kind == "" {
			continue
		}
		for _, foreign := range foreignTo(kind) {
			if list, _ := action[foreign].([]any); len(list) > 0 || foreign == "target_group_arn" && action.String(foreign) != "" {
				p.Warnings = append(p.Warnings, path.To(foreign).Problem("Setting has no effect", "%s is not sent for an action of the type %s. Remove it.", path.To(foreign), kind))
			}
		}
		switch settings := blockOf(kind); {
		case kind == forward:
			problems = append(problems, checkForward(path, action), checkIgnoredARN(p, name, i))
		case plan.Empty(action[settings]) == plan.Yes:
			problems = append(problems, path.Problem("Action lacks its settings", "%s has the type %s, so it needs a %s block.", path, kind, settings))
		case kind == oidc && action.Child(settings)["client_secret"] == "" && !hasImportedSecret(p.Prior.Blocks(name)):
			secret := path.To(settings, 0, "client_secret")
			problems = append(problems, secret.Problem("Blank required argument", "%s is blank. Give it a value.", secret))
		}
	}
	return errors.Join(problems...)
}

// hasImportedSecret reports whether AWS holds a client secret that state lacks.
func hasImportedSecret(prior []block.Block) bool {
	return slices.ContainsFunc(prior, func(b block.Block) bool {
		return kindOf(b) == oidc && b.Child("authenticate_oidc").String("client_secret") == ""
	})
}

const ignoreTheWhole = "If ignore_changes names one of them, the other would send traffic back to where it was: ignore the whole list of actions instead."

// checkIgnoredARN refuses to change weights while ignore_changes names target_group_arn, which has no value beside several groups.
func checkIgnoredARN(p *resource.Planning, name string, i int) error {
	prior, action := p.Prior.Blocks(name), p.Config.Blocks(name)[i]
	if i >= len(prior) || action["target_group_arn"] != "" || action.Child("forward") == nil || block.HasUnknown(action["forward"]) {
		return nil
	}
	held, wanted := prior[i].Child("forward").Blocks("target_group"), p.Desired.Blocks(name)[i].Child("forward").Blocks("target_group")
	isHeld := func(group block.Block) bool {
		return slices.ContainsFunc(held, func(other block.Block) bool { return maps.Equal(group, other) })
	}
	if len(held) < 2 || len(held) == len(wanted) && !slices.ContainsFunc(wanted, func(group block.Block) bool { return !isHeld(group) }) {
		return nil
	}
	if p.IsAsWritten(func(config block.Block) any {
		return block.Each(config, name, func(b block.Block) []any { return []any{b["target_group_arn"], b["forward"]} })
	}) {
		return nil
	}
	path := block.Path{name, i, "forward"}
	return path.Problem("Two forms of a forward disagree", "%s has other groups or weights than AWS, and target_group_arn is ignored. "+ignoreTheWhole, path)
}

func checkForward(path block.Path, action block.Block) error {
	named := action.String("target_group_arn")
	isOther := func(group block.Block) bool { return group.String("arn") != "" && group.String("arn") != named }
	switch {
	case plan.And(plan.Is(action["target_group_arn"], ""), plan.Empty(action["forward"])) == plan.Yes:
		return path.Problem("Action lacks its settings", "%s has the type forward, so it needs target_group_arn or a forward block.", path)
	case named != "" && slices.ContainsFunc(action.Child("forward").Blocks("target_group"), isOther):
		return path.To("target_group_arn").Problem("Two forms of a forward disagree",
			"%s has target_group_arn, and a forward block that names another target group. Remove one of the two. "+ignoreTheWhole, path)
	}
	return nil
}
