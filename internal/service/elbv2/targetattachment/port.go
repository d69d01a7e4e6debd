package targetattachment

import (
	"context"
	"slices"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// newPorts has as its keys the ports on which this run has registered an attachment's target. A port that was left out is 0.
func newPorts(client *conns.Client, b block.Block) *sync.Map {
	return ledger.Record[sync.Map](&client.Ledger, ledger.Key{Kind: "ports of a target", Container: b.String("target_group_arn"), Name: b.String("target_id")})
}

// hasNewTwin reports whether this run has registered the same target under the other spelling of the group's port: written, or left out.
// It is false if the group cannot be read.
func hasNewTwin(ctx context.Context, client *conns.Client, b block.Block) bool {
	own := b.Int("port")
	var written []int32 // Of each pair that could be twins, this has the port that is not left out.
	for port := range newPorts(client, b).Range {
		if other := block.As[int32](port); (own == 0) != (other == 0) {
			written = append(written, max(own, other))
		}
	}
	if len(written) == 0 {
		return false
	}
	out, err := conns.ELBv2(client).DescribeTargetGroups(retry.Optional(ctx), &api.DescribeTargetGroupsInput{TargetGroupArns: []string{b.String("target_group_arn")}})
	return err == nil && len(out.TargetGroups) == 1 && slices.Contains(written, aws.ToInt32(out.TargetGroups[0].Port))
}
