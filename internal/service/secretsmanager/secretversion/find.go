package secretversion

import (
	"context"
	"iter"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/secretsmanager"
)

func getValue(ctx context.Context, client *conns.Client, in *api.GetSecretValueInput) (*api.GetSecretValueOutput, error) {
	out, err := conns.SecretsManager(client).GetSecretValue(ctx, in)
	switch {
	case err != nil:
		return nil, secretsmanager.MarkNotFound(err)
	case out.VersionId == nil || out.SecretString == nil && out.SecretBinary == nil:
		return nil, retry.ErrIncomplete
	}
	return out, nil
}

func valueOf(ctx context.Context, client *conns.Client, state block.Block) (*api.GetSecretValueOutput, error) {
	return getValue(ctx, client, &api.GetSecretValueInput{SecretId: state.StringPointer("secret_id"), VersionId: state.StringPointer("version_id")})
}

// versions yields a secret's versions without their values.
func versions(ctx context.Context, client *conns.Client, secret string, unlabelled bool) iter.Seq2[*api.GetSecretValueOutput, error] {
	return resource.Pages(func(token *string) ([]*api.GetSecretValueOutput, *string, error) {
		out, err := conns.SecretsManager(client).ListSecretVersionIds(ctx, &api.ListSecretVersionIdsInput{SecretId: &secret, IncludeDeprecated: &unlabelled, NextToken: token})
		if err != nil {
			return nil, nil, secretsmanager.MarkNotFound(err)
		}
		if out.ARN == nil || slices.ContainsFunc(out.Versions, func(v types.SecretVersionsListEntry) bool { return v.VersionId == nil || v.CreatedDate == nil }) {
			return nil, nil, retry.ErrIncomplete
		}
		return block.Convert(out.Versions, func(v types.SecretVersionsListEntry) *api.GetSecretValueOutput {
			return &api.GetSecretValueOutput{ARN: out.ARN, VersionId: v.VersionId, VersionStages: v.VersionStages}
		}), out.NextToken, nil
	})
}

// describe does not fetch a value that state is not to hold, unless the role may do nothing else.
func describe(ctx context.Context, o *resource.Operation) (*api.GetSecretValueOutput, error) {
	if keepsValue(o) {
		return valueOf(ctx, o.Client, o.State)
	}
	for found, err := range versions(ctx, o.Client, o.State.String("secret_id"), true) {
		if retry.IsDenied(err) {
			return valueOf(ctx, o.Client, o.State)
		} else if err != nil || *found.VersionId == o.State.String("version_id") {
			return found, err
		}
	}
	return nil, retry.ErrNotFound
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	secret := query.String("secret_id")
	return resource.Seeds(versions(ctx, client, secret, false), func(v *api.GetSecretValueOutput) block.Block { return place(secret, *v.VersionId) })
}
