package taskdefinition

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

// checkSyntax is the part of the check that runs in `terraform validate`, and so before a destroy too.
func checkSyntax(document string) error {
	if json.Valid([]byte(jsondoc.Trim(document))) {
		return nil
	}
	_, err := jsondoc.Parse(document)
	return err
}

// mostFindings keeps the report on generated containers readable.
const mostFindings = 10

// checker holds a parsed document against the AWS SDK's type. No finding quotes a value, which may be a secret.
type checker struct{ warnings, faults []string }

// checkContainers returns what would be dropped from container_definitions, and what makes it unusable.
func checkContainers(document string) (warnings, faults []string) {
	if err := jsondoc.CheckLimits(document); err != nil {
		return nil, []string{err.Error()}
	}
	var c checker
	root, err := jsondoc.Parse(document)
	if err != nil {
		// hashicorp/aws accepts what is lost in reading, such as a duplicate key. The rest is checked as it will be sent.
		c.warnings = []string{err.Error()}
		decoder := json.NewDecoder(strings.NewReader(jsondoc.Trim(document)))
		if decoder.UseNumber(); !json.Valid([]byte(jsondoc.Trim(document))) || decoder.Decode(&root) != nil {
			return nil, c.warnings
		}
	}
	c.document(root)
	return c.warnings[:min(len(c.warnings), mostFindings)], c.faults[:min(len(c.faults), mostFindings)]
}

func (c *checker) refuse(at jsondoc.Path, format string, args ...any) {
	c.faults = append(c.faults, string(at)+": "+fmt.Sprintf(format, args...))
}

func (c *checker) document(root any) {
	list, isList := root.([]any)
	members, _ := root.(object)
	switch {
	case jsondoc.IsEncodedTwice(root):
		c.faults = append(c.faults, jsondoc.ErrEncodedTwice.Error())
	case member(members, "containerDefinitions") != nil || member(members, "taskDefinition") != nil:
		c.faults = append(c.faults, `the document is a whole task definition; pass only the list under "containerDefinitions"`)
	case !isList:
		c.faults = append(c.faults, fmt.Sprintf("the document is %s, not a list of containers; put each container inside [ ]", jsondoc.Describe(root)))
	case len(list) == 0:
		c.faults = append(c.faults, "the list is empty; a task needs at least one container")
	}
	for i, element := range list {
		at := jsondoc.Path("").Index(i)
		if element == nil {
			c.refuse(at, "is null, not a container; filter it out, for example with [for c in containers : c if c != null]")
		}
		c.value(at, element, reflect.TypeFor[types.ContainerDefinition]())
		if container, isObject := element.(object); isObject {
			c.container(at, container)
		}
	}
}

func (c *checker) container(at jsondoc.Path, container object) {
	for _, key := range []string{"name", "image"} {
		if value := member(container, key); value == nil || value == "" {
			c.refuse(at.Key(key), "missing or blank; every container needs one")
		}
	}
	if value, _ := member(container, "versionConsistency").(string); !slices.Contains([]string{"", "enabled", "disabled"}, value) {
		c.refuse(at.Key("versionConsistency"), `write "enabled" or "disabled"`)
	}
}

// member finds a key in any case.
func member(o object, name string) any {
	for key, value := range o {
		if strings.EqualFold(key, name) && value != nil {
			return value
		}
	}
	return nil
}

func (c *checker) value(at jsondoc.Path, value any, want reflect.Type) {
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	fits := false
	switch v := value.(type) {
	case nil:
		return
	case string:
		fits = want.Kind() == reflect.String
	case bool:
		fits = want.Kind() == reflect.Bool
	case json.Number:
		_, err := strconv.ParseInt(v.String(), 10, 32)
		fits = want.Kind() == reflect.Int32 && err == nil
	case []any:
		if fits = want.Kind() == reflect.Slice; fits {
			for i, element := range v {
				c.value(at.Index(i), element, want.Elem())
			}
		}
	case object:
		if fits = want.Kind() == reflect.Struct || want.Kind() == reflect.Map; fits {
			c.members(at, v, want)
		}
	}
	if !fits {
		c.refuse(at, "is %s; %s", jsondoc.Describe(value), cure(value, want))
	}
}

func cure(value any, want reflect.Type) string {
	_, isList := value.([]any)
	switch kind := want.Kind(); {
	case isList && kind == reflect.Struct:
		return "write an object, and join lists with concat() or flatten()"
	case kind == reflect.String:
		return "ECS wants a string, so quote it or use tostring()"
	case kind == reflect.Int32:
		return "write a whole number without quotes, or use tonumber()"
	case kind == reflect.Bool:
		return "write true or false without quotes"
	case kind == reflect.Slice && want.Elem() == reflect.TypeFor[types.KeyValuePair]():
		return `write a list of objects, as in [{"name": "MODE", "value": "live"}]`
	case kind == reflect.Slice:
		return "write a list"
	default:
		return "write an object"
	}
}

func (c *checker) members(at jsondoc.Path, members object, want reflect.Type) {
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if want.Kind() == reflect.Map {
			c.value(at.Key(key), members[key], want.Elem())
			continue
		}
		field, known := want.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, key) })
		switch {
		case members[key] == nil:
		case !known || !field.IsExported():
			c.warnings = append(c.warnings, fmt.Sprintf("%s: unknown key, which AWS never sees; %s", at.Key(key), suggest(key, want)))
		case seen[field.Name]:
			c.warnings = append(c.warnings, fmt.Sprintf("%s: duplicate key, as it is there in another case; merge them under %q", at.Key(key), apiName(field)))
		default:
			seen[field.Name] = true
			c.value(at.Key(key), members[key], field.Type)
		}
	}
}

// suggest names the member that is nearest in spelling, if any is near.
func suggest(key string, within reflect.Type) string {
	best, nearest := "", 0.6
	for field := range within.Fields() {
		if similarity := levenshtein.Match(strings.ToLower(key), strings.ToLower(field.Name), nil); field.IsExported() && similarity > nearest {
			best, nearest = apiName(field), similarity
		}
	}
	if best == "" {
		return "remove it"
	}
	return fmt.Sprintf("did you mean %q?", best)
}
