package repository

import (
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ecr/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const (
	mutability = "image_tag_mutability"
	exclusions = "image_tag_mutability_exclusion_filter"
	scanning   = "image_scanning_configuration"
	encryption = "encryption_configuration"
)

var (
	validName   = regexp.MustCompile(`^[a-z0-9]+(([./]|__?|-+)[a-z0-9]+)*$`)
	validFilter = regexp.MustCompile(`^[\w.-]*(\*[\w.-]*){0,2}$`)
)

func arguments() arg.Fields {
	return arg.Fields{
		"id":             arg.ID("Name of the repository."),
		"arn":            arg.String("ARN of the repository.", arg.ReadOnly),
		"registry_id":    arg.String("Account that owns the repository.", arg.ReadOnly),
		"repository_url": arg.String("Address of the repository, as an image's name starts with it.", arg.ReadOnly),
		"name": arg.String("Name of the repository.", arg.Required, arg.ForceNew,
			arg.MatchesUpTo(256, "at most 256 lower-case letters and digits, in words that are joined by / . _ or -", validName)),
		"force_delete": arg.Bool("Whether a destroy also deletes the repository's images. Without it, a repository that has images is not deleted. It must be applied before the destroy."),
		mutability: arg.String("Whether a push may move a tag to another image.",
			arg.Default(string(types.ImageTagMutabilityMutable)), arg.OneOf(types.ImageTagMutability("").Values()...)),
		exclusions: arg.BlockList("Tags for which the opposite of `image_tag_mutability` holds. That must end in `_WITH_EXCLUSION`.", arg.Fields{
			"filter": arg.String("A tag, in which `*` matches any text.", arg.Required,
				arg.MatchesUpTo(128, "at most 128 letters, digits and characters of ._-, with up to two *", validFilter)),
			"filter_type": arg.String("How `filter` is read.", arg.Required, arg.OneOf(types.ImageTagMutabilityExclusionFilterType("").Values()...)),
		}, arg.AtMost(5)),
		scanning: arg.Block("When images are scanned for vulnerabilities.", arg.Fields{
			"scan_on_push": arg.Bool("Whether each image is scanned after its push.", arg.Required),
		}),
		encryption: arg.BlockList("How images are encrypted. It may be written once.", arg.Fields{
			"encryption_type": arg.String("Kind of encryption.", arg.Default(string(types.EncryptionTypeAes256)), arg.OneOf(types.EncryptionType("").Values()...)),
			"kms_key":         arg.String("ARN of the KMS key. Defaults to the key that AWS manages for ECR.", arg.Computed),
		}, arg.ForceNew),
		"region":   arg.Region(),
		"tags":     arg.Tags(),
		"tags_all": arg.TagsAll(),
	}
}

func rules() plan.Rules {
	return plan.Rules{
		scanning: {Off: plan.Blank},
		encryption: {Off: func(b block.Block) plan.Answer {
			return plan.Is(b["encryption_type"], string(types.EncryptionTypeAes256))
		}},
		encryption + ".kms_key": {KeepSpelling: true, Same: sameKey},
	}
}

// sameKey takes a key's id for its ARN, with which AWS answers however the key was named.
func sameKey(prior, next any) bool {
	a, b := block.As[string](prior), block.As[string](next)
	return a == b || strings.HasSuffix(a, ":key/"+b) || strings.HasSuffix(b, ":key/"+a)
}

func check(p *resource.Planning) error {
	if blocks, _ := p.Config[encryption].([]any); len(blocks) > 1 {
		return block.Path{encryption}.Problem("Too many blocks", "A repository has one %s. With more, every plan would replace it. Keep the first.", encryption)
	}
	excludes := plan.Is(p.Desired[mutability], string(types.ImageTagMutabilityImmutableWithExclusion), string(types.ImageTagMutabilityMutableWithExclusion))
	if plan.And(p.Changed(mutability, exclusions), plan.Not(excludes), plan.Not(plan.Empty(p.Desired[exclusions]))) == plan.Yes {
		return block.Path{exclusions}.Problem("Filters need a mutability with exclusions",
			"Set %s to IMMUTABLE_WITH_EXCLUSION or MUTABLE_WITH_EXCLUSION, or remove the filters.", mutability)
	}
	return nil
}

func expandExclusions(b block.Block) []types.ImageTagMutabilityExclusionFilter {
	return block.NilIfEmpty(block.Each(b, exclusions, func(f block.Block) types.ImageTagMutabilityExclusionFilter {
		return types.ImageTagMutabilityExclusionFilter{Filter: f.StringPointer("filter"), FilterType: types.ImageTagMutabilityExclusionFilterType(f.String("filter_type"))}
	}))
}

func expandScanning(b block.Block) types.ImageScanningConfiguration {
	return types.ImageScanningConfiguration{ScanOnPush: b.Bool("scan_on_push")}
}

func expandEncryption(b block.Block) types.EncryptionConfiguration {
	return types.EncryptionConfiguration{EncryptionType: types.EncryptionType(b.String("encryption_type")), KmsKey: b.StringPointer("kms_key")}
}

func flatten(r types.Repository) block.Block {
	return block.Block{
		"id": r.RepositoryName, "name": r.RepositoryName, "arn": r.RepositoryArn, "registry_id": r.RegistryId, "repository_url": r.RepositoryUri,
		mutability: r.ImageTagMutability,
		exclusions: block.Convert(r.ImageTagMutabilityExclusionFilters, func(f types.ImageTagMutabilityExclusionFilter) block.Block {
			return block.Block{"filter": f.Filter, "filter_type": f.FilterType}
		}),
		scanning: block.From(r.ImageScanningConfiguration, func(s types.ImageScanningConfiguration) block.Block {
			return block.Block{"scan_on_push": s.ScanOnPush}
		}),
		encryption: block.From(r.EncryptionConfiguration, func(e types.EncryptionConfiguration) block.Block {
			return block.Block{"encryption_type": e.EncryptionType, "kms_key": e.KmsKey}
		}),
	}
}
