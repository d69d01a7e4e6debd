// Package resource runs the life cycle of every resource type: plan, create, read, update, delete,
// import and list. A type describes itself with a [Type], and the engine does the rest: region,
// timeouts, tags, retries, the recovery of a lost create, read-back, identity, and state after a failure.
//
// The plugin SDK declares, validates and upgrades the types, but does not plan or apply them:
// its flat state cannot tell 0 from null or keep a set out of a failed update, and its diff hooks
// cannot answer "that depends on an unknown value". Package plan does that work.
package resource

import (
	"context"
	"iter"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// Func is one step of an operation. It returns a plain error, which the engine puts in context.
type Func = func(context.Context, *Operation) error

// Type describes a resource type. Only Noun, Description, Schema, Create, Read and Delete are required.
// The engine plans and sets the arguments region, tags, tags_all and name_prefix if the schema has them.
type Type struct {
	// Noun names the object in messages, such as "ECS service". No two types share one.
	Noun        string
	Description string

	Schema arg.Fields
	Rules  plan.Rules
	// Local lists the arguments that exist only in Terraform. An import gives them their defaults.
	Local []string
	// KeepsNull stores null, not "" or 0, for what is unset. It is for the types that hashicorp/aws builds on the framework.
	KeepsNull bool
	// Upgraders has one function for each old schema version, from 0. Each edits the state's JSON in place.
	Upgraders []func(state map[string]any) error
	Timeouts  Timeouts

	// Identity is empty for a type that has none in hashicorp/aws.
	Identity []IdentityPart
	// GeneratedPrefix makes the engine generate the argument name when it is left out.
	// The name starts with name_prefix, or else with this.
	GeneratedPrefix string
	// Tags changes the tags of an object that exists.
	Tags *Tagger
	// NotFound lists the error codes with which AWS says that the object does not exist.
	NotFound []string
	// Transients are the errors that pass by themselves. Create, each Change and Delete are repeated on them.
	Transients []retry.Transient
	// EventuallyConsistent says that a read after any write may show an older version for minutes.
	EventuallyConsistent bool

	// Adjust changes the plan. Check refuses it, and is not asked about a replacement, which comes back as a create.
	Adjust func(context.Context, *Planning)
	Check  func(*Planning) error

	// Create sends the one call that makes the object, with Operation.Tags, and sets id.
	Create Func
	// Find looks the object up by its planned arguments, and sets id. It is the check for a namesake before
	// a create, and what finds an object whose create had no reply. FindByName serves most types.
	Find Func
	// OnNamesake is what Create does when Find would find something.
	OnNamesake Namesake
	// LockName gives the name under which creates of one object take turns. It defaults to the planned name.
	// A type that Overwrites sets it to all that identifies the object. The engine then does not delete what
	// this run has written, so a resource that moves to a new address or key keeps its object.
	LockName func(state block.Block) string
	// AfterCreate sends what the create call cannot carry, and waits.
	AfterCreate []Change
	// Read sets all that AWS holds, or returns retry.ErrNotFound or one of the NotFound codes.
	Read Func
	// Changes are the calls of an update, in order. Tags change before them.
	Changes []Change
	// Delete sends the delete, and may be repeated. It returns ErrKept to leave the object in AWS.
	Delete Func
	// Exists returns nil while a deleted object is still there, and may wait for it to go. It defaults to Read.
	Exists Func
	// AfterDelete waits for what outlives the object. It cannot fail the delete.
	AfterDelete func(context.Context, *Operation)

	// ParseID gives the state that the read after an import starts from, and ImportID is its inverse.
	// Both are nil for a type that cannot be imported.
	ParseID  func(client *conns.Client, importID string) (block.Block, error)
	ImportID func(state block.Block) string
	// ImportHint tells a user how to get the import id of a planned object, where ImportID cannot know it.
	ImportHint func(*Operation) string
	// TrimConfig edits a state before -generate-config-out turns it into a configuration,
	// to remove what AWS reports but would refuse.
	TrimConfig func(state block.Block)

	// ListSchema and List serve `terraform query`. List yields states like those of ParseID.
	ListSchema arg.Fields
	List       func(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error]
	// ListNeedsRead says that only a read can tell whether a listed object exists.
	ListNeedsRead bool
}

// Fields returns the type's arguments and attributes.
func (t *Type) Fields() arg.Fields { return t.Schema }

func (t *Type) has(argument string) bool { return t.Schema[argument] != nil }

// Change is one call of an update, or one after a create.
type Change struct {
	// Of lists the arguments that it sends. It runs if one changes or, after a create, is set.
	// With neither Of nor If, it runs after every create, and in an update if an earlier Change ran.
	Of []string
	// If decides in place of Of.
	If   func(*Operation) bool
	Send Func
}

// Planning is a plan in the making.
type Planning struct {
	*plan.Change
	Client *conns.Client
	// Notes is for reading only.
	Notes Notes
	// Command is the Terraform command that asks for the plan, such as "plan" or "test", or "" if that cannot be told.
	Command func() string
}
