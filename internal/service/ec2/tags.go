package ec2

import (
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Tagger tags any object by its id.
var Tagger = &resource.Tagger{
	Add: func(ctx context.Context, o *resource.Operation, values map[string]string) error {
		_, err := conns.EC2(o.Client).CreateTags(ctx, &api.CreateTagsInput{Resources: []string{o.ID()}, Tags: expandTags(values)})
		return err
	},
	Remove: func(ctx context.Context, o *resource.Operation, keys []string) error {
		held := o.Prior.Map("tags_all")
		removed := block.Convert(keys, func(key string) types.Tag {
			if value, known := held[key]; known { // An IAM policy may test it.
				return types.Tag{Key: &key, Value: &value}
			}
			return types.Tag{Key: &key}
		})
		_, err := conns.EC2(o.Client).DeleteTags(ctx, &api.DeleteTagsInput{Resources: []string{o.ID()}, Tags: removed})
		return err
	},
}

func expandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

// TagSpecifications returns the tags of a create call.
func TagSpecifications(kind types.ResourceType, values map[string]string) []types.TagSpecification {
	if len(values) == 0 {
		return nil
	}
	return []types.TagSpecification{{ResourceType: kind, Tags: expandTags(values)}}
}

// FlattenTags turns the API's tags into a map.
func FlattenTags(list []types.Tag) map[string]string {
	return tags.Collect(list, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}
