package conns

import (
	"context"
	"slices"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	tagging "github.com/aws/aws-sdk-go-v2/service/resourcegroupstaggingapi"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
)

type requiredTags struct {
	mutex  sync.Mutex
	byType map[string][]string
}

// RequiredTags returns the sorted keys that the organization's tag policy requires, by resource type, such as "ecs:service". It asks once in a run.
func (c *Client) RequiredTags(ctx context.Context) (map[string][]string, error) {
	known := ledger.Record[requiredTags](&c.Ledger, ledger.Key{})
	known.mutex.Lock()
	defer known.mutex.Unlock()
	if known.byType != nil {
		return known.byType, nil
	}
	byType := map[string][]string{}
	for in := (&tagging.ListRequiredTagsInput{}); ; {
		out, err := taggingClient(c).ListRequiredTags(ctx, in)
		if err != nil {
			return nil, err
		}
		for _, required := range out.RequiredTags {
			name := aws.ToString(required.ResourceType)
			byType[name] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(byType[name], required.ReportingTagKeys))))
		}
		if next := aws.ToString(out.NextToken); next == "" || next == aws.ToString(in.NextToken) {
			known.byType = byType
			return byType, nil
		}
		in.NextToken = out.NextToken
	}
}
