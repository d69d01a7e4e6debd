package route53

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

// NoSuchZone is the error code for a hosted zone that does not exist.
const NoSuchZone = "NoSuchHostedZone"

// Zone is a hosted zone as one run knows it. Route 53 allows an account five requests
// a second, so all the records of a zone share its reads and its changes.
type Zone struct {
	ID string
	// Name is canonical.
	Name string

	client *conns.Client
	reads  reads
	writes writes
}

// OpenZone returns the run's Zone, which the first caller looks up.
func OpenZone(ctx context.Context, client *conns.Client, id string) (*Zone, error) {
	key := ledger.Key{Kind: "hosted zone", Name: ZoneID(id)}
	unlock, err := client.Ledger.Lock(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	z := ledger.Record[Zone](&client.Ledger, key)
	if z.Name != "" {
		return z, nil
	}
	out, err := GetZone(retry.Untracked(ctx), client, key.Name)
	if err != nil {
		return nil, err
	}
	z.ID, z.Name, z.client = key.Name, Canonical(*out.HostedZone.Name), client
	z.reads.pages = 1 + aws.ToInt64(out.HostedZone.ResourceRecordSetCount)/pageSize
	return z, nil
}

// GetZone describes a hosted zone.
func GetZone(ctx context.Context, client *conns.Client, id string) (*api.GetHostedZoneOutput, error) {
	out, err := conns.Route53(client).GetHostedZone(ctx, &api.GetHostedZoneInput{Id: &id})
	switch {
	case err != nil:
		return nil, retry.NotFoundOn(err, NoSuchZone)
	case out.HostedZone == nil || !IsWhole(*out.HostedZone):
		return nil, retry.ErrIncomplete
	}
	return out, nil
}

// IsWhole reports whether a hosted zone has what every reply must hold.
func IsWhole(zone types.HostedZone) bool {
	return zone.Id != nil && zone.Name != nil && zone.CallerReference != nil
}

// Qualify returns the canonical name of a record, given its whole name or the part before the zone's.
// As in hashicorp/aws, a name that ends with the zone's is whole even with no dot between, and Route 53 then refuses it.
func (z *Zone) Qualify(name string) string {
	if name = Canonical(name); strings.HasSuffix(name, z.Name) {
		return name
	}
	return strings.TrimPrefix(name+"."+z.Name, ".")
}

// lock waits for the turn at one of the zone's activities.
func (z *Zone) lock(ctx context.Context, activity ledger.Kind, name string) (unlock func(), err error) {
	return z.client.Ledger.Lock(ctx, ledger.Key{Kind: activity, Container: z.ID, Name: name})
}
