// Package accountalias holds the data source aws_iam_account_alias.
package accountalias

import (
	"context"
	"fmt"

	api "github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// DataSource returns aws_iam_account_alias.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "IAM account alias",
		Description: "The account's alias. It is an error if there is none.",
		Schema:      arg.Fields{"id": arg.ID("The alias."), "account_alias": arg.String("The alias.", arg.ReadOnly)},
		Read: func(ctx context.Context, q *resource.Query) error {
			out, err := conns.IAM(q.Client).ListAccountAliases(ctx, &api.ListAccountAliasesInput{})
			switch {
			case err != nil:
				return retry.NotFoundOn(err, iam.NotFound...)
			case out.AccountAliases == nil:
				return retry.ErrIncomplete
			case len(out.AccountAliases) == 0:
				return fmt.Errorf("%w: the account has no alias. Give it one, or use aws_caller_identity", retry.ErrNotFound)
			}
			q.Set(block.Block{"id": out.AccountAliases[0], "account_alias": out.AccountAliases[0]})
			return nil
		},
	}
}
