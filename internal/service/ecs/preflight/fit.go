package preflight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

const unfitSummary = "The service does not fit its task definition"

// checkDefinition holds the service against the revision that it will run.
func (s *service) checkDefinition() []finding {
	reference, planned := text(s.after, "task_definition"), s.plannedRevisions()
	switch {
	case block.IsUnknown(s.after["task_definition"]):
		current := ecs.Family(text(s.before, "task_definition"))
		return judgeUnknown(s.Others("aws_ecs_task_definition"),
			func(prior block.Block) bool { return text(prior, "family") == current },
			func(c resource.PlannedChange) []finding { return s.fit(plannedDefinition(c.Config)) })
	case len(planned) > 0 && !strings.Contains(ecs.ShortName(reference), ":"): // A bare family means its newest revision.
		return s.fit(plannedDefinition(planned[len(planned)-1].Config))
	case s.held != nil:
		return s.fit(*s.held)
	}
	return nil
}

func (s *service) fit(d definition) []finding {
	found := slices.Concat(s.fitNetwork(d), s.fitLaunchType(d))
	if d.containers == nil {
		return found
	}
	for _, name := range []string{"load_balancer", "service_registries"} {
		for _, b := range blocks(s.after, name) {
			found = append(found, fitContainer(d, name, b)...)
		}
	}
	if connect := child(s.after, "service_connect_configuration"); connect["enabled"] == true {
		for i, b := range blocks(connect, "service") {
			found = append(found, fitPortName(d, block.Path{"service_connect_configuration", 0, "service", i, "port_name"}, text(b, "port_name"))...)
		}
	}
	for _, b := range blocks(s.after, "vpc_lattice_configurations") {
		found = append(found, fitPortName(d, block.Path{"vpc_lattice_configurations", block.InSet, "port_name"}, text(b, "port_name"))...)
	}
	return found
}

func fitContainer(d definition, argument string, b block.Block) []finding {
	name := text(b, "container_name")
	port, _ := number(b, "container_port")
	i := slices.Index(d.containerNames(), name)
	switch {
	case name == "":
		return nil
	case i < 0:
		return []finding{certain(block.Path{argument}, unfitSummary, "%s.container_name is %q, and the containers of %s are: %s. Name one of those, or rename the container.",
			argument, name, d.name, listOrNone(d.containerNames()))}
	case port == 0, slices.ContainsFunc(d.containers[i].PortMappings, func(m types.PortMapping) bool { return hasPort(m, port) }):
		return nil
	}
	ports := block.Convert(d.containers[i].PortMappings, func(m types.PortMapping) string {
		return cmp.Or(aws.ToString(m.ContainerPortRange), fmt.Sprint(aws.ToInt32(m.ContainerPort)))
	})
	return []finding{certain(block.Path{argument}, unfitSummary, "%s.container_port is %d, and the ports of the container %q in %s are: %s. Use one of those, or add a port mapping.",
		argument, port, name, d.name, listOrNone(ports))}
}

func hasPort(m types.PortMapping, port int32) bool {
	var first, last int32
	if _, err := fmt.Sscanf(aws.ToString(m.ContainerPortRange), "%d-%d", &first, &last); err == nil {
		return first <= port && port <= last
	}
	return aws.ToInt32(m.ContainerPort) == port
}

func fitPortName(d definition, path block.Path, name string) []finding {
	var names []string
	for _, c := range d.containers {
		for _, m := range c.PortMappings {
			if aws.ToString(m.Name) != "" {
				names = append(names, *m.Name)
			}
		}
	}
	if name == "" || slices.Contains(names, name) {
		return nil
	}
	return []finding{certain(path, unfitSummary, "%s is %q, and the named port mappings of %s are: %s. Use one of those, or give a port mapping that name.",
		path, name, d.name, listOrNone(names))}
}

func (s *service) fitNetwork(d definition) []finding {
	path, awsvpc := block.Path{"network_configuration"}, d.networkMode == string(types.NetworkModeAwsvpc)
	switch hasNone := plan.Empty(s.after["network_configuration"]); {
	case d.networkMode == unknown, text(child(s.after, "deployment_controller"), "type") == string(types.DeploymentControllerTypeExternal):
	case awsvpc && hasNone == plan.Yes:
		return []finding{certain(path, unfitSummary, "network_configuration is required, because %s has the network mode awsvpc. Add the block.", d.name)}
	case !awsvpc && hasNone == plan.No:
		return []finding{certain(path, unfitSummary, `network_configuration is only for the network mode awsvpc, and %s has %s. Remove the block, or set network_mode = "awsvpc".`,
			d.name, cmp.Or(d.networkMode, "the default"))}
	}
	return nil
}

// fitLaunchType goes by what a revision can run on, which AWS works out by itself. requires_compatibilities only makes AWS check it.
func (s *service) fitLaunchType(d definition) []finding {
	argument, launchType := "launch_type", types.Compatibility(text(s.after, "launch_type"))
	if plan.Empty(s.after["capacity_provider_strategy"]) != plan.Yes {
		launchType = "" // The plan keeps a launch type that the configuration has given up for a strategy.
	}
	for _, b := range blocks(s.after, "capacity_provider_strategy") {
		if name := text(b, "capacity_provider"); name == "FARGATE" || name == "FARGATE_SPOT" {
			argument, launchType = "capacity_provider_strategy", types.CompatibilityFargate
		}
	}
	var reason string
	switch {
	case launchType == "":
	case len(d.compatibilities) > 0 && !slices.Contains(d.compatibilities, launchType):
		reason = fmt.Sprintf("It can run on %s.", strings.Trim(fmt.Sprint(d.compatibilities), "[]"))
	case d.config != nil && launchType == types.CompatibilityFargate && len(fargateRefusals(d)) > 0:
		reason = "Its " + fargateRefusals(d)[0].Detail
	}
	if reason == "" {
		return nil
	}
	return []finding{certain(block.Path{argument}, unfitSummary, "%s asks for %s, which %s cannot run on. %s Choose another, or make the task definition suit it and list it in requires_compatibilities.",
		argument, launchType, d.name, reason)}
}
