package meta

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type callerIdentityModel struct {
	AccountID *string `tfsdk:"account_id"`
	ARN       *string `tfsdk:"arn"`
	ID        *string `tfsdk:"id"`
	UserID    *string `tfsdk:"user_id"`
}

func callerIdentity(client func() *conns.Client) datasource.DataSource {
	return dataSource[callerIdentityModel]{
		name: names.CallerIdentity, client: client, read: readCallerIdentity,
		schema: schema.Schema{
			MarkdownDescription: "Who the provider's credentials belong to.",
			Attributes: map[string]schema.Attribute{
				"account_id": readOnly("Id of the caller's account."),
				"arn":        readOnly("ARN of the caller."),
				"id":         optional("The same as `account_id`."),
				"user_id":    readOnly("Unique id of the caller."),
			},
		},
	}
}

func readCallerIdentity(ctx context.Context, client *conns.Client, model *callerIdentityModel) error {
	return retry.Call(ctx, func() error {
		out, err := client.STS().GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
		if err != nil {
			return err
		}
		if out.Account == nil || out.Arn == nil {
			return retry.ErrIncomplete
		}
		*model = callerIdentityModel{AccountID: out.Account, ARN: out.Arn, ID: out.Account, UserID: out.UserId}
		return nil
	})
}
