package taskdefinition

import (
	"context"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// DataSource returns the data source aws_ecs_task_definition.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "ECS task definition",
		Description: "A revision of an ECS task definition, or the newest active one of a family.",
		Schema: arg.WithAttributes(arg.Fields{
			"id":              arg.ID("ARN of the revision."),
			"region":          arg.LookUpRegion(),
			"status":          arg.String("Status of the revision, such as `ACTIVE`.", arg.ReadOnly),
			"task_definition": arg.String("A family, `family:revision` or an ARN.", arg.Required),
		}, arguments(), "arn", "arn_without_revision", containers, "cpu", "enable_fault_injection", "ephemeral_storage", "execution_role_arn",
			"family", "ipc_mode", "memory", "network_mode", "pid_mode", "placement_constraints", "proxy_configuration",
			"requires_compatibilities", "revision", "runtime_platform", "task_role_arn", "volume"),
		Read: func(ctx context.Context, q *resource.Query) error {
			out, err := ecs.DescribeTaskDefinition(ctx, q.Client, q.Config.String("task_definition"), false)
			if err != nil {
				return fmt.Errorf("%q: %w", q.Config.String("task_definition"), err)
			}
			q.Set(flatten(*out.TaskDefinition))
			q.Set(block.Block{"id": out.TaskDefinition.TaskDefinitionArn, "status": out.TaskDefinition.Status})
			return nil
		},
	}
}
