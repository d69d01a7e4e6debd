// Package policy holds aws_appautoscaling_policy.
package policy

import (
	"context"
	"errors"
	"iter"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling"
)

var policies = autoscaling.Finder[types.ScalingPolicy]{
	Page: func(ctx context.Context, client *conns.Client, target autoscaling.Target, policyNames []string, token *string) ([]types.ScalingPolicy, *string, error) {
		in := &api.DescribeScalingPoliciesInput{ServiceNamespace: target.Namespace, ScalableDimension: target.Dimension, PolicyNames: policyNames, NextToken: token}
		if target.ResourceID != "" {
			in.ResourceId = &target.ResourceID
		}
		out, err := conns.AutoScaling(client).DescribeScalingPolicies(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		return out.ScalingPolicies, out.NextToken, nil
	},
	Name: func(p types.ScalingPolicy) *string {
		if p.PolicyType == "" {
			return nil
		}
		return p.PolicyName
	},
}

// Resource returns aws_appautoscaling_policy.
func Resource() *resource.Type {
	settings := []string{"policy_type", step, tracking, predictive}
	return &resource.Type{
		Noun:        "scaling policy",
		Description: "Scales a scalable target by steps, by tracking a metric, or by forecast. It takes over a policy of the same name.",
		Schema:      policySchema(),
		Rules:       policyRules(),
		Identity: []resource.IdentityPart{
			{Name: "service_namespace", Description: "Namespace of the AWS service."}, {Name: "resource_id", Description: "What is scaled."},
			{Name: "scalable_dimension", Description: "Quantity that is scaled."}, {Name: "name", Description: "Name of the policy."},
			resource.Account, resource.Region,
		},
		Naming:    resource.Naming{Key: resource.KeyOf(autoscaling.PartID), Find: read, IfExists: resource.Overwrite},
		Relations: resource.Relations{Parents: autoscaling.PartParents},
		Recovery: resource.Recovery{
			NotFound: autoscaling.NotFound,
			// The target may have been registered a moment ago.
			Transients: []retry.Transient{autoscaling.AlarmsUnreachable, retry.OnCode(retry.PropagationWindow, autoscaling.NotFound...)},
		},
		Adjust: func(_ context.Context, p *resource.Planning) {
			p.Recompute("alarm_arns", p.Changed(tracking)) // Each put makes new alarms.
		},

		Create:  put,
		Read:    read,
		Changes: []resource.Change{{Of: settings, Send: put}},
		Delete:  remove,

		Import: resource.Import{ParseID: parseID, ID: autoscaling.PartID},
		List: resource.List{
			Schema: arg.Fields{
				"region":            arg.ListRegion(),
				"service_namespace": arg.String("Namespace of the AWS service whose policies are listed, such as `ecs`.", arg.Required),
			},
			Each: list,
		},
	}
}

func place(target autoscaling.Target, name string) block.Block {
	return target.Flatten(block.Block{"id": name, "name": name})
}

func put(ctx context.Context, o *resource.Operation) error {
	b, target := o.Planned, autoscaling.TargetOf(o.Planned)
	_, err := conns.AutoScaling(o.Client).PutScalingPolicy(ctx, &api.PutScalingPolicyInput{
		ServiceNamespace: target.Namespace, ResourceId: &target.ResourceID, ScalableDimension: target.Dimension,
		PolicyName: b.StringPointer("name"), PolicyType: types.PolicyType(b.String("policy_type")),
		StepScalingPolicyConfiguration:           stepSettings(b),
		TargetTrackingScalingPolicyConfiguration: block.One(b, tracking, expandTracking),
		PredictiveScalingPolicyConfiguration:     block.One(b, predictive, expandPredictive),
	})
	if err == nil {
		o.Set(place(target, b.String("name")))
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	target, name := autoscaling.TargetOf(o.State), o.State.String("name")
	held, err := policies.Get(ctx, o.Client, target, name)
	if err != nil {
		return err
	}
	o.Set(place(target, name))
	o.Set(block.Block{
		"arn": held.PolicyARN, "policy_type": held.PolicyType,
		"alarm_arns": block.Convert(held.Alarms, func(a types.Alarm) string { return aws.ToString(a.AlarmARN) }),
		step:         block.From(held.StepScalingPolicyConfiguration, flattenStep),
		tracking:     block.From(held.TargetTrackingScalingPolicyConfiguration, flattenTracking),
		predictive:   block.From(held.PredictiveScalingPolicyConfiguration, flattenPredictive),
	})
	return nil
}

func remove(ctx context.Context, o *resource.Operation) error {
	target := autoscaling.TargetOf(o.Prior)
	_, err := conns.AutoScaling(o.Client).DeleteScalingPolicy(ctx, &api.DeleteScalingPolicyInput{
		ServiceNamespace: target.Namespace, ResourceId: &target.ResourceID, ScalableDimension: target.Dimension, PolicyName: o.Prior.StringPointer("name"),
	})
	return err
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	target, name, ok := autoscaling.ParseID(id)
	if !ok || name == "" {
		return nil, errors.New("the id must be NAMESPACE/RESOURCE_ID/DIMENSION/NAME, such as ecs/service/main/web/ecs:service:DesiredCount/cpu")
	}
	return place(target, name), nil
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	all := policies.Each(ctx, client, autoscaling.Target{Namespace: types.ServiceNamespace(query.String("service_namespace"))})
	return resource.Seeds(all, func(p types.ScalingPolicy) block.Block {
		return place(autoscaling.Target{Namespace: p.ServiceNamespace, ResourceID: aws.ToString(p.ResourceId), Dimension: p.ScalableDimension}, *p.PolicyName)
	})
}
