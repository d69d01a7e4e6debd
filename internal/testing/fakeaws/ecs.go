package fakeaws

import "strings"

var ecsHandlers = map[string]handler{
	"CreateCluster":               createCluster,
	"DeleteCluster":               deleteCluster,
	"DescribeClusters":            describeClusters,
	"ListClusters":                listClusters,
	"UpdateCluster":               on((*call).cluster, updateCluster),
	"UpdateClusterSettings":       on((*call).cluster, updateCluster),
	"PutClusterCapacityProviders": on((*call).cluster, putClusterCapacityProviders),
	"ListContainerInstances":      on((*call).cluster, listContainerInstances),

	"RegisterTaskDefinition":     registerTaskDefinition,
	"DescribeTaskDefinition":     describeTaskDefinition,
	"DeregisterTaskDefinition":   deregisterTaskDefinition,
	"DeleteTaskDefinitions":      deleteTaskDefinitions,
	"ListTaskDefinitions":        listTaskDefinitions,
	"ListTaskDefinitionFamilies": listTaskDefinitionFamilies,

	"CreateService":              createService,
	"UpdateService":              updateService,
	"DeleteService":              deleteService,
	"DescribeServices":           describeServices,
	"ListServices":               listServices,
	"TagResource":                on((*call).ecsTags, tagResource),
	"UntagResource":              on((*call).ecsTags, untagResource),
	"ListTagsForResource":        on((*call).ecsTags, listTagsForResource),
	"ListServiceDeployments":     listServiceDeployments,
	"DescribeServiceDeployments": describeServiceDeployments,
	"StopServiceDeployment":      stopServiceDeployment,
	"DescribeServiceRevisions":   describeServiceRevisions,

	"RunTask":       on((*call).cluster, runTask),
	"DescribeTasks": on((*call).cluster, describeTasks),
	"ListTasks":     on((*call).cluster, listTasks),
	"StopTask":      on((*call).cluster, stopTask),
}

func invalidECS(format string, args ...any) error {
	return refuse("InvalidParameterException", format, args...)
}

// missing is how a batch call reports one item that it did not find.
func missing(arn string) Object { return Object{"arn": arn, "reason": "MISSING"} }

func (c *call) ecsPage(keys []string, usual int) (items []string, next string, err error) {
	size, ok := pageSize(c.in, "maxResults", usual, 100)
	if !ok {
		return nil, "", invalidECS("maxResults must be between 1 and 100.")
	}
	items, next = c.page(keys, text(c.in, "nextToken"), size)
	return items, next, nil
}

func ecsNotFound(c *call) (Object, error) {
	allMissing := func(result, request string) (Object, error) {
		return Object{result: []any{}, "failures": listOf(texts(c.in, request), missing)}, nil
	}
	switch c.Operation {
	case "DescribeServices":
		return allMissing("services", "services")
	case "DescribeClusters":
		return allMissing("clusters", "clusters")
	case "DescribeServiceDeployments":
		return allMissing("serviceDeployments", "serviceDeploymentArns")
	case "ListServiceDeployments":
		return Object{"serviceDeployments": []any{}}, nil
	case "DescribeServiceRevisions":
		return allMissing("serviceRevisions", "serviceRevisionArns")
	case "DescribeTasks":
		return allMissing("tasks", "tasks")
	case "ListTasks":
		return Object{"taskArns": []any{}}, nil
	case "StopTask":
		return nil, errNoTask
	case "ListClusters":
		return Object{"clusterArns": []any{}}, nil
	case "ListTaskDefinitions":
		return Object{"taskDefinitionArns": []any{}}, nil
	case "CreateService", "RunTask", "ListServices", "UpdateCluster", "UpdateClusterSettings", "DeleteCluster", "PutClusterCapacityProviders", "ListContainerInstances":
		return nil, errNoCluster
	case "DescribeTaskDefinition", "DeregisterTaskDefinition":
		return nil, errNoTaskDefinition
	case "TagResource", "UntagResource", "ListTagsForResource":
		return nil, errNoResource
	}
	return nil, errNoService
}

var (
	errNoCluster        = refuse("ClusterNotFoundException", "Cluster not found.")
	errNoService        = refuse("ServiceNotFoundException", "Service not found.")
	errNoTask           = invalidECS("The referenced task was not found.")
	errNoResource       = refuse("ResourceNotFoundException", "The specified resource could not be found.")
	errNoTaskDefinition = refuse("ClientException", "Unable to describe task definition.")
)

var ecsPaging = paging{"maxResults", "nextToken", "nextToken", 100, 100, "InvalidParameterException"}

func ecsContents(r *region, all Snapshot) {
	for _, cl := range r.clusters {
		if cl.status() == inactive {
			continue
		}
		all.add("ecs/cluster", cl.arn(), tagged(without(cl.fields, append(capacityKeys, "status")...), cl.tags))
		if len(texts(cl.fields, "capacityProviders")) > 0 {
			all.add("ecs/cluster-capacity-providers", cl.arn(), pick(cl.fields, capacityKeys...))
		}
		for arn, t := range cl.tasks {
			if t.end == nil {
				all.add("ecs/task", arn, t.fields)
			}
		}
		for _, s := range cl.services {
			if s.status() != inactive {
				all.add("ecs/service", s.arn(), tagged(s.fields, s.tags))
			}
		}
	}
	for _, revisions := range r.taskDefinitions {
		for _, d := range revisions {
			if d.fields["status"] == active {
				all.add("ecs/task-definition", d.arn(), tagged(d.fields, d.tags))
			}
		}
	}
}

// ecsTags finds the tags of the resource that a tagging call names.
func (c *call) ecsTags() (map[string]string, error) {
	arn := text(c.in, "resourceArn")
	switch parts := strings.Split(arn, "/"); {
	case strings.HasSuffix(parts[0], ":cluster"):
		if cl, err := c.region.cluster(arn); err == nil {
			return cl.tags, nil
		}
	case strings.HasSuffix(parts[0], ":task-definition"):
		if d := c.region.revision(arn); d != nil && d.arn() == arn {
			return d.tags, nil
		}
	case len(parts) != 3:
		return nil, invalidECS("Long arn format must be used for tagging operations.")
	default:
		if _, s, err := c.region.service(parts[1], arn); err == nil && s.status() != inactive {
			return s.tags, nil
		}
	}
	return nil, errNoResource
}

// initialECSTags reads the tags of a create.
func (c *call) initialECSTags() (map[string]string, error) {
	if c.in["tags"] != nil && c.settings.RefuseTaggedCreates {
		return nil, invalidECS("Tagging on create is not supported in this partition.")
	}
	tags := map[string]string{}
	_, err := tagResource(c, tags)
	return tags, err
}

func tagResource(c *call, tags map[string]string) (Object, error) {
	if err := addTags(tags, objects(c.in, "tags"), "key", "value"); err != nil {
		return nil, invalidECS("%v", err)
	}
	return nil, nil
}

func untagResource(c *call, tags map[string]string) (Object, error) {
	removeTags(tags, texts(c.in, "tagKeys"))
	return nil, nil
}

func listTagsForResource(_ *call, tags map[string]string) (Object, error) {
	return Object{"tags": pairs(tags, "key", "value")}, nil
}
