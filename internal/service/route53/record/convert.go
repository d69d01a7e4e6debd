package record

import (
	"slices"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53"
)

func typeOf(b block.Block) types.RRType { return types.RRType(b.String("type")) }

func keyOf(zone *route53.Zone, b block.Block) route53.RecordKey {
	return route53.RecordKey{Name: zone.Qualify(b.String("name")), Type: typeOf(b), SetIdentifier: b.String(setIdentifier)}
}

func expand(zone *route53.Zone, b block.Block) *types.ResourceRecordSet {
	set := &types.ResourceRecordSet{
		Name: new(zone.Qualify(b.String("name"))), Type: typeOf(b),
		SetIdentifier: b.StringPointer(setIdentifier), HealthCheckId: b.StringPointer("health_check_id"),
		AliasTarget: block.One(b, "alias", func(a block.Block) types.AliasTarget {
			return types.AliasTarget{DNSName: a.StringPointer("name"), HostedZoneId: a.StringPointer("zone_id"), EvaluateTargetHealth: a.Bool("evaluate_target_health")}
		}),
		Failover: types.ResourceRecordSetFailover(b.Child(failover).String("type")),
		Region:   types.ResourceRecordSetRegion(b.Child(latency).String("region")),
		Weight:   block.One(b, weighted, func(w block.Block) int64 { return int64(w.Int("weight")) }),
		CidrRoutingConfig: block.One(b, cidr, func(c block.Block) types.CidrRoutingConfig {
			return types.CidrRoutingConfig{CollectionId: c.StringPointer("collection_id"), LocationName: c.StringPointer("location_name")}
		}),
		GeoLocation: block.One(b, geolocation, func(g block.Block) types.GeoLocation {
			return types.GeoLocation{ContinentCode: g.StringPointer("continent"), CountryCode: g.StringPointer("country"), SubdivisionCode: g.StringPointer("subdivision")}
		}),
		GeoProximityLocation: block.One(b, geoproximity, func(g block.Block) types.GeoProximityLocation {
			return types.GeoProximityLocation{
				AWSRegion: g.StringPointer("aws_region"), LocalZoneGroup: g.StringPointer("local_zone_group"), Bias: new(g.Int("bias")),
				Coordinates: block.One(g, "coordinates", func(c block.Block) types.Coordinates {
					return types.Coordinates{Latitude: c.StringPointer("latitude"), Longitude: c.StringPointer("longitude")}
				}),
			}
		}),
	}
	if b.Bool(multivalue) {
		set.MultiValueAnswer = new(true)
	}
	if set.AliasTarget == nil {
		set.TTL = new(int64(b.Int("ttl")))
	}
	seen := map[string]bool{} // Route 53 refuses two spellings of one value.
	for _, value := range b.Strings("records") {
		if wire := toWire(set.Type, value); !seen[meaning(set.Type, wire)] {
			seen[meaning(set.Type, wire)] = true
			set.ResourceRecords = append(set.ResourceRecords, types.ResourceRecord{Value: &wire})
		}
	}
	return set
}

// flatten leaves out name and zone_id, which stay as they are written.
func flatten(set types.ResourceRecordSet, written block.Block) block.Block {
	b := block.Block{
		"fqdn": route53.Readable(*set.Name), "type": set.Type, "ttl": set.TTL, "records": flattenValues(set, written.Strings("records")),
		setIdentifier: set.SetIdentifier, "health_check_id": set.HealthCheckId, multivalue: set.MultiValueAnswer,
		"alias": block.From(set.AliasTarget, func(a types.AliasTarget) block.Block {
			return block.Block{"name": route53.Canonical(aws.ToString(a.DNSName)), "zone_id": a.HostedZoneId, "evaluate_target_health": a.EvaluateTargetHealth}
		}),
		failover: nil,
		latency:  nil,
		weighted: block.From(set.Weight, func(weight int64) block.Block { return block.Block{"weight": weight} }),
		cidr: block.From(set.CidrRoutingConfig, func(c types.CidrRoutingConfig) block.Block {
			return block.Block{"collection_id": c.CollectionId, "location_name": c.LocationName}
		}),
		geolocation: block.From(set.GeoLocation, func(g types.GeoLocation) block.Block {
			return block.Block{"continent": g.ContinentCode, "country": g.CountryCode, "subdivision": g.SubdivisionCode}
		}),
		geoproximity: block.From(set.GeoProximityLocation, func(g types.GeoProximityLocation) block.Block {
			return block.Block{
				"aws_region": g.AWSRegion, "local_zone_group": g.LocalZoneGroup, "bias": g.Bias,
				"coordinates": block.From(g.Coordinates, func(c types.Coordinates) block.Block {
					return block.Block{"latitude": c.Latitude, "longitude": c.Longitude}
				}),
			}
		}),
	}
	if set.Failover != "" {
		b[failover] = []block.Block{{"type": set.Failover}}
	}
	if set.Region != "" {
		b[latency] = []block.Block{{"region": set.Region}}
	}
	return b
}

// shape compares a record set with a state.
var shape = sync.OnceValue(func() *plan.Shape { return plan.NewShape(fields(), rules()) })

// differences lists the arguments in which a record set is not what a state or a plan says.
func differences(set types.ResourceRecordSet, b block.Block) []string {
	held := flatten(set, b)
	return slices.DeleteFunc(slices.Clone(sent), func(name string) bool {
		return shape().Equal(name, b[name], shape().Observe(name, held[name], b[name]))
	})
}

// policyOf returns the name of the routing policy, or "" for simple routing.
func policyOf(b block.Block) string {
	for _, policy := range policies {
		if shape().IsSet(policy, b[policy]) {
			return policy
		}
	}
	return ""
}
