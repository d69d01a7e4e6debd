package record

import (
	"slices"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53"
)

const (
	setIdentifier = "set_identifier"
	multivalue    = "multivalue_answer_routing_policy"
	cidr          = "cidr_routing_policy"
	failover      = "failover_routing_policy"
	geolocation   = "geolocation_routing_policy"
	geoproximity  = "geoproximity_routing_policy"
	latency       = "latency_routing_policy"
	weighted      = "weighted_routing_policy"
)

var (
	policies = []string{cidr, failover, geolocation, geoproximity, latency, multivalue, weighted}
	// sent are the arguments that can change in place.
	sent = append([]string{"alias", "health_check_id", "records", setIdentifier, "ttl", "type"}, policies...)
)

func fields() arg.Fields {
	f := arg.Fields{
		"id":      arg.ID("Zone, name, type and any set identifier, joined by underscores."),
		"zone_id": arg.String("ID of the hosted zone.", arg.Required, arg.ForceNew),
		"name":    arg.String("Name of the record: whole, or the part before the zone's name, or `\"\"` for the zone's own.", arg.Required, arg.ForceNew),
		"fqdn":    arg.String("Whole name of the record, without the final dot.", arg.ReadOnly),
		"type":    arg.String("Type of the record.", arg.Required, arg.OneOf(types.RRType("").Values()...)),
		"records": arg.StringSet("Values of the record. A `TXT` value needs no quotes, and one over 255 bytes is split into several strings.",
			arg.ExactlyOneOf("alias", "records"), arg.Needs("ttl")),
		"ttl": arg.Int("Seconds for which resolvers may keep the answer. It goes with `records`.", arg.Excludes("alias")),
		"alias": arg.Block("AWS resource, or other record of the zone, whose addresses are the answer.", arg.Fields{
			"name":                   arg.String("Domain name of the target.", arg.Required),
			"zone_id":                arg.String("Hosted zone of the target, such as a load balancer's `zone_id`.", arg.Required),
			"evaluate_target_health": arg.Bool("Whether the record counts as unhealthy when the target is.", arg.Required),
		}, arg.ExactlyOneOf("alias", "records")),
		"allow_overwrite": arg.Bool("Whether to take over a record that already has the name, type and set identifier. Defaults to `false`.", arg.Computed),
		"health_check_id": arg.String("Health check that must pass for the record to be an answer."),
		setIdentifier:     arg.String("Tells apart the records that have one name and type. Every routing policy needs it."),

		multivalue: arg.Bool("Whether to answer with up to eight healthy records of this name and type."),
		cidr: arg.Block("Routes by the client's address.", arg.Fields{
			"collection_id": arg.String("ID of the CIDR collection.", arg.Required),
			"location_name": arg.String("Location in the collection, or `*` for all other clients.", arg.Required),
		}),
		failover: arg.Block("Routes to the secondary record while the primary one is unhealthy.", arg.Fields{
			"type": arg.String("Role of this record.", arg.Required, arg.OneOf(types.ResourceRecordSetFailover("").Values()...)),
		}),
		geolocation: arg.Block("Routes by where the client is.", arg.Fields{
			"continent":   arg.String("Two-letter code of a continent."),
			"country":     arg.String("Two-letter code of a country, or `*` for all other clients."),
			"subdivision": arg.String("Code of a state within the country."),
		}),
		geoproximity: arg.Block("Routes to the record that is nearest to the client.", arg.Fields{
			"aws_region":       arg.String("Region that the target is in."),
			"local_zone_group": arg.String("Local Zone group that the target is in."),
			"bias":             arg.Int("Widens or narrows the area that the record serves, from -99 to 99.", arg.Between(-99, 99)),
			"coordinates": arg.BlockSet("Place of a target outside AWS.", arg.Fields{
				"latitude":  arg.String("Degrees north, from -90 to 90.", arg.Required),
				"longitude": arg.String("Degrees east, from -180 to 180.", arg.Required),
			}),
		}),
		latency: arg.Block("Routes to the region that answers the client soonest.", arg.Fields{
			"region": arg.String("Region that the target is in.", arg.Required, arg.RegionName),
		}),
		weighted: arg.Block("Shares the queries among records by weight.", arg.Fields{
			"weight": arg.Int("Weight of this record, from 0 to 255.", arg.Required, arg.Between(0, 255)),
		}),
	}
	for i, policy := range policies {
		arg.Excludes(slices.Delete(slices.Clone(policies), i, i+1)...)(f[policy])
		arg.Needs(setIdentifier)(f[policy])
	}
	return f
}

func rules() plan.Rules {
	number := plan.Rule{Same: sameNumber, KeepSpelling: true}
	return plan.Rules{
		"name":                                  {Same: sameName, MayBeBlank: true},
		"zone_id":                               {Same: sameZone},
		"alias.name":                            {Same: sameName},
		"records":                               {MayBeBlank: true}, // A TXT record can hold the empty string.
		geoproximity + ".coordinates.latitude":  number,
		geoproximity + ".coordinates.longitude": number,
	}
}

func sameName(a, b any) bool {
	return route53.Canonical(block.As[string](a)) == route53.Canonical(block.As[string](b))
}

func sameZone(a, b any) bool {
	return route53.ZoneID(block.As[string](a)) == route53.ZoneID(block.As[string](b))
}

func sameNumber(a, b any) bool {
	x, errX := strconv.ParseFloat(block.As[string](a), 64)
	y, errY := strconv.ParseFloat(block.As[string](b), 64)
	return errX == nil && errY == nil && x == y
}
