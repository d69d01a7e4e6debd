package fakeaws

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"time"
)

// amazonLinuxRegistry is the account of AWS's whose repository amazonlinux every account may read.
const amazonLinuxRegistry = "137112412989"

func (r *region) amazonLinux() *repository {
	repo := r.newRepository(amazonLinuxRegistry, "amazonlinux")
	for i, tags := range [][]string{{"2"}, {"2023", "latest"}} {
		for _, tag := range tags {
			repo.push(fmt.Sprintf(`{"schemaVersion":2,"annotations":{"version":%q}}`, tags[0]), "", tag, time.Date(2025, time.March, 1+i, 0, 0, 0, 0, time.UTC))
		}
	}
	return repo
}

func digestOf(manifest string) string {
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(manifest)))
}

func (r *repository) push(manifest, mediaType, tag string, at time.Time) {
	digest := digestOf(manifest)
	if r.images[digest] == nil {
		r.images[digest] = Object{
			"imageDigest": digest, "imageManifest": manifest, "imagePushedAt": epoch(at), "imageSizeInBytes": len(manifest),
			"imageManifestMediaType": cmp.Or(mediaType, "application/vnd.docker.distribution.manifest.v2+json"),
		}
	}
	if tag != "" {
		r.imageTags[tag] = digest
	}
}

// image finds the image that has the tag and the digest of an id, of which one may be missing.
func (r *repository) image(id Object) Object {
	tagged := r.imageTags[text(id, "imageTag")]
	if digest := cmp.Or(text(id, "imageDigest"), tagged); id["imageTag"] == nil || digest == tagged {
		return r.images[digest]
	}
	return nil
}

func (r *repository) manifest(id Object) Object {
	image := r.image(id)
	out := withDefaults(r.names(), pick(image, "imageManifest", "imageManifestMediaType"))
	out["imageId"] = withDefaults(pick(image, "imageDigest"), id)
	return out
}

func putImage(c *call, r *repository) (Object, error) {
	manifest, tag := text(c.in, "imageManifest"), text(c.in, "imageTag")
	id := withoutBlanks(Object{"imageDigest": digestOf(manifest), "imageTag": tag})
	switch {
	case r.image(id) != nil:
		return nil, refuse("ImageAlreadyExistsException", "Image with digest '%s' and tag '%s' already exists", id["imageDigest"], tag)
	case r.imageTags[tag] != "" && r.fields["imageTagMutability"] == "IMMUTABLE":
		return nil, refuse("ImageTagAlreadyExistsException", "The image tag '%s' already exists and cannot be overwritten because the repository is immutable.", tag)
	}
	r.push(manifest, text(c.in, "imageManifestMediaType"), tag, c.now())
	return Object{"image": r.manifest(id)}, nil
}

func batchGetImage(c *call, r *repository) (Object, error) {
	images, failures := []any{}, []any{}
	for _, id := range objects(c.in, "imageIds") {
		if r.image(id) != nil {
			images = append(images, r.manifest(id))
		} else {
			failures = append(failures, Object{"imageId": id, "failureCode": "ImageNotFound", "failureReason": "Requested image not found"})
		}
	}
	return Object{"images": images, "failures": failures}, nil
}

func describeImages(c *call, r *repository) (Object, error) {
	var wanted []string
	for _, id := range objects(c.in, "imageIds") {
		if r.image(id) == nil {
			return nil, refuse("ImageNotFoundException", "The image with imageId %s does not exist within the repository with name '%s'", encodeJSON(id), r.fields["repositoryName"])
		}
		wanted = append(wanted, text(r.image(id), "imageDigest"))
	}
	found := map[string]any{}
	for digest, image := range r.images {
		detail := withDefaults(r.names(), without(image, "imageManifest"))
		if tags := where(sortedKeys(r.imageTags), func(tag string) bool { return r.imageTags[tag] == digest }); len(tags) > 0 {
			detail["imageTags"] = listOf(tags, itself)
		}
		if allows(wanted, digest) {
			found[digest] = detail
		}
	}
	return paging{"maxResults", "nextToken", "nextToken", 100, 1000, "InvalidParameterException"}.list(c, "imageDetails", found)
}
