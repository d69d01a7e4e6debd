// Package securitygroup holds aws_security_group, its data sources, and aws_security_group_rule, which is one of its blocks as a resource.
package securitygroup

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

var notFound = []string{"InvalidGroup.NotFound", "InvalidSecurityGroupID.NotFound"}

var groups = ec2.Finder[types.SecurityGroup]{
	Page: func(ctx context.Context, client *conns.Client, r ec2.Request) ([]types.SecurityGroup, *string, error) {
		out, err := conns.EC2(client).DescribeSecurityGroups(ctx, &api.DescribeSecurityGroupsInput{GroupIds: r.IDs, Filters: r.Filters, NextToken: r.Token})
		if err != nil {
			return nil, nil, err
		}
		return out.SecurityGroups, out.NextToken, nil
	},
	IDFilter: "group-id",
	NotFound: notFound,
	ID:       func(g types.SecurityGroup) *string { return g.GroupId },
	IsWhole:  func(g types.SecurityGroup) bool { return g.GroupName != nil && g.Description != nil },
}

// Resource returns aws_security_group.
func Resource() *resource.Type {
	withRules := []string{string(ec2.Ingress), string(ec2.Egress)}
	// Every revoke comes before any rule is added, so a failure leaves no more open than before or than planned.
	ruleChanges := []resource.Change{{Of: withRules, Send: revokeRemoved}, {Of: withRules, Send: redescribe}, {Of: withRules, Send: authorizeAdded}}
	return &resource.Type{
		Noun:        "security group",
		Description: "A security group of a VPC. A new one allows no traffic: AWS's default egress rule is revoked.",
		Schema:      groupSchema(),
		Rules:       plan.Rules{"description": {Same: plan.SameOrDefault(defaultDescription)}},
		Local:       []string{revokeOnDelete},
		Upgraders: []func(map[string]any) error{func(state map[string]any) error {
			if state[revokeOnDelete] == nil {
				state[revokeOnDelete] = false
			}
			return nil
		}},
		Timeouts:      resource.Timeouts{Create: 10 * time.Minute, Delete: 15 * time.Minute},
		Identity:      ec2.Identity("security group"),
		Tags:          ec2.Tagger,
		TagPolicyType: "ec2:security-group",
		Naming:        resource.Naming{GeneratedPrefix: "terraform-", Find: findPlanned},
		Relations:     resource.Relations{Inline: block.Convert(directions, inlineRules)},
		Recovery:      resource.Recovery{NotFound: notFound},
		Adjust:        adjust,
		Check:         check,

		Create:      create,
		AfterCreate: []resource.Change{{Send: closeOrDiscard}, {Of: withRules, Send: authorizeAdded}},
		Read:        read,
		Changes:     ruleChanges,
		Delete:      remove,

		Import: resource.Import{
			ParseID: ec2.ParseID("sg-"),
			ID:      resource.Attribute("id"),
			Hint: func(o *resource.Operation) string {
				return fmt.Sprintf(`"$(aws ec2 describe-security-groups --region %s --filters 'Name=group-name,Values=%s' 'Name=vpc-id,Values=%s' --query 'SecurityGroups[].GroupId' --output text)"`,
					o.Client.Region, o.Planned.String("name"), cmp.Or(o.Planned.String("vpc_id"), "*"))
			},
		},
		List: resource.List{
			Schema: ec2.ListSchema("group_ids"),
			Each: func(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
				return resource.Seeds(groups.Each(ctx, client, ec2.ListRequest(query, "group_ids")), func(g types.SecurityGroup) block.Block {
					return block.Block{"id": g.GroupId, "name": g.GroupName}
				})
			},
		},
	}
}

func create(ctx context.Context, o *resource.Operation) error {
	out, err := conns.EC2(o.Client).CreateSecurityGroup(ctx, &api.CreateSecurityGroupInput{
		GroupName: o.Planned.StringPointer("name"), Description: new(cmp.Or(o.Planned.String("description"), defaultDescription)),
		VpcId: o.Planned.StringPointer("vpc_id"), TagSpecifications: ec2.TagSpecifications(types.ResourceTypeSecurityGroup, o.Tags),
	})
	if err == nil && out.GroupId != nil {
		o.Set(block.Block{"id": out.GroupId})
	}
	return err
}

func findPlanned(ctx context.Context, o *resource.Operation) error {
	name, vpc := o.Planned.String("name"), o.Planned.String("vpc_id")
	if vpc == "" {
		out, err := conns.EC2(o.Client).DescribeVpcs(ctx, &api.DescribeVpcsInput{Filters: []types.Filter{ec2.Filter("is-default", "true")}})
		if err != nil || len(out.Vpcs) == 0 {
			return cmp.Or(err, retry.ErrNotFound)
		}
		vpc = aws.ToString(out.Vpcs[0].VpcId)
	}
	for g, err := range groups.Each(ctx, o.Client, ec2.Request{Filters: []types.Filter{ec2.Filter("group-name", name), ec2.Filter("vpc-id", vpc)}}) {
		if err != nil {
			return err
		}
		if *g.GroupName == name { // A * in the name is a wildcard to the filter.
			o.Set(flatten(o.Client, g))
			return nil
		}
	}
	return retry.ErrNotFound
}

func read(ctx context.Context, o *resource.Operation) error {
	g, err := groups.Only(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	o.Set(flatten(o.Client, g))
	o.SetTags(ec2.FlattenTags(g.Tags))
	for _, d := range directions {
		o.Set(block.Block{string(d): regroup(heldRules(g, d), o.Written().Blocks(string(d)), o.ID())})
	}
	return nil
}

func flatten(client *conns.Client, g types.SecurityGroup) block.Block {
	return block.Block{
		"id": g.GroupId, "name": g.GroupName, "description": g.Description, "vpc_id": g.VpcId, "owner_id": g.OwnerId,
		"arn": ec2.ARN(client, aws.ToString(g.OwnerId), "security-group", *g.GroupId),
	}
}
