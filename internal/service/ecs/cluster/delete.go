package cluster

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// occupied are the codes of a delete that is refused until something else has gone.
var occupied = []string{"ClusterContainsContainerInstancesException", "ClusterContainsServicesException", "ClusterContainsTasksException"}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ECS(o.Client).DeleteCluster(ctx, &api.DeleteClusterInput{Cluster: new(o.ID())})
	if !tfawserr.ErrCodeEquals(err, occupied...) {
		return err
	}
	held := occupants(retry.Optional(ctx), o)
	if len(held) == 0 {
		return err
	}
	tflog.Info(ctx, "Waiting for the ECS cluster to empty", map[string]any{"cluster": o.ID(), "holds": strings.Join(held, "; ")})
	return fmt.Errorf("%w\n\nThe cluster still holds:\n  %s", err, strings.Join(held, "\n  "))
}

// named is how many objects of a kind an error names.
const named = 10

// occupants describes what keeps a cluster from being deleted, as far as the caller may list it.
func occupants(ctx context.Context, o *resource.Operation) (lines []string) {
	client, id, most := conns.ECS(o.Client), new(o.ID()), new(int32(named))
	report := func(kind, cure string, ids []string, more *string) {
		if len(ids) == 0 {
			return
		}
		list := strings.Join(block.Convert(ids, ecs.ShortName), ", ")
		if more != nil {
			list += " and more"
		}
		lines = append(lines, fmt.Sprintf("%s: %s. %s", kind, list, cure))
	}
	if out, err := client.ListServices(ctx, &api.ListServicesInput{Cluster: id, MaxResults: most}); err == nil {
		report("services", "Delete them.", out.ServiceArns, out.NextToken)
	}
	if out, err := client.ListTasks(ctx, &api.ListTasksInput{Cluster: id, MaxResults: most}); err == nil {
		report("tasks", "Stop them.", out.TaskArns, out.NextToken)
	}
	if out, err := client.ListContainerInstances(ctx, &api.ListContainerInstancesInput{Cluster: id, MaxResults: most}); err == nil {
		report("container instances", "Terminate or deregister them; scale-in protection keeps them running.", out.ContainerInstanceArns, out.NextToken)
	}
	return lines
}

// waitWhileDeprovisioning ends with retry.ErrNotFound once the cluster is gone, and with nil if it is active.
func waitWhileDeprovisioning(ctx context.Context, o *resource.Operation) error {
	return retry.Until(retry.WithTimeout(ctx, retry.ClusterWindow), func(ctx context.Context) (bool, error) {
		cluster, err := ecs.FindCluster(ctx, o.Client, o.ID())
		return aws.ToString(cluster.Status) != "DEPROVISIONING", err
	})
}
