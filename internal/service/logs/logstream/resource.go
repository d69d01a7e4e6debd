// Package logstream holds aws_cloudwatch_log_stream.
package logstream

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/logs"
)

const group = "log_group_name"

// Resource returns aws_cloudwatch_log_stream.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "log stream",
		Description: "A log stream in a CloudWatch Logs log group. Destroying it deletes its events.",
		Schema: arg.Fields{
			"id":     arg.ID("Name of the log stream."),
			"arn":    arg.String("ARN of the log stream.", arg.ReadOnly),
			"name":   arg.String("Name of the log stream.", arg.Required, arg.ForceNew, arg.Check("at most 512 characters, with no colon or asterisk", isName)),
			group:    arg.String("Name of the log group.", arg.Required, arg.ForceNew),
			"region": arg.Region(),
		},
		Naming:    resource.Naming{Key: resource.KeyOf(importID), Find: resource.FindByName},
		Relations: resource.Relations{Parents: func(b block.Block) []ledger.Key { return []ledger.Key{logs.GroupKey(b.String(group))} }},
		Recovery: resource.Recovery{
			NotFound: []string{"ResourceNotFoundException"},
			// The log group may have been made a moment ago.
			Transients: []retry.Transient{retry.OnCode(retry.ReplicaLagWindow, "ResourceNotFoundException")},
		},

		Create: create,
		Read:   read,
		Delete: remove,

		Import: resource.Import{ParseID: parseID, ID: importID},
	}
}

func isName(name string) bool {
	return name != "" && utf8.RuneCountInString(name) <= 512 && !strings.ContainsAny(name, ":*")
}

func importID(state block.Block) string { return state.String(group) + ":" + state.String("name") }

func parseID(_ *conns.Client, id string) (block.Block, error) {
	groupName, name, _ := strings.Cut(id, ":")
	if groupName == "" || !isName(name) {
		return nil, errors.New("the id must be LOG_GROUP_NAME:LOG_STREAM_NAME")
	}
	return block.Block{"id": name, "name": name, group: groupName}, nil
}

func create(ctx context.Context, o *resource.Operation) error {
	in := &api.CreateLogStreamInput{LogGroupName: o.Planned.StringPointer(group), LogStreamName: o.Planned.StringPointer("name")}
	_, err := conns.Logs(o.Client).CreateLogStream(ctx, in)
	if err == nil {
		o.Set(block.Block{"id": in.LogStreamName, "name": in.LogStreamName, group: in.LogGroupName})
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	in := &api.DescribeLogStreamsInput{LogGroupName: o.State.StringPointer(group), LogStreamNamePrefix: new(o.ID())}
	for stream, err := range resource.Pages(func(token *string) ([]types.LogStream, *string, error) {
		in.NextToken = token
		out, err := conns.Logs(o.Client).DescribeLogStreams(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		if out.LogStreams == nil {
			return nil, nil, retry.ErrIncomplete
		}
		return out.LogStreams, out.NextToken, nil
	}) {
		switch {
		case err != nil:
			return err
		case stream.Arn == nil || stream.LogStreamName == nil:
			return retry.ErrIncomplete
		case aws.ToString(stream.LogStreamName) == o.ID():
			o.Set(block.Block{"arn": stream.Arn, "name": stream.LogStreamName, group: in.LogGroupName})
			return nil
		}
	}
	return retry.ErrNotFound
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.Logs(o.Client).DeleteLogStream(ctx, &api.DeleteLogStreamInput{LogGroupName: o.State.StringPointer(group), LogStreamName: new(o.ID())})
	return err
}
