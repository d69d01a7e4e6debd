package secret

import (
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func expandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

func flattenTags(list []types.Tag) map[string]string {
	return tags.Collect(list, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}

func addTags(ctx context.Context, o *resource.Operation, values map[string]string) error {
	_, err := conns.SecretsManager(o.Client).TagResource(ctx, &api.TagResourceInput{SecretId: new(o.ID()), Tags: expandTags(values)})
	return err
}

func removeTags(ctx context.Context, o *resource.Operation, keys []string) error {
	_, err := conns.SecretsManager(o.Client).UntagResource(ctx, &api.UntagResourceInput{SecretId: new(o.ID()), TagKeys: keys})
	return err
}
