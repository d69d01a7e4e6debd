package fakeaws

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"strings"
)

var ecrHandlers = map[string]handler{
	"CreateRepository":              createRepository,
	"DescribeRepositories":          describeRepositories,
	"DeleteRepository":              on((*call).repository, deleteRepository),
	"PutImageTagMutability":         on((*call).repository, putTagMutability),
	"PutImageScanningConfiguration": on((*call).repository, putImageScanning),
	"PutLifecyclePolicy":            on((*call).repository, putLifecyclePolicy),
	"GetLifecyclePolicy":            on((*call).repository, getLifecyclePolicy),
	"DeleteLifecyclePolicy":         on((*call).repository, deleteLifecyclePolicy),
	"PutImage":                      on((*call).repository, putImage),
	"BatchGetImage":                 on((*call).repository, batchGetImage),
	"DescribeImages":                on((*call).repository, describeImages),
	"CreatePullThroughCacheRule":    createCacheRule,
	"DescribePullThroughCacheRules": describeCacheRules,
	"TagResource":                   on((*call).repository, tagRepository),
	"UntagResource":                 on((*call).repository, untagRepository),
	"ListTagsForResource":           on((*call).repository, listRepositoryTags),
}

var repositoryName = regexp.MustCompile(`^[a-z0-9]+((\.|_|__|-+)[a-z0-9]+)*(/[a-z0-9]+((\.|_|__|-+)[a-z0-9]+)*)*$`)

type repository struct {
	fields    Object
	tags      map[string]string
	lifecycle string
	images    map[string]Object // by digest
	imageTags map[string]string // the digest that has each tag
}

func invalidECR(format string, args ...any) error {
	return refuse("InvalidParameterException", format, args...)
}

func noRepository(name string) error {
	return refuse("RepositoryNotFoundException", "The repository with name '%s' does not exist in the registry with id '%s'", name, Account)
}

func ecrNotFound(c *call) (Object, error) { return nil, noRepository(text(c.in, "repositoryName")) }

func ecrContents(r *region, all Snapshot) {
	for _, repo := range stored[repository](r) {
		arn := text(repo.fields, "repositoryArn")
		if all.add("ecr/repository", arn, tagged(repo.fields, repo.tags)); repo.lifecycle != "" {
			all.add("ecr/lifecycle-policy", arn, repo.describeLifecycle())
		}
	}
}

func (r *region) newRepository(registry, name string) *repository {
	return &repository{tags: map[string]string{}, images: map[string]Object{}, imageTags: map[string]string{}, fields: Object{
		"repositoryName": name, "registryId": registry, "repositoryArn": strings.Replace(r.arn(ECR, "repository/"+name), Account, registry, 1),
		"repositoryUri": registry + ".dkr.ecr." + r.name + ".amazonaws.com/" + name, "imageTagMutability": "MUTABLE",
		"imageScanningConfiguration": Object{"scanOnPush": false}, "encryptionConfiguration": Object{"encryptionType": "AES256"},
	}}
}

func (c *call) repository() (*repository, error) {
	if start, name, byARN := strings.Cut(text(c.in, "resourceArn"), ":repository/"); byARN {
		return c.repositoryIn(start[strings.LastIndexByte(start, ':')+1:], name)
	}
	return c.repositoryIn(text(c.in, "registryId"), text(c.in, "repositoryName"))
}

func (c *call) repositoryIn(registry, name string) (*repository, error) {
	switch registry = cmp.Or(registry, Account); {
	case registry == amazonLinuxRegistry && name == "amazonlinux" && !c.Write:
		return c.region.amazonLinux(), nil
	case registry != Account:
		return nil, refuse("AccessDeniedException", "User is not authorized to perform: ecr:%s because no resource-based policy allows the action", c.Operation)
	case stored[repository](c.region)[name] == nil:
		return nil, noRepository(name)
	}
	return stored[repository](c.region)[name], nil
}

func (r *repository) names() Object { return pick(r.fields, "registryId", "repositoryName") }

func createRepository(c *call) (Object, error) {
	name, encryption := text(c.in, "repositoryName"), object(c.in, "encryptionConfiguration")
	switch {
	case !repositoryName.MatchString(name) || len(name) < 2 || len(name) > 256:
		return nil, invalidECR("Invalid parameter at 'repositoryName' failed to satisfy constraint")
	case stored[repository](c.region)[name] != nil:
		return nil, refuse("RepositoryAlreadyExistsException", "The repository with name '%s' already exists in the registry with id '%s'", name, Account)
	case encryption["encryptionType"] == "AES256" && text(encryption, "kmsKey") != "":
		return nil, invalidECR("A KMS key can be given only with the encryption type KMS.")
	case strings.HasPrefix(text(encryption, "encryptionType"), "KMS") && !strings.HasPrefix(text(encryption, "kmsKey"), "arn:"):
		encryption["kmsKey"] = c.region.keyARN(cmp.Or(text(encryption, "kmsKey"), "alias/aws/ecr"))
	}
	r := c.region.newRepository(Account, name)
	maps.Copy(r.fields, pick(c.in, "encryptionConfiguration", "imageScanningConfiguration"))
	r.fields["createdAt"] = epoch(c.now())
	for _, step := range []func(*call, *repository) (Object, error){putTagMutability, tagRepository} {
		if _, err := step(c, r); err != nil {
			return nil, err
		}
	}
	stored[repository](c.region)[name] = r
	return Object{"repository": r.fields}, nil
}

func describeRepositories(c *call) (Object, error) {
	names, found := texts(c.in, "repositoryNames"), map[string]any{}
	if len(names) > 100 {
		return nil, invalidECR("Invalid parameter at 'repositoryNames' failed to satisfy constraint")
	} else if len(names) == 0 {
		names = sortedKeys(stored[repository](c.region))
	}
	for _, name := range names {
		r, err := c.repositoryIn(text(c.in, "registryId"), name)
		if err != nil {
			return nil, err
		}
		found[name] = r.fields
	}
	return paging{"maxResults", "nextToken", "nextToken", 100, 1000, "InvalidParameterException"}.list(c, "repositories", found)
}

func deleteRepository(c *call, r *repository) (Object, error) {
	name := text(r.fields, "repositoryName")
	if len(r.images) > 0 && c.in["force"] != true {
		return nil, refuse("RepositoryNotEmptyException", "The repository with name '%s' in registry with id '%s' cannot be deleted because it still contains images", name, Account)
	}
	delete(stored[repository](c.region), name)
	return Object{"repository": r.fields}, nil
}

func putTagMutability(c *call, r *repository) (Object, error) {
	const filters = "imageTagMutabilityExclusionFilters"
	mutability := cmp.Or(text(c.in, "imageTagMutability"), "MUTABLE")
	excludes := strings.HasSuffix(mutability, "_WITH_EXCLUSION")
	if excludes != (len(objects(c.in, filters)) > 0) {
		return nil, invalidECR("Exclusion filters are needed with, and only with, a mutability that ends in _WITH_EXCLUSION.")
	}
	if delete(r.fields, filters); excludes {
		r.fields[filters] = c.in[filters]
	}
	r.fields["imageTagMutability"] = mutability
	return withDefaults(r.names(), pick(r.fields, "imageTagMutability", filters)), nil
}

func putImageScanning(c *call, r *repository) (Object, error) {
	r.fields["imageScanningConfiguration"] = Object{"scanOnPush": member[bool](c.in, "imageScanningConfiguration", "scanOnPush")}
	return withDefaults(r.names(), pick(r.fields, "imageScanningConfiguration")), nil
}

func (r *repository) describeLifecycle() Object {
	return withDefaults(Object{"lifecyclePolicyText": r.lifecycle}, r.names())
}

// putLifecyclePolicy stores the document without its white space, as AWS does.
func putLifecyclePolicy(c *call, r *repository) (Object, error) {
	var document Object
	if json.Unmarshal([]byte(text(c.in, "lifecyclePolicyText")), &document) != nil || len(objects(document, "rules")) == 0 {
		return nil, invalidECR("Invalid parameter at 'LifecyclePolicyText' failed to satisfy constraint: 'Lifecycle policy validation failure'")
	}
	r.lifecycle = string(encodeJSON(document))
	return r.describeLifecycle(), nil
}

func getLifecyclePolicy(_ *call, r *repository) (Object, error) {
	if r.lifecycle == "" {
		return nil, refuse("LifecyclePolicyNotFoundException", "Lifecycle policy does not exist for the repository with name '%s'", r.fields["repositoryName"])
	}
	return r.describeLifecycle(), nil
}

func deleteLifecyclePolicy(c *call, r *repository) (Object, error) {
	out, err := getLifecyclePolicy(c, r)
	r.lifecycle = ""
	return out, err
}

func tagRepository(c *call, r *repository) (Object, error) {
	if err := addTags(r.tags, objects(c.in, "tags"), "Key", "Value"); err != nil {
		return nil, refuse("InvalidTagParameterException", "%v", err)
	}
	return nil, nil
}

func untagRepository(c *call, r *repository) (Object, error) {
	removeTags(r.tags, texts(c.in, "tagKeys"))
	return nil, nil
}

func listRepositoryTags(_ *call, r *repository) (Object, error) {
	return Object{"tags": pairs(r.tags, "Key", "Value")}, nil
}
