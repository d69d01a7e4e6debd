package securitygroup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	api "github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

func deleteGroup(ctx context.Context, o *resource.Operation) error {
	_, err := conns.EC2(o.Client).DeleteSecurityGroup(ctx, &api.DeleteSecurityGroupInput{GroupId: new(o.ID())})
	return err
}

// remove deletes the group once nothing holds it. AWS does not say what does, so each refusal is looked into.
func remove(ctx context.Context, o *resource.Operation) error {
	revokes := o.Prior.Bool(revokeOnDelete)
	if revokes {
		if err := revokeOwnRules(ctx, o); err != nil {
			return fmt.Errorf("revoking its rules: %w", err)
		}
	}
	start, timeout := time.Now(), retry.Timeout(ctx)
	var last holders
	var refusal error
	attempt := func(ctx context.Context) (bool, error) {
		err := deleteGroup(ctx, o)
		if !tfawserr.ErrCodeEquals(err, "DependencyViolation", "InvalidGroup.InUse") {
			return true, err
		}
		if found := findHolders(ctx, o.Client, o.ID()); ctx.Err() == nil {
			last, refusal = found, err
		}
		last.releaseInterfaces(ctx, o.Client)
		tflog.Warn(ctx, "Waiting for the security group to be free", map[string]any{"id": o.ID(), "held_by": last.String()})
		if revokes && time.Since(start) >= min(retry.GroupInUseWindow, timeout/2) {
			return false, revokeReferences(ctx, o, last.groups)
		}
		return false, nil
	}
	err := retry.Until(ctx, attempt)
	if errors.Is(err, retry.ErrTimeout) && slices.ContainsFunc(last.interfaces, belongsToLambda) {
		err = retry.Until(retry.WithTimeout(ctx, max(timeout, retry.LambdaInterfacesWindow)), attempt)
	}
	if err != nil && refusal != nil {
		return fmt.Errorf("%w, while AWS answered: %s\n\nIt is held by:\n%s\n\nIf it is being replaced: %s", err, refusal.Error(), last, replacementCure)
	}
	return err
}

// revokeOwnRules empties the group, and takes it out of the groups that it names, which ends a cycle.
func revokeOwnRules(ctx context.Context, o *resource.Operation) error {
	g, err := groups.Only(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	var named []string
	for _, d := range directions {
		for _, r := range heldRules(g, d) {
			if r.kind == ec2.Group && r.peer != o.ID() {
				named = append(named, r.kind.Peer(r.peer))
			}
		}
	}
	if len(named) > 0 {
		others, err := groups.All(ctx, o.Client, ec2.Where("group-id", named...))
		if err == nil {
			err = revokeReferences(ctx, o, others)
		}
		if err != nil {
			return err
		}
	}
	return revokeWhere(ctx, o.Client, g, func(rule) bool { return true })
}

func revokeReferences(ctx context.Context, o *resource.Operation, others []types.SecurityGroup) error {
	for _, other := range others {
		err := revokeWhere(ctx, o.Client, other, func(r rule) bool { return r.kind == ec2.Group && r.kind.Peer(r.peer) == o.ID() })
		if err != nil && !retry.IsNotFound(retry.NotFoundOn(err, notFound...)) {
			return fmt.Errorf("revoking the rules of %s that name it: %w", *other.GroupId, err)
		}
	}
	return nil
}

func revokeWhere(ctx context.Context, client *conns.Client, g types.SecurityGroup, wanted func(rule) bool) error {
	for _, d := range directions {
		if err := (side{client, *g.GroupId, d}).revoke(ctx, where(heldRules(g, d), wanted)); err != nil {
			return err
		}
	}
	return nil
}
