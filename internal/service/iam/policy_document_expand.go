package iam

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// expandDocument builds the document that the data source's own arguments describe.
func expandDocument(d *schema.ResourceData) (document, diag.Diagnostics) {
	own := document{Version: stringOf(d.Get("version")), ID: stringOf(d.Get("policy_id"))}
	var diags diag.Diagnostics
	owners := map[string]int{}
	for i, block := range blocksOf(d.Get("statement")) {
		var e statementExpander
		s := e.statement(block)
		if e.variable != "" && own.Version == policyVersion2008 {
			diags = append(diags, invalidDocument("statement", i, fmt.Sprintf(
				"%q holds a policy variable, which version %s does not have; set version = %q", e.variable, policyVersion2008, policyVersion2012)))
		}
		if first, seen := owners[s.Sid]; seen && s.Sid != "" {
			diags = append(diags, invalidDocument("statement", i, fmt.Sprintf(
				"duplicate Sid %q, which statement[%d] has too; give each statement its own", s.Sid, first)))
		}
		owners[s.Sid] = i
		own.Statements = append(own.Statements, s)
	}
	return own, diags
}

type statementExpander struct {
	variable string // the last value seen to hold a policy variable
}

func (e *statementExpander) statement(block map[string]any) statement {
	return statement{
		Sid:          stringOf(block["sid"]),
		Effect:       stringOf(block["effect"]),
		Action:       omitEmpty(descending(block["actions"])),
		NotAction:    omitEmpty(descending(block["not_actions"])),
		Resource:     omitEmpty(e.variables(descending(block["resources"]))),
		NotResource:  omitEmpty(e.variables(descending(block["not_resources"]))),
		Principal:    e.principals(blocksOf(block["principals"])),
		NotPrincipal: e.principals(blocksOf(block["not_principals"])),
		Condition:    e.conditions(blocksOf(block["condition"])),
	}
}

func (e *statementExpander) principals(blocks []map[string]any) any {
	if len(blocks) == 0 {
		return nil
	}
	types := map[string]any{}
	for _, block := range blocks {
		principalType := stringOf(block["type"])
		identifiers := e.variables(descending(block["identifiers"]))
		// Unlike resources, these are in order after their variables are rewritten.
		slices.Sort(identifiers)
		slices.Reverse(identifiers)
		if earlier, repeated := types[principalType]; repeated {
			types[principalType] = append(listOf(earlier), identifiers...)
		} else {
			types[principalType] = unwrap(identifiers)
		}
	}
	if len(blocks) == 1 && types["*"] == "*" {
		return "*"
	}
	return types
}

func (e *statementExpander) conditions(blocks []map[string]any) conditions {
	operators := conditions{}
	for _, block := range blocks {
		operator, key := stringOf(block["test"]), stringOf(block["variable"])
		if operators[operator] == nil {
			operators[operator] = map[string]any{}
		}
		values := e.variables(stringsOf(block["values"]))
		operators[operator][key] = unwrap(append(listOf(operators[operator][key]), values...))
	}
	return operators
}

// variables rewrites &{...}, which Terraform leaves alone, as ${...}.
func (e *statementExpander) variables(values []string) []string {
	for i, value := range values {
		if strings.Contains(value, "&{") {
			e.variable = value
			values[i] = strings.ReplaceAll(value, "&{", "${")
		}
	}
	return values
}

func descending(set any) []string {
	values := stringsOf(set)
	slices.Sort(values)
	slices.Reverse(values)
	return values
}

// unwrap writes a list of one as its member.
func unwrap(values []string) any {
	if len(values) == 1 {
		return values[0]
	}
	return values
}

// listOf undoes unwrap. It never returns nil, which would encode as null.
func listOf(value any) []string {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []string:
		return value
	default:
		return []string{}
	}
}

func omitEmpty(values []string) any {
	if len(values) == 0 {
		return nil
	}
	return unwrap(values)
}

// stringOf reads nil, the SDK's form of "" inside a list, as "". In a policy an
// empty string is a value like any other and must not be skipped.
func stringOf(value any) string {
	s, _ := value.(string)
	return s
}

func stringsOf(collection any) []string {
	members := membersOf(collection)
	values := make([]string, len(members))
	for i, member := range members {
		values[i] = stringOf(member)
	}
	return values
}

func blocksOf(collection any) []map[string]any {
	members := membersOf(collection)
	blocks := make([]map[string]any, len(members))
	for i, member := range members {
		blocks[i], _ = member.(map[string]any)
	}
	return blocks
}

func membersOf(collection any) []any {
	if set, ok := collection.(*schema.Set); ok {
		return set.List()
	}
	list, _ := collection.([]any)
	return list
}
