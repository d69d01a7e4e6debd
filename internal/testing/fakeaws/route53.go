package fakeaws

import (
	"crypto/sha256"
	"fmt"
	"net/http"
)

var route53Handlers = map[string]handler{
	"CreateHostedZone":         createHostedZone,
	"ListHostedZones":          listHostedZones,
	"GetHostedZone":            on(findZone, getHostedZone),
	"ListTagsForResource":      on(findZone, listZoneTags),
	"ChangeTagsForResource":    on(findZone, changeZoneTags),
	"ChangeResourceRecordSets": on(findZone, changeRecordSets),
	"ListResourceRecordSets":   on(findZone, listRecordSets),
	"GetChange":                getChange,
}

var errNoChange = refuseWith(http.StatusNotFound, "NoSuchChange", "A change with the specified change ID does not exist.")

type hostedZone struct {
	id, name, reference, comment string
	// vpc is nil for a public zone.
	vpc  Object
	tags map[string]string
	// records are keyed by recordOrder.
	records map[string]Object
}

type zoneChange struct{ polls int }

func route53NotFound(c *call) (Object, error) {
	switch c.Operation {
	case "ListHostedZones":
		return Object{"HostedZones": []any{}, "IsTruncated": false, "MaxItems": 100}, nil
	case "GetChange":
		return nil, errNoChange
	}
	return nil, refuseWith(http.StatusNotFound, "NoSuchHostedZone", "No hosted zone found with ID: %s", text(c.in, "Id"))
}

func route53Contents(r *region, all Snapshot) {
	for _, z := range stored[hostedZone](r) {
		all.add("route53/zone", z.id, tagged(Object{"Name": z.name}, z.tags))
		for key, record := range z.records {
			all.add("route53/record", z.id+"/"+key, record)
		}
	}
}

func findZone(c *call) (*hostedZone, error) {
	if z := stored[hostedZone](c.global())[text(c.in, "Id")]; z != nil {
		return z, nil
	}
	_, err := route53NotFound(c)
	return nil, err
}

var nameServers = []string{"ns-512.awsdns-00.net", "ns-1.awsdns-00.com", "ns-1536.awsdns-00.co.uk", "ns-1024.awsdns-00.org"}

func createHostedZone(c *call) (Object, error) {
	z := &hostedZone{
		name: storedName(text(c.in, "Name")), reference: text(c.in, "CallerReference"), comment: text(c.in, "HostedZoneConfig", "Comment"),
		vpc: object(c.in, "VPC"), tags: map[string]string{}, records: map[string]Object{},
	}
	z.id = fmt.Sprintf("Z%.7X", sha256.Sum256([]byte(z.reference)))
	if stored[hostedZone](c.global())[z.id] != nil {
		return nil, refuseWith(http.StatusConflict, "HostedZoneAlreadyExists", "A hosted zone has already been created with the specified caller reference.")
	}
	for _, record := range []Object{
		{"Name": z.name, "Type": "NS", "TTL": "172800", "ResourceRecords": listOf(nameServers, func(host string) Object { return Object{"Value": host + "."} })},
		{"Name": z.name, "Type": "SOA", "TTL": "900", "ResourceRecords": []any{Object{"Value": nameServers[0] + ". awsdns-hostmaster.amazon.com. 1 7200 900 1209600 86400"}}},
	} {
		z.records[recordOrder(record)] = record
	}
	stored[hostedZone](c.global())[z.id] = z
	out, err := getHostedZone(c, z)
	out["ChangeInfo"] = c.startChange()
	return out, err
}

func (z *hostedZone) describe() Object {
	return Object{
		"Id": "/hostedzone/" + z.id, "Name": z.name, "CallerReference": z.reference, "ResourceRecordSetCount": len(z.records),
		"Config": withoutBlanks(Object{"Comment": z.comment, "PrivateZone": z.vpc != nil}),
	}
}

func getHostedZone(_ *call, z *hostedZone) (Object, error) {
	if z.vpc != nil {
		return Object{"HostedZone": z.describe(), "VPCs": []any{z.vpc}}, nil
	}
	return Object{"HostedZone": z.describe(), "DelegationSet": Object{"NameServers": listOf(nameServers, itself)}}, nil
}

func listHostedZones(c *call) (Object, error) {
	zones := map[string]any{}
	for id, z := range stored[hostedZone](c.global()) {
		zones[id] = z.describe()
	}
	out, err := paging{"maxitems", "marker", "NextMarker", 100, 100, "InvalidInput"}.list(c, "HostedZones", zones)
	if err == nil {
		out["IsTruncated"], out["MaxItems"] = out["NextMarker"] != nil, 100
	}
	return out, err
}

func listZoneTags(_ *call, z *hostedZone) (Object, error) {
	return Object{"ResourceTagSet": Object{"ResourceId": z.id, "ResourceType": "hostedzone", "Tags": pairs(z.tags, "Key", "Value")}}, nil
}

func changeZoneTags(c *call, z *hostedZone) (Object, error) {
	if err := addTags(z.tags, objects(c.in, "AddTags"), "Key", "Value"); err != nil {
		return nil, refuse("InvalidInput", "%v", err)
	}
	removeTags(z.tags, texts(c.in, "RemoveTagKeys"))
	return nil, nil
}

// startChange does not use newID, so that a zone among the fixtures shifts no other id.
func (c *call) startChange() Object {
	changes := stored[zoneChange](c.global())
	id := fmt.Sprint("C", len(changes)+1)
	changes[id] = &zoneChange{c.settings.ChangePolls}
	return Object{"Id": "/change/" + id, "Status": "PENDING", "SubmittedAt": c.now()}
}

func getChange(c *call) (Object, error) {
	change, status := stored[zoneChange](c.global())[text(c.in, "Id")], "PENDING"
	if change == nil {
		return nil, errNoChange
	}
	if countdown(&change.polls) {
		status = "INSYNC"
	}
	return Object{"ChangeInfo": Object{"Id": "/change/" + text(c.in, "Id"), "Status": status, "SubmittedAt": c.now()}}, nil
}
