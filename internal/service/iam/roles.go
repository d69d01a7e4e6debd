package iam

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Roles yields the account's roles, but for those that AWS's services own.
func Roles(ctx context.Context, client *conns.Client) iter.Seq2[string, error] {
	return resource.Pages(func(marker *string) ([]string, *string, error) {
		out, err := conns.IAM(client).ListRoles(ctx, &api.ListRolesInput{Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		own := slices.DeleteFunc(out.Roles, func(r types.Role) bool { return strings.HasPrefix(aws.ToString(r.Path), "/aws-service-role/") })
		return block.Convert(own, func(r types.Role) string { return aws.ToString(r.RoleName) }), out.Marker, nil
	})
}

// AttachedPolicies returns the ARNs of the managed policies that a role has.
func AttachedPolicies(ctx context.Context, client *conns.Client, role string) ([]string, error) {
	return resource.AllPages(func(marker *string) ([]string, *string, error) {
		out, err := conns.IAM(client).ListAttachedRolePolicies(ctx, &api.ListAttachedRolePoliciesInput{RoleName: &role, Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		if out.AttachedPolicies == nil { // IAM reports none as an empty list.
			return nil, nil, retry.ErrIncomplete
		}
		return block.Convert(out.AttachedPolicies, func(p types.AttachedPolicy) string { return aws.ToString(p.PolicyArn) }), out.Marker, nil
	})
}

// Attach attaches a managed policy to a role. It succeeds if the role has the policy already.
func Attach(ctx context.Context, client *conns.Client, role, policyARN string) error {
	_, err := conns.IAM(client).AttachRolePolicy(ctx, &api.AttachRolePolicyInput{RoleName: &role, PolicyArn: &policyARN})
	return err
}

// Detach is the inverse of Attach.
func Detach(ctx context.Context, client *conns.Client, role, policyARN string) error {
	sighting(client, role, policyARN).Store(nil)
	_, err := conns.IAM(client).DetachRolePolicy(ctx, &api.DetachRolePolicyInput{RoleName: &role, PolicyArn: &policyARN})
	return err
}

// InlinePolicyNames returns the names of a role's inline policies.
func InlinePolicyNames(ctx context.Context, client *conns.Client, role string) ([]string, error) {
	return resource.AllPages(func(marker *string) ([]string, *string, error) {
		out, err := conns.IAM(client).ListRolePolicies(ctx, &api.ListRolePoliciesInput{RoleName: &role, Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		if out.PolicyNames == nil {
			return nil, nil, retry.ErrIncomplete
		}
		return out.PolicyNames, out.Marker, nil
	})
}

// GetInlinePolicy returns the document of a role's inline policy.
func GetInlinePolicy(ctx context.Context, client *conns.Client, role, name string) (string, error) {
	out, err := conns.IAM(client).GetRolePolicy(ctx, &api.GetRolePolicyInput{RoleName: &role, PolicyName: &name})
	if err != nil {
		return "", err
	}
	return Decode(out.PolicyDocument)
}

// PutInlinePolicy creates or overwrites a role's inline policy.
func PutInlinePolicy(ctx context.Context, client *conns.Client, role, name, document string) error {
	_, err := conns.IAM(client).PutRolePolicy(ctx, &api.PutRolePolicyInput{RoleName: &role, PolicyName: &name, PolicyDocument: &document})
	return err
}

// DeleteInlinePolicy deletes a role's inline policy.
func DeleteInlinePolicy(ctx context.Context, client *conns.Client, role, name string) error {
	sighting(client, role, name).Store(nil)
	_, err := conns.IAM(client).DeleteRolePolicy(ctx, &api.DeleteRolePolicyInput{RoleName: &role, PolicyName: &name})
	return err
}
