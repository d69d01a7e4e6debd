package meta

import (
	"context"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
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

// caller is what STS has said of a provider block's credentials. It is asked once, though every module may want to know.
type caller struct {
	mutex sync.Mutex
	model callerIdentityModel
}

func readCallerIdentity(ctx context.Context, client *conns.Client, model *callerIdentityModel) (err error) {
	known := ledger.Record[caller](&client.Ledger, ledger.Key{})
	known.mutex.Lock()
	defer known.mutex.Unlock()
	if known.model.ARN == nil {
		err = retry.Call(ctx, func() error { return askSTS(ctx, client, &known.model) })
	}
	*model = known.model
	return err
}

func askSTS(ctx context.Context, client *conns.Client, model *callerIdentityModel) error {
	out, err := conns.STS(client).GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return err
	}
	if out.Account == nil || out.Arn == nil {
		return retry.ErrIncomplete
	}
	*model = callerIdentityModel{AccountID: out.Account, ARN: out.Arn, ID: out.Account, UserID: out.UserId}
	return nil
}
