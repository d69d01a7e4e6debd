package fakeaws

import (
	"cmp"
	"strconv"
	"strings"
)

var (
	errNoCluster        = refuse("ClusterNotFoundException", "Cluster not found.")
	errNoService        = refuse("ServiceNotFoundException", "Service not found.")
	errNoResource       = refuse("ResourceNotFoundException", "The specified resource could not be found.")
	errNoTaskDefinition = refuse("ClientException", "Unable to describe task definition.")
)

type cluster struct {
	fields   Object
	services map[string]*service
}

func (r *region) cluster(reference string) (*cluster, error) {
	found := r.clusters[lastSegment(cmp.Or(reference, "default"))]
	if found == nil || strings.HasPrefix(reference, "arn:") && reference != found.fields["clusterArn"] {
		return nil, errNoCluster
	}
	return found, nil
}

func createCluster(c *call) (Object, error) {
	name := cmp.Or(text(c.in, "clusterName"), "default")
	if c.region.clusters[name] == nil {
		c.region.clusters[name] = &cluster{services: map[string]*service{}, fields: withDefaults(c.in, Object{
			"clusterName": name, "clusterArn": c.region.arn(ECS, "cluster/"+name), "status": "ACTIVE",
			"capacityProviders": []any{}, "defaultCapacityProviderStrategy": []any{},
		})}
	}
	return Object{"cluster": c.region.clusters[name].fields}, nil
}

func deleteCluster(c *call) (Object, error) {
	cl, err := c.region.cluster(text(c.in, "cluster"))
	if err != nil {
		return nil, err
	}
	for _, s := range cl.services {
		if s.status() == active {
			return nil, refuse("ClusterContainsServicesException", "The Cluster cannot be deleted while Services are active.")
		}
	}
	delete(c.region.clusters, text(cl.fields, "clusterName"))
	cl.fields["status"] = inactive
	return Object{"cluster": cl.fields}, nil
}

func putClusterCapacityProviders(c *call) (Object, error) {
	cl, err := c.region.cluster(text(c.in, "cluster"))
	if err != nil {
		return nil, err
	}
	for _, key := range []string{"capacityProviders", "defaultCapacityProviderStrategy"} {
		cl.fields[key] = c.in[key]
	}
	return Object{"cluster": cl.fields}, nil
}

func describeClusters(c *call) (Object, error) {
	references := texts(c.in, "clusters")
	if len(references) == 0 {
		references = []string{"default"}
	}
	found, failures := []any{}, []any{}
	for _, reference := range references {
		if cl, err := c.region.cluster(reference); err == nil {
			found = append(found, cl.fields)
		} else {
			failures = append(failures, missing(c.region.arn(ECS, "cluster/"+lastSegment(reference))))
		}
	}
	return Object{"clusters": found, "failures": failures}, nil
}

func listClusters(c *call) (Object, error) {
	names, next, err := c.ecsPage(sortedKeys(c.region.clusters), 100)
	arns := listOf(names, func(name string) any { return c.region.clusters[name].fields["clusterArn"] })
	return withoutBlanks(Object{"clusterArns": arns, "nextToken": next}), err
}

func registerTaskDefinition(c *call) (Object, error) {
	family := text(c.in, "family")
	revision := len(c.region.taskDefinitions[family]) + 1
	definition := withDefaults(c.in, Object{
		"taskDefinitionArn": c.region.arn(ECS, "task-definition/"+family+":"+strconv.Itoa(revision)),
		"revision":          revision,
		"status":            active,
	})
	c.region.taskDefinitions[family] = append(c.region.taskDefinitions[family], definition)
	return Object{"taskDefinition": definition}, nil
}

func describeTaskDefinition(c *call) (Object, error) {
	definition := c.region.taskDefinition(text(c.in, "taskDefinition"))
	if definition == nil {
		return nil, errNoTaskDefinition
	}
	return Object{"taskDefinition": definition}, nil
}

// taskDefinition finds an ARN, a family:revision, or a family's newest revision.
func (r *region) taskDefinition(reference string) Object {
	family, suffix, pinned := strings.Cut(lastSegment(reference), ":")
	revisions := r.taskDefinitions[family]
	revision := len(revisions)
	if pinned {
		revision, _ = strconv.Atoi(suffix)
	}
	if revision < 1 || revision > len(revisions) {
		return nil
	}
	return revisions[revision-1]
}
