package fakeaws

import "fmt"

var zoneKind = ec2Kind{
	set: "availabilityZoneInfo", id: "zoneName", ids: "ZoneName", noun: "availability zone", code: "InvalidParameterValue",
	filters: map[string]string{
		"group-name": "groupName", "opt-in-status": "optInStatus", "region-name": "regionName", "state": "zoneState",
		"zone-id": "zoneId", "zone-name": "zoneName", "zone-type": "zoneType",
	},
}

// describeAvailabilityZones gives every region four zones, and a Local Zone that the account has not opted in to.
func describeAvailabilityZones(c *call) (Object, error) {
	zone := func(name, id, group, kind, optIn string) Object {
		return Object{"zoneName": name, "zoneId": id, "groupName": group, "zoneType": kind, "optInStatus": optIn, "zoneState": "available", "regionName": c.Region}
	}
	var all []Object
	for i, letter := range "abcd" {
		all = append(all, zone(c.Region+string(letter), fmt.Sprint("fake1-az", i+1), c.Region+"-zg-1", "availability-zone", "opt-in-not-required"))
	}
	if c.in["AllAvailabilityZones"] == "true" {
		all = append(all, zone(c.Region+"-bos-1a", "fake1-bos1-az1", c.Region+"-bos-1", "local-zone", "not-opted-in"))
	}
	return zoneKind.describe(c, all)
}
