package elbv2

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Tagger tags any object by the ARN that is its id.
var Tagger = &resource.Tagger{
	Add: func(ctx context.Context, o *resource.Operation, values map[string]string) error {
		_, err := o.Client.ELBv2().AddTags(ctx, &api.AddTagsInput{ResourceArns: []string{o.ID()}, Tags: ExpandTags(values)})
		return err
	},
	Remove: func(ctx context.Context, o *resource.Operation, keys []string) error {
		_, err := o.Client.ELBv2().RemoveTags(ctx, &api.RemoveTagsInput{ResourceArns: []string{o.ID()}, TagKeys: keys})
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

// FlattenTags is the inverse of ExpandTags.
func FlattenTags(list []types.Tag) map[string]string {
	return tags.Collect(list, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}

// DescribeTags returns the tags of up to 20 objects, by ARN.
func DescribeTags(ctx context.Context, client *conns.Client, ids []string) (map[string]*types.TagDescription, error) {
	out, err := client.ELBv2().DescribeTags(ctx, &api.DescribeTagsInput{ResourceArns: ids})
	if err != nil {
		return nil, err
	}
	held := map[string]*types.TagDescription{}
	for _, description := range out.TagDescriptions {
		held[aws.ToString(description.ResourceArn)] = &description
	}
	return held, nil
}
