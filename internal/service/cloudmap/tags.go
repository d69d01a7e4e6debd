package cloudmap

import (
	"context"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/servicediscovery"
	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Tagger changes the tags of a namespace or a service.
var Tagger = &resource.Tagger{
	Add: func(ctx context.Context, o *resource.Operation, added map[string]string) error {
		_, err := conns.CloudMap(o.Client).TagResource(ctx, &api.TagResourceInput{ResourceARN: o.State.StringPointer("arn"), Tags: Tags(added)})
		return err
	},
	Remove: func(ctx context.Context, o *resource.Operation, keys []string) error {
		_, err := conns.CloudMap(o.Client).UntagResource(ctx, &api.UntagResourceInput{ResourceARN: o.State.StringPointer("arn"), TagKeys: keys})
		return err
	},
}

// Tags turns tags into Cloud Map's type.
func Tags(all map[string]string) []types.Tag {
	return tags.Expand(all, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

// ListTags returns nil for a reply that holds no list of tags, as Operation.SetListedTags expects.
func ListTags(ctx context.Context, client *conns.Client, arn *string) (map[string]string, error) {
	out, err := conns.CloudMap(client).ListTagsForResource(ctx, &api.ListTagsForResourceInput{ResourceARN: arn})
	switch {
	case err != nil:
		return nil, retry.NotFoundOn(err, NoResource)
	case out.Tags == nil:
		return nil, nil
	case slices.ContainsFunc(out.Tags, func(t types.Tag) bool { return t.Value == nil }):
		return nil, retry.ErrIncomplete
	}
	return tags.Collect(out.Tags, func(t types.Tag) (key, value *string) { return t.Key, t.Value }), nil
}
