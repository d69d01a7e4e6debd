package conformance

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// node is an object in the output of `terraform providers schema -json`.
type node = map[string]any

func TestSchemasEqualStocks(t *testing.T) {
	stock, _, err := part.StockSchemas()
	tfsim.OK(t, err)
	ours, identities := tfsim.Schemas()

	for kind, schemas := range map[string]map[string]*tfprotov5.Schema{
		"resource_schemas": ours.ResourceSchemas, "data_source_schemas": ours.DataSourceSchemas, "list_resource_schemas": ours.ListResourceSchemas,
	} {
		for name, schema := range schemas {
			t.Run(name+"/"+kind, func(t *testing.T) {
				got, want := schemaNode(t, schema), block.As[node](stock[kind][name])
				// A type that is only declared has stock's schema as data, with no part and no descriptions.
				if isData := kind == "data_source_schemas"; isData || resources[name] != nil {
					p := partOf(t, map[bool]string{true: "data."}[isData]+name)
					for _, path := range p.Newer {
						removePath(got, path)
						removePath(want, path)
					}
					if expectDescriptions(t, name, schema.Block); p.Own && want == nil {
						return
					}
					if want == nil {
						t.Fatalf("stock's schema is not recorded: run `make record TYPES=%s`. If stock lacks the type, write own = true in %[1]s.hcl", p.Address)
					}
				}
				expectSame(t, want, got)
			})
		}
	}
	for name := range resources {
		t.Run(name+"/resource_identity_schemas", func(t *testing.T) {
			if stock["resource_schemas"][name] == nil {
				return // Stock lacks the type, or the test above asks for its recording.
			}
			expectSame(t, block.As[node](stock["resource_identity_schemas"][name]), identityNode(t, identities[name]))
			if stock["list_resource_schemas"][name] != nil && ours.ListResourceSchemas[name] == nil {
				t.Errorf("stock can list %s for `terraform query`: give the type a List", name)
			}
		})
	}

	t.Run("provider", func(t *testing.T) {
		expectDescriptions(t, "provider", ours.Provider.Block)
		got, want := schemaNode(t, ours.Provider), stock["provider"]
		// The file has only a few of stock's 300 endpoint keys.
		keys := func(n node) node { return descend(n, "block", "block_types", "endpoints", "block", "attributes") }
		maps.DeleteFunc(keys(got), func(key string, _ any) bool { return keys(want)[key] == nil })
		expectSame(t, want, got)
	})
}

func expectSame(t *testing.T, stock, ours node) {
	t.Helper()
	if diff := cmp.Diff(stock, ours); diff != "" {
		t.Errorf("(-stock +ours):\n%s", diff)
	}
}

func expectDescriptions(t *testing.T, path string, b *tfprotov5.SchemaBlock) {
	for _, a := range b.Attributes {
		if a.Description == "" {
			t.Errorf("%s.%s has no description", path, a.Name)
		}
	}
	for _, nested := range b.BlockTypes {
		if nested.TypeName != "timeouts" { // The plugin SDK declares that block itself.
			expectDescriptions(t, path+"."+nested.TypeName, nested.Block)
		}
	}
}

func descend(n node, keys ...string) node {
	for _, key := range keys {
		n = block.As[node](n[key])
	}
	return n
}

func removePath(schema node, path string) {
	if name, rest, nested := strings.Cut(path, "."); nested {
		removePath(descend(schema, "block", "block_types", name), rest)
		return
	}
	for _, group := range []string{"attributes", "block_types"} {
		if delete(descend(schema, "block", group), path); len(descend(schema, "block", group)) == 0 {
			delete(descend(schema, "block"), group)
		}
	}
}

// sparse leaves out what Terraform leaves out.
func sparse(n node) node {
	maps.DeleteFunc(n, func(_ string, value any) bool {
		members, isNode := value.(node)
		return value == false || value == int64(0) || isNode && len(members) == 0
	})
	return n
}

func asDecoded(t *testing.T, n node) (decoded node) {
	tfsim.OK(t, json.Unmarshal([]byte(compact(n)), &decoded))
	return decoded
}

func schemaNode(t *testing.T, s *tfprotov5.Schema) node {
	return asDecoded(t, node{"version": s.Version, "block": blockNode(s.Block)})
}

func blockNode(b *tfprotov5.SchemaBlock) node {
	attributes, blocks := node{}, node{}
	for _, a := range b.Attributes {
		attributes[a.Name] = sparse(node{
			"type": a.Type, "required": a.Required, "optional": a.Optional, "computed": a.Computed,
			"sensitive": a.Sensitive, "deprecated": a.Deprecated, "write_only": a.WriteOnly,
		})
	}
	for _, nested := range b.BlockTypes {
		n := sparse(node{"nesting_mode": strings.ToLower(nested.Nesting.String()), "min_items": nested.MinItems, "max_items": nested.MaxItems})
		n["block"], blocks[nested.TypeName] = blockNode(nested.Block), n
	}
	return sparse(node{"attributes": attributes, "block_types": blocks, "deprecated": b.Deprecated})
}

func identityNode(t *testing.T, s *tfprotov5.ResourceIdentitySchema) node {
	if s == nil {
		return nil
	}
	attributes := node{}
	for _, a := range s.IdentityAttributes {
		attributes[a.Name] = sparse(node{"type": a.Type, "required_for_import": a.RequiredForImport, "optional_for_import": a.OptionalForImport})
	}
	return asDecoded(t, node{"version": s.Version, "attributes": attributes})
}
