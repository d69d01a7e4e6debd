package preflight

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

const containers = "container_definitions"

// unknown stands for a setting that is known only after apply. One that is left out is "".
const unknown = "(known after apply)"

// definition is a revision of a task definition, as planned or as AWS holds it.
type definition struct {
	name string
	// containers is nil while they are unknown.
	containers                              []types.ContainerDefinition
	cpu, memory, networkMode, executionRole string
	architecture                            string
	onWindows, requiresFargate              bool
	// config is nil for a revision that AWS holds, and compatibilities is nil for a planned one.
	config          block.Block
	compatibilities []types.Compatibility
}

// plannedDefinition reads the configuration, because a plan has the arguments that are left out as unknown.
func plannedDefinition(config block.Block) definition {
	setting := func(b block.Block, name string) string {
		if block.IsUnknown(b[name]) {
			return unknown
		}
		return text(b, name)
	}
	platform := child(config, "runtime_platform")
	d := definition{
		name: "the planned revision of " + cmp.Or(text(config, "family"), "the task definition"), config: config,
		cpu: setting(config, "cpu"), memory: setting(config, "memory"), networkMode: setting(config, "network_mode"),
		executionRole: setting(config, "execution_role_arn"), architecture: text(platform, "cpu_architecture"),
		onWindows:       strings.HasPrefix(text(platform, "operating_system_family"), "WINDOWS"),
		requiresFargate: slices.Contains(texts(config, "requires_compatibilities"), string(types.CompatibilityFargate)),
	}
	if block.HasUnknown(config["runtime_platform"]) {
		d.architecture = unknown
	}
	d.containers, _ = ecs.DecodeContainers(text(config, containers)) // The type's own check reports a document that cannot be read.
	return d
}

func heldDefinition(held types.TaskDefinition) definition {
	platform := cmp.Or(held.RuntimePlatform, &types.RuntimePlatform{})
	d := definition{
		name: ecs.ShortName(aws.ToString(held.TaskDefinitionArn)), containers: held.ContainerDefinitions,
		cpu: aws.ToString(held.Cpu), memory: aws.ToString(held.Memory), networkMode: string(held.NetworkMode),
		executionRole: aws.ToString(held.ExecutionRoleArn), architecture: string(platform.CpuArchitecture),
		requiresFargate: slices.Contains(held.RequiresCompatibilities, types.CompatibilityFargate), compatibilities: held.Compatibilities,
	}
	// A revision that asks for no launch type has not been validated for any, and its network mode is the platform's default. AWS decides.
	if len(held.RequiresCompatibilities) == 0 {
		if d.networkMode = cmp.Or(d.networkMode, unknown); d.networkMode == unknown || held.NetworkMode == types.NetworkModeAwsvpc {
			d.compatibilities = nil
		}
	}
	return d
}

func (d definition) containerNames() []string {
	return block.Convert(d.containers, func(c types.ContainerDefinition) string { return aws.ToString(c.Name) })
}

// logOptions is nil unless the container logs with awslogs.
func logOptions(c types.ContainerDefinition) map[string]string {
	if c.LogConfiguration == nil || c.LogConfiguration.LogDriver != types.LogDriverAwslogs {
		return nil
	}
	if c.LogConfiguration.Options == nil {
		return map[string]string{}
	}
	return c.LogConfiguration.Options
}

func secretsOf(c types.ContainerDefinition) []types.Secret {
	return slices.Concat(c.Secrets, cmp.Or(c.LogConfiguration, &types.LogConfiguration{}).SecretOptions)
}

// TaskDefinition is Type.Preflight of aws_ecs_task_definition.
func TaskDefinition(ctx context.Context, p *resource.Planning) error {
	if !p.Creating() {
		return nil // Only the tags or the flags change.
	}
	return run(p, func() []finding {
		d := plannedDefinition(p.Config)
		if refused := refusals(d); len(refused) > 0 {
			return refused
		}
		return checkStart(ctx, p, d, block.Path{containers})
	})
}
