package role

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// DataSource returns the data source aws_iam_role.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "IAM role",
		Description: "An IAM role, by name.",
		Schema: arg.WithAttributes(arg.Fields{
			"id":   arg.ID("Name of the role."),
			"name": arg.String("Name of the role.", arg.Required),
			"role_last_used": arg.BlockList("The role's last use in the past 400 days.", arg.Fields{
				"last_used_date": arg.String("When it was used, in RFC 3339.", arg.ReadOnly),
				"region":         arg.String("Where it was used.", arg.ReadOnly),
			}, arg.ReadOnly),
			"tags": arg.StringMap("Tags of the role.", arg.Computed),
		}, arguments(), "arn", trust.Name, "create_date", "description", "max_session_duration", "path", "permissions_boundary", "unique_id"),
		Read: func(ctx context.Context, q *resource.Query) error {
			r, err := get(ctx, q.Client, q.Config.String("name"))
			if err != nil {
				return err
			}
			document, err := iam.Decode(r.AssumeRolePolicyDocument)
			q.Set(flatten(r))
			q.Set(block.Block{trust.Name: document, "role_last_used": block.From(r.RoleLastUsed, func(use types.RoleLastUsed) block.Block {
				return block.Block{"last_used_date": block.Time(use.LastUsedDate), "region": use.Region}
			})})
			q.SetTags(iam.FlattenTags(r.Tags))
			return err
		},
	}
}
