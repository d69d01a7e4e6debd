package preflight

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecr"
	ecrtypes "github.com/aws/aws-sdk-go-v2/service/ecr/types"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// image is an image in ECR. No other registry is asked.
type image struct {
	container                                string
	account, region, repository, tag, digest string

	repositoryExists, exists existence
	// platforms are the processors that the image's index lists. An image of one platform has no index.
	platforms []string
	// cachePrefixes are those of the registry's pull through cache rules. They are read only if the image is absent.
	cachePrefixes []string
}

var ecrImage = regexp.MustCompile(`^(\d{12})\.dkr[.-]ecr(?:-fips)?\.([a-z0-9-]+)\.[a-z.]+/([a-z0-9._/-]+)(?::([\w.-]+))?(?:@(sha256:[0-9a-fA-F]+))?$`)

func parseImage(reference string) (image, bool) {
	m := ecrImage.FindStringSubmatch(reference)
	if m == nil {
		return image{}, false
	}
	return image{account: m[1], region: m[2], repository: m[3], tag: cmp.Or(m[4], "latest"), digest: m[5]}, true
}

func (s start) images() (images []requirement) {
	seen := map[string]bool{}
	for _, c := range s.containers {
		if i, inECR := parseImage(aws.ToString(c.Image)); inECR && !seen[*c.Image] {
			i.container, seen[*c.Image] = aws.ToString(c.Name), true
			images = append(images, &i)
		}
	}
	return images
}

func (i *image) lookUp(ctx context.Context, s start) error {
	client, err := s.Client.In(i.region)
	if err != nil {
		return err
	}
	id := ecrtypes.ImageIdentifier{ImageTag: &i.tag}
	if i.digest != "" {
		id = ecrtypes.ImageIdentifier{ImageDigest: &i.digest}
	}
	out, err := conns.ECR(client).BatchGetImage(ctx, &ecr.BatchGetImageInput{RegistryId: &i.account, RepositoryName: &i.repository, ImageIds: []ecrtypes.ImageIdentifier{id}})
	switch {
	case tfawserr.ErrCodeEquals(err, "RepositoryNotFoundException"):
		i.repositoryExists = missing
	case err != nil:
		return err
	case len(out.Images) > 0:
		i.repositoryExists, i.exists, i.platforms = exists, exists, platformsIn(aws.ToString(out.Images[0].ImageManifest))
	case len(out.Failures) > 0 && out.Failures[0].FailureCode == ecrtypes.ImageFailureCodeImageNotFound:
		i.repositoryExists, i.exists = exists, missing
	}
	if !i.isAbsent() {
		return nil
	}
	rules, err := conns.ECR(client).DescribePullThroughCacheRules(ctx, &ecr.DescribePullThroughCacheRulesInput{RegistryId: &i.account, MaxResults: new(int32(1000))})
	if err == nil {
		i.cachePrefixes = block.Convert(rules.PullThroughCacheRules, func(r ecrtypes.PullThroughCacheRule) string { return aws.ToString(r.EcrRepositoryPrefix) })
	}
	return err
}

func (i *image) isAbsent() bool { return i.repositoryExists == missing || i.exists == missing }

// mayBeCached reports whether a pull through cache rule may cover the repository. ECR then gets the image at the first pull.
func (i *image) mayBeCached(s start) bool {
	covers := func(prefix string) bool {
		return prefix == "" || prefix == "ROOT" || strings.HasPrefix(i.repository, strings.TrimSuffix(prefix, "/")+"/")
	}
	return slices.ContainsFunc(i.cachePrefixes, covers) || slices.ContainsFunc(s.Others("aws_ecr_pull_through_cache_rule"), func(c resource.PlannedChange) bool {
		return c.After != nil && covers(text(c.After, "ecr_repository_prefix"))
	})
}

func platformsIn(manifest string) (platforms []string) {
	var index struct {
		Manifests []struct{ Platform struct{ Architecture string } }
	}
	_ = json.Unmarshal([]byte(manifest), &index) // A manifest that is no index lists none.
	for _, m := range index.Manifests {
		if m.Platform.Architecture == "" {
			return nil // It suits any.
		}
		if m.Platform.Architecture != "unknown" && !slices.Contains(platforms, m.Platform.Architecture) { // An attestation is "unknown".
			platforms = append(platforms, m.Platform.Architecture)
		}
	}
	return platforms
}

var platformOf = map[string]string{string(types.CPUArchitectureX8664): "amd64", string(types.CPUArchitectureArm64): "arm64"}

func (i *image) judge(s start) []finding {
	subject := fmt.Sprintf("In %s, the image of the container %q", s.at, i.container)
	name := i.repository + ":" + i.tag
	if i.digest != "" {
		name = i.repository + "@" + i.digest
	}
	wanted := platformOf[s.architecture]
	if s.architecture == "" && s.requiresFargate {
		wanted = "amd64"
	}
	switch {
	case i.isAbsent() && i.mayBeCached(s):
	case s.willBeMissing(i.repositoryExists, "aws_ecr_repository", func(name string) bool { return name == i.repository }):
		return []finding{likely(s.at, "Image not found", "%s is in the repository %q, which ECR does not have in account %s and %s. Correct the name, or create it. %s",
			subject, i.repository, i.account, i.region, dependsOn)}
	case i.exists == missing:
		return []finding{likely(s.at, "Image not found", "%s is %s, which ECR does not have. Correct the tag, or push the image before you apply. "+
			"If a resource of this configuration pushes it, have that in depends_on.", subject, name)}
	case wanted != "" && len(i.platforms) > 0 && !slices.Contains(i.platforms, wanted):
		return []finding{likely(s.at, "Image is built for another processor", "%s is %s, which is built for %s, and the task runs on %s. Build it for that, or set runtime_platform.cpu_architecture.",
			subject, name, strings.Join(i.platforms, " and "), wanted)}
	}
	return nil
}
