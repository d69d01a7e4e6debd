package iam

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// expandDocument builds the document that the data source's own arguments describe.
func expandDocument(config cty.Value) (document, diag.Diagnostics) {
	own := document{
		Version: cmp.Or(stringOf(config.GetAttr("version")), policyVersion2012),
		ID:      stringOf(config.GetAttr("policy_id")),
	}
	var diags diag.Diagnostics
	owners := map[string]int{}
	for i, block := range membersOf(config.GetAttr("statement")) {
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

func (e *statementExpander) statement(block cty.Value) statement {
	return statement{
		Sid:          stringOf(block.GetAttr("sid")),
		Effect:       cmp.Or(stringOf(block.GetAttr("effect")), defaultEffect),
		Action:       omitEmpty(descending(block.GetAttr("actions"))),
		NotAction:    omitEmpty(descending(block.GetAttr("not_actions"))),
		Resource:     omitEmpty(e.variables(descending(block.GetAttr("resources")))),
		NotResource:  omitEmpty(e.variables(descending(block.GetAttr("not_resources")))),
		Principal:    e.principals(inHashOrder(block.GetAttr("principals"), policyPrincipalSchema)),
		NotPrincipal: e.principals(inHashOrder(block.GetAttr("not_principals"), policyPrincipalSchema)),
		Condition:    e.conditions(inHashOrder(block.GetAttr("condition"), policyConditionSchema)),
	}
}

func (e *statementExpander) principals(blocks []cty.Value) any {
	if len(blocks) == 0 {
		return nil
	}
	types := map[string]any{}
	for _, block := range blocks {
		principalType := stringOf(block.GetAttr("type"))
		identifiers := e.variables(descending(block.GetAttr("identifiers")))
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

func (e *statementExpander) conditions(blocks []cty.Value) conditions {
	operators := conditions{}
	for _, block := range blocks {
		operator, key := stringOf(block.GetAttr("test")), stringOf(block.GetAttr("variable"))
		if operators[operator] == nil {
			operators[operator] = map[string]any{}
		}
		values := e.variables(stringsOf(block.GetAttr("values")))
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

func descending(set cty.Value) []string {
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

// stringOf reads null as "".
func stringOf(value cty.Value) string {
	if value.IsNull() {
		return ""
	}
	return value.AsString()
}

func stringsOf(collection cty.Value) []string {
	members := membersOf(collection)
	values := make([]string, len(members))
	for i, member := range members {
		values[i] = stringOf(member)
	}
	return values
}

func membersOf(collection cty.Value) []cty.Value {
	if collection.IsNull() {
		return nil
	}
	return collection.AsValueSlice()
}

// inHashOrder sorts a set of blocks as the SDK would. The order shows in the
// text wherever two blocks pool their values.
func inHashOrder(set cty.Value, element *schema.Resource) []cty.Value {
	blocks := membersOf(set)
	hash := func(block cty.Value) string {
		fields := map[string]any{}
		for name, field := range element.Schema {
			if field.Type == schema.TypeString {
				fields[name] = stringOf(block.GetAttr(name))
				continue
			}
			var members []any
			for _, value := range stringsOf(block.GetAttr(name)) {
				members = append(members, value)
			}
			fields[name] = members
			if field.Type == schema.TypeSet {
				fields[name] = schema.NewSet(schema.HashSchema(&schema.Schema{Type: schema.TypeString}), members)
			}
		}
		return strconv.Itoa(schema.HashResource(element)(fields))
	}
	slices.SortStableFunc(blocks, func(a, b cty.Value) int { return strings.Compare(hash(a), hash(b)) })
	return blocks
}
