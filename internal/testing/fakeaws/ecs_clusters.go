package fakeaws

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

type cluster struct {
	fields   Object
	tags     map[string]string
	services map[string]*service
	// tasks are the one-off and the stopped ones, by ARN. See allTasks.
	tasks map[string]*task
	// runs are the calls of RunTask, by client token.
	runs map[string]run
	// created is the request that made the cluster, which a repeat must equal.
	created   Object
	instances []string // ARNs
	// busyPolls is how long it is still PROVISIONING, DEPROVISIONING or attaching providers.
	busyPolls int
}

var capacityKeys = []string{"capacityProviders", "defaultCapacityProviderStrategy"}

func (cl *cluster) arn() string    { return text(cl.fields, "clusterArn") }
func (cl *cluster) status() string { return text(cl.fields, "status") }

// clusterOrRemains also finds a cluster that is INACTIVE.
func (r *region) clusterOrRemains(reference string) *cluster {
	found := r.clusters[lastSegment(cmp.Or(reference, "default"))]
	if found == nil || strings.HasPrefix(reference, "arn:") && reference != found.arn() {
		return nil
	}
	return found
}

func (r *region) cluster(reference string) (*cluster, error) {
	if found := r.clusterOrRemains(reference); found != nil && found.status() != inactive {
		return found, nil
	}
	return nil, errNoCluster
}

func (c *call) cluster() (*cluster, error) { return c.region.cluster(text(c.in, "cluster")) }

// poll moves the cluster one step on, and reports whether it was still busy.
func (cl *cluster) poll() (busy bool) {
	if !countdown(&cl.busyPolls) {
		return true
	}
	switch cl.status() {
	case "PROVISIONING":
		cl.fields["status"] = active
	case "DEPROVISIONING":
		cl.fields["status"] = inactive
	}
	return false
}

func createCluster(c *call) (Object, error) {
	name := cmp.Or(text(c.in, "clusterName"), "default")
	if namesake, err := c.region.cluster(name); err == nil {
		if !reflect.DeepEqual(c.in, namesake.created) {
			return nil, invalidECS("Arguments on this idempotent request are inconsistent with arguments used in previous request(s).")
		}
		return Object{"cluster": namesake.describe(everyClusterField)}, nil
	}
	if !serviceName.MatchString(name) {
		return nil, invalidECS("Cluster must match ^[a-zA-Z0-9\\-_]{1,255}$.")
	}
	tags, err := c.initialECSTags()
	cl := &cluster{tags: tags, services: map[string]*service{}, tasks: map[string]*task{}, runs: map[string]run{}, created: clone(c.in), fields: Object{
		"clusterName": name, "clusterArn": c.region.arn(ECS, "cluster/"+name), "status": active,
		"settings": []any{Object{"name": "containerInsights", "value": "disabled"}},
	}}
	if err := cmp.Or(err, c.setCapacityProviders(cl), c.configureCluster(cl)); err != nil {
		return nil, err
	}
	if cl.busyPolls = c.settings.ClusterPolls; cl.busyPolls > 0 {
		cl.fields["status"] = "PROVISIONING"
	}
	c.region.clusters[name] = cl
	return Object{"cluster": cl.describe(everyClusterField)}, nil
}

// configureCluster keeps what the request leaves out.
func (c *call) configureCluster(cl *cluster) error {
	for _, setting := range objects(c.in, "settings") {
		if setting["name"] != "containerInsights" || !oneOf("enabled", "disabled", "enhanced")(text(setting, "value")) {
			return invalidECS("Invalid setting %s=%s.", setting["name"], setting["value"])
		}
	}
	if exec := object(c.in, "configuration", "executeCommandConfiguration"); exec != nil {
		withDefaults(exec, Object{"logging": "DEFAULT"})
		logs := object(exec, "logConfiguration")
		if (exec["logging"] == "OVERRIDE") != (logs != nil) {
			return invalidECS("A log configuration must be given if, and only if, logging is set to OVERRIDE.")
		}
		if logs != nil {
			withDefaults(logs, Object{"cloudWatchEncryptionEnabled": false, "s3EncryptionEnabled": false})
		}
	}
	if len(objects(c.in, "settings")) > 0 {
		cl.fields["settings"] = c.in["settings"]
	}
	maps.Copy(cl.fields, pick(c.in, "configuration"))
	if len(object(cl.fields, "configuration")) == 0 {
		delete(cl.fields, "configuration")
	}
	if namespace := text(c.in, "serviceConnectDefaults", "namespace"); namespace != "" {
		cl.fields["serviceConnectDefaults"] = Object{"namespace": c.region.namespaceARN(namespace)}
	} else if c.in["serviceConnectDefaults"] != nil {
		delete(cl.fields, "serviceConnectDefaults")
	}
	return nil
}

func updateCluster(c *call, cl *cluster) (Object, error) {
	err := c.configureCluster(cl)
	return Object{"cluster": cl.describe(everyClusterField)}, err
}

var errClusterBusy = refuse("UpdateInProgressException", "The specified cluster is in a busy state. Cluster attachments must be in UPDATE_COMPLETE or UPDATE_FAILED state before they can be updated. Wait and try again.")

func deleteCluster(c *call) (Object, error) {
	cl := c.region.clusterOrRemains(text(c.in, "cluster"))
	if cl == nil {
		return nil, errNoCluster
	}
	if cl.status() != inactive && cl.status() != "DEPROVISIONING" {
		if err := c.checkClusterIsEmpty(cl); err != nil {
			return nil, err
		}
		cl.fields["status"] = inactive
		if cl.busyPolls = c.settings.ClusterPolls; cl.busyPolls > 0 {
			cl.fields["status"] = "DEPROVISIONING"
		}
	}
	return Object{"cluster": cl.describe(nil)}, nil
}

func (c *call) checkClusterIsEmpty(cl *cluster) error {
	running, pending := cl.taskCounts()
	switch {
	case cl.poll():
		return errClusterBusy
	case len(cl.instances) > 0:
		return refuse("ClusterContainsContainerInstancesException", "The Cluster cannot be deleted while Container Instances are active or draining.")
	case len(cl.servicesThatAre(active)) > 0:
		return refuse("ClusterContainsServicesException", "The Cluster cannot be deleted while Services are active.")
	case running+pending+len(cl.servicesThatAre(draining)) > 0:
		for _, s := range cl.servicesThatAre(draining) {
			s.poll(c)
		}
		return refuse("ClusterContainsTasksException", "The Cluster cannot be deleted while Tasks are active.")
	}
	return nil
}

func (cl *cluster) servicesThatAre(status string) []*service {
	return where(inOrder(cl.services), func(s *service) bool { return s.status() == status })
}

func (cl *cluster) taskCounts() (running, pending int) {
	running = len(where(inOrder(cl.tasks), func(t *task) bool { return t.end == nil }))
	for _, s := range cl.servicesThatAre(active) {
		for _, r := range s.live() {
			running, pending = running+r.running(), pending+r.pending()
		}
	}
	return running, pending
}

func putClusterCapacityProviders(c *call, cl *cluster) (Object, error) {
	switch busy := cl.poll(); {
	case len(pick(c.in, capacityKeys...)) != len(capacityKeys):
		return nil, invalidECS("capacityProviders and defaultCapacityProviderStrategy must both be given.")
	case cl.status() != active:
		return nil, refuse("ClientException", "Cluster was not ACTIVE.")
	case busy:
		return nil, errClusterBusy
	}
	if err := c.setCapacityProviders(cl); err != nil {
		return nil, err
	}
	cl.busyPolls = c.settings.ClusterPolls
	return Object{"cluster": cl.describe(everyClusterField)}, nil
}

func (c *call) setCapacityProviders(cl *cluster) error {
	providers, strategy := texts(c.in, "capacityProviders"), objects(c.in, "defaultCapacityProviderStrategy")
	for _, item := range strategy {
		withDefaults(item, Object{"base": 0, "weight": 0})
		if !slices.Contains(providers, text(item, "capacityProvider")) {
			return invalidECS("The specified capacity provider strategy cannot contain a capacity provider that is not associated with the cluster.")
		}
	}
	if len(where(strategy, func(item Object) bool { return number(item, "base") > 0 })) > 1 {
		return invalidECS("Only one capacity provider in a strategy can have a base defined.")
	}
	for _, s := range cl.servicesThatAre(active) {
		for _, item := range objects(s.fields, "capacityProviderStrategy") {
			name := text(item, "capacityProvider")
			if slices.Contains(texts(cl.fields, "capacityProviders"), name) && !slices.Contains(providers, name) {
				return refuse("ResourceInUseException", "The specified capacity provider is in use and cannot be removed.")
			}
		}
	}
	cl.fields["capacityProviders"], cl.fields["defaultCapacityProviderStrategy"] = listOf(providers, itself), listOf(strategy, itself)
	return nil
}

var everyClusterField = []string{"TAGS", "SETTINGS", "CONFIGURATIONS", "ATTACHMENTS"}

// describe leaves empty what the request did not ask to include.
func (cl *cluster) describe(include []string) Object {
	running, pending := cl.taskCounts()
	out := withDefaults(Object{
		"registeredContainerInstancesCount": len(cl.instances), "activeServicesCount": len(cl.servicesThatAre(active)),
		"runningTasksCount": running, "pendingTasksCount": pending, "statistics": []any{}, "tags": []any{}, "settings": []any{},
	}, without(cl.fields, "configuration"))
	for _, field := range include {
		switch field {
		case "TAGS":
			out["tags"] = pairs(cl.tags, "key", "value")
		case "SETTINGS":
			out["settings"] = cl.fields["settings"]
		case "CONFIGURATIONS":
			maps.Copy(out, pick(cl.fields, "configuration"))
		case "ATTACHMENTS":
			out["attachments"], out["attachmentsStatus"] = []any{}, "UPDATE_COMPLETE"
			if cl.busyPolls > 0 {
				out["attachmentsStatus"] = "UPDATE_IN_PROGRESS"
			}
		}
	}
	return out
}

func describeClusters(c *call) (Object, error) {
	references := texts(c.in, "clusters")
	if len(references) > 100 {
		return nil, invalidECS("clusters can have at most 100 items.")
	}
	if len(references) == 0 {
		references = []string{"default"}
	}
	found, failures := []any{}, []any{}
	for _, reference := range references {
		if cl := c.region.clusterOrRemains(reference); cl != nil {
			cl.poll()
			found = append(found, cl.describe(texts(c.in, "include")))
		} else {
			failures = append(failures, missing(c.region.arn(ECS, "cluster/"+lastSegment(reference))))
		}
	}
	return Object{"clusters": found, "failures": failures}, nil
}

func listClusters(c *call) (Object, error) {
	arns := map[string]any{}
	for name, cl := range c.region.clusters {
		if cl.status() != inactive {
			arns[name] = cl.arn()
		}
	}
	return ecsPaging.list(c, "clusterArns", arns)
}

func listContainerInstances(c *call, cl *cluster) (Object, error) {
	arns, next, err := c.ecsPage(cl.instances, 100)
	return withoutBlanks(Object{"containerInstanceArns": listOf(arns, itself), "nextToken": next}), err
}

// PlantContainerInstances sets how many container instances are registered in a cluster.
func (s *Server) PlantContainerInstances(region, cluster string, count int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.region(region)
	cl := must(r.clusterOrRemains(cluster), cluster)
	cl.instances = nil
	for i := range count {
		cl.instances = append(cl.instances, r.arn(ECS, fmt.Sprintf("container-instance/%s/%032x", lastSegment(cluster), i+1)))
	}
}
