package loggroup

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

var groups = batch.Batcher[types.LogGroup]{Size: 50, One: describeOne, Many: describeMany}

func describe(ctx context.Context, client *conns.Client, in api.DescribeLogGroupsInput) iter.Seq2[types.LogGroup, error] {
	return resource.Pages(func(token *string) ([]types.LogGroup, *string, error) {
		in.NextToken = token
		out, err := conns.Logs(client).DescribeLogGroups(ctx, &in)
		if err != nil {
			return nil, nil, err
		}
		if out.LogGroups == nil || slices.ContainsFunc(out.LogGroups, isPartial) {
			return nil, nil, retry.ErrIncomplete
		}
		return out.LogGroups, out.NextToken, nil
	})
}

func isPartial(group types.LogGroup) bool {
	return group.Arn == nil || group.CreationTime == nil && group.StoredBytes == nil && group.RetentionInDays == nil
}

// describeOne asks by prefix, as hashicorp/aws does, so it works wherever that does.
func describeOne(ctx context.Context, client *conns.Client, name string) (types.LogGroup, error) {
	for group, err := range describe(ctx, client, api.DescribeLogGroupsInput{LogGroupNamePrefix: &name}) {
		if err != nil || aws.ToString(group.LogGroupName) == name {
			return group, err
		}
	}
	return types.LogGroup{}, retry.ErrNotFound
}

// describeMany stops at a log group that it did not ask for: an endpoint that ignores the list answers with all of them.
func describeMany(ctx context.Context, client *conns.Client, groupNames []string) map[string]types.LogGroup {
	found := map[string]types.LogGroup{}
	for group, err := range describe(retry.Optional(ctx), client, api.DescribeLogGroupsInput{LogGroupIdentifiers: groupNames}) {
		if err != nil || !slices.Contains(groupNames, aws.ToString(group.LogGroupName)) {
			break
		}
		found[*group.LogGroupName] = group
	}
	return found
}

func arnOf(group types.LogGroup) string { return strings.TrimSuffix(aws.ToString(group.Arn), ":*") }

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Seeds(describe(ctx, client, api.DescribeLogGroupsInput{}), func(group types.LogGroup) block.Block {
		return block.Block{"id": group.LogGroupName, "name": group.LogGroupName}
	})
}
