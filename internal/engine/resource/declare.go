package resource

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// layout is what is worked out from a schema, once and only if it is used.
type layout struct {
	name      string
	declared  *schema.Resource
	shape     func() *plan.Shape
	stateType func() cty.Type
	// sdk is the plugin SDK, serving this type alone. A provider that held all types would check each at every start.
	sdk func() tfprotov5.ProviderServer
}

func newLayout(name string, declared *schema.Resource, newShape func() *plan.Shape) layout {
	types := map[string]*schema.Resource{name: declared}
	return layout{
		name:      name,
		declared:  declared,
		shape:     sync.OnceValue(newShape),
		stateType: sync.OnceValue(func() cty.Type { return declared.CoreConfigSchema().ImpliedType() }),
		sdk:       sync.OnceValue((&schema.Provider{ResourcesMap: types, DataSourcesMap: types}).GRPCProvider),
	}
}

// served is a Type under its name.
type served struct {
	*Type
	layout
	identityType cty.Type
}

func serve(name string, t *Type) *served {
	return &served{t, newLayout(name, t.Declaration(), func() *plan.Shape { return plan.NewShape(t.Schema, t.Rules) }), identityType(t.Identity)}
}

// Declaration returns the type as the plugin SDK has to know it.
func (t *Type) Declaration() *schema.Resource {
	declared := &schema.Resource{
		Description: t.Description, Schema: t.Schema, SchemaVersion: len(t.Upgraders),
		Timeouts: t.Timeouts.declaration(), Identity: identitySchema(t.Identity),
	}
	for version, upgrade := range t.Upgraders {
		declared.StateUpgraders = append(declared.StateUpgraders, schema.StateUpgrader{
			Version: version,
			// Only states from before Terraform 0.12 are read by this type, and today's fits them.
			Type: declared.CoreConfigSchema().ImpliedType(),
			Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
				return state, upgrade(state)
			},
		})
	}
	return declared
}

// schemaWithoutID returns the schema of a query or an action. The plugin SDK gives everything an id, which they lack.
func schemaWithoutID(ctx context.Context, declared *schema.Resource) *tfprotov5.Schema {
	described := declared.ProtoSchema(ctx)()
	described.Block.Attributes = slices.DeleteFunc(described.Block.Attributes, func(a *tfprotov5.SchemaAttribute) bool { return a.Name == "id" })
	return described
}

func typeWithoutID(declared *schema.Resource) cty.Type {
	types := declared.CoreConfigSchema().ImpliedType().AttributeTypes()
	delete(types, "id")
	return cty.Object(types)
}

func (r *served) listDeclaration() *schema.Resource {
	return &schema.Resource{Description: fmt.Sprintf("Finds each %s, for `terraform query`.", r.Noun), Schema: r.List.Schema}
}
