package action

import (
	"maps"
	"reflect"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Rules returns the rules of the actions under the given name.
func Rules(name string) plan.Rules {
	rules := plan.Rules{name: {Key: "type", Unused: func(b block.Block) []string { return foreignTo(kindOf(b)) }}}
	for path, rule := range (plan.Rules{
		"type":                            plan.AnyCase,
		"redirect.protocol":               plan.AnyCase,
		"forward.stickiness":              {Off: func(b block.Block) plan.Answer { return plan.Is(b["enabled"], false) }},
		"authenticate_oidc.client_secret": {NotReturned: true, MayBeBlank: true},

		"authenticate_oidc.on_unauthenticated_request":    plan.AnyCase,
		"authenticate_cognito.on_unauthenticated_request": plan.AnyCase,
	}) {
		rules[name+"."+path] = rule
	}
	for _, part := range []string{"host", "path", "port"} { // A blank one is not sent, so AWS fills in the default.
		rules[name+".redirect."+part] = plan.Rule{Same: func(prior, next any) bool { return prior == redirectDefaults[part] && next == "" }}
	}
	return rules
}

// foreignTo lists the arguments that belong to other types of action.
func foreignTo(kind string) (names []string) {
	for _, other := range types.ActionTypeEnum("").Values() {
		if string(other) != kind {
			names = append(names, blockOf(string(other)))
		}
	}
	if kind != forward {
		names = append(names, "target_group_arn")
	}
	return names
}

// isPlain reports whether a forward block says no more than target_group_arn can.
func isPlain(settings block.Block) bool {
	return len(settings.Blocks("target_group")) <= 1 && !settings.Child("stickiness").Bool("enabled")
}

// Adjust plans the actions under the given name by their meaning.
func Adjust(p *resource.Planning, name string) {
	if p.Creating() || block.IsUnknown(p.Desired[name]) || slices.ContainsFunc(block.As[[]any](p.Desired[name]), block.IsUnknown) {
		return
	}
	prior, desired := p.Prior.Blocks(name), p.Desired.Blocks(name)
	sameKind := func(a, b block.Block) bool { return kindOf(a) == kindOf(b) }
	var equivalent []any
	if slices.EqualFunc(prior, desired, func(a, b block.Block) bool { return sameKind(a, b) || block.IsUnknown(b["type"]) }) {
		for i, action := range desired {
			keepShiftedWeights(action, prior[i])
			equivalent = append(equivalent, inFormOf(prior[i], action))
		}
	}
	if !slices.EqualFunc(prior, desired, sameKind) {
		// The orders that positions gave no longer hold.
		for i, configured := range p.Config.Blocks(name) {
			if configured["order"] == nil {
				desired[i]["order"] = block.Unknown
			}
		}
	}
	if p.Set(name, desired); equivalent != nil {
		p.KeepAs(name, equivalent)
	}
}

// keepShiftedWeights is for ignore_changes on one form of a forward, after ECS has turned it into several weighted groups.
func keepShiftedWeights(action, prior block.Block) {
	groups := prior.Child("forward").Blocks("target_group")
	if kindOf(action) != forward || len(groups) < 2 {
		return
	}
	switch named := action["target_group_arn"]; {
	case named == "" && plan.Empty(action["forward"]) == plan.Yes:
		action["forward"] = prior["forward"]
	case reflect.DeepEqual(action["forward"], prior["forward"]) && slices.ContainsFunc(groups, func(g block.Block) bool { return g["arn"] == named }):
		action["target_group_arn"] = prior["target_group_arn"]
	}
}

// inFormOf rewrites an action without changing its meaning, so that it equals prior if it means the same.
func inFormOf(prior, action block.Block) block.Block {
	action = maps.Clone(action)
	for _, name := range foreignTo(kindOf(prior)) {
		action[name] = prior[name]
	}
	// A state that has both forms, as after an import, fits either.
	if prior.String("target_group_arn") != "" && prior.Child("forward") != nil {
		if plan.Empty(action["forward"]) == plan.Yes && isPlain(prior.Child("forward")) {
			action["forward"] = prior["forward"]
		} else if plan.Is(action["target_group_arn"], "") == plan.Yes {
			action["target_group_arn"] = prior["target_group_arn"]
		}
	}
	return action
}
