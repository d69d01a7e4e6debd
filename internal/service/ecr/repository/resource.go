// Package repository holds aws_ecr_repository and its data source.
package repository

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecr"
	"github.com/aws/aws-sdk-go-v2/service/ecr/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecr"
)

// Resource returns aws_ecr_repository.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:          "ECR repository",
		Description:   "A repository of container images in Elastic Container Registry.",
		Schema:        arguments(),
		Rules:         rules(),
		Local:         []string{"force_delete"},
		Safeguards:    []string{"force_delete"},
		Timeouts:      resource.Timeouts{Delete: 20 * time.Minute},
		Identity:      []resource.IdentityPart{{Name: "name", Description: "Name of the repository."}, resource.Account, resource.Region},
		Tags:          &resource.Tagger{Add: addTags, Remove: removeTags},
		TagPolicyType: "ecr:repository",
		Naming:        resource.Naming{Key: func(b block.Block) ledger.Key { return ecr.RepositoryKey(b.String("name")) }, Find: resource.FindByName},
		Recovery:      resource.Recovery{NotFound: []string{ecr.NoRepository}},
		Adjust:        keepKeyOfAlias,
		Check:         check,

		Create: create,
		Read:   read,
		Changes: []resource.Change{
			{Of: []string{mutability, exclusions}, Send: setMutability},
			{Of: []string{scanning}, Send: setScanning},
		},
		Delete: remove,

		Import: resource.Import{ParseID: resource.ParseName, ID: resource.Attribute("name")},
		List:   resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	}
}

func create(ctx context.Context, o *resource.Operation) error {
	out, err := conns.ECR(o.Client).CreateRepository(ctx, &api.CreateRepositoryInput{
		RepositoryName: o.Planned.StringPointer("name"), Tags: expandTags(o.Tags),
		ImageTagMutability: types.ImageTagMutability(o.Planned.String(mutability)), ImageTagMutabilityExclusionFilters: expandExclusions(o.Planned),
		ImageScanningConfiguration: block.One(o.Planned, scanning, expandScanning), EncryptionConfiguration: block.One(o.Planned, encryption, expandEncryption),
	})
	if err == nil && out.Repository != nil {
		o.Set(block.Block{"id": out.Repository.RepositoryName, "name": o.Planned["name"], "arn": out.Repository.RepositoryArn})
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	found, err := ecr.FindRepository(ctx, o.Client, nil, o.ID())
	if err != nil {
		return err
	}
	// The key cannot change, so an alias that named it at first stays. Its ARN in state would plan a replacement.
	if written := o.Written().Child(encryption).String("kms_key"); isAlias(written) && found.EncryptionConfiguration != nil && found.EncryptionConfiguration.KmsKey != nil {
		found.EncryptionConfiguration = &types.EncryptionConfiguration{EncryptionType: found.EncryptionConfiguration.EncryptionType, KmsKey: &written}
	}
	o.Set(flatten(found))
	return o.SetListedTags(listTags(ctx, o.Client, found.RepositoryArn))
}

// keepKeyOfAlias plans no replacement when the key that state names by an alias is now written as its ARN or id.
func keepKeyOfAlias(ctx context.Context, p *resource.Planning) {
	held := p.Prior.Child(encryption)
	if !isAlias(held.String("kms_key")) || p.Changed(encryption) != plan.Yes {
		return
	}
	wanted := p.Desired.Child(encryption)
	found, err := ecr.FindRepository(ctx, p.Client, nil, p.Prior.String("id"))
	if err != nil {
		p.Warn(encryption, "Key taken to be changed", "The repository could not be read, so the plan replaces it even if the new kms_key is the key that it has: %s", err)
	} else if c := found.EncryptionConfiguration; c != nil && wanted["encryption_type"] == held["encryption_type"] {
		p.Keep(encryption, plan.Known(sameKey(aws.ToString(c.KmsKey), wanted["kms_key"])))
	}
}

func isAlias(key string) bool { return strings.Contains(key, "alias/") }

func setMutability(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ECR(o.Client).PutImageTagMutability(ctx, &api.PutImageTagMutabilityInput{
		RepositoryName: new(o.ID()), RegistryId: o.Prior.StringPointer("registry_id"),
		ImageTagMutability: types.ImageTagMutability(o.Planned.String(mutability)), ImageTagMutabilityExclusionFilters: expandExclusions(o.Planned),
	})
	return err
}

func setScanning(ctx context.Context, o *resource.Operation) error {
	_, err := conns.ECR(o.Client).PutImageScanningConfiguration(ctx, &api.PutImageScanningConfigurationInput{
		RepositoryName: new(o.ID()), RegistryId: o.Prior.StringPointer("registry_id"), ImageScanningConfiguration: new(expandScanning(o.Planned.Child(scanning))),
	})
	return err
}

// remove deletes images only if force_delete is in state and, in a replacement, still in the configuration.
func remove(ctx context.Context, o *resource.Operation) error {
	force := o.Prior.Bool("force_delete") && !slices.ContainsFunc(o.Successors(), func(b block.Block) bool { return !b.Bool("force_delete") })
	_, err := conns.ECR(o.Client).DeleteRepository(ctx, &api.DeleteRepositoryInput{
		RepositoryName: new(o.ID()), RegistryId: o.Prior.StringPointer("registry_id"), Force: force,
	})
	if tfawserr.ErrCodeEquals(err, "RepositoryNotEmptyException") {
		return fmt.Errorf("%w\n\nDelete the images first, or apply force_delete = true by itself and then try again. "+
			"To keep the repository and stop managing it, use a removed block with destroy = false", err)
	}
	return err
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Seeds(ecr.Repositories(ctx, client, api.DescribeRepositoriesInput{}), func(r types.Repository) block.Block {
		return block.Block{"id": r.RepositoryName, "name": r.RepositoryName}
	})
}
