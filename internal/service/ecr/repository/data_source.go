package repository

import (
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/ecr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecr"
)

// DataSource returns the data source aws_ecr_repository.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "ECR repository",
		Description: "A repository in Elastic Container Registry, by name.",
		Schema: arg.WithAttributes(arg.Fields{
			"id":                     arg.ID("Name of the repository."),
			"name":                   arg.String("Name of the repository.", arg.Required),
			"registry_id":            arg.String("Account that owns the repository. Defaults to the provider's.", arg.Computed),
			"most_recent_image_tags": arg.StringList("Tags of the image that was pushed last. It is empty if there is no image.", arg.ReadOnly),
			"region":                 arg.LookUpRegion(),
			"tags":                   arg.StringMap("Tags of the repository.", arg.Computed),
		}, arguments(), "arn", "repository_url", mutability, exclusions, scanning, encryption),
		Read: lookUp,
	}
}

func lookUp(ctx context.Context, q *resource.Query) error {
	found, err := ecr.FindRepository(ctx, q.Client, q.Config.StringPointer("registry_id"), q.Config.String("name"))
	if err != nil {
		return err
	}
	images, err := ecr.Images(ctx, q.Client, api.DescribeImagesInput{RegistryId: found.RegistryId, RepositoryName: found.RepositoryName})
	if err != nil {
		return err
	}
	var lastTags []string
	if len(images) > 0 {
		lastTags = images[0].ImageTags
	}
	q.Set(flatten(found))
	q.Set(block.Block{"most_recent_image_tags": lastTags})
	return q.SetListedTags(listTags(ctx, q.Client, found.RepositoryArn))
}
