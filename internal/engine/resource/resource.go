// Package resource runs the life cycle of every resource type: plan, create, read, update, delete,
// import and list. A type describes itself with a [Type], and the engine does the rest: region,
// timeouts, tags, retries, the recovery of a lost create, read-back, identity, and state after a failure.
// The toy type in toy_test.go is a whole example.
//
// The plugin SDK declares, validates and upgrades the types, but does not plan or apply them:
// its flat state cannot tell 0 from null or keep a set out of a failed update, and its diff hooks
// cannot answer "that depends on an unknown value". Package plan does that work.
package resource

import (
	"context"
	"iter"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// Func is one step of an operation. It returns a plain error, which the engine puts in context.
type Func = func(context.Context, *Operation) error

// Type describes a resource type. Only Noun, Description, Schema, Create, Read and Delete are required.
// The engine handles the arguments region, tags, tags_all, name_prefix and skip_destroy if the schema has them.
type Type struct {
	// Noun names the object in messages, such as "ECS service". No two types share one.
	Noun        string
	Description string

	Schema arg.Fields
	Rules  plan.Rules
	// Local lists the arguments that exist only in Terraform. An import gives them their defaults.
	Local []string
	// Safeguards lists those of Local that limit the harm of a delete. See Operation.Successors.
	Safeguards []string
	// Upgraders has one function for each old schema version, from 0. Each edits the state's JSON in place.
	Upgraders []func(state map[string]any) error
	Timeouts  Timeouts
	// Identity is empty for a type that has none in hashicorp/aws.
	Identity []IdentityPart
	// Tags changes the tags of an object that exists.
	Tags *Tagger
	// TagPolicyType is the name by which an organization's tag policy knows the type, such as "ecs:service".
	// It is empty where hashicorp/aws checks no tags.
	TagPolicyType string

	Naming    Naming
	Relations Relations
	Recovery  Recovery

	// Adjust changes the plan. Check refuses it, and is not asked about a replacement, which comes back as a create.
	Adjust func(context.Context, *Planning)
	Check  func(*Planning) error
	// Preflight follows Check if something changes. It compares the plan with AWS and with the other plans of the run.
	Preflight func(context.Context, *Planning) error

	// Create sends the one call that makes the object, with Operation.Tags, and sets id.
	Create Func
	// AfterCreate sends what the create call cannot carry, and waits.
	AfterCreate []Change
	// Read sets all that AWS holds, or returns retry.ErrNotFound or one of the codes in Recovery.NotFound.
	Read Func
	// Changes are the calls of an update, in order.
	Changes []Change
	// Delete sends the delete, and may be repeated. It returns ErrKept to leave the object in AWS.
	Delete Func
	// Exists returns nil while a deleted object is still there, and may wait for it to go. It defaults to Read.
	Exists Func

	Import Import
	List   List
}

// Naming says how an object is known before it has an id, and what a create does when the name is taken.
type Naming struct {
	// Key gives all that identifies the object in AWS. It defaults to the argument name.
	// The engine fills in the region, and the kind if no other type needs to know it.
	Key func(state block.Block) ledger.Key
	// Parts is for a resource that holds several objects of one container, and gives those that are known. See parts.go.
	Parts func(state block.Block) []ledger.Key
	// GeneratedPrefix makes the engine generate the argument name when it is left out.
	// The name starts with name_prefix, or else with this.
	GeneratedPrefix string
	// Find looks the object up by its planned name, and sets id and all that the create call carries. It checks that the name
	// is free before a create, and finds an object whose create had no clear answer. FindByName serves most types.
	Find     Func
	IfExists IfExists
	// OverwriteIf names a bool argument that, when true, turns IfExists into Overwrite.
	OverwriteIf string
}

// IfExists is what a create does about an object that already has the name.
type IfExists int

const (
	// Refuse is for a create call that AWS refuses. The check before it may be stale, so it only explains the refusal.
	Refuse IfExists = iota
	// CheckFirst is for a call that would return or overwrite the other object. It is not sent while the check fails.
	CheckFirst
	// Overwrite takes the object over, with no check. Several resources can then manage one object, and are told so.
	Overwrite
	// Duplicate is for a call that makes one more object, with no check. It is sent again only when Find shows that it had
	// no effect, so Find must pass over the objects that were there before.
	Duplicate
)

// Relations says how an object depends on others in ways that Terraform cannot see.
type Relations struct {
	// Parents gives the objects that take this one with them when they are deleted.
	// When one is replaced under the same name, so is this object, in the same apply.
	Parents func(state block.Block) []ledger.Key
	// Inline lists the arguments that hold objects which resources of another type can also manage.
	Inline []Inline
}

// Inline is an argument that lists all of an object's parts of one kind. A Change in Type.AfterCreate must send it.
type Inline struct {
	Argument string
	// Parts gives the Kind and Container that the parts' keys share, and the Name of each.
	Parts func(state block.Block) (shared ledger.Key, names []string)
}

// Recovery says how to read AWS's errors and stale answers.
type Recovery struct {
	// NotFound lists the error codes with which AWS says that the object does not exist.
	NotFound []string
	// Transients are the errors that pass by themselves. Create, each Change and Delete are repeated on them.
	Transients []retry.Transient
	// EventuallyConsistent says that a read after any write may show an older version for minutes.
	EventuallyConsistent bool
}

// Import is the zero value for a type that cannot be imported.
type Import struct {
	// ParseID gives the state that the read after an import starts from, and ID is its inverse.
	ParseID func(client *conns.Client, importID string) (block.Block, error)
	ID      func(state block.Block) string
	// Hint tells a user how to get the import id of a planned object, where ID cannot know it.
	Hint func(*Operation) string
	// TrimConfig edits a state before -generate-config-out turns it into a configuration,
	// to remove what AWS reports but would refuse.
	TrimConfig func(state block.Block)
}

// List serves `terraform query`. It is the zero value for a type that has no list resource.
type List struct {
	Schema arg.Fields
	// Each yields states like those of Import.ParseID. An error from LeftOut becomes a warning, and any other ends the list.
	Each func(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error]
}

// Change is one call of an update, or one after a create.
type Change struct {
	// Of lists the arguments that it sends. It runs if one changes or, after a create, is set.
	// With neither Of nor If, it runs after every create, and in an update if an earlier Change ran.
	Of []string
	// If decides in place of Of.
	If   func(*Operation) bool
	Send Func
	// BeforeTags is for a step that must fail with nothing changed. The other steps run after the tags have changed.
	BeforeTags bool
}

// Planning is a plan in the making.
type Planning struct {
	*plan.Change
	Client *conns.Client
	// Notes are those in state. A change to them reaches only the delete that precedes the create of a replacement.
	Notes Notes
	// Command is the Terraform command that asks for the plan, such as "plan" or "test", or "" if that cannot be told.
	Command func() string

	validated *validatedConfigs
	activity  *activity
}

// Fields returns the type's arguments and attributes.
func (t *Type) Fields() arg.Fields { return t.Schema }

func (t *Type) has(argument string) bool { return t.Schema[argument] != nil }
