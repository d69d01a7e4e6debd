package managedpolicy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// stillAttached passes when a detach that came just before the delete has reached all of IAM.
var stillAttached = retry.OnCode(retry.ReplicaLagWindow, "DeleteConflict")

func remove(ctx context.Context, o *resource.Operation) error {
	err := retry.Call(ctx, func() error {
		versions, err := listVersions(ctx, o)
		if err == nil {
			err = deleteOldVersions(ctx, o, versions, 0)
		}
		if err == nil {
			_, err = conns.IAM(o.Client).DeletePolicy(ctx, &api.DeletePolicyInput{PolicyArn: new(o.ID())})
		}
		return err
	}, stillAttached)
	if !stillAttached.Is(err) {
		return err
	}
	held := "something that IAM does not name without iam:ListEntitiesForPolicy"
	if found, _ := holders(retry.Optional(ctx), o); len(found) > 0 { // The refusal is the error to report.
		held = strings.Join(found, "\n  ")
	}
	return fmt.Errorf("%w\n\nIt is held by:\n  %s\n\nTo delete it, first detach it. If it is being replaced: %s", err, held, iam.HeldPolicyCure)
}

// holders describes what has the policy attached, or as its permissions boundary.
func holders(ctx context.Context, o *resource.Operation) ([]string, error) {
	return resource.AllPages(func(marker *string) ([]string, *string, error) {
		out, err := conns.IAM(o.Client).ListEntitiesForPolicy(ctx, &api.ListEntitiesForPolicyInput{PolicyArn: new(o.ID()), Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		return slices.Concat(
			block.Convert(out.PolicyRoles, func(r types.PolicyRole) string { return "role " + aws.ToString(r.RoleName) }),
			block.Convert(out.PolicyUsers, func(u types.PolicyUser) string { return "user " + aws.ToString(u.UserName) }),
			block.Convert(out.PolicyGroups, func(g types.PolicyGroup) string { return "group " + aws.ToString(g.GroupName) }),
		), out.Marker, nil
	})
}
