package fakeaws

import (
	"cmp"
	"slices"
	"strings"
)

func badDefinition(format string, args ...any) error {
	return refuse("ClientException", format, args...)
}

// checkTaskDefinition holds the rules of a registration. The fields are the filled ones.
func checkTaskDefinition(fields Object) error {
	containers, storage := objects(fields, "containerDefinitions"), object(fields, "ephemeralStorage")
	switch {
	case !serviceName.MatchString(text(fields, "family")):
		return badDefinition("Family contains invalid characters.")
	case len(containers) == 0:
		return badDefinition("Container list cannot be empty.")
	case len(containers) > 10:
		return badDefinition("Too many containers. A task definition can have at most 10.")
	case !slices.ContainsFunc(containers, func(container Object) bool { return container["essential"] == true }):
		return badDefinition("Task definition must have at least one essential container.")
	case fields["cpu"] != nil && number(fields, "cpu") <= 0:
		return badDefinition("Invalid 'cpu' setting for task.")
	case fields["memory"] != nil && number(fields, "memory") <= 0:
		return badDefinition("Invalid 'memory' setting for task.")
	case storage != nil && (number(storage, "sizeInGiB") < 21 || number(storage, "sizeInGiB") > 200):
		return badDefinition("EphemeralStorage size should be at least 21 and at most 200.")
	}
	for _, volume := range objects(fields, "volumes") {
		if docker := object(volume, "dockerVolumeConfiguration"); docker["scope"] == "task" && docker["autoprovision"] != nil {
			return badDefinition("Autoprovision is only allowed for volumes with a 'shared' scope.")
		}
	}
	cpu, memory := 0, 0
	for _, container := range containers {
		cpu, memory = cpu+number(container, "cpu"), memory+cmp.Or(number(container, "memoryReservation"), number(container, "memory"))
		if fields["cpu"] != nil && cpu > number(fields, "cpu") || fields["memory"] != nil && memory > number(fields, "memory") {
			return badDefinition("The sum of the containers' 'cpu' or 'memory' values must be less than or equal to the task's value.")
		}
		if err := cmp.Or(checkContainer(container, fields), checkContainerReferences(container, fields)); err != nil {
			return err
		}
	}
	if slices.Contains(texts(fields, "requiresCompatibilities"), "FARGATE") {
		return checkFargate(fields)
	}
	return nil
}

func named(items []Object, name any) []Object {
	return where(items, func(item Object) bool { return item["name"] == name })
}

func checkContainer(container, definition Object) error {
	name, memory := text(container, "name"), number(container, "memory")
	switch {
	case !serviceName.MatchString(name):
		return badDefinition("Container.name should not be null or empty, or contain invalid characters.")
	case text(container, "image") == "":
		return badDefinition("Container.image should not be null or empty.")
	case len(named(objects(definition, "containerDefinitions"), name)) > 1:
		return badDefinition("Duplicate container name '%s'.", name)
	case definition["memory"] == nil && memory+number(container, "memoryReservation") == 0:
		return badDefinition("Invalid setting for container '%s'. At least one of 'memory' or 'memoryReservation' must be specified.", name)
	case memory > 0 && memory < number(container, "memoryReservation"):
		return badDefinition("Invalid setting for container '%s'. 'memory' must be greater than or equal to 'memoryReservation'.", name)
	case len(objects(container, "secrets")) > 0 && text(definition, "executionRoleArn") == "":
		return badDefinition("When you are specifying container secrets, you must also specify a value for 'executionRoleArn'.")
	case len(named(objects(container, "environment"), nil)) > 0:
		return badDefinition("Environment variable name cannot be null or blank.")
	}
	for _, port := range objects(container, "portMappings") {
		if port["containerPort"] == nil && port["containerPortRange"] == nil {
			return badDefinition("Invalid 'containerPort' setting for container '%s'.", name)
		}
		if mode := text(definition, "networkMode"); sharesHostPorts(mode) && number(port, "hostPort") != number(port, "containerPort") {
			return badDefinition("When networkMode=%s, the host ports and container ports in port mappings must match.", mode)
		}
	}
	return nil
}

func checkContainerReferences(container, definition Object) error {
	for _, mount := range objects(container, "mountPoints") {
		if len(named(objects(definition, "volumes"), mount["sourceVolume"])) == 0 {
			return badDefinition("Unknown volume '%s'.", text(mount, "sourceVolume"))
		}
	}
	for _, dependency := range objects(container, "dependsOn") {
		if len(named(objects(definition, "containerDefinitions"), dependency["containerName"])) == 0 {
			return badDefinition("Cannot depend on container '%s' because it does not exist.", text(dependency, "containerName"))
		}
	}
	return nil
}

// fargateSizes gives the memory, in GiB, that goes with each amount of CPU.
var fargateSizes = map[int]struct{ least, most, step int }{
	256: {1, 2, 1}, 512: {1, 4, 1}, 1024: {2, 8, 1}, 2048: {4, 16, 1}, 4096: {8, 30, 1}, 8192: {16, 60, 4}, 16384: {32, 120, 8},
}

func fitsFargate(fields Object) bool {
	cpu, memory := number(fields, "cpu"), number(fields, "memory")
	size, known := fargateSizes[cpu]
	return cpu == 256 && memory == 512 || known && memory >= size.least*1024 && memory <= size.most*1024 && memory%(size.step*1024) == 0
}

func checkFargate(fields Object) error {
	switch {
	case fields["networkMode"] != "awsvpc":
		return badDefinition("Fargate only supports network mode 'awsvpc'.")
	case fields["cpu"] == nil || fields["memory"] == nil:
		return badDefinition("Fargate requires that 'cpu' and 'memory' be defined at the task level.")
	case !fitsFargate(fields):
		return badDefinition("No Fargate configuration exists for given values: %s CPU, %s memory.", fields["cpu"], fields["memory"])
	}
	for _, container := range objects(fields, "containerDefinitions") {
		if text(container, "logConfiguration", "logDriver") == "awslogs" && text(fields, "executionRoleArn") == "" {
			return badDefinition("Fargate requires task definition to have execution role ARN to support log driver awslogs.")
		}
		if strings.Contains(text(container, "image"), ".dkr.ecr.") && text(fields, "executionRoleArn") == "" {
			return badDefinition("Fargate requires task definition to have execution role ARN to support ECR images.")
		}
	}
	return nil
}
