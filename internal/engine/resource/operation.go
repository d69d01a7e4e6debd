package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Operation is one create, read, update or delete of one resource.
type Operation struct {
	// Client is in the resource's region.
	Client *conns.Client
	// Prior is nil in a create. It is the state that a failed update leaves behind.
	Prior block.Block
	// Planned is nil in a read and in a delete. So is Config, which alone holds the write-only arguments.
	Planned, Config block.Block
	// State starts as Planned, or else Prior. Change it through Set.
	State block.Block
	// Notes are saved even if the operation fails.
	Notes Notes
	// Tags are what the create call must carry. They may be none.
	Tags map[string]string
	// Memo is for a step to leave something to a later step of the same operation.
	Memo any

	resource *served
	identity block.Block
	private  privateData
	handover handover
	// created is what a create has seen in AWS, and so the state that it leaves behind if it fails.
	created  block.Block
	expected []string
	warnings []*block.Problem
}

// open decodes what Terraform has stored about a resource, and checks its identity.
func (r *served) open(client *conns.Client, state *tfprotov5.DynamicValue, identity *tfprotov5.ResourceIdentityData, private []byte) (*Operation, error) {
	prior, stateErr := block.Decode(state, r.stateType())
	stored, identityErr := r.decodeIdentity(identity)
	o, regionErr := r.newOperation(client, prior)
	if err := errors.Join(stateErr, identityErr, regionErr, o.decodePrivate(private)); err != nil || prior == nil {
		return o, err
	}
	o.identity = stored
	return o, r.checkIdentity(o.Client, prior, stored)
}

func (r *served) newOperation(client *conns.Client, prior block.Block) (*Operation, error) {
	client, err := inRegion(client, prior)
	return &Operation{Client: client, Prior: prior, State: maps.Clone(prior), Notes: Notes{}, resource: r}, err
}

// ID is empty until a create has set it.
func (o *Operation) ID() string { return o.State.String("id") }

// Written is the user's side of the operation: the plan, or else the prior state.
func (o *Operation) Written() block.Block {
	if o.Planned != nil {
		return o.Planned
	}
	return o.Prior
}

// Set records what AWS is known to hold, as a flattener returns it. Other arguments stay as they are.
func (o *Operation) Set(flattened block.Block) {
	if id, found := flattened["id"]; found {
		o.set("id", id) // First, so that a panic over another attribute cannot lose a new object.
	}
	for name, value := range flattened {
		o.set(name, value)
	}
	if _, found := flattened["name"]; found && o.resource.has("name_prefix") {
		o.set("name_prefix", names.Prefix(o.State.String("name")))
	}
}

func (o *Operation) set(name string, value any) {
	o.State[name] = o.resource.shape().Observe(name, value, o.Written()[name])
	if o.created != nil {
		o.created[name] = o.State[name]
	}
}

// Unset records that an argument does not apply to the object. It is null, where Set would store a zero value.
func (o *Operation) Unset(name string) {
	o.set(name, nil)
	o.State[name] = nil
}

// ExpectDifference tells the read after a write that an argument has reason not to show what was planned.
func (o *Operation) ExpectDifference(name string) { o.expected = append(o.expected, name) }

// Changed reports whether the plan changes any of the named arguments. It panics on a name that the schema lacks.
func (o *Operation) Changed(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return !reflect.DeepEqual(o.Prior.Get(name), o.Planned.Get(name))
	})
}

// Warn adds a warning, about an argument unless name is empty.
func (o *Operation) Warn(name, summary, format string, args ...any) {
	var path block.Path
	if name != "" {
		path = block.Path{name}
	}
	o.warnings = append(o.warnings, path.Problem(summary, format, args...))
}

// scratch returns a copy that can be read into without changing what o will save.
func (o *Operation) scratch() *Operation {
	copied := *o
	copied.State, copied.created, copied.Notes = maps.Clone(o.State), maps.Clone(o.created), maps.Clone(o.Notes)
	copied.expected, copied.warnings = nil, nil
	return &copied
}

func (o *Operation) read(ctx context.Context) error { return o.markNotFound(o.resource.Read(ctx, o)) }

func (o *Operation) markNotFound(err error) error {
	return retry.NotFoundOn(err, o.resource.Recovery.NotFound...)
}

// importID is empty for a type that cannot be imported, and for an ARN that is not known yet.
func (o *Operation) importID() string {
	if o.resource.Import.ID == nil {
		return ""
	}
	return o.resource.Import.ID(o.State)
}

// run carries out an action with its timeout, turns a panic into an error, and says in errors what was being done.
func (o *Operation) run(ctx context.Context, action, doing string, call Func) error {
	timeout, _ := o.resource.Timeouts.of(o.State, action) // The plan has refused a bad one in the configuration.
	if o.resource.has("region") {
		o.Set(block.Block{"region": o.Client.Region})
	}
	ctx = redact.WithSecrets(ctx, func() []string { return o.resource.shape().Secrets(o.Prior, o.Planned, o.Config) })
	err := guard.Recover(func() error { return call(retry.WithTimeout(ctx, timeout), o) })
	if _, aboutArgument := errors.AsType[*block.Problem](err); err == nil || aboutArgument {
		return err
	}
	if name := cmp.Or(o.importID(), o.key().Name); name != "" {
		return fmt.Errorf("%s %s %q: %w", doing, o.resource.Noun, name, err)
	}
	return fmt.Errorf("%s %s: %w", doing, o.resource.Noun, err)
}

// result is a state as Terraform stores it.
type result struct {
	state    *tfprotov5.DynamicValue
	identity *tfprotov5.ResourceIdentityData
	private  []byte
}

// encode gives a state its identity and notes. The nil state stands for no object.
func (o *Operation) encode(state block.Block) (result, error) {
	var r result
	var stateErr, identityErr, privateErr error
	if state != nil {
		r.identity, identityErr = o.resource.identity(o.Client, state, o.identity)
		r.private, privateErr = o.encodePrivate(handover{})
	}
	r.state, stateErr = block.Encode(state, o.resource.stateType())
	return r, errors.Join(stateErr, identityErr, privateErr)
}
