// Package attachment holds aws_iam_role_policy_attachment.
package attachment

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// Resource returns aws_iam_role_policy_attachment.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "IAM role policy attachment",
		Description: "Attaches a managed policy to an IAM role. Do not use it on a role that sets `managed_policy_arns`.",
		Schema: arg.Fields{
			"id":         arg.ID("The role's name and the policy's ARN, joined by a slash."),
			"policy_arn": arg.String("ARN of the policy.", arg.Required, arg.ForceNew, arg.ARN),
			"role":       arg.String("Name of the role.", arg.Required, arg.ForceNew),
		},
		Identity: []resource.IdentityPart{
			{Name: "role", Description: "Name of the role."}, {Name: "policy_arn", Description: "ARN of the policy."}, resource.Account,
		},
		Naming: resource.Naming{
			Key:      func(b block.Block) ledger.Key { return iam.AttachmentKey(b.String("role"), b.String("policy_arn")) },
			Find:     read,
			IfExists: resource.Overwrite,
		},
		Relations: resource.Relations{Parents: func(b block.Block) []ledger.Key {
			return []ledger.Key{iam.RoleKey(b.String("role")), iam.PolicyKey(b.String("policy_arn"))}
		}},
		Recovery: resource.Recovery{
			NotFound: iam.NotFound,
			// The role or the policy may have been made a moment ago.
			Transients: []retry.Transient{iam.ConcurrentChange, retry.OnCode(retry.ReplicaLagWindow, iam.NotFound...)},
		},

		Create: attach,
		Read:   read,
		Delete: func(ctx context.Context, o *resource.Operation) error {
			return iam.Detach(ctx, o.Client, o.State.String("role"), o.State.String("policy_arn"))
		},

		Import: resource.Import{ParseID: parseID, ID: importID},
		List:   resource.List{Each: list},
	}
}

func place(role, policyARN string) block.Block {
	return block.Block{"id": role + "/" + policyARN, "role": role, "policy_arn": policyARN}
}

// importID does not use the id, which in older states is random.
func importID(state block.Block) string {
	return state.String("role") + "/" + state.String("policy_arn")
}

func attach(ctx context.Context, o *resource.Operation) error {
	role, policyARN := o.Planned.String("role"), o.Planned.String("policy_arn")
	err := iam.Attach(ctx, o.Client, role, policyARN)
	if err == nil {
		o.Set(place(role, policyARN))
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	role, policyARN := o.State.String("role"), o.State.String("policy_arn")
	if iam.SeenPolicy(o, role, policyARN) != nil {
		return nil
	}
	attached, err := iam.AttachedPolicies(ctx, o.Client, role)
	if err != nil {
		return err
	}
	if !slices.Contains(attached, policyARN) {
		return retry.ErrNotFound
	}
	if o.ID() == "" {
		o.Set(place(role, policyARN))
	}
	return nil
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	role, policyARN, _ := strings.Cut(id, "/")
	if !iam.IsName(role) || !arn.IsARN(policyARN) {
		return nil, errors.New("the id must be ROLE_NAME/POLICY_ARN")
	}
	return place(role, policyARN), nil
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return func(yield func(block.Block, error) bool) {
		for role, err := range iam.Roles(ctx, client) {
			var attached []string
			if err == nil {
				attached, err = iam.AttachedPolicies(ctx, client, role)
			}
			if iam.IgnoreMissing(err) != nil {
				yield(nil, err)
				return
			}
			for _, policyARN := range attached {
				if !yield(place(role, policyARN), nil) {
					return
				}
			}
		}
	}
}
