package preflight

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// fargateSize is an amount of CPU with the memory that goes with it, in MiB.
type fargateSize struct {
	cpu, least, most, step float64
	described              string
}

var fargateSizes = []fargateSize{
	{256, 1024, 2048, 1024, "512, 1024 or 2048"},
	{512, 1024, 4096, 1024, "1024 to 4096, in steps of 1024"},
	{1024, 2048, 8192, 1024, "2048 to 8192, in steps of 1024"},
	{2048, 4096, 16384, 1024, "4096 to 16384, in steps of 1024"},
	{4096, 8192, 30720, 1024, "8192 to 30720, in steps of 1024"},
	{8192, 16384, 61440, 4096, "16384 to 61440, in steps of 4096"},
	{16384, 32768, 122880, 8192, "32768 to 122880, in steps of 8192"},
}

func (s fargateSize) takes(memory float64) bool {
	return s.cpu == 256 && memory == 512 || s.least <= memory && memory <= s.most && math.Mod(memory, s.step) == 0
}

// fargateRefusals holds a planned revision against what Fargate requires.
func fargateRefusals(d definition) []finding {
	found := checkFargateSize(d)
	refuse := func(when bool, name, format string, args ...any) {
		if when {
			found = append(found, certain(block.Path{name}, "Setting does not suit Fargate", "%s %s", name, fmt.Sprintf(format, args...)))
		}
	}
	const unsupported = "is not supported on Fargate. Remove it."
	refuse(d.networkMode != unknown && d.networkMode != string(types.NetworkModeAwsvpc), "network_mode", `is %s, and Fargate requires "awsvpc". Set that.`, cmp.Or(d.networkMode, "left out"))
	refuse(text(d.config, "ipc_mode") != "", "ipc_mode", unsupported)
	refuse(text(d.config, "pid_mode") == string(types.PidModeHost), "pid_mode", `can only be "task" on Fargate. Set that, or remove it.`)
	refuse(len(blocks(d.config, "placement_constraints")) > 0, "placement_constraints", unsupported)
	for _, volume := range blocks(d.config, "volume") {
		refuse(text(volume, "host_path") != "" || child(volume, "docker_volume_configuration") != nil, "volume",
			"%q has a host_path or a docker_volume_configuration, which Fargate does not support. Give it only a name, or use EFS.", text(volume, "name"))
	}
	for _, c := range d.containers {
		for _, fault := range fargateContainerFaults(c) {
			refuse(true, containers, "gives the container %q %s.", aws.ToString(c.Name), fault)
		}
	}
	return found
}

func fargateContainerFaults(c types.ContainerDefinition) (f faults) {
	linux, options := cmp.Or(c.LinuxParameters, &types.LinuxParameters{}), logOptions(c)
	const unsupported = "%s, which Fargate does not support. Remove it"
	f.add(aws.ToBool(c.Privileged), unsupported, "privileged")
	f.add(len(linux.Devices) > 0, unsupported, "linuxParameters.devices")
	f.add(aws.ToInt32(linux.SharedMemorySize) > 0, unsupported, "linuxParameters.sharedMemorySize")
	f.add(aws.ToInt32(linux.MaxSwap) > 0, unsupported, "linuxParameters.maxSwap")
	f.add(aws.ToInt32(c.StopTimeout) > 120, "a stopTimeout above 120. Lower it")
	f.add(options != nil && options["awslogs-stream-prefix"] == "", "awslogs without the option awslogs-stream-prefix, which Fargate requires. Add it")
	return f
}

// checkFargateSize lets a size through that is above those known here, because AWS adds larger ones.
func checkFargateSize(d definition) []finding {
	const summary = "No such Fargate size"
	cpu, cpuKnown := ecs.CPUUnits(d.cpu)
	memory, memoryKnown := ecs.MemoryMiB(d.memory)
	largest := fargateSizes[len(fargateSizes)-1]
	i := slices.IndexFunc(fargateSizes, func(s fargateSize) bool { return s.cpu == cpu })
	switch {
	case d.cpu == "":
		return []finding{certain(block.Path{"cpu"}, summary, "cpu is required on Fargate. Set it, for example to 256 with a memory of 512.")}
	case d.memory == "":
		return []finding{certain(block.Path{"memory"}, summary, "memory is required on Fargate. Set it, for example to 512 with a cpu of 256.")}
	case !cpuKnown, cpu > largest.cpu, cpu == largest.cpu && memory > largest.most:
		return nil
	case i < 0:
		valid := block.Convert(fargateSizes, func(s fargateSize) string { return fmt.Sprint(s.cpu) })
		return []finding{certain(block.Path{"cpu"}, summary, "cpu is %g units. Set it to one of %s.", cpu, strings.Join(valid, ", "))}
	case memoryKnown && !fargateSizes[i].takes(memory):
		return []finding{certain(block.Path{"memory"}, summary,
			"memory is %g MiB, and with a cpu of %g units Fargate takes %s. Set one of those, or change cpu.", memory, cpu, fargateSizes[i].described)}
	}
	return nil
}
