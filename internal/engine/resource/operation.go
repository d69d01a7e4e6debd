package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// Operation is one create, read, update or delete of one resource.
type Operation struct {
	// Client is in the resource's region.
	Client *conns.Client
	// Prior is nil in a create. Planned is nil in a read and in a delete.
	Prior, Planned block.Block
	// State starts as Planned, or else Prior. Change it through Set.
	State block.Block
	// Notes are saved even if the operation fails.
	Notes Notes

	resource *served
	identity block.Block
	private  passedThrough
	// certain is the state to save on failure: the prior state, or what a create has seen in AWS.
	certain  block.Block
	expected []string
	warnings []*block.Problem
}

// open decodes what Terraform has stored about a resource, and checks its identity.
func (r *served) open(client *conns.Client, state *tfprotov5.DynamicValue, identity *tfprotov5.ResourceIdentityData, privateData []byte) (*Operation, error) {
	prior, stateErr := block.Decode(state, r.stateType())
	stored, identityErr := r.decodeIdentity(identity)
	notes, others, privateErr := decodePrivate(privateData)
	if err := errors.Join(stateErr, identityErr, privateErr); err != nil {
		return nil, err
	}
	o, err := r.newOperation(client, prior)
	if err != nil || prior == nil {
		return o, err
	}
	o.identity, o.private, o.Notes = stored, others, notes
	return o, r.checkIdentity(o.Client, prior, stored)
}

func (r *served) newOperation(client *conns.Client, prior block.Block) (*Operation, error) {
	client, err := inRegion(client, prior)
	return &Operation{
		Client: client, Prior: prior, State: maps.Clone(prior), Notes: Notes{},
		resource: r, certain: maps.Clone(prior),
	}, err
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
	written := o.Written()
	for name, value := range flattened {
		o.State[name] = o.resource.shape().Observe(name, value, written[name])
		if o.Prior == nil {
			o.certain[name] = o.State[name]
		}
	}
}

// SetOnFailure changes the prior state that a failed update leaves behind.
func (o *Operation) SetOnFailure(name string, value any) { o.certain[name] = block.Plain(value) }

// Expect tells ReadBack that an argument has reason not to show what was planned.
func (o *Operation) Expect(name string) { o.expected = append(o.expected, name) }

// Changed reports whether the plan changes any of the named arguments.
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

// ReadBack reads after a write, again while the answer is stale. If AWS never shows what it
// accepted, state gets what it does show, with a warning: the next plan then has the difference.
func (o *Operation) ReadBack(ctx context.Context) error {
	errLagging := errors.New("lagging")
	var lagging []string
	err := retry.Call(ctx, func() error {
		if err := o.resource.Read(ctx, o); err != nil {
			return err
		}
		if lagging = o.lagging(); len(lagging) > 0 {
			return errLagging
		}
		return nil
	}, retry.NotFoundFor(retry.Propagation), retry.On(errLagging, retry.Lag))

	switch {
	case errors.Is(err, errLagging):
		o.Warn(lagging[0], "AWS does not show what was applied",
			"AWS accepted the change to %s %q, but still reports other values for %s. State holds what AWS reports.",
			o.resource.Noun, o.ID(), strings.Join(lagging, ", "))
	case err != nil:
		return fmt.Errorf("reading it back: %w", err)
	}
	return nil
}

func (o *Operation) lagging() []string {
	var names []string
	for name := range o.resource.Schema.Schema {
		if o.Changed(name) && !slices.Contains(o.expected, name) && !o.resource.shape().Shows(name, o.State[name], o.Prior[name], o.Planned[name]) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// run calls one of the resource's functions under its timeout, and turns a panic into an error.
func (o *Operation) run(ctx context.Context, action, doing string, call func(context.Context, *Operation) error) error {
	ctx, cancel := o.resource.withTimeout(ctx, o.State, action)
	defer cancel()

	if o.resource.has("region") {
		o.Set(block.Block{"region": o.Client.Region})
	}
	err := guard.Recover(func() error { return call(ctx, o) })
	if _, aboutArgument := errors.AsType[*block.Problem](err); err == nil || aboutArgument {
		return err
	}
	if name := o.resource.ImportID(o.State); name != "" {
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
		r.private, privateErr = encodePrivate(o.Notes, o.private)
	}
	r.state, stateErr = block.Encode(state, o.resource.stateType())
	return r, errors.Join(stateErr, identityErr, privateErr)
}
