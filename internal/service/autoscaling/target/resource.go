// Package target holds aws_appautoscaling_target.
package target

import (
	"cmp"
	"context"
	"errors"
	"strings"

	api "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling"
)

var targets = autoscaling.Finder[types.ScalableTarget]{
	Page: func(ctx context.Context, client *conns.Client, scope autoscaling.Target, ids []string, token *string) ([]types.ScalableTarget, *string, error) {
		out, err := conns.AutoScaling(client).DescribeScalableTargets(ctx, &api.DescribeScalableTargetsInput{
			ServiceNamespace: scope.Namespace, ScalableDimension: scope.Dimension, ResourceIds: ids, NextToken: token,
		})
		if err != nil {
			return nil, nil, err
		}
		return out.ScalableTargets, out.NextToken, nil
	},
	Name: func(t types.ScalableTarget) *string {
		if t.MinCapacity == nil || t.MaxCapacity == nil {
			return nil
		}
		return t.ResourceId
	},
}

// Resource returns aws_appautoscaling_target.
func Resource() *resource.Type {
	importID := func(state block.Block) string { return autoscaling.TargetOf(state).String() }
	return &resource.Type{
		Noun:        "scalable target",
		Description: "The range within which Application Auto Scaling may scale something, such as an ECS service. It takes over a target that exists.",
		Schema: autoscaling.WithTarget(arg.Fields{
			"id":           arg.ID("The `resource_id`."),
			"arn":          arg.String("ARN of the target. An old one may have none, and cannot be tagged.", arg.ReadOnly),
			"min_capacity": arg.Int("Least capacity. AWS moves the current capacity into the range at once.", arg.Required),
			"max_capacity": arg.Int("Greatest capacity.", arg.Required),
			"role_arn":     arg.String("ARN of the role that scales. It has no effect where AWS has a service-linked role, as for ECS.", arg.Computed),
			"suspended_state": arg.Block("Kinds of scaling that are paused. If omitted, they do not change.", arg.Fields{
				"dynamic_scaling_in_suspended":  arg.Bool("Whether policies may not scale in.", arg.Default(false)),
				"dynamic_scaling_out_suspended": arg.Bool("Whether policies may not scale out.", arg.Default(false)),
				"scheduled_scaling_suspended":   arg.Bool("Whether scheduled actions are paused.", arg.Default(false)),
			}, arg.Computed),
			"tags":     arg.Tags(),
			"tags_all": arg.TagsAll(),
		}),
		Rules: plan.Rules{"role_arn": {Same: func(held, _ any) bool { return strings.Contains(block.As[string](held), ":role/aws-service-role/") }}},
		Tags: &resource.Tagger{Add: addTags, Remove: removeTags, RefusedOnCreate: func(err error) bool {
			return tfawserr.ErrMessageContains(err, "ValidationException", "tried to tag already exists")
		}},
		Naming:    resource.Naming{Key: autoscaling.TargetKey, Find: read, IfExists: resource.Overwrite},
		Relations: resource.Relations{Parents: autoscaling.TargetParents},
		Recovery: resource.Recovery{
			NotFound:   autoscaling.NotFound,
			Transients: []retry.Transient{retry.OnMessage(retry.PropagationWindow, "ValidationException", "Unable to assume IAM role", "ECS service doesn't exist")},
		},
		Adjust: adjust,

		Create:  register,
		Read:    read,
		Changes: []resource.Change{{Of: []string{"min_capacity", "max_capacity", "role_arn", "suspended_state"}, Send: register}},
		Delete:  deregister,

		Import: resource.Import{ParseID: parseID, ID: importID},
	}
}

const untaggable = "This scalable target has no ARN, so AWS cannot tag it. Replace it with -replace to give it one."

func adjust(_ context.Context, p *resource.Planning) {
	if !p.Creating() && p.Prior.String("arn") == "" {
		p.KeepTags(untaggable)
	}
}

func register(ctx context.Context, o *resource.Operation) error {
	target := autoscaling.TargetOf(o.Planned)
	in := &api.RegisterScalableTargetInput{
		ServiceNamespace: target.Namespace, ResourceId: &target.ResourceID, ScalableDimension: target.Dimension,
		MinCapacity: o.Planned.Int32("min_capacity"), MaxCapacity: o.Planned.Int32("max_capacity"), RoleARN: o.Planned.StringPointer("role_arn"),
		SuspendedState: block.One(o.Planned, "suspended_state", func(b block.Block) types.SuspendedState {
			return types.SuspendedState{
				DynamicScalingInSuspended:  new(b.Bool("dynamic_scaling_in_suspended")),
				DynamicScalingOutSuspended: new(b.Bool("dynamic_scaling_out_suspended")),
				ScheduledScalingSuspended:  new(b.Bool("scheduled_scaling_suspended")),
			}
		}),
	}
	if len(o.Tags) > 0 {
		in.Tags = o.Tags
	}
	_, err := conns.AutoScaling(o.Client).RegisterScalableTarget(ctx, in)
	if err == nil {
		o.Set(target.Flatten(block.Block{"id": target.ResourceID}))
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	target := autoscaling.TargetOf(o.State)
	held, err := targets.Get(ctx, o.Client, autoscaling.Target{Namespace: target.Namespace, Dimension: target.Dimension}, target.ResourceID)
	if err != nil {
		return err
	}
	suspended := cmp.Or(held.SuspendedState, &types.SuspendedState{})
	o.Set(target.Flatten(block.Block{
		"id": target.ResourceID, "arn": held.ScalableTargetARN, "role_arn": held.RoleARN, "min_capacity": held.MinCapacity, "max_capacity": held.MaxCapacity,
		"suspended_state": []block.Block{{
			"dynamic_scaling_in_suspended":  suspended.DynamicScalingInSuspended,
			"dynamic_scaling_out_suspended": suspended.DynamicScalingOutSuspended,
			"scheduled_scaling_suspended":   suspended.ScheduledScalingSuspended,
		}},
	}))
	if o.State.String("arn") == "" {
		return nil
	}
	out, err := conns.AutoScaling(o.Client).ListTagsForResource(ctx, &api.ListTagsForResourceInput{ResourceARN: held.ScalableTargetARN})
	return o.SetListedTags(cmp.Or(out, &api.ListTagsForResourceOutput{}).Tags, err)
}

func addTags(ctx context.Context, o *resource.Operation, values map[string]string) error {
	if o.Prior == nil { // The create took over a target, whose ARN is not known yet.
		if err := read(ctx, o); err != nil {
			return err
		}
	}
	if o.State.String("arn") == "" {
		o.Warn("tags", "Tags not sent", untaggable)
		return nil
	}
	_, err := conns.AutoScaling(o.Client).TagResource(ctx, &api.TagResourceInput{ResourceARN: o.State.StringPointer("arn"), Tags: values})
	return err
}

func removeTags(ctx context.Context, o *resource.Operation, keys []string) error {
	_, err := conns.AutoScaling(o.Client).UntagResource(ctx, &api.UntagResourceInput{ResourceARN: o.State.StringPointer("arn"), TagKeys: keys})
	return err
}

func deregister(ctx context.Context, o *resource.Operation) error {
	target := autoscaling.TargetOf(o.Prior)
	_, err := conns.AutoScaling(o.Client).DeregisterScalableTarget(ctx, &api.DeregisterScalableTargetInput{
		ServiceNamespace: target.Namespace, ResourceId: &target.ResourceID, ScalableDimension: target.Dimension,
	})
	return err
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	target, rest, ok := autoscaling.ParseID(id)
	if !ok || rest != "" {
		return nil, errors.New("the id must be NAMESPACE/RESOURCE_ID/DIMENSION, such as ecs/service/main/web/ecs:service:DesiredCount")
	}
	return target.Flatten(block.Block{"id": target.ResourceID}), nil
}
