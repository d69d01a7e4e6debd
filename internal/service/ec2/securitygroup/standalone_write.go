package securitygroup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// createRules takes over the rules that a resource which this apply deletes has left for it. That delete may come a moment later.
// Memo is set if there were any.
func createRules(ctx context.Context, o *resource.Operation) error {
	s, wanted := sideOf(o.Client, o.Planned), rulesIn(o.Planned)
	defer s.sharedReading().forget()
	var own []rule
	err := retry.Call(ctx, func() error {
		if own = where(wanted, func(r rule) bool { return !o.Client.Ledger.Facts(s.key(r).In(o.Client.Region)).Released }); len(own) == 0 {
			return nil
		}
		_, err := s.direction.Authorize(ctx, s.client, s.group, expand(own), nil)
		return err
	}, retry.OnCode(retry.ReplicaLagWindow, duplicate), retry.On(retry.ErrIncomplete, 0))
	if tfawserr.ErrCodeEquals(err, duplicate) {
		return fmt.Errorf("%w%s", err, s.describeDuplicates(retry.Untracked(ctx), own))
	} else if err != nil {
		return err
	}
	if setRuleID(o); len(own) < len(wanted) {
		o.Memo = true
	}
	return nil
}

func (s side) describeDuplicates(ctx context.Context, wanted []rule) string {
	var lines []string
	all, _ := ec2.Rules.All(retry.Optional(ctx), s.client, ec2.Where("group-id", s.group)) // AWS's own message then has to do.
	for _, held := range all {
		if key := ec2.KeyOfRule(held); slices.ContainsFunc(wanted, func(r rule) bool { return s.key(r) == key }) {
			lines = append(lines, fmt.Sprintf("  %s: %s, with the description %q", *held.SecurityGroupRuleId, key.Name, aws.ToString(held.Description)))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return fmt.Sprintf("\n\nThe group %s already has:\n%s\nTake those peers out of this resource, or revoke the rules. Nothing was added", s.group, strings.Join(lines, "\n"))
}

// repairRules adds the rules that AWS lacks, and gives the others their description.
func repairRules(ctx context.Context, o *resource.Operation) error {
	s, wanted := sideOf(o.Client, o.Planned), rulesIn(o.Planned)
	defer s.sharedReading().forget()
	return o.WithParts(ctx, func() error {
		held, err := (&reading{}).held(ctx, s, "", wanted)
		if err != nil {
			return err
		}
		if err := s.redescribe(ctx, held, wanted); err != nil {
			return err
		}
		return s.authorize(ctx, where(wanted, func(r rule) bool { return !r.allowedBy(held) }))
	})
}

// revocable leaves out the rules that another resource wants.
func revocable(o *resource.Operation, s side) []rule {
	return where(rulesIn(o.Prior), func(r rule) bool { return o.MayDelete(s.key(r)) })
}

func revokeRules(ctx context.Context, o *resource.Operation) error {
	s := sideOf(o.Client, o.Prior)
	defer s.sharedReading().forget()
	return o.WithParts(ctx, func() error {
		if unwanted := revocable(o, s); len(unwanted) > 0 {
			return s.revoke(ctx, unwanted)
		}
		return resource.ErrKept // Otherwise a successor with the same rules would wait for them to go.
	})
}

// revokedRulesExist passes over those that another resource wants by now, and may have added again.
func revokedRulesExist(ctx context.Context, o *resource.Operation) error {
	s := sideOf(o.Client, o.Prior)
	revoked := where(rulesIn(o.Prior), func(r rule) bool {
		facts := o.Client.Ledger.Facts(s.key(r).In(o.Client.Region))
		return facts.Deleted && !facts.Wanted
	})
	held, err := (&reading{}).held(ctx, s, "", revoked)
	if err == nil && len(held) == 0 {
		return retry.ErrNotFound
	}
	return err
}
