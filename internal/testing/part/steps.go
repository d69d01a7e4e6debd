package part

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// Steps is ADDRESS.tf: Terraform in which the block named "test" is written once for each step.
// What a step needs comes anywhere before it, in the order in which it can be made, and never changes.
type Steps struct {
	// Prerequisites are locals, resource and data blocks.
	Prerequisites []*hclsyntax.Block
	// Versions are the block under test, at each step.
	Versions []*hclsyntax.Block

	source []byte
}

func parseSteps(source []byte, path, subject string) (Steps, error) {
	steps := Steps{source: source}
	file, diags := hclsyntax.ParseConfig(source, path, hcl.InitialPos)
	body, parsed := file.Body.(*hclsyntax.Body)
	if diags.HasErrors() || !parsed {
		return steps, diags
	}
	for _, b := range body.Blocks {
		switch {
		case Address(b) == subject:
			steps.Versions = append(steps.Versions, b)
		case !slices.Contains([]string{"locals", "resource", "data"}, b.Type):
			return steps, fmt.Errorf("%s: write only locals, resource and data blocks", b.DefRange())
		default:
			steps.Prerequisites = append(steps.Prerequisites, b)
		}
	}
	if len(steps.Versions) == 0 {
		return steps, fmt.Errorf("%s lacks %s", path, subject)
	}
	return steps, nil
}

// Address returns how a configuration refers to a resource or data block.
func Address(b *hclsyntax.Block) string {
	return strings.TrimPrefix(b.Type+"."+strings.Join(b.Labels, "."), "resource.")
}

// Name is var.name wherever names need not be random.
const Name = acctest.NamePrefix + "test"

// Variables returns what steps can refer to: the fixtures, and a name for what they create.
func Variables(fixtures acctest.Fixtures, name string) map[string]any {
	variables := fixtures.Variables()
	variables["name"], variables["vpc_id"] = name, fixtures.VPCID
	return variables
}

// Config returns the whole configuration of a step, counted from 0.
func (s Steps) Config(step int) string {
	var config strings.Builder
	variables := Variables(acctest.Fixtures{}, "")
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		kind := "any"
		if _, isString := variables[name].(string); isString {
			kind = "string"
		}
		fmt.Fprintf(&config, "variable %q { type = %s }\n", name, kind)
	}
	for _, b := range append(slices.Clone(s.Prerequisites), s.Versions[step]) {
		if b.Range().Start.Byte <= s.Versions[step].Range().Start.Byte {
			fmt.Fprintf(&config, "\n%s\n", b.Range().SliceBytes(s.source))
		}
	}
	return config.String()
}
