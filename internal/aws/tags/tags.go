// Package tags combines a resource's tags with the provider's default and ignored ones.
package tags

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

// systemPrefix starts the keys that only AWS may write.
const systemPrefix = "aws:"

// Config holds the provider's default_tags and ignore_tags.
type Config struct {
	Defaults       map[string]string
	IgnoreKeys     []string
	IgnorePrefixes []string
	// Compliance is "error" or "warning" if tags are checked against the organization's tag policy, and otherwise "".
	Compliance string
	// Unknown says that part of the above is known only after apply.
	Unknown bool
}

// Ignores reports whether a tag is AWS's own, or one that ignore_tags names.
func (c Config) Ignores(key string) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(key, prefix) }
	return hasPrefix(systemPrefix) || slices.Contains(c.IgnoreKeys, key) || slices.ContainsFunc(c.IgnorePrefixes, hasPrefix)
}

// Initial returns the tags that a new object gets. Ignored ones are set this once, and then left alone.
func (c Config) Initial(own map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, c.Defaults)
	maps.Copy(all, own)
	maps.DeleteFunc(all, func(key, _ string) bool { return strings.HasPrefix(key, systemPrefix) })
	return all
}

// Managed returns the tags that are not ignored.
func (c Config) Managed(all map[string]string) map[string]string {
	managed := maps.Clone(all)
	maps.DeleteFunc(managed, func(key, _ string) bool { return c.Ignores(key) })
	return managed
}

// Split divides the tags that AWS holds into tags and tags_all. A tag that the resource has
// written stays in tags even if it repeats a default or is ignored, or its diff would never settle.
func (c Config) Split(held, written map[string]string) (own, all map[string]string) {
	own, all = map[string]string{}, c.Managed(held)
	for key, value := range all {
		_, isWritten := written[key]
		if byDefault, isDefault := c.Defaults[key]; isWritten || !isDefault || byDefault != value {
			own[key] = value
		}
	}
	for key, value := range written {
		if c.Ignores(key) {
			own[key] = value
		}
	}
	return own, all
}

// Diff returns the keys to remove and the tags to set, to get from one tags_all to another.
func (c Config) Diff(before, after map[string]string) (remove []string, set map[string]string) {
	before, set = c.Managed(before), maps.Clone(after)
	for _, key := range slices.Sorted(maps.Keys(before)) {
		if value, stays := set[key]; !stays {
			remove = append(remove, key)
		} else if value == before[key] {
			delete(set, key)
		}
	}
	return remove, set
}

// Include reports whether the tags that AWS holds have each of the wanted ones.
func Include(held, wanted map[string]string) bool {
	for key, value := range wanted {
		if has, found := held[key]; !found || has != value {
			return false
		}
	}
	return true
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

// CollectWhole is Collect for a service whose tags always have a value, so that one without shows a partial reply.
func CollectWhole[Tag any](list []Tag, split func(Tag) (key, value *string)) (map[string]string, error) {
	if slices.ContainsFunc(list, func(tag Tag) bool { key, value := split(tag); return key == nil || value == nil }) {
		return nil, retry.ErrIncomplete
	}
	return Collect(list, split), nil
}
