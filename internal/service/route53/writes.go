package route53

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// joinWindow is how long a change waits for others. It is the time that one request takes of Route 53's five a second.
const joinWindow = 200 * time.Millisecond

// Route 53's limits on one request, in which an UPSERT counts twice.
const (
	mostValues     = 1000
	mostCharacters = 32000
)

// writes has the request that changes can still join, and the record sets that this run has written.
type writes struct {
	mutex   sync.Mutex
	open    *request
	written map[RecordKey]bool
}

// A request is one ChangeResourceRecordSets call.
type request struct {
	changes []types.Change
	callers int

	done    chan struct{}
	tracker *retry.WriteTracker
	change  *Change
	err     error
}

// Hold keeps the other resources of this run off the record sets, which one request must not name twice.
// Callers hold them from the read that a change rests on until Submit returns.
func (z *Zone) Hold(ctx context.Context, keys ...RecordKey) (release func(), err error) {
	var unlocks []func()
	release = func() {
		for _, unlock := range unlocks {
			unlock()
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(block.Convert(keys, RecordKey.String)))) {
		unlock, err := z.lock(ctx, "changing a record", name)
		if err != nil {
			release()
			return nil, err
		}
		unlocks = append(unlocks, unlock)
	}
	return release, nil
}

// HasWritten reports whether the last thing that this run did to a record set was to write it.
func (z *Zone) HasWritten(key RecordKey) bool {
	z.writes.mutex.Lock()
	defer z.writes.mutex.Unlock()
	return z.writes.written[key]
}

// Submit makes all of the changes or none, in one request with those that others submit at about the same time.
// If Route 53 refuses that request, each caller sends its own, so that one bad record fails alone.
func (z *Zone) Submit(ctx context.Context, changes ...types.Change) (*Change, error) {
	r, first := z.writes.join(changes)
	if first {
		_ = retry.Sleep(ctx, joinWindow) // After Ctrl-C, send fails for all.
		z.send(ctx, r)
	}
	if <-r.done; r.err != nil && r.callers > 1 && !r.tracker.MayHaveTakenEffect() {
		r = &request{changes: changes, done: make(chan struct{})}
		z.send(ctx, r)
	}
	retry.Share(ctx, r.tracker)
	return r.change, r.err
}

func (w *writes) join(changes []types.Change) (r *request, first bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if first = w.open == nil || !fits(slices.Concat(w.open.changes, changes)); first {
		w.open = &request{done: make(chan struct{})}
	}
	w.open.changes = append(w.open.changes, changes...)
	w.open.callers++
	return w.open, first
}

func fits(changes []types.Change) bool {
	values, characters := 0, 0
	for _, change := range changes {
		times := 1
		if change.Action == types.ChangeActionUpsert {
			times = 2
		}
		values += times * max(1, len(change.ResourceRecordSet.ResourceRecords))
		for _, record := range change.ResourceRecordSet.ResourceRecords {
			characters += times * len(aws.ToString(record.Value))
		}
	}
	return values <= mostValues && characters <= mostCharacters
}

// send waits for the zone's previous request, as Route 53 takes one at a time. Until then others can join.
func (z *Zone) send(ctx context.Context, r *request) {
	defer close(r.done)
	ctx, r.tracker = retry.TrackWrites(ctx)
	unlock, err := z.lock(ctx, "sending changes", "")
	z.writes.close(r)
	if r.err = err; err != nil {
		return
	}
	defer unlock()
	r.err = guard.Recover(func() (err error) { r.change, err = z.call(ctx, r.changes); return err })
	z.reads.lastWrite.Store(z.reads.clock.Add(1))
	if r.tracker.MayHaveTakenEffect() {
		z.writes.note(r.changes)
	}
}

func (w *writes) close(r *request) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.open == r {
		w.open = nil
	}
}

func (w *writes) note(changes []types.Change) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.written == nil {
		w.written = map[RecordKey]bool{}
	}
	for _, change := range changes {
		w.written[KeyOf(*change.ResourceRecordSet)] = change.Action != types.ChangeActionDelete
	}
}

// call puts the deletes first, because they may make room for what another caller creates.
func (z *Zone) call(ctx context.Context, changes []types.Change) (*Change, error) {
	isDelete := func(c types.Change) bool { return c.Action == types.ChangeActionDelete }
	deletes := slices.DeleteFunc(slices.Clone(changes), func(c types.Change) bool { return !isDelete(c) })
	out, err := conns.Route53(z.client).ChangeResourceRecordSets(ctx, &api.ChangeResourceRecordSetsInput{
		HostedZoneId: &z.ID,
		ChangeBatch:  &types.ChangeBatch{Changes: append(deletes, slices.DeleteFunc(slices.Clone(changes), isDelete)...), Comment: new("Managed by Terraform")},
	})
	if invalid, ok := errors.AsType[*types.InvalidChangeBatch](err); ok && invalid.Message == nil {
		return nil, fmt.Errorf("%w%s", err, strings.Join(invalid.Messages, "; ")) // The AWS SDK leaves these out of its text.
	}
	switch {
	case err != nil:
		return nil, err
	case out.ChangeInfo == nil || out.ChangeInfo.Id == nil:
		return nil, retry.ErrIncomplete
	}
	return &Change{zone: z, id: *out.ChangeInfo.Id, inSync: out.ChangeInfo.Status == types.ChangeStatusInsync}, nil
}
