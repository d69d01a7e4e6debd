// Package zone holds the data source aws_route53_zone.
package zone

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/route53"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53"
)

// DataSource returns the data source aws_route53_zone.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "hosted zone",
		Description: "Looks up one Route 53 hosted zone, by its id or by its name, VPC and tags.",
		Schema: arg.Fields{
			"zone_id":      arg.String("ID of the zone. With it, the other arguments do not narrow the search, and a `name` must be the zone's.", arg.Computed),
			"name":         arg.String("Name of the zone, with or without the final dot.", arg.Computed),
			"private_zone": arg.Bool("Whether the zone is private. Defaults to `false`, unless `vpc_id` is set."),
			"vpc_id":       arg.String("VPC that the private zone must be associated with."),
			"tags":         arg.StringMap("Tags that the zone must have. It then holds all of the zone's tags.", arg.Computed),

			"enable_accelerated_recovery": arg.Bool("Whether accelerated recovery is on. Setting it does not narrow the search."),
			"id":                          arg.ID("ID of the zone."),
			"arn":                         arg.String("ARN of the zone.", arg.ReadOnly),
			"caller_reference":            arg.String("Token of the request that created the zone.", arg.ReadOnly),
			"comment":                     arg.String("Comment on the zone.", arg.ReadOnly),
			"linked_service_description":  arg.String("Description from the AWS service that created the zone, if one did.", arg.ReadOnly),
			"linked_service_principal":    arg.String("AWS service that created the zone, if one did.", arg.ReadOnly),
			"name_servers":                arg.StringList("Name servers of the zone.", arg.ReadOnly),
			"primary_name_server":         arg.String("First of the name servers.", arg.ReadOnly),
			"resource_record_set_count":   arg.Int("Number of record sets in the zone.", arg.ReadOnly),
		},
		Read: read,
	}
}

func read(ctx context.Context, q *resource.Query) (err error) {
	id := route53.ZoneID(q.Config.String("zone_id"))
	if id == "" {
		if id, err = search(ctx, q); err != nil {
			return err
		}
	}
	out, err := route53.GetZone(ctx, q.Client, id)
	if err != nil {
		return err
	}
	if !hasName(*out.HostedZone, q.Config.String("name")) {
		return block.Path{"name"}.Problem("Zone has another name", "zone_id and name mean different zones. Set only one of them.")
	}
	servers, err := nameServers(ctx, q.Client, out)
	if err != nil {
		return err
	}
	held, err := listTags(ctx, q.Client, id)
	if err != nil {
		return err
	}
	zone := out.HostedZone
	q.SetTags(held)
	q.Set(block.Block{
		"id": id, "zone_id": id, "arn": "arn:" + q.Client.Partition + ":route53:::hostedzone/" + id, "name": cmp.Or(route53.Canonical(*zone.Name), "."),
		"caller_reference": zone.CallerReference, "private_zone": isPrivate(*zone), "resource_record_set_count": zone.ResourceRecordSetCount,
		"name_servers": servers, "primary_name_server": servers[0],
		"enable_accelerated_recovery": zone.Features != nil && zone.Features.AcceleratedRecoveryStatus == types.AcceleratedRecoveryStatusEnabled,
	})
	if zone.Config != nil {
		q.Set(block.Block{"comment": zone.Config.Comment})
	}
	if zone.LinkedService != nil {
		q.Set(block.Block{"linked_service_description": zone.LinkedService.Description, "linked_service_principal": zone.LinkedService.ServicePrincipal})
	}
	return nil
}

func isPrivate(zone types.HostedZone) bool { return zone.Config != nil && zone.Config.PrivateZone }

// hasName holds for every zone if the name is empty.
func hasName(zone types.HostedZone, name string) bool {
	return name == "" || route53.Canonical(name) == route53.Canonical(*zone.Name)
}

func search(ctx context.Context, q *resource.Query) (id string, err error) {
	var ids []string
	for zone, err := range resource.Pages(func(marker *string) ([]types.HostedZone, *string, error) {
		out, err := conns.Route53(q.Client).ListHostedZones(ctx, &api.ListHostedZonesInput{Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		if out.HostedZones == nil {
			return nil, nil, retry.ErrIncomplete
		}
		return out.HostedZones, out.NextMarker, nil
	}) {
		if err != nil {
			return "", err
		}
		if matching, err := matches(ctx, q, zone); err != nil {
			return "", err
		} else if matching {
			ids = append(ids, route53.ZoneID(*zone.Id))
		}
	}
	if id, err = resource.OnlyMatch(ids); retry.IsNotFound(err) && !q.Config.Bool("private_zone") && q.Config.String("vpc_id") == "" {
		return "", fmt.Errorf("%w. A private zone needs private_zone = true", err)
	}
	return id, err
}

func matches(ctx context.Context, q *resource.Query, zone types.HostedZone) (bool, error) {
	if !route53.IsWhole(zone) {
		return false, retry.ErrIncomplete
	}
	id, vpc, wanted := route53.ZoneID(*zone.Id), q.Config.String("vpc_id"), q.Client.Tags.Managed(q.Config.Map("tags"))
	if !hasName(zone, q.Config.String("name")) || isPrivate(zone) != (q.Config.Bool("private_zone") || vpc != "") {
		return false, nil
	}
	if vpc != "" {
		out, err := route53.GetZone(ctx, q.Client, id)
		if err != nil || !slices.ContainsFunc(out.VPCs, func(v types.VPC) bool { return aws.ToString(v.VPCId) == vpc }) {
			return false, err
		}
	}
	if len(wanted) == 0 {
		return true, nil
	}
	held, err := listTags(ctx, q.Client, id)
	return tags.Include(held, wanted), err
}

// nameServers returns at least one. A private zone has no delegation set, so they come from its NS record, sorted as in hashicorp/aws.
func nameServers(ctx context.Context, client *conns.Client, out *api.GetHostedZoneOutput) (servers []string, err error) {
	if out.DelegationSet != nil {
		servers = out.DelegationSet.NameServers
	}
	if isPrivate(*out.HostedZone) {
		zone, err := route53.OpenZone(ctx, client, *out.HostedZone.Id)
		if err != nil {
			return nil, err
		}
		set, err := zone.Refresh(ctx, route53.RecordKey{Name: zone.Name, Type: types.RRTypeNs})
		if err != nil {
			return nil, err
		}
		servers = block.Convert(set.ResourceRecords, func(r types.ResourceRecord) string { return aws.ToString(r.Value) })
		slices.Sort(servers)
	}
	if len(servers) == 0 {
		return nil, retry.ErrIncomplete
	}
	return servers, nil
}

func listTags(ctx context.Context, client *conns.Client, id string) (map[string]string, error) {
	out, err := conns.Route53(client).ListTagsForResource(ctx, &api.ListTagsForResourceInput{ResourceId: &id, ResourceType: types.TagResourceTypeHostedzone})
	switch {
	case err != nil:
		return nil, retry.NotFoundOn(err, route53.NoSuchZone)
	case out.ResourceTagSet == nil || out.ResourceTagSet.ResourceId == nil:
		return nil, retry.ErrIncomplete
	}
	return tags.Collect(out.ResourceTagSet.Tags, func(t types.Tag) (key, value *string) { return t.Key, t.Value }), nil
}
