// Package rolepolicy holds aws_iam_role_policy and the aws_iam_policy_document data source.
package rolepolicy

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const longestName = 128

var nameCharacters = regexp.MustCompile(`^[\w+=,.@-]+$`)

func nameOfAtMost(length int) arg.Option {
	return arg.Check(fmt.Sprintf("a name (not an ARN) of at most %d letters, digits and _+=,.@-", length), func(name string) bool {
		return len(name) <= length && nameCharacters.MatchString(name)
	})
}

// Resource returns aws_iam_role_policy.
func Resource() *resource.Type {
	return policydoc.Attached{
		Kind: policy.Role,
		Place: func(b block.Block) block.Block {
			return place(b.String("role"), names.Generate(b.String("name"), b.String("name_prefix"), "terraform-"))
		},
		Put:    putRolePolicy,
		Get:    getRolePolicy,
		Remove: removeRolePolicy,
		Transients: []retry.Transient{
			{Is: func(err error) bool { return retry.HasCode(err, "ConcurrentModification") }, For: retry.Propagation},
		},
	}.Complete(&resource.Type{
		Noun: "IAM role policy",
		Schema: &schema.Resource{
			Description: "An inline policy of an IAM role.",
			Schema: arg.Fields{
				"id": arg.ID("The role's name and the policy's, joined by a colon."),
				"name": arg.String("Name of the policy. One is generated if it is left out.",
					arg.Computed, arg.ForceNew, arg.Excludes("name_prefix"), nameOfAtMost(longestName)),
				"name_prefix": arg.String("Start of a generated name.",
					arg.Computed, arg.ForceNew, arg.Excludes("name"), nameOfAtMost(longestName-names.SuffixLength)),
				"policy": arg.String("Policy document, as JSON. It is checked at plan and compared by meaning.", arg.Required),
				"role":   arg.String("Name of the role.", arg.Required, arg.ForceNew, nameOfAtMost(longestName)),
			},
		},
		Identity: []resource.IdentityPart{
			{Name: "role", Description: "Name of the role."}, {Name: "name", Description: "Name of the policy."}, resource.Account,
		},
		ParseID:    parseRolePolicyID,
		ImportID:   func(state block.Block) string { return state.String("role") + ":" + state.String("name") },
		ListSchema: arg.Fields{"role_name": arg.String("Name of the role whose inline policies are listed.", arg.Required)},
		List:       listRolePolicies,
	})
}

func place(role, name string) block.Block {
	return block.Block{"id": role + ":" + name, "role": role, "name": name, "name_prefix": names.Prefix(name)}
}

func parseRolePolicyID(_ *conns.Client, id string) (block.Block, error) {
	role, name, _ := strings.Cut(id, ":")
	if !nameCharacters.MatchString(role) || !nameCharacters.MatchString(name) {
		return nil, errors.New("the id must be ROLE_NAME:POLICY_NAME")
	}
	return place(role, name), nil
}

func putRolePolicy(ctx context.Context, client *conns.Client, at block.Block, document string) error {
	_, err := client.IAM().PutRolePolicy(ctx, &iam.PutRolePolicyInput{RoleName: at.StringPointer("role"), PolicyName: at.StringPointer("name"), PolicyDocument: &document})
	return markNotFound(err)
}

func getRolePolicy(ctx context.Context, client *conns.Client, at block.Block) (string, error) {
	out, err := client.IAM().GetRolePolicy(ctx, &iam.GetRolePolicyInput{RoleName: at.StringPointer("role"), PolicyName: at.StringPointer("name")})
	if err != nil {
		return "", markNotFound(err)
	}
	// IAM percent-encodes by RFC 3986, in which a plus is a plus.
	return url.PathUnescape(aws.ToString(out.PolicyDocument))
}

func removeRolePolicy(ctx context.Context, client *conns.Client, at block.Block) error {
	_, err := client.IAM().DeleteRolePolicy(ctx, &iam.DeleteRolePolicyInput{RoleName: at.StringPointer("role"), PolicyName: at.StringPointer("name")})
	return markNotFound(err)
}

func markNotFound(err error) error { return retry.NotFoundOn(err, "NoSuchEntity") }

func listRolePolicies(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	role := query.String("role_name")
	return resource.Pages(func(marker *string) ([]block.Block, *string, error) {
		out, err := client.IAM().ListRolePolicies(ctx, &iam.ListRolePoliciesInput{RoleName: &role, Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.PolicyNames, func(name string) block.Block { return place(role, name) }), out.Marker, nil
	})
}
