package record

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/route53/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53"
)

// noteMove holds the type and set identifier that an update has sent and not seen arrive. A failed update
// leaves the old ones in state, and without the note the next refresh would lose the record.
const noteMove = "record_move"

const refusedBatch = "InvalidChangeBatch"

func create(ctx context.Context, o *resource.Operation) error {
	var zone *route53.Zone
	err := retry.Call(ctx, func() (err error) { zone, err = zoneOf(ctx, o); return err }, retry.NotFoundFor(retry.ReplicaLagWindow))
	if err == nil {
		err = afterDeletes(ctx, o, zone, func() error { return put(ctx, o, zone, claim(o, zone)) })
	}
	if err == nil {
		identify(o)
	}
	return err
}

// claim returns the action that makes the planned record, and records a takeover so that the last owner's delete leaves it.
// It goes by the configuration, because state keeps an allow_overwrite that has been removed.
func claim(o *resource.Operation, zone *route53.Zone) types.ChangeAction {
	if !o.Config.Bool("allow_overwrite") {
		return types.ChangeActionCreate
	}
	o.Client.Ledger.Update(takeoverKey(zone, keyOf(zone, o.Planned)), func(f *ledger.Facts) { f.Written = true })
	return types.ChangeActionUpsert
}

// takeoverKey is the same for every spelling of a name. Naming.Key cannot be, as it does not know the zone's name.
func takeoverKey(zone *route53.Zone, key route53.RecordKey) ledger.Key {
	return ledger.Key{Kind: "overwritten record", Container: zone.ID, Name: key.String()}
}

// deletesKey counts, as its Owners, the resources that are deleting a record of one name.
func deletesKey(zone *route53.Zone, b block.Block) ledger.Key {
	return ledger.Key{Kind: "deletes of a name", Container: zone.ID, Name: keyOf(zone, b).Name}
}

// afterDeletes repeats a change that is refused while another resource is deleting a record of the same name.
// That record may be in the way, as a CNAME is of every other type, and Terraform does not know.
func afterDeletes(ctx context.Context, o *resource.Operation, zone *route53.Zone, change func() error) error {
	deleting := func() bool { return o.Client.Ledger.Facts(deletesKey(zone, o.Planned)).Owners > 0 }
	var wasDeleting bool
	inTheWay := func(err error) bool { return tfawserr.ErrCodeEquals(err, refusedBatch) && (wasDeleting || deleting()) }
	return retry.Call(ctx, func() error { wasDeleting = deleting(); return change() }, retry.Transient{Is: inTheWay, For: retry.PropagationWindow})
}

func put(ctx context.Context, o *resource.Operation, zone *route53.Zone, action types.ChangeAction) error {
	release, err := zone.Hold(ctx, keyOf(zone, o.Planned))
	if err != nil {
		return err
	}
	defer release()
	o.Memo, err = zone.Submit(ctx, types.Change{Action: action, ResourceRecordSet: expand(zone, o.Planned)})
	return err
}

// awaitSync waits for the change that the last step has left. If its reply was lost, writing the record again gives one to wait for.
func awaitSync(ctx context.Context, o *resource.Operation) error {
	if block.As[*route53.Change](o.Memo) == nil {
		zone, err := zoneOf(ctx, o)
		if err == nil {
			err = put(ctx, o, zone, types.ChangeActionUpsert)
		}
		if err != nil {
			return err
		}
	}
	return block.As[*route53.Change](o.Memo).Wait(ctx)
}

func update(ctx context.Context, o *resource.Operation) error {
	zone, err := zoneOf(ctx, o)
	switch {
	case err != nil:
		return err
	case o.Changed("type", setIdentifier) || policyOf(o.Prior) != policyOf(o.Planned):
		return afterDeletes(ctx, o, zone, func() error { return move(ctx, o, zone) })
	default:
		return put(ctx, o, zone, types.ChangeActionUpsert)
	}
}

// move makes a change that an UPSERT cannot. The delete and the create are one request, so the name never stops answering.
func move(ctx context.Context, o *resource.Operation, zone *route53.Zone) error {
	from, to := keyOf(zone, o.Prior), keyOf(zone, o.Planned)
	release, err := zone.Hold(ctx, from, to)
	if err != nil {
		return err
	}
	defer release()

	changes := []types.Change{{Action: types.ChangeActionCreate, ResourceRecordSet: expand(zone, o.Planned)}}
	if from != to {
		changes[0].Action = claim(o, zone)
	}
	switch old, err := findOwn(ctx, o, zone); {
	case err == nil:
		changes = append(changes, types.Change{Action: types.ChangeActionDelete, ResourceRecordSet: &old})
	case !retry.IsNotFound(err) && !errors.Is(err, resource.ErrKept):
		return err
	}
	err = retry.Write{
		Send: func(ctx context.Context) (err error) { o.Memo, err = zone.Submit(ctx, changes...); return err },
		Verify: func() error {
			set, err := zone.Find(ctx, to)
			if err == nil && len(differences(set, o.Planned)) > 0 {
				return retry.ErrNotFound
			}
			return err
		},
	}.Do(ctx)
	if unclear, is := errors.AsType[*retry.Unclear](err); err == nil || is && !retry.IsNotFound(unclear.Check) {
		o.Notes[noteMove] = string(to.Type) + " " + to.SetIdentifier
	}
	return err
}

// findOwn returns the record set of the prior state as Route 53 spells it, which a delete must repeat.
// It returns resource.ErrKept for one that must stay, and refuses one that holds other values than state.
func findOwn(ctx context.Context, o *resource.Operation, zone *route53.Zone) (set types.ResourceRecordSet, err error) {
	key := keyOf(zone, o.Prior)
	if o.Client.Ledger.Facts(takeoverKey(zone, key)).Written {
		return set, resource.ErrKept // Another resource of this apply has taken it over.
	}
	if err := retry.Call(ctx, func() (err error) { set, err = zone.Find(ctx, key); return err }, retry.NotFoundFor(retry.RecheckWindow)); err != nil {
		return set, err
	}
	if key.Name == zone.Name && (key.Type == types.RRTypeNs || key.Type == types.RRTypeSoa) {
		o.Warn("", "Record stays in its zone", "Route 53 does not delete a zone's own %s record, so it keeps its present values.", key.Type)
		return set, resource.ErrKept
	}
	if differing := differences(set, o.Prior); len(differing) > 0 {
		return set, fmt.Errorf("it has been changed since it was last read, in %s, so it was left as it is. Plan again with a refresh to see what it holds. "+
			"If it is now someone else's, forget it with:\n  terraform state rm ADDRESS", strings.Join(differing, " and "))
	}
	return set, nil
}

func remove(ctx context.Context, o *resource.Operation) error {
	change, err := submitDelete(ctx, o)
	if change == nil {
		return err
	}
	o.Memo = change
	return change.Wait(ctx)
}

// submitDelete returns no change if the reply was lost and the record is seen to be gone.
func submitDelete(ctx context.Context, o *resource.Operation) (change *route53.Change, err error) {
	zone, err := zoneOf(ctx, o)
	if err != nil {
		return nil, err
	}
	o.Client.Ledger.Update(deletesKey(zone, o.Prior), func(f *ledger.Facts) { f.Owners++ })
	defer o.Client.Ledger.Update(deletesKey(zone, o.Prior), func(f *ledger.Facts) { f.Owners-- })
	release, err := zone.Hold(ctx, keyOf(zone, o.Prior))
	if err != nil {
		return nil, err
	}
	defer release()
	set, err := findOwn(ctx, o, zone)
	if err != nil {
		return nil, err
	}
	change, err = zone.Submit(ctx, types.Change{Action: types.ChangeActionDelete, ResourceRecordSet: &set})
	if tfawserr.ErrCodeEquals(err, refusedBatch) && retry.IsNotFound(exists(ctx, o)) {
		return nil, nil
	}
	return change, err
}
