package preflight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// refusals holds a planned revision against the rules that AWS documents for RegisterTaskDefinition.
func refusals(d definition) (found []finding) {
	if d.requiresFargate {
		found = fargateRefusals(d)
	}
	if d.containers == nil {
		return found
	}
	faults := taskFaults(d)
	for _, c := range d.containers {
		for _, fault := range slices.Concat(referenceFaults(d, c), memoryFaults(d, c), networkFaults(d, c), healthCheckFaults(c.HealthCheck)) {
			faults = append(faults, fmt.Sprintf("The container %q %s.", aws.ToString(c.Name), fault))
		}
	}
	if len(faults) > 0 {
		found = append(found, certain(block.Path{containers}, "AWS would refuse the containers", "In %s:\n%s", containers, strings.Join(faults, "\n")))
	}
	if need := executionRoleNeed(d); need != "" && d.executionRole == "" {
		found = append(found, certain(block.Path{"execution_role_arn"}, "Missing execution role",
			"execution_role_arn is required, because %s. Set it to a role that ecs-tasks.amazonaws.com may assume.", need))
	}
	return found
}

// faults collects the ways in which something is wrong, each with its cure.
type faults []string

func (f *faults) add(when bool, format string, args ...any) {
	if when {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

func taskFaults(d definition) (f faults) {
	var cpu, memory int32
	essential, names, portNames := false, map[string]int{}, map[string]int{}
	for _, c := range d.containers {
		cpu, memory = cpu+c.Cpu, memory+aws.ToInt32(cmp.Or(c.MemoryReservation, c.Memory))
		essential = essential || c.Essential == nil || *c.Essential
		names[aws.ToString(c.Name)]++
		f.add(names[aws.ToString(c.Name)] == 2, "Two containers are named %q. Rename one.", aws.ToString(c.Name))
		for _, port := range c.PortMappings {
			name := aws.ToString(port.Name)
			portNames[name]++
			f.add(name != "" && portNames[name] == 2, "Two port mappings are named %q. Rename one.", name)
		}
	}
	f.add(!essential, "No container is essential. Set essential to true for the one that does the work.")
	if limit, known := ecs.CPUUnits(d.cpu); known && !d.onWindows {
		f.add(float64(cpu) > limit, "The containers ask for %d CPU units, and the task has %g. Raise the task's cpu, or lower theirs.", cpu, limit)
	}
	if limit, known := ecs.MemoryMiB(d.memory); known && !d.onWindows {
		f.add(float64(memory) > limit, "The containers reserve %d MiB, and the task has %g. Raise the task's memory, or lower theirs.", memory, limit)
	}
	return f
}

func referenceFaults(d definition, c types.ContainerDefinition) (f faults) {
	others := slices.DeleteFunc(d.containerNames(), func(name string) bool { return name == aws.ToString(c.Name) })
	for _, dependency := range c.DependsOn {
		name := aws.ToString(dependency.ContainerName)
		f.add(!slices.Contains(others, name), "has %q in dependsOn. Name one of the other containers: %s", name, listOrNone(others))
	}
	for _, source := range c.VolumesFrom {
		name := aws.ToString(source.SourceContainer)
		f.add(!slices.Contains(others, name), "has %q in volumesFrom. Name one of the other containers: %s", name, listOrNone(others))
	}
	volumes := block.Convert(blocks(d.config, "volume"), func(b block.Block) string { return text(b, "name") })
	allKnown := len(volumes) == len(texts(d.config, "volume")) && !slices.Contains(volumes, "")
	for _, mount := range c.MountPoints {
		name := aws.ToString(mount.SourceVolume)
		f.add(allKnown && !slices.Contains(volumes, name), "mounts the volume %q. Add a volume block of that name, or name one of: %s", name, listOrNone(volumes))
	}
	return f
}

func memoryFaults(d definition, c types.ContainerDefinition) (f faults) {
	limit, reserved := aws.ToInt32(c.Memory), aws.ToInt32(c.MemoryReservation)
	f.add(d.memory == "" && limit+reserved == 0 && !d.requiresFargate, "has no memory, and neither has the task. Set the task's memory, or the container's memory or memoryReservation")
	f.add(limit > 0 && reserved > limit, "has a memoryReservation above its memory. Lower the first, or raise the second")
	if task, known := ecs.MemoryMiB(d.memory); known && !d.onWindows {
		f.add(reserved > 0 && float64(limit) > task, "has a memory of %d MiB, and the task has %g. Raise the task's memory, or lower this", limit, task)
	}
	return f
}

func networkFaults(d definition, c types.ContainerDefinition) (f faults) {
	mode := types.NetworkMode(d.networkMode)
	sharesPorts := mode == types.NetworkModeAwsvpc || mode == types.NetworkModeHost
	for _, port := range c.PortMappings {
		host, container := aws.ToInt32(port.HostPort), aws.ToInt32(port.ContainerPort)
		f.add(sharesPorts && host != 0 && host != container, "maps hostPort %d to containerPort %d, which must be equal under %s. Leave hostPort out", host, container, mode)
	}
	f.add(mode == types.NetworkModeNone && len(c.PortMappings) > 0, `has portMappings under the network_mode "none". Remove them, or choose another mode`)
	f.add(mode == types.NetworkModeAwsvpc && aws.ToString(c.Hostname) != "", "has a hostname, which awsvpc does not support. Remove it")
	f.add(sharesPorts && len(c.Links) > 0, "has links, which only the bridge mode supports. Remove them: the containers of this task reach each other at localhost")
	return f
}

func healthCheckFaults(check *types.HealthCheck) (f faults) {
	if check == nil {
		return nil
	}
	between := func(name string, value *int32, least, most int32) {
		n := aws.ToInt32(value)
		f.add(n != 0 && (n < least || n > most), "has a healthCheck.%s of %d. Set it from %d to %d", name, n, least, most)
	}
	between("interval", check.Interval, 5, 300)
	between("retries", check.Retries, 1, 10)
	between("startPeriod", check.StartPeriod, 0, 300)
	return f
}

// executionRoleNeed gives a reason why the task needs an execution role, or "".
func executionRoleNeed(d definition) string {
	for _, c := range d.containers {
		_, inECR := parseImage(aws.ToString(c.Image))
		switch name := aws.ToString(c.Name); {
		case len(secretsOf(c)) > 0:
			return fmt.Sprintf("the container %q has secrets", name)
		case d.requiresFargate && logOptions(c) != nil:
			return fmt.Sprintf("the container %q logs with awslogs on Fargate", name)
		case d.requiresFargate && inECR:
			return fmt.Sprintf("the container %q has an image in ECR on Fargate", name)
		}
	}
	return ""
}
