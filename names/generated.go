package names

import (
	"cmp"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"
)

// SuffixLength is how many characters Generate adds to a prefix.
const SuffixLength = id.UniqueIDSuffixLength

// Generate returns a new name that starts with prefix or, if that is empty, with defaultPrefix.
func Generate(prefix, defaultPrefix string) string {
	return id.PrefixedUniqueId(cmp.Or(prefix, defaultPrefix))
}

// Prefix returns the prefix of a generated name, and "" for any other name.
func Prefix(name string) string {
	cut := len(name) - SuffixLength
	if cut < 0 || strings.Trim(name[cut:], "0123456789abcdefABCDEF") != "" {
		return ""
	}
	return name[:cut]
}
