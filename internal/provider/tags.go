package provider

import (
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func (s *settings) tags() tags.Config {
	ignored := s.single("ignore_tags")
	config := tags.Config{
		Defaults:       map[string]string{},
		IgnoreKeys:     withEnvironment(ignored.Strings("keys"), "TF_AWS_IGNORE_TAGS_KEYS"),
		IgnorePrefixes: withEnvironment(ignored.Strings("key_prefixes"), "TF_AWS_IGNORE_TAGS_KEY_PREFIXES"),
		Unknown:        block.HasUnknown(s.Get("default_tags")) || block.HasUnknown(s.Get("ignore_tags")),
	}
	for _, variable := range os.Environ() {
		if tag, found := strings.CutPrefix(variable, "TF_AWS_DEFAULT_TAGS_"); found {
			key, value, _ := strings.Cut(tag, "=")
			config.Defaults[key] = value
		}
	}
	maps.Copy(config.Defaults, s.single("default_tags").Map("tags"))
	return config
}

// withEnvironment drops blank entries: as a prefix, one would match every tag.
func withEnvironment(written []string, variable string) []string {
	all := append(written, block.Convert(strings.Split(os.Getenv(variable), ","), strings.TrimSpace)...)
	return slices.DeleteFunc(all, func(entry string) bool { return entry == "" })
}
