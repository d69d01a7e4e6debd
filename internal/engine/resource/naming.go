package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// FindByName is Naming.Find for a type whose id is its name.
func FindByName(ctx context.Context, o *Operation) error {
	o.Set(block.Block{"id": o.Planned["name"], "name": o.Planned["name"]})
	return o.read(ctx)
}

// KeyOf makes Naming.Key for an object that no other type needs to know.
func KeyOf(name func(state block.Block) string) func(block.Block) ledger.Key {
	return func(state block.Block) ledger.Key { return ledger.Key{Name: name(state)} }
}

// key returns the ledger's key for the object that a state or a plan describes. The client is in the object's region.
func (r *served) key(client *conns.Client, state block.Block) ledger.Key {
	key := ledger.Key{Name: block.As[string](state["name"])}
	if r.Naming.Key != nil {
		key = r.Naming.Key(state)
	}
	key.Kind = cmp.Or(key.Kind, ledger.Kind(r.Noun))
	return r.inOwnRegion(client, key)
}

func (r *served) inOwnRegion(client *conns.Client, key ledger.Key) ledger.Key {
	if r.has("region") {
		return key.In(client.Region)
	}
	return key
}

func (o *Operation) key() ledger.Key { return o.resource.key(o.Client, o.Written()) }

func (t *Type) ifExists(state block.Block) IfExists {
	if t.Naming.OverwriteIf != "" && state.Bool(t.Naming.OverwriteIf) {
		return Overwrite
	}
	return t.Naming.IfExists
}

func (o *Operation) ifExists() IfExists { return o.resource.ifExists(o.Written()) }

// generateName plans a name if the type can generate one and has none yet, and reports whether it did.
func (o *Operation) generateName() bool {
	prefix := o.resource.Naming.GeneratedPrefix
	if prefix == "" || o.Planned.String("name") != "" {
		return false
	}
	o.Planned["name"] = names.Generate(o.Planned.String("name_prefix"), prefix)
	o.State["name"] = o.Planned["name"]
	return true
}

// LeavesNameOut reports whether a configuration has its name generated. That is how one is written for create_before_destroy,
// which a provider cannot see, so it gets no warning that a replacement will be blocked.
func LeavesNameOut(config block.Block) bool {
	return config != nil && (config["name"] == nil || config["name"] == "")
}

// lock keeps the other resources of this run off the object's name.
func (o *Operation) lock(ctx context.Context) (unlock func(), err error) {
	if o.key().Name == "" {
		return func() {}, nil
	}
	return o.Client.Ledger.Lock(ctx, o.key())
}

var errNameTaken = errors.New("already exists")

// checkName refuses a name that is taken, and reports whether it is known to be free.
func (o *Operation) checkName(ctx context.Context) (free bool, err error) {
	var stale []retry.Transient
	if o.Client.Ledger.Facts(o.key()).Deleted {
		stale = append(stale, retry.On(errNameTaken, retry.ExistenceWindow))
	}
	// Terraform runs the delete and the create of a renamed resource side by side.
	stale = append(stale, retry.Transient{For: retry.ReplicaLagWindow, Is: func(err error) bool {
		facts := o.Client.Ledger.Facts(o.key())
		return errors.Is(err, errNameTaken) && facts.DeletePlanned && !facts.Released
	}})
	if o.ifExists() != CheckFirst {
		ctx = retry.Optional(ctx)
	}
	err = retry.Call(ctx, func() error {
		found, err := o.find(ctx)
		if err != nil {
			return err
		}
		return found.nameTaken()
	}, stale...)
	switch _, panicked := errors.AsType[*guard.Panic](err); {
	// A role that is scoped by tags is denied a name that does not exist yet.
	case retry.IsNotFound(err), retry.IsDenied(err):
		return true, nil
	case errors.Is(err, errNameTaken):
		return false, err
	case panicked, ctx.Err() != nil, o.ifExists() == CheckFirst:
		return false, fmt.Errorf("checking that the name is free: %w", err)
	default:
		tflog.Warn(ctx, "Cannot check that the name is free", map[string]any{"error": err.Error()})
		return false, nil
	}
}

// find runs Naming.Find on a copy, so that a miss leaves nothing in state.
func (o *Operation) find(ctx context.Context) (*Operation, error) {
	found := o.scratch()
	return found, guard.Recover(func() error { return found.markNotFound(o.resource.Naming.Find(ctx, found)) })
}

// nameTaken gives the cures for an object that Find has read. Terraform does not say that a create is half of a replacement,
// but an object that differs in an argument which forces one is either being replaced or would be after an import.
func (o *Operation) nameTaken() error {
	replacing := "remove create_before_destroy"
	if o.resource.has("name_prefix") {
		replacing = "use name_prefix in place of name, so that the two can exist side by side"
	}
	var overwriting string
	if argument := o.resource.Naming.OverwriteIf; argument != "" {
		overwriting = fmt.Sprintf(" To write over it, set %s = true.", argument)
	}
	forcing := slices.DeleteFunc(o.Mismatches(), func(name string) bool { return !o.resource.has(name) || !o.resource.Schema[name].ForceNew })
	if len(forcing) > 0 {
		return fmt.Errorf("it %w, with another %s. If this resource is replacing it under create_before_destroy, %s. Otherwise choose another name.%s",
			errNameTaken, strings.Join(forcing, " and "), replacing, overwriting)
	}
	return fmt.Errorf("it %w. If this resource is replacing it under create_before_destroy, %s.%s Otherwise choose another name, or adopt it with:\n  terraform import ADDRESS %s",
		errNameTaken, replacing, overwriting, o.importHint())
}

// importHint returns the import id, or what stands for it while the object's id is not known.
func (o *Operation) importHint() string {
	if o.ID() == "" && o.resource.Import.Hint != nil {
		return o.resource.Import.Hint(o)
	}
	return cmp.Or(o.importID(), "ID")
}
