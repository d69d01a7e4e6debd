package policydocument

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// expandDocument builds the document that the data source's own arguments describe.
func expandDocument(config block.Block) (document, error) {
	own := document{
		Version: config.String("version"),
		ID:      config.String("policy_id"),
	}
	var problems []error
	owners := map[string]int{}
	for i, b := range config.Blocks("statement") {
		var e statementExpander
		s := e.statement(b)
		if e.sawVariable && own.Version == policyVersion2008 {
			problems = append(problems, invalidDocument("statement", i, fmt.Sprintf(
				"a value holds a policy variable, which version %s does not have; set version = %q", policyVersion2008, policyVersion2012)))
		}
		if first, seen := owners[s.Sid]; seen && s.Sid != "" {
			problems = append(problems, invalidDocument("statement", i, fmt.Sprintf(
				"duplicate Sid, which statement[%d] has too; give each statement its own", first)))
		}
		owners[s.Sid] = i
		own.Statements = append(own.Statements, s)
	}
	return own, errors.Join(problems...)
}

type statementExpander struct {
	sawVariable bool
}

func (e *statementExpander) statement(b block.Block) statement {
	return statement{
		Sid:          b.String("sid"),
		Effect:       b.String("effect"),
		Action:       omitEmpty(descending(b.Strings("actions"))),
		NotAction:    omitEmpty(descending(b.Strings("not_actions"))),
		Resource:     omitEmpty(e.variables(descending(b.Strings("resources")))),
		NotResource:  omitEmpty(e.variables(descending(b.Strings("not_resources")))),
		Principal:    e.principals(inHashOrder(b.Blocks("principals"), principalSchema)),
		NotPrincipal: e.principals(inHashOrder(b.Blocks("not_principals"), principalSchema)),
		Condition:    e.conditions(inHashOrder(b.Blocks("condition"), conditionSchema)),
	}
}

func (e *statementExpander) principals(blocks []block.Block) any {
	if len(blocks) == 0 {
		return nil
	}
	types := map[string]any{}
	for _, b := range blocks {
		principalType := b.String("type")
		// Unlike resources, these are in order after their variables are rewritten.
		identifiers := descending(e.variables(b.Strings("identifiers")))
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

func (e *statementExpander) conditions(blocks []block.Block) conditions {
	operators := conditions{}
	for _, b := range blocks {
		operator, key := b.String("test"), b.String("variable")
		if operators[operator] == nil {
			operators[operator] = map[string]any{}
		}
		values := e.variables(b.Strings("values"))
		operators[operator][key] = unwrap(append(listOf(operators[operator][key]), values...))
	}
	return operators
}

// variables rewrites &{...}, which Terraform leaves alone, as ${...}.
func (e *statementExpander) variables(values []string) []string {
	for i, value := range values {
		if strings.Contains(value, "&{") {
			e.sawVariable = true
			values[i] = strings.ReplaceAll(value, "&{", "${")
		}
	}
	return values
}

func descending(values []string) []string {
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

// inHashOrder sorts a set of blocks as the plugin SDK would. The order shows in the
// text wherever two blocks pool their values.
func inHashOrder(blocks []block.Block, fields arg.Fields) []block.Block {
	hash := func(b block.Block) string {
		values := map[string]any{}
		for name, field := range fields {
			values[name] = b[name]
			if field.Type == schema.TypeSet {
				values[name] = schema.NewSet(schema.HashSchema(&schema.Schema{Type: schema.TypeString}), block.As[[]any](b[name]))
			}
		}
		return strconv.Itoa(schema.HashResource(&schema.Resource{Schema: fields})(values))
	}
	slices.SortStableFunc(blocks, func(a, b block.Block) int { return strings.Compare(hash(a), hash(b)) })
	return blocks
}
