// Package targetgroup holds aws_lb_target_group, which is also served as aws_alb_target_group.
package targetgroup

import (
	"context"
	"fmt"
	"iter"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

// Resource returns aws_lb_target_group.
func Resource() *resource.Type {
	const noun = "target group"
	attributes := resource.Change{If: func(o *resource.Operation) bool { return len(changedAttributes(o)) > 0 }, Send: modifyAttributes}
	return &resource.Type{
		Noun:          noun,
		Description:   "A group of targets that a load balancer forwards to. `aws_lb_target_group` and `aws_alb_target_group` are the same.",
		Schema:        groupSchema(),
		Rules:         groupRules(),
		Identity:      elbv2.Identity(noun),
		Tags:          elbv2.Tagger,
		TagPolicyType: "elasticloadbalancing:targetgroup",
		Naming:        resource.Naming{GeneratedPrefix: "tf-", Find: findPlanned, IfExists: resource.CheckFirst},
		Recovery:      resource.Recovery{NotFound: []string{"TargetGroupNotFound"}},
		Adjust:        adjust,
		Check:         check,

		Create:      create,
		AfterCreate: []resource.Change{attributes},
		Read:        read,
		Changes:     []resource.Change{{Of: []string{"health_check"}, Send: modifyHealthCheck}, attributes},
		Delete:      remove,
		Exists:      exists,

		Import: resource.Import{ParseID: elbv2.ParseARN("targetgroup", noun), ID: resource.Attribute("arn"), Hint: importHint, TrimConfig: trimConfig},
		List:   resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	}
}

var groups = elbv2.NewFinder(func(ctx context.Context, client *conns.Client, ids []string) ([]types.TargetGroup, error) {
	out, err := conns.ELBv2(client).DescribeTargetGroups(ctx, &api.DescribeTargetGroupsInput{TargetGroupArns: ids})
	if err != nil {
		return nil, err
	}
	return out.TargetGroups, nil
}, wholeARN)

func wholeARN(g types.TargetGroup) *string {
	if g.TargetGroupName == nil || g.HealthCheckIntervalSeconds == nil || g.Protocol == "" && g.TargetType != lambda {
		return nil
	}
	return g.TargetGroupArn
}

func setFirst(o *resource.Operation, list []types.TargetGroup) error {
	g, err := elbv2.FirstWhole(list, wholeARN)
	if err == nil {
		o.Set(flattenGroup(g))
	}
	return err
}

func create(ctx context.Context, o *resource.Operation) error {
	out, err := conns.ELBv2(o.Client).CreateTargetGroup(ctx, createInput(o))
	if err != nil {
		return err
	}
	return setFirst(o, out.TargetGroups)
}

func findPlanned(ctx context.Context, o *resource.Operation) error {
	out, err := conns.ELBv2(o.Client).DescribeTargetGroups(ctx, &api.DescribeTargetGroupsInput{Names: elbv2.NamesIn(o.Planned)})
	if err != nil {
		return err
	}
	return setFirst(o, out.TargetGroups)
}

func read(ctx context.Context, o *resource.Operation) error {
	g, err := groups.Get(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	o.Set(flattenGroup(g))
	if err := elbv2.ReadTags(ctx, o); err != nil {
		return err
	}
	out, err := conns.ELBv2(o.Client).DescribeTargetGroupAttributes(ctx, &api.DescribeTargetGroupAttributesInput{TargetGroupArn: g.TargetGroupArn})
	if err == nil && !slices.ContainsFunc(out.Attributes, func(a types.TargetGroupAttribute) bool { return a.Value != nil }) {
		err = retry.ErrIncomplete
	}
	if err != nil {
		return fmt.Errorf("reading attributes: %w", err)
	}
	o.Set(flattenAttributes(out.Attributes, o.State))
	return nil
}

func modifyHealthCheck(ctx context.Context, o *resource.Operation) error {
	if _, err := conns.ELBv2(o.Client).ModifyTargetGroup(ctx, healthCheckInput(o.Planned)); err != nil {
		return fmt.Errorf("changing the health check: %w", err)
	}
	return nil
}

func modifyAttributes(ctx context.Context, o *resource.Operation) error {
	in := &api.ModifyTargetGroupAttributesInput{TargetGroupArn: new(o.ID()), Attributes: changedAttributes(o)}
	if _, err := conns.ELBv2(o.Client).ModifyTargetGroupAttributes(ctx, in); err != nil {
		return fmt.Errorf("changing attributes: %w", err)
	}
	return nil
}

func exists(ctx context.Context, o *resource.Operation) error {
	_, err := groups.One(ctx, o.Client, o.ID())
	return err
}

func importHint(o *resource.Operation) string {
	return fmt.Sprintf(`"$(aws elbv2 describe-target-groups --region %s --names %s --query 'TargetGroups[0].TargetGroupArn' --output text)"`,
		o.Client.Region, o.Planned.String("name"))
}

// list yields every target group, or the one that a data source names.
func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(marker *string) ([]block.Block, *string, error) {
		out, err := conns.ELBv2(client).DescribeTargetGroups(ctx, &api.DescribeTargetGroupsInput{Names: elbv2.NamesIn(query), Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		if out.TargetGroups == nil {
			return nil, nil, retry.ErrIncomplete
		}
		return block.Convert(out.TargetGroups, func(g types.TargetGroup) block.Block {
			return block.Block{"id": g.TargetGroupArn, "arn": g.TargetGroupArn, "name": g.TargetGroupName}
		}), out.NextMarker, nil
	})
}
