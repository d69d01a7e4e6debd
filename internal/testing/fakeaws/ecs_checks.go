package fakeaws

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var serviceName = regexp.MustCompile(`^[\w-]{1,255}$`)

// checkCreate holds the rules for what only CreateService can say.
func (c *call) checkCreate() error {
	in := c.in
	switch {
	case !serviceName.MatchString(text(in, "serviceName")):
		return invalidECS("Invalid service name.")
	case len(text(in, "clientToken")) > 36:
		return invalidECS("clientToken can have at most 36 characters.")
	case in["tags"] != nil && c.settings.RefuseTaggedCreates:
		return invalidECS("Tagging on create is not supported in this partition.")
	case in["taskDefinition"] == nil && controller(in) != "EXTERNAL":
		return invalidECS("TaskDefinition can not be blank.")
	case in["launchType"] != nil && len(objects(in, "capacityProviderStrategy")) > 0:
		return invalidECS("Specifying both a launch type and capacity provider strategy is not supported. Remove one and try again.")
	case in["desiredCount"] == nil && in["schedulingStrategy"] != "DAEMON" && controller(in) != "EXTERNAL":
		return invalidECS("DesiredCount is missing.")
	case in["role"] != nil && len(objects(in, "loadBalancers")) == 0:
		return invalidECS("IAM roles are only valid for services configured to use load balancers.")
	case in["role"] != nil && in["networkConfiguration"] != nil:
		return invalidECS("You cannot specify an IAM role for services that require a service linked role.")
	}
	return nil
}

// checkController refuses updates that belong to CodeDeploy or to an external controller.
func (c *call) checkController(fields Object) error {
	for _, key := range []string{"taskDefinition", "networkConfiguration", "platformVersion", "loadBalancers"} {
		if kind := controller(fields); kind != "ECS" && c.in[key] != nil {
			return invalidECS("Unable to update %s on services with a %s deployment controller.", key, kind)
		}
	}
	return nil
}

// checkService holds the rules that creates and updates share. The fields are the merged ones.
func (c *call) checkService(fields Object) error {
	definition := c.region.taskDefinition(text(fields, "taskDefinition"))
	return cmp.Or(
		checkLimits(c.in),
		checkDaemon(c.in, fields),
		checkTargets(c.in),
		c.checkTargetGroups(text(definition, "networkMode")),
		checkDeploymentConfiguration(object(c.in, "deploymentConfiguration"), text(fields, "deploymentConfiguration", "strategy")),
		checkNetwork(c.in, fields, text(definition, "networkMode")),
		checkFit(fields, definition),
		checkServiceConnect(object(fields, "serviceConnectConfiguration"), definition),
	)
}

var serviceLimits = []struct {
	path []string
	most int
}{
	{[]string{"capacityProviderStrategy"}, 20},
	{[]string{"placementStrategy"}, 5},
	{[]string{"placementConstraints"}, 10},
	{[]string{"networkConfiguration", "awsvpcConfiguration", "subnets"}, 16},
	{[]string{"networkConfiguration", "awsvpcConfiguration", "securityGroups"}, 5},
}

func checkLimits(in Object) error {
	for _, limit := range serviceLimits {
		if len(member[[]any](in, limit.path...)) > limit.most {
			return invalidECS("%s can have at most %d items.", strings.Join(limit.path, "."), limit.most)
		}
	}
	if number(in, "desiredCount") < 0 {
		return invalidECS("desiredCount cannot be negative.")
	}
	return nil
}

func checkDaemon(in, fields Object) error {
	switch {
	case fields["schedulingStrategy"] != "DAEMON":
		return nil
	case in["desiredCount"] != nil:
		return invalidECS("The daemon scheduling strategy does not support a desired count for services.")
	case number(object(fields, "deploymentConfiguration"), "maximumPercent") != 100:
		return invalidECS("The daemon scheduling strategy does not support a maximumPercent other than 100.")
	case number(object(fields, "deploymentConfiguration"), "minimumHealthyPercent") == 100:
		return invalidECS("Both maximumPercent and minimumHealthyPercent cannot be 100 as this will block deployments.")
	case len(objects(in, "volumeConfigurations")) > 0:
		return invalidECS("The daemon scheduling strategy does not support volume configurations.")
	}
	return nil
}

func checkTargets(in Object) error {
	for _, strategy := range objects(in, "placementStrategy") {
		if strategy["type"] == "random" && strategy["field"] != nil {
			return invalidECS("A random placement strategy must not have a field.")
		}
	}
	for _, balancer := range objects(in, "loadBalancers") {
		if (text(balancer, "targetGroupArn") == "") == (text(balancer, "loadBalancerName") == "") {
			return invalidECS("Exactly one of targetGroupArn and loadBalancerName must be specified.")
		}
	}
	for _, registry := range objects(in, "serviceRegistries") {
		if text(registry, "registryArn") == "" {
			return invalidECS("registryArn can not be blank.")
		}
	}
	return nil
}

func checkDeploymentConfiguration(request Object, strategy string) error {
	if request["strategy"] == "BLUE_GREEN" && request["bakeTimeInMinutes"] == nil {
		return invalidECS("bakeTimeInMinutes is required with the BLUE_GREEN strategy.")
	}
	for owner, shift := range trafficShifts {
		if request[shift.key] != nil && strategy != owner {
			return invalidECS("%s is only valid with the %s strategy.", shift.key, owner)
		}
	}
	for _, hook := range objects(request, "lifecycleHooks") {
		if hook["targetType"] != "PAUSE" && text(hook, "hookTargetArn") == "" {
			return invalidECS("hookTargetArn can not be blank.")
		}
	}
	return nil
}

// checkNetwork lets a task definition that names no network mode go with any service.
func checkNetwork(in, fields Object, mode string) error {
	requested := object(in, "networkConfiguration", "awsvpcConfiguration")
	switch {
	case requested != nil && len(texts(requested, "subnets")) == 0:
		return invalidECS("subnets can not be empty.")
	case mode == "awsvpc" && object(fields, "networkConfiguration", "awsvpcConfiguration") == nil:
		return invalidECS("Network Configuration must be provided when networkMode 'awsvpc' is specified.")
	case mode != "awsvpc" && mode != "" && requested != nil:
		return invalidECS("Network Configuration is not valid for the given networkMode of this task definition.")
	}
	return nil
}

// checkFit holds what a service names against its task definition. One that requires no launch type goes with any.
func checkFit(fields, definition Object) error {
	if definition == nil {
		return nil
	}
	for _, target := range slices.Concat(objects(fields, "loadBalancers"), objects(fields, "serviceRegistries")) {
		name, port := text(target, "containerName"), number(target, "containerPort")
		containers := named(objects(definition, "containerDefinitions"), name)
		switch {
		case name == "":
		case len(containers) == 0:
			return invalidECS("The container %s does not exist in the task definition.", name)
		case port != 0 && !slices.ContainsFunc(objects(containers[0], "portMappings"), func(m Object) bool {
			return number(m, "containerPort") == port || m["containerPortRange"] != nil
		}):
			return invalidECS("The container %s did not have a container port %d defined.", name, port)
		}
	}
	if launchType := text(fields, "launchType"); launchType == "FARGATE" && len(texts(definition, "requiresCompatibilities")) > 0 &&
		!slices.Contains(texts(definition, "compatibilities"), launchType) {
		return invalidECS("Task definition does not support launch_type %s.", launchType)
	}
	return nil
}

func checkServiceConnect(connect, definition Object) error {
	if connect["enabled"] != true {
		return nil
	}
	if text(connect, "namespace") == "" {
		return invalidECS("Service Connect needs a namespace, and the cluster has no default.")
	}
	for _, endpoint := range objects(connect, "services") {
		name := text(endpoint, "portName")
		port := portMapping(definition, name)
		switch {
		case port == nil:
			return invalidECS("portName(%s) does not refer to any named PortMapping in the container definitions.", name)
		case port["appProtocol"] == nil && object(endpoint, "timeout")["perRequestTimeoutSeconds"] != nil:
			return invalidECS("Per request timeout can't be set for tcp application %s.", name)
		case endpoint["tls"] != nil && text(endpoint, "tls", "issuerCertificateAuthority", "awsPcaAuthorityArn") == "":
			return invalidECS("awsPcaAuthorityArn can not be blank.")
		}
	}
	return nil
}

func portMapping(definition Object, name string) Object {
	for _, container := range objects(definition, "containerDefinitions") {
		for _, port := range objects(container, "portMappings") {
			if port["name"] == name {
				return port
			}
		}
	}
	return nil
}
