// Package image holds the data source aws_ecr_image.
package image

import (
	"context"
	"fmt"

	api "github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecr/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecr"
)

// DataSource returns the data source aws_ecr_image.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "ECR image",
		Description: "An image in an ECR repository: by tag, by digest, or the one pushed last.",
		Schema: arg.Fields{
			"id":                  arg.ID("Digest of the image."),
			"repository_name":     arg.String("Name of the repository.", arg.Required),
			"registry_id":         arg.String("Account that owns the repository. Defaults to the provider's.", arg.Computed),
			"image_digest":        arg.String("Digest of the image.", arg.Computed),
			"image_tag":           arg.String("A tag of the image."),
			"most_recent":         arg.Bool("Whether to take the image pushed last when several match."),
			"region":              arg.LookUpRegion(),
			"image_pushed_at":     arg.Int("When the image was pushed, in seconds since 1970.", arg.ReadOnly),
			"image_size_in_bytes": arg.Int("Size of the image.", arg.ReadOnly),
			"image_tags":          arg.StringList("All tags of the image.", arg.ReadOnly),
			"image_uri":           arg.String("The repository's URL and the digest, as a container's `image` takes them.", arg.ReadOnly),
		},
		Read: read,
	}
}

func read(ctx context.Context, q *resource.Query) error {
	in := api.DescribeImagesInput{RegistryId: q.Config.StringPointer("registry_id"), RepositoryName: new(q.Config.String("repository_name"))}
	if id := (types.ImageIdentifier{ImageDigest: q.Config.StringPointer("image_digest"), ImageTag: q.Config.StringPointer("image_tag")}); id.ImageDigest != nil || id.ImageTag != nil {
		in.ImageIds = []types.ImageIdentifier{id}
	}
	images, err := ecr.Images(ctx, q.Client, in)
	switch {
	case err != nil:
		return err
	case len(images) == 0:
		return fmt.Errorf("%w: the repository %q has no image", retry.ErrNotFound, *in.RepositoryName)
	case len(images) > 1 && !q.Config.Bool("most_recent"):
		return fmt.Errorf("%d images match. Set image_tag, image_digest or most_recent = true", len(images))
	}
	repository, err := ecr.FindRepository(ctx, q.Client, in.RegistryId, *in.RepositoryName)
	if err != nil {
		return err
	}
	image := images[0]
	q.Set(block.Block{
		"id": image.ImageDigest, "image_digest": image.ImageDigest, "image_pushed_at": image.ImagePushedAt.Unix(), "image_size_in_bytes": image.ImageSizeInBytes,
		"image_tags": image.ImageTags, "image_uri": *repository.RepositoryUri + "@" + *image.ImageDigest, "registry_id": repository.RegistryId,
	})
	return nil
}
