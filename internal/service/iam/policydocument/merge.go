package policydocument

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

// document and statement encode as hashicorp/aws prints a policy. Users hash and
// compare that text, so the order of fields and values here is not ours to choose.
type document struct {
	Version    string      `json:"Version,omitempty"`
	ID         string      `json:"Id,omitempty"`
	Statements []statement `json:"Statement,omitempty"`
}

type statement struct {
	Sid          string     `json:"Sid,omitempty"`
	Effect       string     `json:"Effect,omitempty"`
	Action       any        `json:"Action,omitempty"`
	NotAction    any        `json:"NotAction,omitempty"`
	Resource     any        `json:"Resource,omitempty"`
	NotResource  any        `json:"NotResource,omitempty"`
	Principal    any        `json:"Principal,omitempty"`
	NotPrincipal any        `json:"NotPrincipal,omitempty"`
	Condition    conditions `json:"Condition,omitempty"`
}

// conditions maps operators to keys to values.
type conditions = map[string]map[string]any

// merge lays each of others over d. A statement takes the place of the one with
// its Sid, the last Id wins, and so does the newest Version.
func (d *document) merge(others ...document) {
	places := make(map[string]int, len(d.Statements))
	for i, s := range d.Statements {
		places[s.Sid] = i
	}
	for _, other := range others {
		d.ID = cmp.Or(other.ID, d.ID)
		d.Version = max(d.Version, other.Version)
		for _, s := range other.Statements {
			if i, taken := places[s.Sid]; taken && s.Sid != "" {
				d.Statements[i] = s
				continue
			}
			places[s.Sid] = len(d.Statements)
			d.Statements = append(d.Statements, s)
		}
	}
}

func documentFromFragment(f policy.Fragment) document {
	d := document{Version: f.Version, ID: f.ID}
	for _, s := range f.Statements {
		for _, keys := range s.Condition {
			for key, values := range keys {
				keys[key] = conditionValue(values)
			}
		}
		d.Statements = append(d.Statements, statement{
			Sid:          s.Sid,
			Effect:       s.Effect,
			Action:       s.Action,
			NotAction:    s.NotAction,
			Resource:     s.Resource,
			NotResource:  s.NotResource,
			Principal:    principalFromFragment(s.Principal),
			NotPrincipal: principalFromFragment(s.NotPrincipal),
			Condition:    s.Condition,
		})
	}
	return d
}

// conditionValue unwraps a list of one, and quotes a lone boolean.
func conditionValue(value any) any {
	if list, ok := value.([]any); ok && len(list) == 1 {
		value = list[0]
	}
	if b, ok := value.(bool); ok {
		return strconv.FormatBool(b)
	}
	return value
}

func principalFromFragment(types map[string]any) any {
	if types == nil {
		return nil
	}
	for principalType, identifiers := range types {
		list, isList := identifiers.([]any)
		if len(types) == 1 && principalType == "*" && (identifiers == "*" || len(list) == 1 && list[0] == "*") {
			return "*"
		}
		if isList {
			slices.SortStableFunc(list, func(a, b any) int { return cmp.Compare(fmt.Sprint(b), fmt.Sprint(a)) })
		}
	}
	return types
}
