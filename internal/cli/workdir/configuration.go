// Package workdir reads a user's folder: its configuration and modules, lock file, state and CLI settings.
// It also gets the release of hashicorp/aws ("stock") that the folder asks for. It changes none of the user's files.
package workdir

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// A Place is a line of a file.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func placeOf(r hcl.Range) Place { return Place{r.Filename, r.Start.Line} }

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Compare orders places by file and line, with the user's own files before those that Terraform has fetched.
func (p Place) Compare(other Place) int {
	fetched := func(p Place) int { return strings.Count(p.File, string(filepath.Separator)+".terra") }
	return cmp.Or(fetched(p)-fetched(other), cmp.Compare(p.File, other.File), p.Line-other.Line)
}

// A Use is where a configuration names one type.
type Use struct {
	// Blocks has each block once, however often its module is called.
	Blocks map[Place]bool
	// Certain is false if every block is behind a count or for_each, its own or a module's.
	Certain bool
}

// A Configuration is what one or more root modules, with the modules that they call, ask of hashicorp/aws.
type Configuration struct {
	// Roots are the folders in which the user runs Terraform or Terragrunt.
	Roots []string
	// Uses go by the type as an address spells it: aws_lb, data.aws_vpc.
	Uses map[string]Use
	// Constraints are those on the version of hashicorp/aws.
	Constraints map[Place]string
	// Missing has the names of the modules that could not be read, mostly as they are not installed, by the places of their calls.
	Missing map[Place]string
	// HasImports says that there is an import block.
	HasImports bool
	// RunsLocalData says that a data source writes files or runs programs, so that two plans at once could disturb each other.
	RunsLocalData bool

	// called has the folders that were read as another's module.
	called map[string]bool
}

func newConfiguration(roots ...string) *Configuration {
	return &Configuration{Roots: roots, Uses: map[string]Use{}, Constraints: map[Place]string{}, Missing: map[Place]string{}, called: map[string]bool{}}
}

func (c *Configuration) use(typeName string, at Place, certain bool) {
	u, found := c.Uses[typeName]
	if !found {
		u.Blocks = map[Place]bool{}
	}
	u.Blocks[at], u.Certain = true, u.Certain || certain
	c.Uses[typeName] = u
}

// RulesOutOurRelease reports whether a version constraint refuses the release that this provider's types match.
func RulesOutOurRelease(constraint string) bool {
	allowed, err := version.NewConstraint(constraint)
	return err == nil && !allowed.Check(version.Must(version.NewVersion(names.StockRelease)))
}

// Read reads the root module in a folder, as Terraform would. A folder without one gives an empty result.
func Read(dir string) (*Configuration, error) {
	c := newConfiguration(dir)
	return c, c.readRoot(dir, dir)
}

// readRoot reads a root module whose remote modules were installed by a run in workingDir.
func (c *Configuration) readRoot(dir, workingDir string) error {
	installed, err := installedModules(workingDir)
	if err != nil {
		return err
	}
	w := walker{c, installed, map[string]bool{}}
	if err := w.module(dir, nil, true); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(installed)) {
		// Terraform files a test's own module as test.FILE.RUN, and the entry may be older than the test.
		// The modules that are called from a module named "test" have such keys too, but theirs have a parent.
		parent := key[:max(0, strings.LastIndex(key, "."))]
		if strings.HasPrefix(key, "test.") && !w.reached[key] && installed[parent] == "" && exists(installed[key]) {
			if err := w.module(installed[key], strings.Split(key, "."), true); err != nil {
				return err
			}
		}
	}
	return nil
}

// DataDir returns the folder in which `terraform init` keeps what it installs for a root module.
func DataDir(dir string) string { return Within(dir, cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")) }

// Within resolves a path as a program would that runs in dir.
func Within(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// installedModules returns the folder of each module that Terraform has fetched, by its calls' names joined with dots.
func installedModules(dir string) (map[string]string, error) {
	path := filepath.Join(DataDir(dir), "modules", "modules.json")
	var manifest struct{ Modules []struct{ Key, Dir string } }
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &manifest)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading %s: %w. Run `terraform get` to write it again", path, err)
	}
	folders := map[string]string{}
	for _, module := range manifest.Modules {
		folders[module.Key] = Within(dir, module.Dir)
	}
	return folders, nil
}

// A walker adds one root module, and the modules that it calls, to a Configuration.
type walker struct {
	*Configuration
	installed map[string]string
	// reached has the keys of the modules that a call has led to.
	reached map[string]bool
}

// deepestModule ends the walk of a module that calls itself.
const deepestModule = 50

// module reads one folder. Certain says that no count or for_each lies on the path of calls.
func (w walker) module(dir string, path []string, certain bool) error {
	files, err := parseFolder(dir)
	if err != nil {
		return err
	}
	blocks, err := blocksIn(block.Convert(files, func(f *hcl.File) hcl.Body { return f.Body }))
	if err != nil {
		return err
	}
	required := requirementsIn(blocks)
	for name, r := range required {
		if required.isAWS(name) && r.version != "" {
			w.Constraints[placeOf(r.at)] = r.version
		}
	}
	for _, b := range blocks {
		meta, _, diags := b.Body.PartialContent(metaSchema)
		if diags.HasErrors() {
			return diags
		}
		at, here := placeOf(b.DefRange), certain && meta.Attributes["count"] == nil && meta.Attributes["for_each"] == nil
		switch {
		case b.Type == "module" && meta.Attributes["source"] != nil: // An override file may leave the source out.
			if err := w.call(dir, append(slices.Clip(path), b.Labels[0]), meta.Attributes["source"], here); err != nil {
				return err
			}
		case b.Type == "provider" && meta.Attributes["version"] != nil && required.isAWS(b.Labels[0]):
			w.Constraints[placeOf(meta.Attributes["version"].Range)] = literal(meta.Attributes["version"].Expr)
		case len(b.Labels) == len(typed) && required.isAWS(providerOf(b.Labels[0], meta)) && !overrideFile.MatchString(filepath.Base(at.File)):
			w.use(strings.TrimPrefix(b.Type+"."+b.Labels[0], "resource."), at, here)
		case b.Type == "data" && (b.Labels[0] == "archive_file" || b.Labels[0] == "external"):
			w.RunsLocalData = true
		case b.Type == "import", b.Type == "removed":
			w.HasImports = w.HasImports || b.Type == "import"
			if name := typeAt(cmp.Or(meta.Attributes["to"], meta.Attributes["from"])); name != "" && required.isAWS(providerOf(name, meta)) {
				w.use(name, at, here)
			}
		}
	}
	for _, file := range files {
		for at, name := range functionsIn(file) {
			if parts := strings.Split(name, "::"); len(parts) == 3 && required.isAWS(parts[1]) {
				w.use("provider::aws::"+parts[2], placeOf(at), true)
			}
		}
	}
	return nil
}

func (w walker) call(dir string, path []string, source *hcl.Attribute, certain bool) error {
	if len(path) > deepestModule {
		return fmt.Errorf("%s: the module calls itself", source.Range)
	}
	key, address := strings.Join(path, "."), literal(source.Expr)
	folder := w.installed[key]
	if isLocalSource(address) {
		folder = Within(dir, address)
	}
	if w.reached[key] = true; !exists(folder) {
		w.Missing[placeOf(source.Range)] = "module." + strings.Join(path, ".module.")
		return nil
	}
	w.called[folder] = true
	return w.module(folder, path, certain)
}

func isLocalSource(address string) bool {
	return strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../") || filepath.IsAbs(address)
}
