package fakeaws

import (
	"bytes"
	"encoding/xml"
	"net/http"
	"slices"
	"strings"
)

// route53Protocol names an operation by its method and path, and speaks XML both ways.
type route53Protocol struct{ queryProtocol }

var route53Operations = map[string]string{
	"POST hostedzone": "CreateHostedZone", "GET hostedzone": "ListHostedZones", "GET hostedzone/ID": "GetHostedZone",
	"POST hostedzone/ID/rrset": "ChangeResourceRecordSets", "GET hostedzone/ID/rrset": "ListResourceRecordSets",
	"GET change/ID": "GetChange", "GET tags/hostedzone/ID": "ListTagsForResource", "POST tags/hostedzone/ID": "ChangeTagsForResource",
}

// route53Items has the name of the elements of each list.
var route53Items = map[string]string{
	"Changes": "Change", "ResourceRecords": "ResourceRecord", "ResourceRecordSets": "ResourceRecordSet", "HostedZones": "HostedZone",
	"NameServers": "NameServer", "VPCs": "VPC", "Tags": "Tag", "AddTags": "Tag", "RemoveTagKeys": "Key",
}

func (route53Protocol) parse(c *call) error {
	if len(c.payload) > 0 {
		var root xmlNode
		if err := xml.Unmarshal(c.payload, &root); err != nil {
			return err
		}
		if body, ok := root.value().(Object); ok {
			c.Body = body
		}
	}
	path := strings.Split(strings.Trim(strings.TrimPrefix(c.http.URL.Path, "/2013-04-01"), "/"), "/")
	if at := slices.IndexFunc(path, func(segment string) bool { return segment != strings.ToLower(segment) }); at >= 0 {
		c.Body["Id"], path[at] = path[at], "ID"
	}
	for key := range c.http.URL.Query() {
		c.Body[key] = c.http.URL.Query().Get(key)
	}
	c.Operation, c.in = route53Operations[c.http.Method+" "+strings.Join(path, "/")], clone(c.Body)
	return nil
}

type xmlNode struct {
	XMLName  xml.Name
	Text     string    `xml:",chardata"`
	Children []xmlNode `xml:",any"`
}

func (n xmlNode) value() any {
	switch {
	case route53Items[n.XMLName.Local] != "":
		return listOf(n.Children, xmlNode.value)
	case len(n.Children) == 0:
		return n.Text
	}
	members := Object{}
	for _, child := range n.Children {
		members[child.XMLName.Local] = child.value()
	}
	return members
}

func (route53Protocol) encodeResult(c *call, out Object) (int, []byte) {
	var b bytes.Buffer
	writeElement(&b, c.Operation+"Response", nameItems("", out), "")
	return http.StatusOK, b.Bytes()
}

func nameItems(name string, value any) any {
	switch v := value.(type) {
	case []any:
		return namedList{route53Items[name], listOf(v, func(item any) any { return nameItems("", item) })}
	case Object:
		named := Object{}
		for key, member := range v {
			named[key] = nameItems(key, member)
		}
		return named
	}
	return value
}
