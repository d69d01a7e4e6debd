package fakeaws

var ecsHandlers = map[string]handler{
	"CreateCluster":               createCluster,
	"DeleteCluster":               deleteCluster,
	"DescribeClusters":            describeClusters,
	"ListClusters":                listClusters,
	"PutClusterCapacityProviders": putClusterCapacityProviders,
	"RegisterTaskDefinition":      registerTaskDefinition,
	"DescribeTaskDefinition":      describeTaskDefinition,
	"CreateService":               createService,
	"UpdateService":               updateService,
	"DeleteService":               deleteService,
	"DescribeServices":            describeServices,
	"ListServices":                listServices,
	"TagResource":                 tagResource,
	"UntagResource":               untagResource,
	"ListTagsForResource":         listTagsForResource,
	"ListServiceDeployments":      listServiceDeployments,
	"DescribeServiceDeployments":  describeServiceDeployments,
	"StopServiceDeployment":       stopServiceDeployment,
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
	case "CreateService", "ListServices":
		return nil, errNoCluster
	case "DescribeTaskDefinition":
		return nil, errNoTaskDefinition
	case "TagResource", "UntagResource", "ListTagsForResource":
		return nil, errNoResource
	}
	return nil, errNoService
}

func ecsContents(r *region, all Snapshot) {
	for _, cl := range r.clusters {
		all.add("ecs/cluster", text(cl.fields, "clusterArn"), cl.fields)
		for _, s := range cl.services {
			if s.status() != inactive {
				all.add("ecs/service", s.arn(), tagged(s.fields, s.tags))
			}
		}
	}
	for _, revisions := range r.taskDefinitions {
		for _, definition := range revisions {
			all.add("ecs/task-definition", text(definition, "taskDefinitionArn"), definition)
		}
	}
}
