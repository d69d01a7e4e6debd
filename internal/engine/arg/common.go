package arg

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const regionPattern = `[a-z]{2,4}(-[a-z]+)+-\d{1,2}`

// RegionName accepts what looks like the name of a region.
var RegionName = Matches(`a region, such as "us-east-1"`, regexp.MustCompile("^"+regionPattern+"$"))

// ID declares the id attribute. Without it, generating a configuration fails in the plugin SDK.
func ID(description string) *schema.Schema { return String(description, Computed) }

// Region declares the region argument of a regional resource.
func Region() *schema.Schema {
	return String("Region of the resource. Defaults to the provider's.", Computed, ForceNew, RegionName)
}

// Tags declares the tags argument.
func Tags() *schema.Schema {
	return StringMap("Tags of the resource. They win over the provider's `default_tags`.")
}

// TagsAll declares the tags_all attribute.
func TagsAll() *schema.Schema {
	return StringMap("All tags of the resource, with `default_tags` and without `ignore_tags`. Setting it has no effect.", Computed)
}

// ListRegion declares the region argument of a list resource.
func ListRegion() *schema.Schema {
	return String("Region to look in. Defaults to the provider's.", RegionName)
}

// LookUpRegion declares the region argument of a data source.
func LookUpRegion() *schema.Schema {
	return String("Region to look in. Defaults to the provider's.", Computed, RegionName)
}

// WithAttributes adds to a data source's arguments the named fields of a resource, as attributes that only AWS sets.
func WithAttributes(arguments, resource Fields, names ...string) Fields {
	for _, name := range names {
		arguments[name] = readOnlyCopy(resource[name])
	}
	return arguments
}

// readOnlyCopy keeps the first sentence of a description. The rest is about writing the argument.
func readOnlyCopy(s *schema.Schema) *schema.Schema {
	meaning, _, _ := strings.Cut(s.Description, ". ")
	copied := &schema.Schema{Type: s.Type, Computed: true, Sensitive: s.Sensitive, Description: strings.TrimSuffix(meaning, ".") + "."}
	switch element := s.Elem.(type) {
	case *schema.Schema:
		copied.Elem = &schema.Schema{Type: element.Type}
	case *schema.Resource:
		copied.Elem = &schema.Resource{Schema: WithAttributes(Fields{}, element.Schema, slices.Collect(maps.Keys(element.Schema))...)}
	}
	return copied
}
