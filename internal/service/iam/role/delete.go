package role

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// remove first takes off the role what IAM will not delete it with. As in hashicorp/aws, policies of
// a kind are removed only if state lists any of that kind, or force_detach_policies is set.
func remove(ctx context.Context, o *resource.Operation) error {
	force := o.State.Bool("force_detach_policies")
	err := strip(ctx, o, instanceProfiles, leaveInstanceProfile)
	if err == nil && (force || len(o.State.Strings(managed)) > 0) {
		err = strip(ctx, o, iam.AttachedPolicies, iam.Detach)
	}
	if err == nil && (force || len(o.State.Blocks(inline)) > 0) {
		err = strip(ctx, o, iam.InlinePolicyNames, iam.DeleteInlinePolicy)
	}
	if err == nil {
		_, err = conns.IAM(o.Client).DeleteRole(ctx, &api.DeleteRoleInput{RoleName: new(o.ID())})
	}
	if tfawserr.ErrCodeEquals(err, "DeleteConflict") {
		return fmt.Errorf("%w\n\nSomething outside this state gave the role a policy. Remove it, or apply force_detach_policies = true first", err)
	}
	return err
}

// strip removes from the role each thing that list returns.
func strip(ctx context.Context, o *resource.Operation,
	list func(ctx context.Context, client *conns.Client, role string) ([]string, error),
	remove func(ctx context.Context, client *conns.Client, role, thing string) error,
) error {
	things, err := list(ctx, o.Client, o.ID())
	for _, thing := range things {
		if err := iam.IgnoreMissing(remove(ctx, o.Client, o.ID(), thing)); err != nil {
			return fmt.Errorf("removing %s: %w", thing, err)
		}
	}
	return err
}

func instanceProfiles(ctx context.Context, client *conns.Client, role string) ([]string, error) {
	return resource.AllPages(func(marker *string) ([]string, *string, error) {
		out, err := conns.IAM(client).ListInstanceProfilesForRole(ctx, &api.ListInstanceProfilesForRoleInput{RoleName: &role, Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.InstanceProfiles, func(p types.InstanceProfile) string { return aws.ToString(p.InstanceProfileName) }), out.Marker, nil
	})
}

func leaveInstanceProfile(ctx context.Context, client *conns.Client, role, profile string) error {
	_, err := conns.IAM(client).RemoveRoleFromInstanceProfile(ctx, &api.RemoveRoleFromInstanceProfileInput{RoleName: &role, InstanceProfileName: &profile})
	return err
}
