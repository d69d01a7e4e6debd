//go:build stock

package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

const (
	probeARN    = "arn:aws:iam::123456789012:role/probe"
	probePolicy = `{"Version":"2012-10-17","Statement":[{"Effect":"Deny","Action":"s3:*","Resource":"*"}]}`
)

// Values on both sides of every limit that either provider has.
var (
	probeNumbers = []any{5, -1, 0, 0.05, 1, 2, 3, 7, 8, 100, 101, 1000, 1001, 65535, 65536, 65537, 100000, 100001, 1 << 31}
	probeTexts   = []any{
		"probe", "5", "eu-west-1", probeARN, "10.0.0.1", "2001:db8::1", "{}", "", "-1", "1440", "1441", "a b", "-a", "a-", "a_b", "internal-a",
		"arn:aws:iam::12:role/a", "arn:nope:iam:::role/a", "arn:aws:iam:nowhere::role/a", "arn:aws", "sixsix", "sevense",
		strings.Repeat("a", 32), strings.Repeat("a", 33), strings.Repeat("a", 102), strings.Repeat("a", 103), strings.Repeat("a", 128), strings.Repeat("a", 129),
	}
	documentedValue = regexp.MustCompile("`(\\w[\\w-]*)`")
)

// A probe is a small valid configuration in which one argument has been given a value.
type probe struct {
	base   probeBase
	path   string
	value  any
	config map[string]any
}

type probeBase struct {
	kind, name string
	config     map[string]any
}

func (p probe) argument() string { return p.base.name + "." + p.path }

func (p probe) String() string {
	if text, _ := p.value.(string); len(text) > 30 && strings.Trim(text, "a") == "" {
		return fmt.Sprintf("%s = %d letters", p.argument(), len(text))
	}
	return p.argument() + " = " + compactJSON(p.value)
}

// probesOf walks the schema, so that a new argument is probed without being listed.
func probesOf(base probeBase, schema *tfjson.SchemaBlock) []probe {
	probes := probesInside(schema, base.config)
	for i, p := range probes {
		probes[i].base = base
		if p.path == "name_prefix" {
			delete(p.config, "name")
		} else if strings.HasPrefix(p.path, "subnet_mapping.") {
			delete(p.config, "subnets")
		}
	}
	return probes
}

func probesInside(schema *tfjson.SchemaBlock, around map[string]any) (probes []probe) {
	set := func(name string, value any) map[string]any {
		config := maps.Clone(around)
		config[name] = value
		return config
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Attributes)) {
		if attribute := schema.Attributes[name]; name != "id" && name != "tags_all" && (attribute.Optional || attribute.Required) {
			for _, value := range valuesFor(attribute.AttributeType, attribute.Description) {
				probes = append(probes, probe{path: name, value: value, config: set(name, value)})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(schema.NestedBlocks)) {
		nested := schema.NestedBlocks[name].Block
		for _, p := range probesInside(nested, requiredIn(nested)) {
			probes = append(probes, probe{path: name + "." + p.path, value: p.value, config: set(name, p.config)})
		}
	}
	return probes
}

func valuesFor(t cty.Type, description string) (values []any) {
	switch {
	case t == cty.Bool:
		return []any{true, false}
	case t == cty.Number:
		return probeNumbers
	case t.IsMapType():
		return []any{map[string]any{"key": "value"}}
	case t.IsCollectionType():
		for _, element := range valuesFor(t.ElementType(), description) {
			values = append(values, []any{element})
		}
		return values
	}
	if _, listed, isEnum := strings.Cut(description, "Values:"); isEnum {
		for _, match := range documentedValue.FindAllStringSubmatch(listed, -1) {
			values = append(values, match[1])
		}
		return append(values, "probe", "")
	}
	return probeTexts
}

func requiredIn(schema *tfjson.SchemaBlock) map[string]any {
	config := map[string]any{}
	for name, attribute := range schema.Attributes {
		switch {
		case !attribute.Required:
		case strings.HasSuffix(name, "_arn") || strings.HasSuffix(name, "_listener_rule"):
			config[name] = probeARN
		default:
			config[name] = valuesFor(attribute.AttributeType, attribute.Description)[0]
		}
	}
	for name, nested := range schema.NestedBlocks {
		if nested.MinItems > 0 {
			config[name] = requiredIn(nested.Block)
		}
	}
	return config
}
