package securitygroup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// side is one direction of one group.
type side struct {
	client    *conns.Client
	group     string
	direction ec2.Direction
}

// eachSide calls change with the prior and the planned rules of each direction.
func eachSide(o *resource.Operation, change func(s side, before, after []rule) error) error {
	for _, d := range directions {
		before, after := split(o.ID(), o.Prior.Blocks(string(d))...), split(o.ID(), o.Planned.Blocks(string(d))...)
		if err := change(side{o.Client, o.ID(), d}, before, after); err != nil {
			return fmt.Errorf("changing %s rules: %w", d, err)
		}
	}
	return nil
}

func revokeRemoved(ctx context.Context, o *resource.Operation) error {
	return eachSide(o, func(s side, before, after []rule) error {
		return s.revoke(ctx, where(before, func(r rule) bool { return !r.allowedBy(after) }))
	})
}

func authorizeAdded(ctx context.Context, o *resource.Operation) error {
	return eachSide(o, func(s side, before, after []rule) error {
		return s.authorize(ctx, where(after, func(r rule) bool { return !r.allowedBy(before) }))
	})
}

func redescribe(ctx context.Context, o *resource.Operation) error {
	return eachSide(o, func(s side, before, after []rule) error { return s.redescribe(ctx, before, after) })
}

// redescribe changes descriptions in place, so that no traffic is dropped. A role that may not do so revokes and adds the rules.
func (s side) redescribe(ctx context.Context, before, after []rule) (err error) {
	changed := where(after, func(r rule) bool { return r.allowedBy(before) && !r.in(before) })
	switch client := conns.EC2(s.client); {
	case len(changed) == 0:
	case s.direction == ec2.Egress:
		_, err = client.UpdateSecurityGroupRuleDescriptionsEgress(ctx, &api.UpdateSecurityGroupRuleDescriptionsEgressInput{GroupId: &s.group, IpPermissions: expand(changed)})
	default:
		_, err = client.UpdateSecurityGroupRuleDescriptionsIngress(ctx, &api.UpdateSecurityGroupRuleDescriptionsIngressInput{GroupId: &s.group, IpPermissions: expand(changed)})
	}
	if !retry.IsDenied(err) && !tfawserr.ErrCodeEquals(err, noSuchRule) {
		return err
	}
	if err := s.revoke(ctx, where(before, func(r rule) bool { return r.allowedBy(changed) })); err != nil {
		return err
	}
	return s.authorize(ctx, changed)
}

const noSuchRule = "InvalidPermission.NotFound"

// authorize gives a missing peer only seconds. AWS reports it with the code of a group that is too new to be seen, which gets minutes.
func (s side) authorize(ctx context.Context, rules []rule) error {
	missingPeer := retry.Transient{For: retry.ReplicaLagWindow, Is: func(err error) bool {
		return tfawserr.ErrCodeEquals(err, notFound...) && !strings.Contains(err.Error(), s.group) &&
			slices.ContainsFunc(rules, func(r rule) bool { return r.kind == ec2.Group })
	}}
	err := retry.Call(ctx, func() error {
		return s.bring(ctx, rules, true, duplicate, func(rules []rule) error {
			_, err := s.direction.Authorize(ctx, s.client, s.group, expand(rules), nil)
			return err
		})
	}, missingPeer)
	if missingPeer.Is(err) {
		return fmt.Errorf("%w\n\nEach group in security_groups or source_security_group_id must be in this VPC or in a peered one", err)
	}
	return err
}

func (s side) revoke(ctx context.Context, rules []rule) error {
	return s.bring(ctx, rules, false, noSuchRule, func(rules []rule) error { return s.direction.Revoke(ctx, s.client, s.group, expand(rules)) })
}

// bring makes rules present or absent. AWS refuses the whole call with the code if one of them already is,
// as after a lost reply, so the group is then read and the rest are sent again.
func (s side) bring(ctx context.Context, rules []rule, present bool, code string, send func([]rule) error) error {
	return retry.Call(ctx, func() error {
		if len(rules) == 0 {
			return nil
		}
		refusal := send(rules)
		if !tfawserr.ErrCodeEquals(refusal, code) {
			return refusal
		}
		g, err := groups.Only(ctx, s.client, s.group)
		if err != nil {
			return err
		}
		held := heldRules(g, s.direction)
		if rules = where(rules, func(r rule) bool { return r.allowedBy(held) != present }); len(rules) == 0 {
			return nil
		}
		return refusal
	}, retry.OnCode(retry.ReplicaLagWindow, code))
}

// closeOrDiscard revokes the egress that AWS gives a new group. If it cannot, it deletes the group,
// which nothing uses yet and which would otherwise stay open to everywhere.
func closeOrDiscard(ctx context.Context, o *resource.Operation) error {
	err := retry.Call(ctx, func() error { return retry.NotFoundOn(revokeDefaultEgress(ctx, o), notFound...) },
		retry.NotFoundFor(max(retry.Timeout(ctx), retry.ExistenceWindow)))
	if err == nil {
		return nil
	}
	ctx, cancel := retry.WithGracePeriod(ctx, retry.InterruptGrace)
	defer cancel()
	if deleteGroup(retry.Optional(ctx), o) != nil {
		return fmt.Errorf("revoking the default egress rule: %w\n\nThe group may still allow all outbound traffic. The next apply replaces it", err)
	}
	o.Set(block.Block{"id": nil})
	return fmt.Errorf("revoking the default egress rule: %w\n\nThe group was deleted, so that it does not allow all outbound traffic", err)
}

func revokeDefaultEgress(ctx context.Context, o *resource.Operation) error {
	s := side{o.Client, o.ID(), ec2.Egress}
	for _, open := range []rule{{kind: ec2.IPv4, peer: "0.0.0.0/0"}, {kind: ec2.IPv6, peer: "::/0"}} {
		open.protocol = ec2.AllProtocols
		permissions := expand([]rule{open})
		permissions[0].FromPort, permissions[0].ToPort = new(int32(0)), new(int32(0))
		err := s.bring(ctx, []rule{open}, false, noSuchRule, func([]rule) error { return s.direction.Revoke(ctx, s.client, s.group, permissions) })
		// A partition without IPv6 does not know the range.
		if err != nil && !tfawserr.ErrMessageContains(err, "InvalidParameterValue", "remote-ipv6-range") {
			return err
		}
	}
	return nil
}
