// Package kms holds what the data sources of KMS share.
package kms

import (
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

// DescribeKey takes a key's id, ARN, alias or alias ARN.
func DescribeKey(ctx context.Context, client *conns.Client, key string, grantTokens []string) (*types.KeyMetadata, error) {
	out, err := conns.KMS(client).DescribeKey(ctx, &api.DescribeKeyInput{KeyId: &key, GrantTokens: grantTokens})
	if err != nil {
		return nil, retry.NotFoundOn(err, "NotFoundException")
	}
	if found := out.KeyMetadata; found == nil || found.KeyId == nil || found.Arn == nil || found.KeyState == "" {
		return nil, retry.ErrIncomplete
	}
	return out.KeyMetadata, nil
}
