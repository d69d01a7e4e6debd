package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// A pipeline may deploy between Terraform's plan and its apply, and ECS may roll back what was rolling out at the plan.
// The plan then holds an image that must not ship.

const (
	// noteImageRead holds the revision that aws_ecs_deployed_image saw in the plan, and the containers that it read, parted by spaces.
	// A refresh sets it, because the refreshed state is all that an update is told of its plan.
	noteImageRead = "deployed_image"
	// noteReplacing tells a delete that a create follows. It is only ever in a plan.
	noteReplacing = "replacing"
)

// imageRead returns what the data source has read of the service in this run, as noteImageRead holds it.
func imageRead(o *resource.Operation) string {
	var revision string
	var containers []string
	for container, seen := range ecs.ImageReads(o.Client, o.State.String("cluster"), o.State.String("name")).Range {
		revision, containers = max(revision, ecs.ShortName(block.As[string](seen))), append(containers, block.As[string](container))
	}
	slices.Sort(containers)
	return strings.TrimSpace(revision + " " + strings.Join(containers, " "))
}

// noteImage follows each read. After a write it keeps the containers, for a later plan that does not refresh.
func noteImage(o *resource.Operation, s types.Service) {
	_, containers, noted := strings.Cut(o.Notes[noteImageRead], " ")
	switch read := imageRead(o); {
	case o.Planned != nil && noted:
		o.Notes[noteImageRead] = ecs.ShortName(aws.ToString(s.TaskDefinition)) + " " + containers
	case o.Planned == nil && read != "":
		o.Notes[noteImageRead] = read
	default:
		delete(o.Notes, noteImageRead)
	}
}

// guardImage runs before a service gets another task definition, or is deleted in order to be replaced.
func guardImage(ctx context.Context, o *resource.Operation) error {
	ctx = retry.Optional(ctx)
	s, err := ecs.Active(describe(ctx, o))
	if err != nil {
		tflog.Warn(ctx, "Cannot tell whether the service was deployed since the plan", map[string]any{"error": err.Error()})
		return nil
	}
	live, _ := ecs.DeployedRevision(s) // Without one there is nothing to overwrite.
	live, planned := ecs.ShortName(live), ecs.ShortName(o.Planned.String("task_definition"))
	seen, containers, wasRead := strings.Cut(cmp.Or(imageRead(o), o.Notes[noteImageRead]), " ")
	if !wasRead {
		// State holds the revision that the service is set to, even if that has failed.
		live, seen = ecs.ShortName(aws.ToString(s.TaskDefinition)), ecs.ShortName(o.Prior.String("task_definition"))
	}
	seen, tookDefault := strings.CutSuffix(seen, ecs.PassedOver)
	switch {
	case tookDefault && live == seen && !ecs.NeverStarted(s) && (planned == "" || !haveSameImages(ctx, o.Client, live, planned, strings.Fields(containers))):
		return fmt.Errorf("the plan took the default image because %s had never started, and that no longer holds. %s", seen, planAgain)
	case live == "", live == seen, live == planned, isBareFamily(seen):
		return nil
	case !wasRead:
		o.Warn("task_definition", "The service was deployed since the plan",
			"The plan saw %s, and the service has since been given %s. This apply replaces that deployment. If a pipeline made it, deploy it again.", seen, live)
		return nil
	case haveSameImages(ctx, o.Client, live, cmp.Or(planned, seen), strings.Fields(containers)):
		return nil
	}
	return fmt.Errorf("the plan took its image from %s, and the service has since been deployed or rolled back to %s. %s", seen, live, planAgain)
}

const planAgain = "The service was not touched. Plan again, so that aws_ecs_deployed_image reads the image that runs now"

// haveSameImages says no if either revision cannot be read.
func haveSameImages(ctx context.Context, client *conns.Client, a, b string, containers []string) bool {
	first, second := findTaskDefinition(ctx, client, a), findTaskDefinition(ctx, client, b)
	return first != nil && second != nil && !slices.ContainsFunc(containers, func(name string) bool {
		one, _ := ecs.ImageOf(*first, name)
		other, _ := ecs.ImageOf(*second, name)
		return one != other
	})
}
