// Package tags combines a resource's tags with the provider's default and ignored ones.
package tags

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// systemPrefix starts the keys that only AWS may write.
const systemPrefix = "aws:"

// Config holds the provider's default_tags and ignore_tags.
type Config struct {
	Defaults       map[string]string
	IgnoreKeys     []string
	IgnorePrefixes []string
	// Unknown says that part of the above is known only after apply.
	Unknown bool
}

func (c Config) ignores(key string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(key, prefix) }
	return hasPrefix(systemPrefix) || slices.Contains(c.IgnoreKeys, key) || slices.ContainsFunc(c.IgnorePrefixes, hasPrefix)
}

// Initial returns the tags that a new object gets. Ignored ones are set this once, and then left alone.
func (c Config) Initial(resource block.Block) map[string]string {
	all := map[string]string{}
	maps.Copy(all, c.Defaults)
	maps.Copy(all, resource.Map("tags"))
	maps.DeleteFunc(all, func(key, _ string) bool { return strings.HasPrefix(key, systemPrefix) })
	return all
}

// Managed returns the tags that are not ignored.
func (c Config) Managed(all map[string]string) map[string]string {
	managed := maps.Clone(all)
	maps.DeleteFunc(managed, func(key, _ string) bool { return c.ignores(key) })
	return managed
}

// Plan works out tags_all.
func (c Config) Plan(change *plan.Change) {
	if c.Unknown || block.HasUnknown(change.Desired["tags"]) {
		change.Set("tags_all", block.Unknown)
		return
	}
	before := change.Prior.Map("tags")
	for key, value := range change.Desired.Map("tags") {
		if had, found := before[key]; !change.Creating() && c.ignores(key) && (!found || had != value) {
			change.Warn("tags", "Ignored tag not sent", "The provider ignores the tag %q, so this change to it will not reach AWS. Take it out of tags or out of ignore_tags.", key)
		}
	}
	all := c.Managed(c.Initial(change.Desired))
	change.Set("tags_all", all)
	// States from before default_tags have no tags_all.
	change.Keep("tags_all", plan.Known(!change.Creating() && change.Prior["tags_all"] == nil && maps.Equal(all, before)))
}

// Flatten splits the tags that AWS holds into tags and tags_all. A tag that the resource has
// written stays in tags even if it repeats a default or is ignored, or its diff would never settle.
func (c Config) Flatten(held map[string]string, resource block.Block) block.Block {
	written, all := resource.Map("tags"), c.Managed(held)
	own := map[string]string{}
	for key, value := range all {
		_, isWritten := written[key]
		if byDefault, isDefault := c.Defaults[key]; isWritten || !isDefault || byDefault != value {
			own[key] = value
		}
	}
	for key, value := range written {
		if c.ignores(key) {
			own[key] = value
		}
	}
	return block.Block{"tags": own, "tags_all": all}
}

// Diff returns the keys to remove and the tags to set, to get from prior to planned.
func (c Config) Diff(prior, planned block.Block) (remove []string, set map[string]string) {
	before := prior.Map("tags_all")
	if prior["tags_all"] == nil {
		before = prior.Map("tags")
	}
	before, set = c.Managed(before), planned.Map("tags_all")
	if planned["tags_all"] == nil {
		return nil, nil
	}
	for _, key := range slices.Sorted(maps.Keys(before)) {
		if value, stays := set[key]; !stays {
			remove = append(remove, key)
		} else if value == before[key] {
			delete(set, key)
		}
	}
	return remove, set
}

// Expand turns tags into a service's own type, sorted by key. No tags give nil.
func Expand[Tag any](tags map[string]string, newTag func(key, value string) Tag) []Tag {
	var list []Tag
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		list = append(list, newTag(key, tags[key]))
	}
	return list
}

// Collect is the inverse of Expand.
func Collect[Tag any](list []Tag, split func(Tag) (key, value *string)) map[string]string {
	tags := make(map[string]string, len(list))
	for _, tag := range list {
		if key, value := split(tag); key != nil && value != nil {
			tags[*key] = *value
		} else if key != nil {
			tags[*key] = ""
		}
	}
	return tags
}
