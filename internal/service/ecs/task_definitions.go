package ecs

import (
	"context"
	"fmt"

	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
)

// DescribeTaskDefinition returns a revision in any status, or a family's newest active one.
func DescribeTaskDefinition(ctx context.Context, client *conns.Client, reference string, withTags bool) (*api.DescribeTaskDefinitionOutput, error) {
	in := &api.DescribeTaskDefinitionInput{TaskDefinition: &reference}
	if withTags {
		in.Include = []types.TaskDefinitionField{types.TaskDefinitionFieldTags}
	}
	out, err := conns.ECS(client).DescribeTaskDefinition(ctx, in)
	switch {
	case withTags && tags.Unsupported(client.Partition, err):
		return DescribeTaskDefinition(ctx, client, reference, false)
	case err != nil:
		return nil, MarkMissingTaskDefinition(err)
	case out.TaskDefinition == nil || out.TaskDefinition.TaskDefinitionArn == nil || out.TaskDefinition.Status == "" || len(out.TaskDefinition.ContainerDefinitions) == 0:
		return nil, retry.ErrIncomplete
	default:
		return out, nil
	}
}

// MarkMissingTaskDefinition goes by the text, because ECS has no code for a task definition that does not exist.
// Any other error, a denial or a throttle among them, says nothing about it.
func MarkMissingTaskDefinition(err error) error {
	if tfawserr.ErrMessageContainsAny(err, "ClientException", "Unable to describe task definition", "does not exist", "in the process of being deleted") {
		return retry.NotFoundOn(err, "ClientException")
	}
	return err
}

// DeregisterCommand returns the AWS CLI's command that deregisters a revision.
func DeregisterCommand(client *conns.Client, revision string) string {
	return fmt.Sprintf("aws ecs deregister-task-definition --region %s --task-definition %s", client.Region, ShortName(revision))
}

// IsNewest reports whether a revision is its family's newest active one. It says no if that cannot be read.
func IsNewest(ctx context.Context, client *conns.Client, revision string) bool {
	newest, err := DescribeTaskDefinition(retry.Optional(ctx), client, Family(revision), false)
	return err == nil && ShortName(*newest.TaskDefinition.TaskDefinitionArn) == ShortName(revision)
}
