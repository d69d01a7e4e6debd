// Package alarm holds aws_cloudwatch_metric_alarm.
package alarm

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/cloudwatch"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatch/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Resource returns aws_cloudwatch_metric_alarm.
func Resource() *resource.Type {
	fields := alarmSchema()
	settings := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(argument string) bool {
		return slices.Contains([]string{"id", "arn", name, "region", "tags", "tags_all"}, argument)
	})
	return &resource.Type{
		Noun:        "metric alarm",
		Description: "A CloudWatch alarm on a metric, on metric math, on an anomaly band or on a PromQL query.",
		Schema:      fields,
		Rules:       plan.Rules{queries: {Key: "id"}},
		Upgraders: []func(map[string]any) error{func(state map[string]any) error {
			state["treat_missing_data"] = missingData
			return nil
		}},
		Identity:      []resource.IdentityPart{{Name: name, Description: "Name of the alarm."}, resource.Account, resource.Region},
		Tags:          &resource.Tagger{Add: addTags, Remove: removeTags},
		TagPolicyType: "cloudwatch:alarm",
		Naming:        resource.Naming{Key: resource.KeyOf(resource.Attribute(name)), Find: find, IfExists: resource.CheckFirst},
		Recovery:      resource.Recovery{NotFound: []string{"ResourceNotFound", "ResourceNotFoundException"}},
		Adjust:        adjust,
		Check:         check,

		Create:  create,
		Read:    read,
		Changes: []resource.Change{{Of: settings, Send: update}},
		Delete:  remove,

		Import: resource.Import{
			ParseID:    func(_ *conns.Client, id string) (block.Block, error) { return seed(id), nil },
			ID:         resource.Attribute(name),
			TrimConfig: trimConfig,
		},
		List: resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	}
}

func seed(alarm string) block.Block { return block.Block{"id": alarm, name: alarm} }

// mostAlarms is the most that one DescribeAlarms takes and returns.
const mostAlarms = 100

func describe(ctx context.Context, client *conns.Client, names ...string) iter.Seq2[types.MetricAlarm, error] {
	return resource.Pages(func(token *string) ([]types.MetricAlarm, *string, error) {
		out, err := conns.CloudWatch(client).DescribeAlarms(ctx, &api.DescribeAlarmsInput{AlarmNames: names, MaxRecords: new(int32(mostAlarms)), NextToken: token})
		if err != nil {
			return nil, nil, err
		}
		if out.MetricAlarms == nil || slices.ContainsFunc(out.MetricAlarms, func(a types.MetricAlarm) bool {
			return a.AlarmName == nil || a.AlarmArn == nil || a.ActionsEnabled == nil
		}) {
			return nil, nil, retry.ErrIncomplete
		}
		return out.MetricAlarms, out.NextToken, nil
	})
}

var alarms = batch.Batcher[types.MetricAlarm]{
	Size: mostAlarms,
	One: func(ctx context.Context, client *conns.Client, name string) (types.MetricAlarm, error) {
		for a, err := range describe(ctx, client, name) {
			return a, err
		}
		return types.MetricAlarm{}, retry.ErrNotFound
	},
	Many: func(ctx context.Context, client *conns.Client, names []string) map[string]types.MetricAlarm {
		found := map[string]types.MetricAlarm{}
		for a, err := range describe(retry.Optional(ctx), client, names...) {
			if err == nil { // On an error, each caller asks again alone.
				found[*a.AlarmName] = a
			}
		}
		return found
	},
}

func create(ctx context.Context, o *resource.Operation) error {
	in := expand(o.Planned)
	in.Tags = expandTags(o.Tags)
	_, err := conns.CloudWatch(o.Client).PutMetricAlarm(ctx, in)
	if err == nil {
		o.Set(seed(*in.AlarmName))
	}
	return err
}

func find(ctx context.Context, o *resource.Operation) error {
	a, err := alarms.Get(ctx, o.Client, o.Written().String(name))
	if err != nil {
		return err
	}
	if written := o.Written().StringPointer("treat_missing_data"); a.EvaluationCriteria != nil && written != nil {
		a.TreatMissingData = written // A PromQL alarm has none, and hashicorp/aws would plan to set it.
	}
	o.Set(flatten(a))
	return nil
}

func read(ctx context.Context, o *resource.Operation) error {
	if err := find(ctx, o); err != nil {
		return err
	}
	var held map[string]string
	out, err := conns.CloudWatch(o.Client).ListTagsForResource(ctx, &api.ListTagsForResourceInput{ResourceARN: o.State.StringPointer("arn")})
	if err == nil && out.Tags != nil && !slices.ContainsFunc(out.Tags, func(tag types.Tag) bool { return tag.Key == nil || tag.Value == nil }) {
		held = tags.Collect(out.Tags, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
	}
	return o.SetListedTags(held, err)
}

// update sends the settings that the schema lacks as AWS has them, because the call replaces the whole alarm.
func update(ctx context.Context, o *resource.Operation) error {
	held, err := alarms.Get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	in := expand(o.Planned)
	in.ActionConfiguration, in.WarmUpConfiguration = held.ActionConfiguration, held.WarmUpConfiguration
	if in.EvaluationCriteria == nil {
		in.EvaluationWindow = held.EvaluationWindow
	}
	_, err = conns.CloudWatch(o.Client).PutMetricAlarm(ctx, in)
	return err
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.CloudWatch(o.Client).DeleteAlarms(ctx, &api.DeleteAlarmsInput{AlarmNames: []string{o.ID()}})
	return err
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Seeds(describe(ctx, client), func(a types.MetricAlarm) block.Block { return seed(*a.AlarmName) })
}

func expandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

// arnOf serves a create too, which may tag the alarm before it has read it.
func arnOf(o *resource.Operation) *string {
	built := arn.ARN{Partition: o.Client.Partition, Service: "cloudwatch", Region: o.Client.Region, AccountID: o.Client.AccountID, Resource: "alarm:" + o.ID()}
	return new(cmp.Or(o.State.String("arn"), built.String()))
}

func addTags(ctx context.Context, o *resource.Operation, values map[string]string) error {
	_, err := conns.CloudWatch(o.Client).TagResource(ctx, &api.TagResourceInput{ResourceARN: arnOf(o), Tags: expandTags(values)})
	return err
}

func removeTags(ctx context.Context, o *resource.Operation, keys []string) error {
	_, err := conns.CloudWatch(o.Client).UntagResource(ctx, &api.UntagResourceInput{ResourceARN: arnOf(o), TagKeys: keys})
	return err
}
