package fakeaws

import "cmp"

type mapService struct {
	fields    Object
	tags      map[string]string
	instances map[string]any
}

func createMapService(c *call) (Object, error) {
	dns := object(c.in, "DnsConfig")
	n := stored[namespace](c.region)[lastSegment(cmp.Or(text(c.in, "NamespaceId"), text(dns, "NamespaceId")))]
	switch {
	case n == nil:
		return nil, errNoNamespace
	case dns != nil && n.fields["Type"] == "HTTP":
		return nil, refuse("InvalidInput", "A service in an HTTP namespace cannot have a DnsConfig.")
	case c.in["HealthCheckConfig"] != nil && (n.fields["Type"] == "DNS_PRIVATE" || c.in["HealthCheckCustomConfig"] != nil):
		return nil, refuse("InvalidInput", "HealthCheckConfig is for public DNS and HTTP namespaces, and excludes HealthCheckCustomConfig.")
	}
	for _, other := range stored[mapService](c.region) {
		if other.fields["NamespaceId"] == n.fields["Id"] && other.fields["Name"] == c.in["Name"] {
			return nil, refuse("ServiceAlreadyExists", "Service already exists.")
		}
	}
	id := "srv-" + c.newID(16)
	s := &mapService{tags: map[string]string{}, instances: map[string]any{}, fields: withDefaults(Object{
		"Id": id, "Arn": c.region.arn("servicediscovery", "service/"+id), "NamespaceId": n.fields["Id"], "Type": "HTTP", "CreateDate": epoch(c.now()),
	}, without(c.in, "Tags"))}
	if dns != nil {
		dns["NamespaceId"], dns["RoutingPolicy"] = n.fields["Id"], cmp.Or(text(dns, "RoutingPolicy"), "MULTIVALUE")
		s.fields["Type"] = cmp.Or(text(c.in, "Type"), "DNS_HTTP")
	}
	if c.in["HealthCheckCustomConfig"] != nil {
		s.fields["HealthCheckCustomConfig"] = Object{"FailureThreshold": 1} // Cloud Map no longer takes any other.
	}
	s.fillDefaults()
	if _, err := tagMapResource(c, s.tags); err != nil {
		return nil, err
	}
	stored[mapService](c.region)[id] = s
	return getMapService(c, s)
}

func (s *mapService) fillDefaults() {
	withoutBlanks(s.fields)
	if check := object(s.fields, "HealthCheckConfig"); check != nil {
		if withDefaults(check, Object{"FailureThreshold": 1}); check["Type"] != "TCP" {
			withDefaults(check, Object{"ResourcePath": "/"})
		}
	}
}

func findMapService(c *call) (*mapService, error) {
	if s := stored[mapService](c.region)[lastSegment(cmp.Or(text(c.in, "Id"), text(c.in, "ServiceId")))]; s != nil {
		return s, nil
	}
	return nil, errNoMapService
}

func getMapService(_ *call, s *mapService) (Object, error) { return Object{"Service": s.fields}, nil }

func listMapServices(c *call) (Object, error) {
	found := map[string]any{}
	for id, s := range stored[mapService](c.region) {
		if passesFilters(c, map[string]string{"NAMESPACE_ID": text(s.fields, "NamespaceId"), "RESOURCE_OWNER": "SELF"}) {
			found[id] = without(s.fields, "CreatorRequestId", "NamespaceId")
		}
	}
	return cloudMapPaging.list(c, "Services", found)
}

// updateMapService deletes the records and the health check that the request leaves out.
func updateMapService(c *call, s *mapService) (Object, error) {
	if stored[namespace](c.region)[text(s.fields, "NamespaceId")].fields["Type"] == "HTTP" {
		return nil, refuse("InvalidInput", "A service in an HTTP namespace cannot be updated.")
	}
	return c.startOperation(Object{"SERVICE": s.fields["Id"]}, func() {
		change, dns := object(c.in, "Service"), object(s.fields, "DnsConfig")
		s.fields = withDefaults(pick(change, "Description", "HealthCheckConfig"), without(s.fields, "HealthCheckConfig", "DnsConfig"))
		if change["DnsConfig"] != nil {
			s.fields["DnsConfig"] = withDefaults(object(change, "DnsConfig"), dns)
		}
		s.fillDefaults()
	})
}

func deleteMapService(c *call, s *mapService) (Object, error) {
	if len(s.instances) > 0 {
		return nil, refuse("ResourceInUse", "Service contains registered instances; delete the instances before deleting the service")
	}
	delete(stored[mapService](c.region), text(s.fields, "Id"))
	return nil, nil
}

func registerInstance(c *call, s *mapService) (Object, error) {
	id := text(c.in, "InstanceId")
	return c.startOperation(Object{"SERVICE": s.fields["Id"], "INSTANCE": id}, func() { s.instances[id] = Object{"Id": id, "Attributes": c.in["Attributes"]} })
}

func listInstances(c *call, s *mapService) (Object, error) {
	return cloudMapPaging.list(c, "Instances", s.instances)
}

func deregisterInstance(c *call, s *mapService) (Object, error) {
	id := text(c.in, "InstanceId")
	if s.instances[id] == nil {
		return nil, errNoInstance
	}
	return c.startOperation(Object{"SERVICE": s.fields["Id"], "INSTANCE": id}, func() { delete(s.instances, id) })
}
