// Package rolepolicy holds aws_iam_role_policy.
package rolepolicy

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Resource returns aws_iam_role_policy.
func Resource() *resource.Type {
	return policydoc.Attached{Kind: policy.Role, Place: placeOf, Put: put, Get: get, Remove: remove}.Complete(&resource.Type{
		Noun:        "IAM role policy",
		Description: "An inline policy of an IAM role.",
		Schema: arg.Fields{
			"id":          arg.ID("The role's name and the policy's, joined by a colon."),
			"name":        iam.Name("policy", iam.LongestPolicyName),
			"name_prefix": iam.NamePrefix(iam.LongestPolicyName),
			"policy":      policydoc.Declare("Policy document"),
			"role":        arg.String("Name of the role.", arg.Required, arg.ForceNew, iam.NameOfAtMost(iam.LongestPolicyName)),
		},
		Identity: []resource.IdentityPart{
			{Name: "role", Description: "Name of the role."}, {Name: "name", Description: "Name of the policy."}, resource.Account,
		},
		Naming: resource.Naming{
			Key:             func(b block.Block) ledger.Key { return iam.InlinePolicyKey(b.String("role"), b.String("name")) },
			GeneratedPrefix: "terraform-",
		},
		Relations: resource.Relations{Parents: func(b block.Block) []ledger.Key { return []ledger.Key{iam.RoleKey(b.String("role"))} }},
		Recovery: resource.Recovery{
			NotFound: iam.NotFound,
			// The role may have been made a moment ago.
			Transients: []retry.Transient{iam.ConcurrentChange, retry.OnCode(retry.ReplicaLagWindow, iam.NotFound...)},
		},

		Import: resource.Import{ParseID: parseID, ID: func(state block.Block) string { return placeOf(state).String("id") }},
		List:   resource.List{Schema: arg.Fields{"role_name": arg.String("Name of the role whose inline policies are listed.", arg.Required)}, Each: list},
	})
}

func place(role, name string) block.Block {
	return block.Block{"id": role + ":" + name, "role": role, "name": name, "name_prefix": names.Prefix(name)}
}

func placeOf(state block.Block) block.Block { return place(state.String("role"), state.String("name")) }

func put(ctx context.Context, o *resource.Operation, document *string) error {
	return iam.PutInlinePolicy(ctx, o.Client, o.State.String("role"), o.State.String("name"), aws.ToString(document))
}

func get(ctx context.Context, o *resource.Operation) (string, error) {
	role, name := o.State.String("role"), o.State.String("name")
	if document := iam.SeenPolicy(o, role, name); document != nil {
		return *document, nil
	}
	return iam.GetInlinePolicy(ctx, o.Client, role, name)
}

func remove(ctx context.Context, o *resource.Operation) error {
	return iam.DeleteInlinePolicy(ctx, o.Client, o.State.String("role"), o.State.String("name"))
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	role, name, _ := strings.Cut(id, ":")
	if !iam.IsName(role) || !iam.IsName(name) {
		return nil, errors.New("the id must be ROLE_NAME:POLICY_NAME")
	}
	return place(role, name), nil
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	role := query.String("role_name")
	return resource.Pages(func(marker *string) ([]block.Block, *string, error) {
		out, err := conns.IAM(client).ListRolePolicies(ctx, &api.ListRolePoliciesInput{RoleName: &role, Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.PolicyNames, func(name string) block.Block { return place(role, name) }), out.Marker, nil
	})
}
