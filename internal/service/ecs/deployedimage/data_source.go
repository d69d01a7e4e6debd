// Package deployedimage holds the data source aws_ecs_deployed_image, which hashicorp/aws does not have.
package deployedimage

import (
	"context"
	"errors"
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
			"default":         arg.String("Image to give until a deployment of the service has worked. If omitted, a service that does not exist is an error."),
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
			revision, err = ecs.DeployedRevision(found)
		}
		return err
	}, retry.NotFoundFor(retry.RecheckWindow))
	if err != nil && !retry.IsNotFound(err) {
		return err
	}
	deleted, fallback := err != nil && found.TaskDefinition != nil, q.Config.String("default")
	passedOver := fallback != "" && ecs.NeverStarted(found)
	switch {
	case deleted: // A replacement has stopped halfway, and AWS still shows what last ran.
		revision, _ = ecs.DeployedRevision(found) // It has a task definition.
	case err == nil && passedOver:
		ecs.ImageReads(q.Client, cluster, service).Store(container, revision+ecs.PassedOver)
	case err == nil:
		ecs.ImageReads(q.Client, cluster, service).Store(container, revision)
	}
	if revision != "" && !passedOver {
		image, err := imageIn(ctx, q, revision)
		if _, noContainer := errors.AsType[*block.Problem](err); !deleted || !noContainer && !retry.IsNotFound(err) {
			q.Set(block.Block{"image": image, "task_definition": revision})
			return err
		}
	}
	if fallback == "" {
		return fmt.Errorf("the service %q: %w. Set default to the image of its first deployment", service, err)
	}
	q.Set(block.Block{"image": fallback, "task_definition": ""})
	return nil
}

func imageIn(ctx context.Context, q *resource.Query, revision string) (string, error) {
	out, err := ecs.DescribeTaskDefinition(ctx, q.Client, revision, false)
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", ecs.ShortName(revision), err)
	}
	if image, found := ecs.ImageOf(*out.TaskDefinition, q.Config.String("container")); found {
		return image, nil
	}
	others := block.Convert(out.TaskDefinition.ContainerDefinitions, func(c types.ContainerDefinition) string { return aws.ToString(c.Name) })
	return "", block.Path{"container"}.Problem("No such container", "The service runs %s, whose containers are %s. Correct the name or, "+
		"for a container that is new, write its image into the task definition until it has been deployed.", ecs.ShortName(revision), strings.Join(others, ", "))
}
