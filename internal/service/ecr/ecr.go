// Package ecr holds what the types of Elastic Container Registry share.
package ecr

import (
	"context"
	"iter"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecr/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// NoRepository is the code with which AWS says that a repository does not exist.
const NoRepository = "RepositoryNotFoundException"

// RepositoryKey names a repository in the ledger.
func RepositoryKey(name string) ledger.Key { return ledger.Key{Kind: "ECR repository", Name: name} }

// Repositories yields those that the input selects.
func Repositories(ctx context.Context, client *conns.Client, in api.DescribeRepositoriesInput) iter.Seq2[types.Repository, error] {
	return resource.Pages(func(token *string) ([]types.Repository, *string, error) {
		in.NextToken = token
		out, err := conns.ECR(client).DescribeRepositories(ctx, &in)
		if err != nil {
			return nil, nil, retry.NotFoundOn(err, NoRepository)
		}
		if out.Repositories == nil || slices.ContainsFunc(out.Repositories, func(r types.Repository) bool { return r.RepositoryName == nil || r.RepositoryUri == nil }) {
			return nil, nil, retry.ErrIncomplete
		}
		return out.Repositories, out.NextToken, nil
	})
}

// FindRepository joins its call with others for the same registry, which is nil for the account's own.
func FindRepository(ctx context.Context, client *conns.Client, registry *string, name string) (types.Repository, error) {
	return batch.Batcher[types.Repository]{
		Scope: aws.ToString(registry), Size: 100,
		One: func(ctx context.Context, client *conns.Client, name string) (types.Repository, error) {
			for found, err := range Repositories(ctx, client, api.DescribeRepositoriesInput{RegistryId: registry, RepositoryNames: []string{name}}) {
				return found, err
			}
			return types.Repository{}, retry.ErrIncomplete
		},
		Many: func(ctx context.Context, client *conns.Client, names []string) map[string]types.Repository {
			all := map[string]types.Repository{}
			for found, err := range Repositories(retry.Optional(ctx), client, api.DescribeRepositoriesInput{RegistryId: registry, RepositoryNames: names}) {
				if err == nil {
					all[*found.RepositoryName] = found
				}
			}
			return all
		},
	}.Get(ctx, client, name)
}

// Images returns the images that the input selects, the last pushed first.
func Images(ctx context.Context, client *conns.Client, in api.DescribeImagesInput) ([]types.ImageDetail, error) {
	if len(in.ImageIds) == 0 {
		in.MaxResults = new(int32(1000))
	}
	images, err := resource.AllPages(func(token *string) ([]types.ImageDetail, *string, error) {
		in.NextToken = token
		out, err := conns.ECR(client).DescribeImages(ctx, &in)
		if err != nil {
			return nil, nil, retry.NotFoundOn(err, NoRepository, "ImageNotFoundException")
		}
		if out.ImageDetails == nil || slices.ContainsFunc(out.ImageDetails, func(i types.ImageDetail) bool { return i.ImageDigest == nil || i.ImagePushedAt == nil }) {
			return nil, nil, retry.ErrIncomplete
		}
		return out.ImageDetails, out.NextToken, nil
	})
	slices.SortStableFunc(images, func(a, b types.ImageDetail) int { return b.ImagePushedAt.Compare(*a.ImagePushedAt) })
	return images, err
}
