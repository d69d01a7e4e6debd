// Package zones holds the data source aws_availability_zones.
package zones

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// DataSource returns aws_availability_zones.
func DataSource() *resource.DataSource {
	fields := ec2.LookUpSchema(arg.Fields{
		"id":                     arg.ID("The region."),
		"all_availability_zones": arg.Bool("Whether to include the zones that the account has not opted in to."),
		"state":                  arg.String("State that the zones must have.", arg.OneOf(types.AvailabilityZoneState("").Values()...)),
		"exclude_names":          arg.StringSet("Names of zones to leave out."),
		"exclude_zone_ids":       arg.StringSet("IDs of zones to leave out."),
		"names":                  arg.StringList("Names of the zones, sorted.", arg.ReadOnly),
		"zone_ids":               arg.StringList("ID of each zone in `names`.", arg.ReadOnly),
		"group_names":            arg.StringSet("Groups of the zones.", arg.ReadOnly),
	})
	delete(fields, "tags")
	return &resource.DataSource{
		Noun:        "availability zones",
		Description: "The zones of a region. Local Zones that the account has opted in to are among them, unless a filter on `zone-type` leaves them out.",
		Schema:      fields,
		Timeouts:    ec2.LookUpTimeouts,
		Read:        read,
	}
}

func read(ctx context.Context, q *resource.Query) error {
	var all *bool
	if q.Config.Bool("all_availability_zones") {
		all = new(true)
	}
	zones := ec2.Finder[types.AvailabilityZone]{
		Page: func(ctx context.Context, client *conns.Client, r ec2.Request) ([]types.AvailabilityZone, *string, error) {
			out, err := conns.EC2(client).DescribeAvailabilityZones(ctx, &api.DescribeAvailabilityZonesInput{Filters: r.Filters, AllAvailabilityZones: all})
			if err != nil {
				return nil, nil, err
			}
			return out.AvailabilityZones, nil, nil
		},
		ID:      func(z types.AvailabilityZone) *string { return z.ZoneName },
		IsWhole: func(z types.AvailabilityZone) bool { return z.State != "" },
	}
	found, err := zones.AllOrNone(ctx, q.Client, ec2.LookUpFilters(q.Config, map[string]string{"state": "state"}))
	if err != nil {
		return err
	}
	slices.SortFunc(found, func(a, b types.AvailabilityZone) int { return strings.Compare(*a.ZoneName, *b.ZoneName) })
	var names, ids, groups []string
	for _, z := range found {
		if !slices.Contains(q.Config.Strings("exclude_names"), *z.ZoneName) && !slices.Contains(q.Config.Strings("exclude_zone_ids"), aws.ToString(z.ZoneId)) {
			names, ids, groups = append(names, *z.ZoneName), append(ids, aws.ToString(z.ZoneId)), append(groups, aws.ToString(z.GroupName))
		}
	}
	q.Set(block.Block{"id": q.Client.Region, "names": names, "zone_ids": ids, "group_names": slices.Compact(slices.Sorted(slices.Values(groups)))})
	return nil
}
