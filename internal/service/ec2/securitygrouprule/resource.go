// Package securitygrouprule holds aws_vpc_security_group_ingress_rule and aws_vpc_security_group_egress_rule.
package securitygrouprule

import (
	"context"
	"fmt"
	"iter"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// Ingress returns aws_vpc_security_group_ingress_rule.
func Ingress() *resource.Type { return ruleType{ec2.Ingress}.declare("source") }

// Egress returns aws_vpc_security_group_egress_rule.
func Egress() *resource.Type { return ruleType{ec2.Egress}.declare("destination") }

type ruleType struct{ direction ec2.Direction }

func (t ruleType) declare(peer string) *resource.Type {
	noun, fields := fmt.Sprintf("security group %s rule", t.direction), ruleSchema(peer)
	return &resource.Type{
		Noun:        noun,
		Description: fmt.Sprintf("One %s rule of a security group, with one %s. Do not use it together with the group's own `%[1]s` argument.", t.direction, peer),
		Schema:      fields,
		Rules:       ruleRules(fields),
		Identity:    ec2.Identity("rule"),
		Tags:        ec2.Tagger,
		Naming:      resource.Naming{Key: t.key, Find: t.findPlanned},
		Recovery: resource.Recovery{
			NotFound: ec2.Rules.NotFound,
			// The group, or the one that the rule names, may have been made a moment ago.
			Transients: []retry.Transient{retry.OnCode(retry.ReplicaLagWindow, noSuchGroup)},
		},
		Adjust: t.adjust,

		Create:  t.create,
		Read:    t.read,
		Changes: []resource.Change{{Of: append([]string{"ip_protocol", "from_port", "to_port", "description"}, peerArguments[:]...), Send: modify}},
		Delete:  t.remove,

		Import: resource.Import{
			ParseID: ec2.ParseID("sgr-"),
			ID:      resource.Attribute("id"),
			Hint: func(o *resource.Operation) string {
				return fmt.Sprintf("ID\nThis lists the ids:\n  aws ec2 describe-security-group-rules --region %s --filters Name=group-id,Values=%s", o.Client.Region, o.Planned.String(group))
			},
		},
		List: resource.List{Schema: ec2.ListSchema("security_group_rule_ids"), Each: t.list},
	}
}

const noSuchGroup = "InvalidGroup.NotFound"

func (t ruleType) has(r types.SecurityGroupRule) bool {
	return *r.IsEgress == (t.direction == ec2.Egress)
}

func (t ruleType) create(ctx context.Context, o *resource.Operation) error {
	permission := types.IpPermission{IpProtocol: o.Planned.StringPointer("ip_protocol"), FromPort: o.Planned.Int32("from_port"), ToPort: o.Planned.Int32("to_port")}
	kind, peer := peerOf(o.Planned)
	ec2.AddPeer(&permission, kind, peer, o.Planned.StringPointer("description"))
	added, err := t.direction.Authorize(ctx, o.Client, o.Planned.String(group), []types.IpPermission{permission},
		ec2.TagSpecifications(types.ResourceTypeSecurityGroupRule, o.Tags))
	if err == nil && len(added) > 0 {
		o.Set(block.Block{"id": added[0].SecurityGroupRuleId, group: o.Planned[group]})
	}
	return err
}

func (t ruleType) findPlanned(ctx context.Context, o *resource.Operation) error {
	for r, err := range ec2.Rules.Each(ctx, o.Client, ec2.Where("group-id", o.Planned.String(group))) {
		if err != nil {
			return err
		}
		if ec2.KeyOfRule(r) == t.key(o.Planned) {
			o.Set(block.Block{"id": r.SecurityGroupRuleId, group: r.GroupId, "description": flatten(o.Client, r)["description"]})
			return nil
		}
	}
	return retry.ErrNotFound
}

func (t ruleType) read(ctx context.Context, o *resource.Operation) error {
	r, err := ec2.Rules.Only(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	if !t.has(r) {
		return fmt.Errorf("%w: it is not an %s rule", retry.ErrNotFound, t.direction)
	}
	state := flatten(o.Client, r)
	for _, port := range ports {
		// AWS reports -1 for a port that it ignores or that was left out. Only ICMP must have it written.
		written := o.Written()[port]
		if !ec2.HasPorts(*r.IpProtocol) || written == nil && block.Plain(state[port]) == anyPort && ec2.Protocol(*r.IpProtocol) != "icmp" {
			state[port] = written
		}
	}
	o.Set(state)
	o.SetTags(ec2.FlattenTags(r.Tags))
	return nil
}

func flatten(client *conns.Client, r types.SecurityGroupRule) block.Block {
	state := block.Block{
		"id": r.SecurityGroupRuleId, "security_group_rule_id": r.SecurityGroupRuleId, group: r.GroupId,
		"arn":         ec2.ARN(client, client.AccountID, "security-group-rule", *r.SecurityGroupRuleId),
		"ip_protocol": r.IpProtocol, "from_port": r.FromPort, "to_port": r.ToPort, "description": nil,
		"cidr_ipv4": r.CidrIpv4, "cidr_ipv6": r.CidrIpv6, "prefix_list_id": r.PrefixListId, referencedGroup: nil,
	}
	if aws.ToString(r.Description) != "" {
		state["description"] = r.Description
	}
	if peer := r.ReferencedGroupInfo; peer != nil {
		state[referencedGroup] = ec2.GroupReference(client.AccountID, peer.UserId, peer.GroupId)
	}
	return state
}

// modify replaces the rule in one call. Unlike the create, that call refuses ports under protocol -1, and a group with its account.
func modify(ctx context.Context, o *resource.Operation) error {
	b := o.Planned
	request := &types.SecurityGroupRuleRequest{
		IpProtocol: b.StringPointer("ip_protocol"), Description: b.StringPointer("description"),
		CidrIpv4: b.StringPointer("cidr_ipv4"), CidrIpv6: b.StringPointer("cidr_ipv6"), PrefixListId: b.StringPointer("prefix_list_id"),
	}
	if ec2.HasPorts(b.String("ip_protocol")) {
		request.FromPort, request.ToPort = b.Int32("from_port"), b.Int32("to_port")
	}
	if kind, peer := peerOf(b); kind == ec2.Group {
		request.ReferencedGroupId = new(kind.Peer(peer))
	}
	_, err := conns.EC2(o.Client).ModifySecurityGroupRules(ctx, &api.ModifySecurityGroupRulesInput{
		GroupId: b.StringPointer(group), SecurityGroupRules: []types.SecurityGroupRuleUpdate{{SecurityGroupRuleId: new(o.ID()), SecurityGroupRule: request}},
	})
	return err
}

func (t ruleType) remove(ctx context.Context, o *resource.Operation) error {
	return retry.NotFoundOn(t.direction.Revoke(ctx, o.Client, o.Prior.String(group), nil, o.ID()), noSuchGroup, "InvalidPermission.NotFound")
}

func (t ruleType) list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	return resource.Seeds(ec2.Rules.Each(ctx, client, ec2.ListRequest(query, "security_group_rule_ids")), func(r types.SecurityGroupRule) block.Block {
		if !t.has(r) {
			return nil
		}
		return block.Block{"id": r.SecurityGroupRuleId}
	})
}
