package route53

import (
	"context"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const (
	// pageSize is the most record sets that one call lists.
	pageSize = 300
	// readWindow is how long a read around a change waits for those of the other records that Terraform is applying.
	readWindow = 50 * time.Millisecond
	// listingLife is how long a listing of a zone serves refreshes.
	listingLife = time.Minute
)

// reads has the latest listing of a whole zone. The fields that are not atomic belong to whoever has the turn to read.
type reads struct {
	// pages is how many calls a listing takes.
	pages int64
	// clock numbers the starts of listings and the ends of writes. lastWrite is the number of the latest write.
	clock, lastWrite atomic.Int64
	waiting          atomic.Int64
	// loneRefreshes counts the refreshes since the listing that have made a call of their own.
	loneRefreshes int64

	sets     map[RecordKey]types.ResourceRecordSet
	number   int64
	listedAt time.Time
	// refreshed has the record sets that the listing has served, so that a second refresh of one sees what has changed.
	refreshed map[RecordKey]bool
}

// Find returns a record set as it is now. Those who ask at about the same time share a call.
func (z *Zone) Find(ctx context.Context, key RecordKey) (types.ResourceRecordSet, error) {
	return z.find(ctx, key, false)
}

// Refresh is Find that also accepts a recent listing, if this run has not changed the zone since.
// That a record set is missing is never taken from an earlier listing.
func (z *Zone) Refresh(ctx context.Context, key RecordKey) (types.ResourceRecordSet, error) {
	return z.find(ctx, key, true)
}

func (z *Zone) find(ctx context.Context, key RecordKey, refresh bool) (set types.ResourceRecordSet, err error) {
	r := &z.reads
	asked := r.clock.Load()
	if r.waiting.Add(1); !refresh {
		_ = retry.Sleep(ctx, readWindow) // After Ctrl-C, the next step fails.
	}
	unlock, err := z.lock(ctx, "reading records", "")
	askers := r.waiting.Add(-1) + 1
	if err != nil {
		return set, err
	}
	defer unlock()

	_, listed := r.sets[key]
	recent := refresh && listed && !r.refreshed[key] && r.number > r.lastWrite.Load() && time.Since(r.listedAt) < listingLife
	if !recent && r.number <= asked {
		// A large zone is listed only once that is no dearer than asking for each record set.
		if askers+r.loneRefreshes < r.pages {
			if refresh {
				r.loneRefreshes++
			}
			return z.findAlone(ctx, key)
		}
		if err := z.listWhole(ctx); err != nil {
			return set, err
		}
	}
	if set, listed = r.sets[key]; !listed {
		return set, retry.ErrNotFound
	}
	r.refreshed[key] = refresh
	return set, nil
}

func (z *Zone) listWhole(ctx context.Context) error {
	r, sets := &z.reads, map[RecordKey]types.ResourceRecordSet{}
	number, started := r.clock.Add(1), time.Now()
	for set, err := range z.Records(ctx) {
		if err != nil {
			return err
		}
		sets[KeyOf(set)] = set
	}
	if len(sets) == 0 {
		return retry.ErrIncomplete // Every zone has an SOA record.
	}
	r.sets, r.number, r.listedAt, r.refreshed, r.loneRefreshes = sets, number, started, map[RecordKey]bool{}, 0
	return nil
}

// findAlone goes through the record sets that have the key's name and type.
func (z *Zone) findAlone(ctx context.Context, key RecordKey) (types.ResourceRecordSet, error) {
	in := api.ListResourceRecordSetsInput{StartRecordName: new(key.Name + "."), StartRecordType: key.Type, MaxItems: new(int32(1))}
	if key.SetIdentifier != "" {
		in.MaxItems = new(int32(100)) // So many can share a name and a type.
	}
	for set, err := range z.list(ctx, in) {
		if err != nil || KeyOf(set) == key {
			return set, err
		}
		if KeyOf(set).Name != key.Name || set.Type != key.Type || key.SetIdentifier == "" {
			break
		}
	}
	return types.ResourceRecordSet{}, retry.ErrNotFound
}

// Records yields every record set of the zone.
func (z *Zone) Records(ctx context.Context) iter.Seq2[types.ResourceRecordSet, error] {
	return z.list(ctx, api.ListResourceRecordSetsInput{})
}

func (z *Zone) list(ctx context.Context, in api.ListResourceRecordSetsInput) iter.Seq2[types.ResourceRecordSet, error] {
	in.HostedZoneId = &z.ID
	return resource.Pages(func(*string) ([]types.ResourceRecordSet, *string, error) {
		out, err := conns.Route53(z.client).ListResourceRecordSets(retry.Untracked(ctx), &in)
		switch {
		case err != nil:
			return nil, nil, retry.NotFoundOn(err, NoSuchZone)
		case out.ResourceRecordSets == nil, out.IsTruncated && out.NextRecordName == nil, slices.ContainsFunc(out.ResourceRecordSets, isPartial):
			return nil, nil, retry.ErrIncomplete
		case !out.IsTruncated:
			return out.ResourceRecordSets, nil, nil
		}
		in.StartRecordName, in.StartRecordType, in.StartRecordIdentifier = out.NextRecordName, out.NextRecordType, out.NextRecordIdentifier
		return out.ResourceRecordSets, new(RecordKey{*in.StartRecordName, in.StartRecordType, aws.ToString(in.StartRecordIdentifier)}.String()), nil
	})
}

func isPartial(set types.ResourceRecordSet) bool { return set.Name == nil || set.Type == "" }
