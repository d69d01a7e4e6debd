package workdir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

const (
	terragruntFile = "terragrunt.hcl"
	// mostFolders ends a search that was started far above a repository.
	mostFolders = 20000
)

// Discover reads what a folder holds: a root module, a Terragrunt unit or, as at a repository's root, all that lie below it.
func Discover(dir string) (*Configuration, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder. Name the folder that has the .tf files", dir)
	}
	if c, err := readFolder(dir); c != nil || err != nil {
		return c, err
	}
	var found []*Configuration
	searched, called := 0, map[string]bool{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && path != ".":
			return fs.SkipDir // Terraform could not read it either.
		case err != nil, !entry.IsDir(), path == ".":
			return err
		case strings.HasPrefix(entry.Name(), "."), entry.Name() == "node_modules":
			return fs.SkipDir
		case searched == mostFolders:
			return fmt.Errorf("%s has more than %d folders. Name one nearer to the .tf files", dir, mostFolders)
		}
		searched++
		c, err := readFolder(filepath.Join(dir, path))
		// A repository may hold templates and broken fixtures, which must not hide the rest.
		if diags, isSyntax := errors.AsType[hcl.Diagnostics](err); isSyntax && diags[0].Subject != nil {
			c, err = newConfiguration(filepath.Join(dir, path)), nil
			c.Missing[placeOf(*diags[0].Subject)] = "a module with a syntax error"
		}
		if c != nil && err == nil {
			found = append(found, c)
			maps.Copy(called, c.called)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	all := newConfiguration()
	for _, c := range found {
		if !called[c.Roots[0]] {
			all.add(c)
		}
	}
	if len(all.Roots) == 0 {
		return nil, fmt.Errorf("%s holds no Terraform configuration, nor does any folder below it. Name the folder that has the .tf files", dir)
	}
	return all, nil
}

func (c *Configuration) add(other *Configuration) {
	c.Roots = append(c.Roots, other.Roots...)
	for name, use := range other.Uses {
		for at := range use.Blocks {
			c.use(name, at, use.Certain)
		}
	}
	maps.Copy(c.Constraints, other.Constraints)
	maps.Copy(c.Missing, other.Missing)
}

// HoldsRootModule reports whether Terraform would find a configuration in a folder.
func HoldsRootModule(dir string) bool {
	entries, _ := os.ReadDir(dir) // What cannot be read holds none.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() && configFile.MatchString(entry.Name()) })
}

// IsTerragruntUnit reports whether a folder has Terragrunt's configuration.
func IsTerragruntUnit(dir string) bool { return exists(filepath.Join(dir, terragruntFile)) }

// readFolder returns nil for a folder in which there is nothing to plan.
func readFolder(dir string) (*Configuration, error) {
	switch {
	case IsTerragruntUnit(dir):
		return readUnit(dir)
	case HoldsRootModule(dir):
		return Read(dir)
	default:
		return nil, nil
	}
}

// readUnit reads a Terragrunt unit. Only Terragrunt can work out a source that is remote or computed, so that is read from its working copy.
func readUnit(dir string) (*Configuration, error) {
	path := filepath.Join(dir, terragruntFile)
	file, err := parseFile(path)
	if err != nil {
		return nil, err
	}
	source, includes := unitSource(file)
	c, working := newConfiguration(dir), workingCopy(dir)
	var folders []string
	if HoldsRootModule(dir) {
		folders = append(folders, dir)
	}
	switch local := Within(dir, source); {
	case source != "" && HoldsRootModule(local):
		folders, c.called[local] = append(folders, local), local != dir
	case working != "":
		folders = []string{working}
	case source != "", includes && len(folders) == 0:
		c.Missing[Place{path, 1}] = "the source of a Terragrunt unit"
	case len(folders) == 0:
		return nil, nil // It is the file that the units below it include.
	}
	for _, folder := range folders {
		if err := c.readRoot(folder, cmp.Or(working, dir)); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// unitSource returns the source in a unit's terraform block, and whether an included file may give one.
func unitSource(file *hcl.File) (source string, includes bool) {
	for _, b := range nativeBlocks(file) {
		includes = includes || b.Type == "include"
		if attribute := b.Body.Attributes["source"]; b.Type == "terraform" && attribute != nil {
			source = cmp.Or(literal(attribute.Expr), "(computed)")
		}
	}
	return source, includes
}

// workingCopy returns the folder in which Terragrunt last ran Terraform for a unit, or "". It has a copy of the unit's file.
func workingCopy(dir string) (newest string) {
	var latest int64
	_ = filepath.WalkDir(filepath.Join(dir, ".terragrunt-cache"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == ".terraform" || entry.Name() == ".git" {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && entry.Name() == terragruntFile && info.ModTime().UnixNano() > latest && HoldsRootModule(filepath.Dir(path)) {
			newest, latest = filepath.Dir(path), info.ModTime().UnixNano()
		}
		return nil
	})
	return newest
}
