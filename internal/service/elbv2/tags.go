package elbv2

import (
	"context"
	"fmt"

	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Tagger tags any object by the ARN that is its id.
var Tagger = &resource.Tagger{
	Add: func(ctx context.Context, o *resource.Operation, values map[string]string) error {
		_, err := conns.ELBv2(o.Client).AddTags(ctx, &api.AddTagsInput{ResourceArns: []string{o.ID()}, Tags: ExpandTags(values)})
		return err
	},
	Remove: func(ctx context.Context, o *resource.Operation, keys []string) error {
		_, err := conns.ELBv2(o.Client).RemoveTags(ctx, &api.RemoveTagsInput{ResourceArns: []string{o.ID()}, TagKeys: keys})
		return err
	},
	// A gateway's target groups and listeners cannot be tagged in the create.
	RefusedOnCreate: func(err error) bool {
		return tfawserr.ErrMessageContains(err, "ValidationError", "cannot specify tags on creation")
	},
}

// ExpandTags turns tags into the API's.
func ExpandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

func flattenTags(list []types.Tag) map[string]string {
	return tags.Collect(list, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}

// tagReads joins the tag reads of objects of every kind. One ARN that is missing fails a shared call,
// so ask only about an object that has just been seen.
var tagReads = NewFinder(func(ctx context.Context, client *conns.Client, ids []string) ([]types.TagDescription, error) {
	out, err := conns.ELBv2(client).DescribeTags(ctx, &api.DescribeTagsInput{ResourceArns: ids})
	if err != nil {
		return nil, err
	}
	return out.TagDescriptions, nil
}, func(d types.TagDescription) *string { return d.ResourceArn })

// ReadTags sets a resource's tags. It leaves them as they are in a partition that has none.
func ReadTags(ctx context.Context, o *resource.Operation) error {
	held, err := tagReads.Get(ctx, o.Client, o.ID())
	switch {
	case tags.Unsupported(o.Client.Partition, err):
		return nil
	case err != nil:
		return fmt.Errorf("reading tags: %w", err)
	// AWS reports no tags as an empty list, so a missing list does not say that they are gone.
	case held.Tags == nil && (len(o.Written().Map("tags")) > 0 || o.Written()["tags_all"] == nil):
		return fmt.Errorf("reading tags: %w", retry.ErrIncomplete)
	}
	o.SetTags(flattenTags(held.Tags))
	return nil
}
