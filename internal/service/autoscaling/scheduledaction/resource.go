// Package scheduledaction holds aws_appautoscaling_scheduled_action.
package scheduledaction

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/applicationautoscaling"
	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling"
)

var actions = autoscaling.Finder[types.ScheduledAction]{
	Page: func(ctx context.Context, client *conns.Client, target autoscaling.Target, actionNames []string, token *string) ([]types.ScheduledAction, *string, error) {
		out, err := conns.AutoScaling(client).DescribeScheduledActions(ctx, &api.DescribeScheduledActionsInput{
			ServiceNamespace: target.Namespace, ResourceId: &target.ResourceID, ScalableDimension: target.Dimension, ScheduledActionNames: actionNames, NextToken: token,
		})
		if err != nil {
			return nil, nil, err
		}
		return out.ScheduledActions, out.NextToken, nil
	},
	Name: func(a types.ScheduledAction) *string {
		if a.Schedule == nil {
			return nil
		}
		return a.ScheduledActionName
	},
}

const (
	capacities  = "scalable_target_action"
	defaultZone = "UTC"
)

// Resource returns aws_appautoscaling_scheduled_action.
func Resource() *resource.Type {
	isTime := arg.Check(`a time in RFC 3339, such as "2030-01-31T08:00:00Z"`, func(text string) bool { return parseTime(text) != nil })
	capacity := arg.DigitsBetween(0, math.MaxInt32)
	sameTime := plan.Rule{KeepSpelling: true, Same: func(a, b any) bool {
		return aws.ToTime(parseTime(block.As[string](a))).Equal(aws.ToTime(parseTime(block.As[string](b))))
	}}
	return &resource.Type{
		Noun:        "scheduled action",
		Description: "Changes the range of a scalable target on a schedule. It takes over an action of the same name.",
		Schema: autoscaling.WithTarget(arg.Fields{
			"id":         arg.ID("The name, the namespace and the resource ID, joined by hyphens."),
			"arn":        arg.String("ARN of the scheduled action.", arg.ReadOnly),
			"name":       arg.String("Name of the scheduled action.", arg.Required, arg.ForceNew),
			"schedule":   arg.String("When it runs, as `at(…)`, `rate(…)` or `cron(…)`.", arg.Required),
			"timezone":   arg.String("IANA time zone of `schedule`. It does not apply to `start_time` and `end_time`.", arg.Default(defaultZone)),
			"start_time": arg.String("When a recurring schedule begins, in RFC 3339.", isTime),
			"end_time":   arg.String("When a recurring schedule ends, in RFC 3339.", isTime),
			capacities: arg.Block("The new range. At least one end is required.", arg.Fields{
				"min_capacity": arg.String("Least capacity. If omitted, it does not change.", capacity),
				"max_capacity": arg.String("Greatest capacity. If omitted, it does not change.", capacity),
			}, arg.Required),
		}),
		Rules:     plan.Rules{"start_time": sameTime, "end_time": sameTime, "timezone": {Same: plan.SameOrDefault(defaultZone)}},
		Naming:    resource.Naming{Key: resource.KeyOf(autoscaling.PartID), Find: read, IfExists: resource.Overwrite},
		Relations: resource.Relations{Parents: autoscaling.PartParents},
		Recovery: resource.Recovery{
			NotFound: autoscaling.NotFound,
			// The target may have been registered a moment ago.
			Transients: []retry.Transient{retry.OnCode(retry.ExistenceWindow, autoscaling.NotFound...)},
		},
		Check: check,

		Create:  put,
		Read:    read,
		Changes: []resource.Change{{Of: []string{"schedule", "timezone", "start_time", "end_time", capacities}, Send: put}},
		Delete:  remove,
	}
}

func check(p *resource.Planning) error {
	hasNone := plan.Inside(p.Desired[capacities], func(b block.Block) plan.Answer {
		return plan.And(plan.Is(b["min_capacity"], ""), plan.Is(b["max_capacity"], ""))
	})
	if plan.And(p.Changed(capacities), hasNone) == plan.Yes {
		return block.Path{capacities}.Problem("Missing capacity", "%s changes nothing. Give it min_capacity, max_capacity or both.", capacities)
	}
	return nil
}

func parseTime(text string) *time.Time {
	if parsed, err := time.Parse(time.RFC3339, text); err == nil {
		return &parsed
	}
	return nil
}

func formatTime(t *time.Time) string {
	if t == nil {
		return ""
	}
	return t.UTC().Format(time.RFC3339Nano)
}

func formatCapacity(n *int32) string {
	if n == nil {
		return ""
	}
	return fmt.Sprint(*n)
}

func place(b block.Block) block.Block {
	target, name := autoscaling.TargetOf(b), b.String("name")
	return target.Flatten(block.Block{"id": fmt.Sprintf("%s-%s-%s", name, target.Namespace, target.ResourceID), "name": name})
}

// put sends everything each time, because AWS deletes the times that a put leaves out.
func put(ctx context.Context, o *resource.Operation) error {
	b, target := o.Planned, autoscaling.TargetOf(o.Planned)
	_, err := conns.AutoScaling(o.Client).PutScheduledAction(ctx, &api.PutScheduledActionInput{
		ServiceNamespace: target.Namespace, ResourceId: &target.ResourceID, ScalableDimension: target.Dimension, ScheduledActionName: b.StringPointer("name"),
		Schedule: b.StringPointer("schedule"), Timezone: new(cmp.Or(b.String("timezone"), defaultZone)),
		StartTime: parseTime(b.String("start_time")), EndTime: parseTime(b.String("end_time")),
		ScalableTargetAction: block.One(b, capacities, func(b block.Block) types.ScalableTargetAction {
			return types.ScalableTargetAction{MinCapacity: b.Int32("min_capacity"), MaxCapacity: b.Int32("max_capacity")}
		}),
	})
	if err == nil {
		o.Set(place(b))
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	held, err := actions.Get(ctx, o.Client, autoscaling.TargetOf(o.State), o.State.String("name"))
	if err != nil {
		return err
	}
	o.Set(place(o.State))
	o.Set(block.Block{
		"arn": held.ScheduledActionARN, "schedule": held.Schedule, "timezone": cmp.Or(aws.ToString(held.Timezone), defaultZone),
		"start_time": formatTime(held.StartTime), "end_time": formatTime(held.EndTime),
		capacities: block.From(held.ScalableTargetAction, func(a types.ScalableTargetAction) block.Block {
			return block.Block{"min_capacity": formatCapacity(a.MinCapacity), "max_capacity": formatCapacity(a.MaxCapacity)}
		}),
	})
	return nil
}

func remove(ctx context.Context, o *resource.Operation) error {
	target := autoscaling.TargetOf(o.Prior)
	_, err := conns.AutoScaling(o.Client).DeleteScheduledAction(ctx, &api.DeleteScheduledActionInput{
		ServiceNamespace: target.Namespace, ResourceId: &target.ResourceID, ScalableDimension: target.Dimension, ScheduledActionName: o.Prior.StringPointer("name"),
	})
	return err
}
