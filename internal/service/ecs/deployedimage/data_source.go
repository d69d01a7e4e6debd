// Package deployedimage holds the data source aws_ecs_deployed_image, which hashicorp/aws does not have.
package deployedimage

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// DataSource returns aws_ecs_deployed_image.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun: "the deployed image",
		Description: "The image that a container of an ECS service runs now. With it, a pipeline can own the image while Terraform owns " +
			"the rest of the task definition. `hashicorp/aws` does not have this data source.",
		Schema: arg.Fields{
			"cluster":         arg.String("Name or ARN of the cluster.", arg.Required),
			"container":       arg.String("Name of the container.", arg.Required),
			"default":         arg.String("Image to give while the service or its cluster does not exist. If omitted, that is an error."),
			"id":              arg.ID("The cluster, the service and the container, joined by slashes."),
			"image":           arg.String("The image, as the task definition names it.", arg.ReadOnly),
			"region":          arg.LookUpRegion(),
			"service":         arg.String("Name of the service.", arg.Required),
			"task_definition": arg.String("ARN of the revision that has the image. It is empty when `default` is used.", arg.ReadOnly),
		},
		Read: read,
	}
}

func read(ctx context.Context, q *resource.Query) error {
	for _, name := range []string{"cluster", "container", "service"} {
		if strings.TrimSpace(q.Config.String(name)) == "" {
			return block.Path{name}.Problem("Blank required argument", "%s is blank. Give it a value.", name)
		}
	}
	cluster, service, container := q.Config.String("cluster"), q.Config.String("service"), q.Config.String("container")
	q.Set(block.Block{"id": ecs.ShortName(cluster) + "/" + service + "/" + container})

	// A stale "not found" would put the default over the pipeline's image, so it is asked again.
	var found types.Service
	var revision string
	err := retry.Call(ctx, func() (err error) {
		if found, err = ecs.FindService(ctx, q.Client, cluster, service); err == nil {
			revision, err = deployedRevision(found)
		}
		return err
	}, retry.NotFoundFor(retry.RecheckWindow))
	fallback := q.Config.String("default")
	switch {
	case retry.IsNotFound(err) && fallback != "":
		q.Set(block.Block{"image": fallback, "task_definition": ""})
		warnIfDeletedWithAnotherImage(ctx, q, found)
		return nil
	case retry.IsNotFound(err):
		return fmt.Errorf("the service %q: %w. Set default to the image of its first deployment", service, err)
	case err != nil:
		return err
	}

	image, err := imageIn(ctx, q, revision)
	if err != nil {
		return err
	}
	q.Set(block.Block{"image": image, "task_definition": revision})
	if fallback != "" && image != fallback && cannotStart(found) {
		q.Warnings = append(q.Warnings, block.Path{"default"}.Problem("The deployed image does not start",
			"The service has no running task, and those of %s fail. That image is kept, because default is only for a service that does not exist. "+
				"If the image is the cause, deploy another with the pipeline, or write one into the task definition for one apply.", image))
	}
	return nil
}

func imageIn(ctx context.Context, q *resource.Query, revision string) (string, error) {
	out, err := ecs.DescribeTaskDefinition(ctx, q.Client, revision, false)
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", ecs.ShortName(revision), err)
	}
	var others []string
	for _, c := range out.TaskDefinition.ContainerDefinitions {
		if others = append(others, aws.ToString(c.Name)); aws.ToString(c.Name) == q.Config.String("container") {
			return aws.ToString(c.Image), nil
		}
	}
	return "", block.Path{"container"}.Problem("No such container", "The service runs %s, whose containers are %s. Correct the name or, "+
		"for a container that is new, write its image into the task definition until it has been deployed.", ecs.ShortName(revision), strings.Join(others, ", "))
}

// warnIfDeletedWithAnotherImage is for a replacement that stopped halfway. AWS shows a deleted service for a while.
func warnIfDeletedWithAnotherImage(ctx context.Context, q *resource.Query, deleted types.Service) {
	if deleted.TaskDefinition == nil {
		return
	}
	if last, err := imageIn(retry.Optional(ctx), q, *deleted.TaskDefinition); err == nil && last != q.Config.String("default") {
		q.Warnings = append(q.Warnings, block.Path{"default"}.Problem("The service starts again on the default image",
			"The service has been deleted, and last ran %s. To go on with that image, set default to it before you apply.", last))
	}
}

func cannotStart(s types.Service) bool {
	primary := ecs.PrimaryDeployment(s)
	return s.RunningCount == 0 && primary != nil && (primary.RolloutState == types.DeploymentRolloutStateFailed || primary.FailedTasks > 0)
}

// deployedRevision returns the revision that runs or is rolling out. A failed deployment does not count while an older one still serves.
func deployedRevision(s types.Service) (string, error) {
	for _, set := range s.TaskSets {
		if aws.ToString(set.Status) == "PRIMARY" && set.TaskDefinition != nil {
			return *set.TaskDefinition, nil
		}
	}
	primary := ecs.PrimaryDeployment(s)
	failed := primary != nil && primary.RolloutState == types.DeploymentRolloutStateFailed
	for _, d := range s.Deployments {
		if failed && d.RolloutState != types.DeploymentRolloutStateFailed && d.RunningCount > 0 && d.TaskDefinition != nil {
			return *d.TaskDefinition, nil
		}
	}
	if s.TaskDefinition == nil {
		return "", fmt.Errorf("%w: it has no primary task set yet", retry.ErrNotFound)
	}
	return *s.TaskDefinition, nil
}
