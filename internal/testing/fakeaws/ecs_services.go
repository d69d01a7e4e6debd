package fakeaws

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// The statuses of a service.
const (
	active   = "ACTIVE"
	draining = "DRAINING"
	inactive = "INACTIVE"
)

type service struct {
	// fields holds every setting under its name in CreateService, and what AWS added.
	fields Object
	tags   map[string]string
	// created is the request that made the service, which a repeat must equal.
	created Object

	rollouts      []*rollout // oldest first
	primary       *rollout
	settled       *rollout // the last one that succeeded
	events        []any    // newest first
	drainingPolls int
}

func (s *service) arn() string    { return text(s.fields, "serviceArn") }
func (s *service) status() string { return text(s.fields, "status") }

func controller(fields Object) string {
	return cmp.Or(text(fields, "deploymentController", "type"), "ECS")
}

func (r *region) service(clusterReference, reference string) (*cluster, *service, error) {
	cl, err := r.cluster(clusterReference)
	if err != nil {
		return nil, nil, err
	}
	s := cl.services[lastSegment(reference)]
	if s == nil || strings.Count(reference, "/") == 2 && reference != s.arn() {
		return cl, nil, errNoService
	}
	return cl, s, nil
}

func createService(c *call) (Object, error) {
	cl, err := c.region.cluster(text(c.in, "cluster"))
	if err != nil {
		return nil, err
	}
	name := text(c.in, "serviceName")
	if namesake := cl.services[name]; namesake != nil {
		switch {
		case namesake.status() == draining:
			namesake.poll(c)
			return nil, invalidECS("Unable to Start a service that is still Draining.")
		case namesake.status() == inactive:
		case c.in["clientToken"] != nil && reflect.DeepEqual(c.in, namesake.created):
			return Object{"service": namesake.describe(true)}, nil
		default:
			return nil, invalidECS("Creation of service was not idempotent.")
		}
	}
	if err := c.checkCreate(); err != nil {
		return nil, err
	}

	s := &service{fields: c.newServiceFields(cl), tags: map[string]string{}, created: c.in}
	if s.fields, err = c.merge(cl, s); err != nil {
		return nil, err
	}
	if err := addTags(s.tags, objects(c.in, "tags"), "key", "value"); err != nil {
		return nil, invalidECS("%v", err)
	}
	cl.services[name] = s
	s.deploy(c)
	return Object{"service": s.describe(true)}, nil
}

func updateService(c *call) (Object, error) {
	cl, s, err := c.region.service(text(c.in, "cluster"), text(c.in, "service"))
	if err != nil {
		return nil, err
	}
	if s.status() != active {
		return nil, refuse("ServiceNotActiveException", "Service was not ACTIVE.")
	}
	merged, err := c.merge(cl, s)
	if err != nil {
		return nil, err
	}
	if err := c.checkController(merged); err != nil {
		return nil, err
	}

	redeploy := c.in["forceNewDeployment"] == true || controller(merged) != controller(s.fields) ||
		!reflect.DeepEqual(pick(merged, revisionKeys...), pick(s.fields, revisionKeys...))
	s.fields = merged
	if redeploy {
		s.deploy(c)
	}
	return Object{"service": s.describe(false)}, nil
}

func deleteService(c *call) (Object, error) {
	_, s, err := c.region.service(text(c.in, "cluster"), text(c.in, "service"))
	if err != nil {
		return nil, err
	}
	if s.status() != active {
		return Object{"service": s.describe(false)}, nil
	}
	if number(s.fields, "desiredCount") > 0 && c.in["force"] != true && s.fields["schedulingStrategy"] != "DAEMON" {
		return nil, invalidECS("The service cannot be stopped while it is scaled above 0.")
	}
	s.fields["status"], s.fields["desiredCount"] = draining, 0
	described := s.describe(false)
	if s.drainingPolls = c.settings.DrainingPolls; s.drainingPolls == 0 {
		s.poll(c)
	}
	return Object{"service": described}, nil
}

func describeServices(c *call) (Object, error) {
	references := texts(c.in, "services")
	if len(references) < 1 || len(references) > 10 {
		return nil, invalidECS("services must have between 1 and 10 items.")
	}
	found, failures := []any{}, []any{}
	for _, reference := range references {
		cl, s, err := c.region.service(text(c.in, "cluster"), reference)
		switch {
		case cl == nil:
			return nil, err
		case s != nil:
			s.poll(c)
			found = append(found, s.describe(slices.Contains(texts(c.in, "include"), "TAGS")))
		case strings.HasPrefix(reference, "arn:"):
			failures = append(failures, missing(reference))
		default:
			failures = append(failures, missing(c.serviceARN(cl, reference)))
		}
	}
	return Object{"services": found, "failures": failures}, nil
}

func (c *call) serviceARN(cl *cluster, name string) string {
	return c.region.arn(ECS, "service/"+text(cl.fields, "clusterName")+"/"+name)
}

func listServices(c *call) (Object, error) {
	cl, err := c.region.cluster(text(c.in, "cluster"))
	if err != nil {
		return nil, err
	}
	wanted := pick(c.in, "launchType", "schedulingStrategy", "resourceManagementType")
	names := slices.DeleteFunc(sortedKeys(cl.services), func(name string) bool {
		s := cl.services[name]
		return s.status() != active || !reflect.DeepEqual(wanted, pick(s.fields, sortedKeys(wanted)...))
	})
	names, next, err := c.ecsPage(names, 10)
	arns := listOf(names, func(name string) string { return cl.services[name].arn() })
	return withoutBlanks(Object{"serviceArns": arns, "nextToken": next}), err
}

// unlisted are the settings that a reply has only in its deployments, or nowhere.
var unlisted = []string{
	"serviceConnectConfiguration", "volumeConfigurations", "vpcLatticeConfigurations",
	"monitoring", "gatewayConnectors",
}

// describe is the service as replies show it.
func (s *service) describe(withTags bool) Object {
	out := maps.Clone(s.fields)
	for _, key := range unlisted {
		delete(out, key)
	}
	if withTags && len(s.tags) > 0 {
		out["tags"] = pairs(s.tags, "key", "value")
	}
	out["events"], out["deployments"], out["runningCount"], out["pendingCount"] = s.events, []any{}, 0, 0
	if s.status() == inactive {
		return out
	}

	for _, r := range s.live() {
		out["runningCount"] = number(out, "runningCount") + r.running()
		out["pendingCount"] = number(out, "pendingCount") + r.pending()
	}
	if controller(s.fields) == "ECS" {
		out["deployments"] = listOf(s.live(), (*rollout).deployment)
		out["currentServiceDeployment"] = s.latest().arn
		out["currentServiceRevisions"] = listOf(s.live(), (*rollout).revisionSummary)
	} else {
		out["taskSets"] = listOf(s.live(), (*rollout).taskSet)
	}
	if controller(s.fields) == "EXTERNAL" {
		delete(out, "taskDefinition")
	}
	return out
}
