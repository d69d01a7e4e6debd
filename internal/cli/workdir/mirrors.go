package workdir

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// providerAddress tells a provider's folder in a mirror from a stray file, such as .DS_Store.
var providerAddress = regexp.MustCompile(`^[^./][^/]*(/[0-9A-Za-z][0-9A-Za-z-]*){2}$`)

// impliedMethods spells out what Terraform does without a provider_installation block: it installs
// from the usual local mirrors, and from a registry only what none of them has.
func impliedMethods(dir string) (methods []string) {
	var local []string
	for _, mirror := range impliedMirrors(dir, runtime.GOOS) {
		providers, _ := fs.Glob(os.DirFS(mirror), "*/*/*") // The pattern is well formed.
		providers = slices.DeleteFunc(providers, func(path string) bool {
			// A host need not have a dot, so only a release below it tells a provider from the files of an older layout.
			releases, _ := os.ReadDir(filepath.Join(mirror, path))
			return !providerAddress.MatchString(path) || len(releases) == 0
		})
		if len(providers) > 0 {
			methods = append(methods, fmt.Sprintf("filesystem_mirror {\n  path = %q\n}", mirror))
			local = append(local, block.Convert(providers, strconv.Quote)...)
		}
	}
	return append(methods, fmt.Sprintf("direct {\n  exclude = [%s]\n}", strings.Join(local, ", ")))
}

// impliedMirrors returns the folders that Terraform searches on a system, in its order.
func impliedMirrors(dir, system string) []string {
	home, _ := os.UserHomeDir() // Without a home, there are no mirrors in it.
	mirrors := []string{filepath.Join(dir, "terraform.d", "plugins"), filepath.Join(home, ".terraform.d", "plugins")}
	switch system {
	case "windows":
		data := os.Getenv("APPDATA")
		return []string{mirrors[0], filepath.Join(data, "terraform.d", "plugins"), filepath.Join(data, "HashiCorp", "Terraform", "plugins")}
	case "darwin":
		const plugins = "Library/Application Support/io.terraform/plugins"
		return append(mirrors, filepath.Join(home, plugins), "/"+plugins)
	}
	shared := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")) + ":" + cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share")
	for _, data := range filepath.SplitList(shared) {
		mirrors = append(mirrors, filepath.Join(data, "terraform", "plugins"))
	}
	return mirrors
}
