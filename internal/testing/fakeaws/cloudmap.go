package fakeaws

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

var cloudMapHandlers = map[string]handler{
	"CreateHttpNamespace":       createNamespace("HTTP"),
	"CreatePrivateDnsNamespace": createNamespace("DNS_PRIVATE"),
	"CreatePublicDnsNamespace":  createNamespace("DNS_PUBLIC"),
	"GetNamespace":              on(findNamespace, getNamespace),
	"ListNamespaces":            listNamespaces,
	"UpdateHttpNamespace":       on(findNamespace, updateNamespace),
	"UpdatePrivateDnsNamespace": on(findNamespace, updateNamespace),
	"UpdatePublicDnsNamespace":  on(findNamespace, updateNamespace),
	"DeleteNamespace":           on(findNamespace, deleteNamespace),
	"GetOperation":              getOperation,

	"CreateService":      createMapService,
	"GetService":         on(findMapService, getMapService),
	"ListServices":       listMapServices,
	"UpdateService":      on(findMapService, updateMapService),
	"DeleteService":      on(findMapService, deleteMapService),
	"RegisterInstance":   on(findMapService, registerInstance),
	"ListInstances":      on(findMapService, listInstances),
	"DeregisterInstance": on(findMapService, deregisterInstance),

	"ListTagsForResource": on(findMapTags, listMapTags),
	"TagResource":         on(findMapTags, tagMapResource),
	"UntagResource":       on(findMapTags, untagMapResource),
}

var (
	cloudMapPaging = paging{"MaxResults", "NextToken", "NextToken", 100, 100, "InvalidInput"}

	errNoNamespace   = refuse("NamespaceNotFound", "No namespace exists with the specified ID.")
	errNoMapService  = refuse("ServiceNotFound", "No service exists with the specified ID.")
	errNoOperation   = refuse("OperationNotFound", "No operation exists with the specified ID.")
	errNoMapResource = refuse("ResourceNotFoundException", "The resource was not found.")
	errNoInstance    = refuse("InstanceNotFound", "No instance exists with the specified ID.")
)

type namespace struct {
	fields Object
	vpc    string
	tags   map[string]string
	// implied marks one that ECS was given the name of, and that no Snapshot shows.
	implied bool
}

type mapOperation struct {
	fields  Object
	polls   int
	failure string
}

func cloudMapNotFound(c *call) (Object, error) {
	switch name := c.Operation; {
	case name == "ListNamespaces" || name == "ListServices":
		return Object{strings.TrimPrefix(name, "List"): []any{}}, nil
	case name == "GetOperation":
		return nil, errNoOperation
	case strings.HasSuffix(name, "Resource"):
		return nil, errNoMapResource
	case strings.HasPrefix(name, "Create") && name != "CreateService":
		return nil, refuseWith(http.StatusInternalServerError, "InternalFailure", "It has no subject to miss.")
	case strings.HasSuffix(name, "Namespace") || name == "CreateService":
		return nil, errNoNamespace
	}
	return nil, errNoMapService
}

func cloudMapContents(r *region, all Snapshot) {
	for _, n := range stored[namespace](r) {
		if !n.implied {
			all.add("servicediscovery/namespace", text(n.fields, "Arn"), tagged(withDefaults(Object{"Vpc": n.vpc}, without(n.fields, "CreatorRequestId")), n.tags))
		}
	}
	for _, s := range stored[mapService](r) {
		all.add("servicediscovery/service", text(s.fields, "Arn"), tagged(without(s.fields, "CreatorRequestId"), s.tags))
		for id, instance := range s.instances {
			all.add("servicediscovery/instance", text(s.fields, "Id")+"/"+id, instance)
		}
	}
}

// startOperation makes the change at once, unless the operation is to fail.
func (c *call) startOperation(targets Object, change func()) (Object, error) {
	if c.settings.OperationFailure == "" {
		change()
	}
	id := c.newID(32)
	stored[mapOperation](c.region)[id] = &mapOperation{Object{"Id": id, "Targets": targets}, c.settings.OperationPolls, c.settings.OperationFailure}
	return Object{"OperationId": id}, nil
}

func getOperation(c *call) (Object, error) {
	o, outcome := stored[mapOperation](c.region)[text(c.in, "OperationId")], Object{"Status": "SUCCESS"}
	switch {
	case o == nil:
		return nil, errNoOperation
	case !countdown(&o.polls):
		outcome = Object{"Status": "PENDING"}
	case o.failure != "":
		outcome = Object{"Status": "FAIL", "ErrorCode": "INTERNAL_FAILURE", "ErrorMessage": o.failure}
	}
	return Object{"Operation": withDefaults(outcome, o.fields)}, nil
}

func (r *region) newNamespace(id, name, kind string) *namespace {
	properties := Object{"HttpProperties": Object{"HttpName": name}, "DnsProperties": Object{"SOA": Object{}}}
	if kind != "HTTP" {
		properties["DnsProperties"] = Object{"HostedZoneId": fmt.Sprintf("Z%.7X", sha256.Sum256([]byte(name))), "SOA": Object{"TTL": 15}}
	}
	return &namespace{tags: map[string]string{}, fields: Object{
		"Id": id, "Arn": r.arn("servicediscovery", "namespace/"+id), "Name": name, "Type": kind, "Properties": properties, "ResourceOwner": Account,
	}}
}

// namespaceARN turns the name of a namespace into an ARN for ECS, and leaves an ARN as it is. An unknown name gets a new namespace.
func (r *region) namespaceARN(reference string) string {
	if strings.HasPrefix(reference, "arn:") {
		return reference
	}
	for _, n := range inOrder(stored[namespace](r)) {
		if n.fields["Name"] == reference {
			return text(n.fields, "Arn")
		}
	}
	n := r.newNamespace(fmt.Sprintf("ns-%.8x", sha256.Sum256([]byte(reference))), reference, "HTTP")
	n.implied, stored[namespace](r)[text(n.fields, "Id")] = true, n
	return text(n.fields, "Arn")
}

// namespaceName is empty for an ARN that Cloud Map does not have.
func (r *region) namespaceName(arn string) string {
	if n := stored[namespace](r)[lastSegment(arn)]; n != nil {
		return text(n.fields, "Name")
	}
	return ""
}

// createNamespace lets private namespaces share a name if their VPCs differ.
func createNamespace(kind string) handler {
	return func(c *call) (Object, error) {
		for _, other := range stored[namespace](c.region) {
			if other.fields["Name"] == c.in["Name"] && other.fields["Type"] == kind && other.vpc == text(c.in, "Vpc") {
				return nil, refuse("NamespaceAlreadyExists", "Namespace %s already exists.", c.in["Name"])
			}
		}
		id := "ns-" + c.newID(16)
		n := c.region.newNamespace(id, text(c.in, "Name"), kind)
		maps.Copy(n.fields, withoutBlanks(pick(c.in, "Description", "CreatorRequestId")))
		n.vpc, n.fields["CreateDate"] = text(c.in, "Vpc"), epoch(c.now())
		if _, err := tagMapResource(c, n.tags); err != nil {
			return nil, err
		}
		return c.startOperation(Object{"NAMESPACE": id}, func() { stored[namespace](c.region)[id] = n })
	}
}

func findNamespace(c *call) (*namespace, error) {
	if n := stored[namespace](c.region)[lastSegment(text(c.in, "Id"))]; n != nil {
		return n, nil
	}
	return nil, errNoNamespace
}

func getNamespace(_ *call, n *namespace) (Object, error) { return Object{"Namespace": n.fields}, nil }

// passesFilters takes the name of each filter to the value that an object has for it.
func passesFilters(c *call, values map[string]string) bool {
	return !slices.ContainsFunc(objects(c.in, "Filters"), func(f Object) bool { return !allows(texts(f, "Values"), values[text(f, "Name")]) })
}

func listNamespaces(c *call) (Object, error) {
	found := map[string]any{}
	for id, n := range stored[namespace](c.region) {
		if name := text(n.fields, "Name"); passesFilters(c, map[string]string{"TYPE": text(n.fields, "Type"), "NAME": name, "HTTP_NAME": name, "RESOURCE_OWNER": "SELF"}) {
			found[id] = without(n.fields, "CreatorRequestId")
		}
	}
	return cloudMapPaging.list(c, "Namespaces", found)
}

func updateNamespace(c *call, n *namespace) (Object, error) {
	return c.startOperation(Object{"NAMESPACE": n.fields["Id"]}, func() {
		maps.Copy(n.fields, pick(object(c.in, "Namespace"), "Description"))
		withoutBlanks(n.fields)
	})
}

func deleteNamespace(c *call, n *namespace) (Object, error) {
	for _, s := range stored[mapService](c.region) {
		if s.fields["NamespaceId"] == n.fields["Id"] {
			return nil, refuse("ResourceInUse", "Namespace has associated services; delete the services before deleting the namespace")
		}
	}
	return c.startOperation(Object{"NAMESPACE": n.fields["Id"]}, func() { delete(stored[namespace](c.region), text(n.fields, "Id")) })
}

func findMapTags(c *call) (map[string]string, error) {
	id := lastSegment(text(c.in, "ResourceARN"))
	if n := stored[namespace](c.region)[id]; n != nil {
		return n.tags, nil
	}
	if s := stored[mapService](c.region)[id]; s != nil {
		return s.tags, nil
	}
	return nil, errNoMapResource
}

func listMapTags(_ *call, tags map[string]string) (Object, error) {
	return Object{"Tags": pairs(tags, "Key", "Value")}, nil
}

func tagMapResource(c *call, tags map[string]string) (Object, error) {
	if err := addTags(tags, objects(c.in, "Tags"), "Key", "Value"); err != nil {
		return nil, refuse("InvalidInput", "%v", err)
	}
	return nil, nil
}

func untagMapResource(c *call, tags map[string]string) (Object, error) {
	removeTags(tags, texts(c.in, "TagKeys"))
	return nil, nil
}
