package parameter

import (
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const taggedType = types.ResourceTypeForTaggingParameter

func expandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

func listTags(ctx context.Context, o *resource.Operation) (map[string]string, error) {
	out, err := conns.SSM(o.Client).ListTagsForResource(ctx, &api.ListTagsForResourceInput{ResourceType: taggedType, ResourceId: o.State.StringPointer("name")})
	if err != nil || out.TagList == nil {
		return nil, err
	}
	return tags.CollectWhole(out.TagList, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}

func addTags(ctx context.Context, o *resource.Operation, values map[string]string) error {
	_, err := conns.SSM(o.Client).AddTagsToResource(ctx, &api.AddTagsToResourceInput{ResourceType: taggedType, ResourceId: o.State.StringPointer("name"), Tags: expandTags(values)})
	return err
}

func removeTags(ctx context.Context, o *resource.Operation, keys []string) error {
	_, err := conns.SSM(o.Client).RemoveTagsFromResource(ctx, &api.RemoveTagsFromResourceInput{ResourceType: taggedType, ResourceId: o.State.StringPointer("name"), TagKeys: keys})
	return err
}
