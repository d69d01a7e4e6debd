package loadbalancer

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func parseID(_ *conns.Client, id string) (block.Block, error) {
	parsed, err := arn.Parse(id)
	if err != nil || !strings.HasPrefix(parsed.Resource, "loadbalancer/") {
		return nil, errors.New("the id must be the load balancer's ARN")
	}
	return block.Block{"id": id, "arn": id, "region": parsed.Region}, nil
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(marker *string) ([]block.Block, *string, error) {
		out, err := client.ELBv2().DescribeLoadBalancers(ctx, &elb.DescribeLoadBalancersInput{Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.LoadBalancers, func(lb types.LoadBalancer) block.Block {
			return block.Block{"id": lb.LoadBalancerArn, "arn": lb.LoadBalancerArn, "name": lb.LoadBalancerName}
		}), out.NextMarker, nil
	})
}
