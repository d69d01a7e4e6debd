package iam

import (
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
)

// ExpandTags turns tags into the API's.
func ExpandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

// FlattenTags is the inverse of ExpandTags.
func FlattenTags(list []types.Tag) map[string]string {
	return tags.Collect(list, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}
