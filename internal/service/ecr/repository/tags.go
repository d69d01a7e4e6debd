package repository

import (
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecr/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecr"
)

func expandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

func listTags(ctx context.Context, client *conns.Client, repositoryARN *string) (map[string]string, error) {
	out, err := conns.ECR(client).ListTagsForResource(ctx, &api.ListTagsForResourceInput{ResourceArn: repositoryARN})
	if err != nil || out.Tags == nil {
		return nil, retry.NotFoundOn(err, ecr.NoRepository)
	}
	return tags.CollectWhole(out.Tags, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}

func addTags(ctx context.Context, o *resource.Operation, values map[string]string) error {
	_, err := conns.ECR(o.Client).TagResource(ctx, &api.TagResourceInput{ResourceArn: o.State.StringPointer("arn"), Tags: expandTags(values)})
	return err
}

func removeTags(ctx context.Context, o *resource.Operation, keys []string) error {
	_, err := conns.ECR(o.Client).UntagResource(ctx, &api.UntagResourceInput{ResourceArn: o.State.StringPointer("arn"), TagKeys: keys})
	return err
}
