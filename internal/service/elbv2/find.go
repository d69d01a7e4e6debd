package elbv2

import (
	"context"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// mostARNs is how many objects one describe call takes.
const mostARNs = 20

// NewFinder returns a look-up by ARN that joins concurrent calls to describe. WholeARN gives the ARN
// of an object in a reply, or nil if the object lacks something that it must have.
func NewFinder[T any](describe func(context.Context, *conns.Client, []string) ([]T, error), wholeARN func(T) *string) batch.Batcher[T] {
	return batch.Batcher[T]{
		Size: mostARNs,
		One: func(ctx context.Context, client *conns.Client, id string) (none T, _ error) {
			list, err := describe(ctx, client, []string{id})
			if err != nil {
				return none, err
			}
			return FirstWhole(list, wholeARN)
		},
		Many: func(ctx context.Context, client *conns.Client, ids []string) map[string]T {
			list, _ := describe(ctx, client, ids) // On an error, each caller asks again alone.
			found := map[string]T{}
			for _, object := range list {
				if id := wholeARN(object); id != nil {
					found[*id] = object
				}
			}
			return found
		},
	}
}

// FirstWhole takes an empty list for a bad reply: AWS reports a missing object as an error.
func FirstWhole[T any](list []T, wholeARN func(T) *string) (none T, _ error) {
	if len(list) == 0 || wholeARN(list[0]) == nil {
		return none, retry.ErrIncomplete
	}
	return list[0], nil
}

// Listeners returns all the listeners of a load balancer.
func Listeners(ctx context.Context, client *conns.Client, balancerARN string) ([]types.Listener, error) {
	return resource.AllPages(func(marker *string) ([]types.Listener, *string, error) {
		out, err := conns.ELBv2(client).DescribeListeners(ctx, &api.DescribeListenersInput{LoadBalancerArn: &balancerARN, Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		if out.Listeners == nil {
			return nil, nil, retry.ErrIncomplete
		}
		return out.Listeners, out.NextMarker, nil
	})
}

// Rules returns the rules of a listener, without its default one.
func Rules(ctx context.Context, client *conns.Client, listenerARN string) ([]types.Rule, error) {
	rules, err := resource.AllPages(func(marker *string) ([]types.Rule, *string, error) {
		out, err := conns.ELBv2(client).DescribeRules(ctx, &api.DescribeRulesInput{ListenerArn: &listenerARN, Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		if out.Rules == nil || slices.ContainsFunc(out.Rules, func(r types.Rule) bool { return r.RuleArn == nil || r.Priority == nil }) {
			return nil, nil, retry.ErrIncomplete
		}
		return out.Rules, out.NextMarker, nil
	})
	return slices.DeleteFunc(rules, func(r types.Rule) bool { return *r.Priority == "default" }), err
}
