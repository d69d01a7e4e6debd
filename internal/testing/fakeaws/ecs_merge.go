package fakeaws

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// newServiceFields is a service before the request's own settings are merged in.
func (c *call) newServiceFields(cl *cluster) Object {
	fields := Object{
		"serviceArn":                    c.serviceARN(cl, text(c.in, "serviceName")),
		"clusterArn":                    cl.fields["clusterArn"],
		"status":                        active,
		"createdAt":                     epoch(c.now()),
		"createdBy":                     c.caller().arn,
		"roleArn":                       c.serviceRole(),
		"resourceManagementType":        "CUSTOMER",
		"schedulingStrategy":            "REPLICA",
		"availabilityZoneRebalancing":   "ENABLED",
		"propagateTags":                 "NONE",
		"desiredCount":                  0,
		"healthCheckGracePeriodSeconds": 0,
		"enableECSManagedTags":          false,
		"enableExecuteCommand":          false,
		"loadBalancers":                 []any{},
		"serviceRegistries":             []any{},
		"placementConstraints":          []any{},
		"placementStrategy":             []any{},
		"deploymentController":          Object{"type": "ECS"},
		"deploymentConfiguration": Object{
			"maximumPercent": 200, "minimumHealthyPercent": 100, "strategy": "ROLLING", "bakeTimeInMinutes": 0,
			"deploymentCircuitBreaker": Object{"enable": false, "rollback": false},
		},
	}
	if c.in["schedulingStrategy"] == "DAEMON" {
		fields["availabilityZoneRebalancing"] = "DISABLED"
		maps.Copy(object(fields, "deploymentConfiguration"), Object{"maximumPercent": 100, "minimumHealthyPercent": 0})
	}
	return withoutBlanks(fields)
}

func (c *call) serviceRole() string {
	name := text(c.in, "role")
	if known := c.server.roles[strings.ToLower(name)]; known != nil {
		return known.arn
	}
	switch {
	case strings.HasPrefix(name, "arn:"):
		return name
	case name != "":
		return c.region.iamARN(Account, "role/"+strings.TrimPrefix(name, "/"))
	case c.in["networkConfiguration"] != nil || len(objects(c.in, "loadBalancers"))+len(objects(c.in, "serviceRegistries")) > 0:
		return c.region.iamARN(Account, "role/aws-service-role/ecs.amazonaws.com/AWSServiceRoleForECS")
	}
	return ""
}

// notSettings are the members of a request that the service does not keep as they are.
var notSettings = []string{"cluster", "service", "clientToken", "forceNewDeployment", "role", "tags", "deploymentConfiguration"}

// merge returns the service's fields as the request would leave them, and changes nothing.
// What a request leaves out is kept, and what it holds is replaced whole.
func (c *call) merge(cl *cluster, s *service) (Object, error) {
	fields, request := clone(s.fields), clone(c.in)
	for key, value := range request {
		if !slices.Contains(notSettings, key) {
			fields[key] = value
		}
	}
	mergeDeploymentConfiguration(object(fields, "deploymentConfiguration"), object(request, "deploymentConfiguration"))

	if reference := text(request, "taskDefinition"); reference != "" {
		definition := c.region.taskDefinition(reference)
		if definition == nil {
			return nil, refuse("ClientException", "TaskDefinition not found.")
		}
		if definition["status"] != active && definition["taskDefinitionArn"] != s.fields["taskDefinition"] {
			return nil, errInactiveDefinition
		}
		fields["taskDefinition"] = definition["taskDefinitionArn"]
	}
	if s.primary == nil || request["capacityProviderStrategy"] != nil {
		fillCapacity(fields, cl, text(s.created, "launchType"))
	}
	if controller(fields) == "CODE_DEPLOY" && fields["platformVersion"] == "LATEST" {
		fields["platformVersion"] = "1.4.0" // reported in aws/containers-roadmap 2840
	}
	if vpc := object(request, "networkConfiguration", "awsvpcConfiguration"); vpc != nil {
		withDefaults(vpc, Object{"assignPublicIp": "DISABLED", "securityGroups": []any{}})
	}
	for _, strategy := range objects(request, "placementStrategy") {
		if strategy["type"] == "binpack" {
			strategy["field"] = strings.ToUpper(text(strategy, "field"))
		}
	}
	if connect := object(request, "serviceConnectConfiguration"); connect["enabled"] == true {
		c.fillServiceConnect(connect, cl)
	} else if len(connect) == 1 { // a bare {enabled: false} is how it is removed
		delete(fields, "serviceConnectConfiguration")
	}
	return fields, c.checkService(fields)
}

// mergeDeploymentConfiguration is the one exception: it goes member by member.
func mergeDeploymentConfiguration(stored, request Object) {
	maps.Copy(stored, request)
	for strategy, shift := range trafficShifts {
		if stored["strategy"] != strategy {
			delete(stored, shift.key)
			continue
		}
		settings := clone(object(stored, shift.key))
		stored[shift.key] = withDefaults(settings, shift.defaults)
	}
}

// trafficShifts are the strategies that have settings of their own.
var trafficShifts = map[string]struct {
	key      string
	defaults Object
}{
	"LINEAR": {"linearConfiguration", Object{"stepPercent": 10, "stepBakeTimeInMinutes": 6}},
	"CANARY": {"canaryConfiguration", Object{"canaryPercent": 5, "canaryBakeTimeInMinutes": 10}},
}

// fillCapacity leaves a service with capacity providers or a launch type. Without providers
// it has the launch type that it was created with, or else the cluster's default strategy.
func fillCapacity(fields Object, cl *cluster, launchType string) {
	providers := objects(fields, "capacityProviderStrategy")
	if len(providers) == 0 && launchType == "" {
		providers = objects(clone(cl.fields), "defaultCapacityProviderStrategy")
	}
	delete(fields, "launchType")
	delete(fields, "capacityProviderStrategy")
	if len(providers) == 0 {
		fields["launchType"] = cmp.Or(launchType, "EC2")
	} else {
		fields["capacityProviderStrategy"] = listOf(providers, func(p Object) Object {
			return withDefaults(p, Object{"base": 0, "weight": 0})
		})
	}
	onFargate := func(p Object) bool { return strings.HasPrefix(text(p, "capacityProvider"), "FARGATE") }
	if fields["launchType"] == "FARGATE" || slices.ContainsFunc(providers, onFargate) {
		withDefaults(fields, Object{"platformVersion": "LATEST", "platformFamily": "Linux"})
	}
}

func (c *call) fillServiceConnect(connect Object, cl *cluster) {
	namespace := cmp.Or(text(connect, "namespace"), text(cl.fields, "serviceConnectDefaults", "namespace"))
	if namespace == "" {
		return
	}
	namespace = c.region.namespaceARN(namespace)
	connect["namespace"] = namespace

	domain := cmp.Or(c.region.namespaceName(namespace), "namespace")
	for _, endpoint := range objects(connect, "services") {
		withDefaults(endpoint, Object{"discoveryName": endpoint["portName"]})
		for _, alias := range objects(endpoint, "clientAliases") {
			withDefaults(alias, Object{"dnsName": text(endpoint, "discoveryName") + "." + domain})
		}
	}
}
