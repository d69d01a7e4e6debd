// Package resource is the one wrapper round every resource operation. It picks the region and the
// timeout, recovers panics, and decides what state and identity hold afterwards, whatever went wrong.
//
// The plugin SDK declares, validates and upgrades the resources, but does not plan or apply them:
// its flat state cannot tell 0 from null or keep a set out of a failed update, and its diff hooks
// cannot answer "that depends on an unknown value". Package plan does that work.
package resource

import (
	"context"
	"iter"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// Type is what a service package provides. Its functions return plain errors.
// The arguments region, tags, tags_all and timeouts are planned here when the schema has them.
type Type struct {
	// Noun names the object in messages: "ECS service".
	Noun string
	// Schema holds arguments, version, upgraders and default timeouts, and no operations.
	Schema *schema.Resource
	Rules  plan.Rules
	// Local lists the arguments that exist only in Terraform.
	Local    []string
	Identity []IdentityPart

	// Adjust changes the plan. Check refuses it, and is not asked about a replacement,
	// which comes back as a create.
	Adjust func(context.Context, *Planning)
	Check  func(*Planning) error

	// Read returns retry.ErrNotFound for an object that is gone. It may be called again.
	Create, Read, Update, Delete func(context.Context, *Operation) error

	// ParseID gives the state that the read after an import starts from. ImportID is its inverse.
	ParseID  func(client *conns.Client, importID string) (block.Block, error)
	ImportID func(state block.Block) string
	// ListSchema and List serve `terraform query`. List yields states like those of ParseID.
	ListSchema map[string]*schema.Schema
	List       func(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error]
	// ListGuesses says that only a read can tell whether a listed object exists.
	ListGuesses bool
}

// Planning is a plan in the making.
type Planning struct {
	*plan.Change
	Client *conns.Client
	// Notes is for reading only.
	Notes Notes
}

// layout is what is worked out from a schema, once and only if it is used.
type layout struct {
	shape     func() *plan.Shape
	stateType func() cty.Type
}

func newLayout(declared *schema.Resource, rules plan.Rules) layout {
	return layout{
		shape:     sync.OnceValue(func() *plan.Shape { return plan.NewShape(declared.Schema, rules) }),
		stateType: sync.OnceValue(func() cty.Type { return declared.CoreConfigSchema().ImpliedType() }),
	}
}

type served struct {
	*Type
	layout
	identityType cty.Type
}

func (r *Type) has(argument string) bool { return r.Schema.Schema[argument] != nil }

// Declaration returns the resource as the plugin SDK has to know it.
func (r *Type) Declaration() *schema.Resource {
	declared := *r.Schema
	declared.Identity = identitySchema(r.Identity)
	return &declared
}

// Fields returns the type's arguments and attributes.
func (r *Type) Fields() map[string]*schema.Schema { return r.Schema.Schema }
