// Package plandiff compares two plans of one configuration, and the documents before and after one plan.
// It runs nothing and reads no file. No text that it returns holds a sensitive value.
package plandiff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/go-version"
	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// A Plan is the output of `terraform show -json PLAN`.
type Plan struct {
	*tfjson.Plan
	// Errored says that planning failed, so that the plan holds only some of the changes.
	Errored bool
}

// Parse reads a plan's JSON, in UTF-8 or as PowerShell saves it. No error quotes the text.
func Parse(content []byte) (*Plan, error) {
	const cure = "Give a file that `terraform plan -out=FILE` saved, or the output of `terraform show -json FILE`"
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, err
	}
	var head struct {
		FormatVersion string    `json:"format_version"`
		LogLevel      string    `json:"@level"`
		PlannedValues *struct{} `json:"planned_values"`
		Lineage       string
		Errored       bool
	}
	err = json.NewDecoder(bytes.NewReader(content)).Decode(&head)
	format, _ := version.NewVersion(head.FormatVersion) // A file without one is no plan.
	syntax, isMalformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case len(bytes.TrimSpace(content)) == 0:
		return nil, errors.New("it is empty. " + cure)
	case format != nil && !version.MustConstraints(version.NewConstraint(tfjson.PlanFormatVersionConstraints)).Check(format):
		return nil, fmt.Errorf("its format is %s, and this program reads %s. Use a newer release of terraform-provider-aws", format, tfjson.PlanFormatVersionConstraints)
	case isMalformed:
		line := 1 + bytes.Count(content[:min(int(syntax.Offset), len(content))], []byte("\n"))
		return nil, fmt.Errorf("it is not a plan: line %d is not valid JSON. %s", line, cure)
	case err != nil:
		return nil, errors.New("it is not a plan, or it is cut short. " + cure)
	case head.LogLevel != "":
		return nil, errors.New("it is the log that `plan -json` prints, which holds no values. " + cure)
	case head.Lineage != "", format != nil && head.PlannedValues == nil:
		return nil, errors.New("it is a state, not a plan. " + cure)
	case format == nil:
		return nil, errors.New("it is JSON, but not a plan. " + cure)
	}
	plan := &Plan{Plan: &tfjson.Plan{}, Errored: head.Errored}
	plan.UseJSONNumber(true)
	if plan.UnmarshalJSON(content) != nil {
		return nil, errors.New("it is a damaged plan. " + cure)
	}
	return plan, nil
}

// An instance is what a plan says of one resource instance, data source or output.
type instance struct {
	// kind is spelt as in an address: aws_lb, data.aws_vpc, output.
	kind  string
	ofAWS bool
	// action is empty for what the plan only reads.
	action string
	// before is the refreshed value, and after the planned one. Each is nil where there is no object.
	before, after object
	// forcing has the attributes that force a replacement.
	forcing []string
	// marks have the shape of the values, with true where one is sensitive.
	marks []any
}

type object = map[string]any

// unknown stands for a value that is known only after the apply.
type unknown struct{}

const (
	outputKind = "output"
	dataPrefix = "data."
	noChange   = "no change"
	replace    = "replace"
)

// instances returns all that the plan holds, by address. An output is an object with the one attribute "value".
func (p *Plan) instances() map[string]*instance {
	all := map[string]*instance{}
	at := func(address, deposed string, mode tfjson.ResourceMode, typeName, provider string) *instance {
		if deposed != "" {
			address += " (deposed " + deposed + ")"
		}
		if mode == tfjson.DataResourceMode {
			typeName = dataPrefix + typeName
		}
		all[address] = cmp.Or(all[address], &instance{kind: typeName, ofAWS: strings.HasSuffix(provider, "/hashicorp/aws")})
		return all[address]
	}
	var addState func(*tfjson.StateModule)
	addState = func(module *tfjson.StateModule) {
		if module == nil {
			return
		}
		for _, r := range module.Resources {
			if r != nil {
				var marks any
				_ = json.Unmarshal(r.SensitiveValues, &marks) // It is absent or valid.
				i := at(r.Address, r.DeposedKey, r.Mode, r.Type, r.ProviderName)
				i.before, i.marks = r.AttributeValues, []any{marks}
			}
		}
		for _, child := range module.ChildModules {
			addState(child)
		}
	}
	if p.PriorState != nil && p.PriorState.Values != nil {
		addState(p.PriorState.Values.RootModule)
	}
	for _, r := range p.ResourceChanges {
		if r != nil && r.Change != nil {
			at(r.Address, r.DeposedKey, r.Mode, r.Type, r.ProviderName).add(r.Change, func(value any) any { return value })
		}
	}
	for name, change := range p.OutputChanges {
		if change != nil {
			at(outputKind+"."+name, "", "", outputKind, "").add(change, func(value any) any { return object{"value": value} })
		}
	}
	for _, call := range p.ActionInvocations {
		if call != nil {
			at(call.Address, "", "", "action."+call.Type, call.ProviderName).action = "invoke"
		}
	}
	return all
}

func (i *instance) add(c *tfjson.Change, wrap func(any) any) {
	i.action = actionOf(c.Actions)
	i.before = as[object](wrap(c.Before))
	i.after = as[object](wrap(withUnknowns(c.After, c.AfterUnknown)))
	i.marks = append(i.marks, wrap(c.BeforeSensitive), wrap(c.AfterSensitive))
	for _, path := range c.ReplacePaths {
		i.forcing = append(i.forcing, as[string](element(path, 0)))
	}
}

func actionOf(actions tfjson.Actions) string {
	switch {
	case actions.NoOp():
		return noChange
	case actions.Replace():
		return replace
	default:
		return strings.Join(block.Convert(actions, func(a tfjson.Action) string { return string(a) }), ", ")
	}
}

// withUnknowns puts unknown wherever a mark of the value's shape is true.
func withUnknowns(value, marks any) any {
	switch marks := marks.(type) {
	case bool:
		if marks {
			return unknown{}
		}
	case object:
		if members, isObject := value.(object); isObject {
			for key, mark := range marks {
				members[key] = withUnknowns(members[key], mark)
			}
		}
	case []any:
		for index, item := range as[[]any](value) {
			as[[]any](value)[index] = withUnknowns(item, element(marks, index))
		}
	}
	return value
}

// element returns nil for what is no list, or too short a one.
func element(list any, index int) any {
	if items := as[[]any](list); index < len(items) {
		return items[index]
	}
	return nil
}
