package cluster

import (
	"context"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// DataSource returns the data source aws_ecs_cluster.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "ECS cluster",
		Description: "An ECS cluster, by name.",
		Schema: arg.WithAttributes(arg.Fields{
			"cluster_name":                         arg.String("Name or ARN of the cluster.", arg.Required),
			"id":                                   arg.ID("ARN of the cluster."),
			"pending_tasks_count":                  arg.Int("Number of tasks that are starting.", arg.ReadOnly),
			"region":                               arg.LookUpRegion(),
			"registered_container_instances_count": arg.Int("Number of container instances.", arg.ReadOnly),
			"running_tasks_count":                  arg.Int("Number of tasks that run.", arg.ReadOnly),
			"status":                               arg.String("Status of the cluster, such as `ACTIVE`.", arg.ReadOnly),
			"tags":                                 arg.StringMap("Tags of the cluster.", arg.Computed),
		}, arguments(), "arn", "service_connect_defaults", "setting"),
		Read: func(ctx context.Context, q *resource.Query) error {
			c, err := ecs.FindCluster(ctx, q.Client, q.Config.String("cluster_name"))
			if err != nil {
				return fmt.Errorf("%q: %w", q.Config.String("cluster_name"), err)
			}
			q.Set(flatten(c))
			q.Set(block.Block{
				"pending_tasks_count": c.PendingTasksCount, "running_tasks_count": c.RunningTasksCount,
				"registered_container_instances_count": c.RegisteredContainerInstancesCount, "status": c.Status,
			})
			q.SetTags(ecs.FlattenTags(c.Tags))
			return nil
		},
	}
}
