package loggroup

import (
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func listTags(ctx context.Context, client *conns.Client, groupARN string) (map[string]string, error) {
	out, err := conns.Logs(client).ListTagsForResource(ctx, &api.ListTagsForResourceInput{ResourceArn: &groupARN})
	if err != nil {
		return nil, retry.NotFoundOn(err, "ResourceNotFoundException")
	}
	return out.Tags, nil
}

func addTags(ctx context.Context, o *resource.Operation, values map[string]string) error {
	if o.State.String("arn") == "" { // The create's reply has none.
		if err := read(ctx, o); err != nil {
			return err
		}
	}
	_, err := conns.Logs(o.Client).TagResource(ctx, &api.TagResourceInput{ResourceArn: o.State.StringPointer("arn"), Tags: values})
	return err
}

func removeTags(ctx context.Context, o *resource.Operation, keys []string) error {
	_, err := conns.Logs(o.Client).UntagResource(ctx, &api.UntagResourceInput{ResourceArn: o.State.StringPointer("arn"), TagKeys: keys})
	return err
}
