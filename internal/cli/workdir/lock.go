package workdir

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// LockFile is the name of the dependency lock file.
const LockFile = ".terraform.lock.hcl"

// A Release is the release of hashicorp/aws that a configuration asks for.
type Release struct {
	// Version is a constraint if there is no lock entry and the modules rule out names.StockRelease.
	Address, Version string
	// lockEntry is the entry's text, with its checksums.
	lockEntry string
}

// IsLocked reports whether a lock file names the release.
func (r Release) IsLocked() bool { return r.lockEntry != "" }

// Releases returns the different releases that the roots' lock files name. Where none names one, it returns
// the release that our own types match or, if the modules' constraints rule that out, the constraints.
func (c *Configuration) Releases() (releases []Release, err error) {
	for _, dir := range c.Roots {
		locked, err := readLock(dir)
		if err != nil {
			return nil, err
		}
		if locked.IsLocked() && !slices.ContainsFunc(releases, func(r Release) bool { return r.Version == locked.Version }) {
			releases = append(releases, locked)
		}
	}
	if len(releases) > 0 {
		return releases, nil
	}
	constraints := slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(c.Constraints))), func(text string) bool { return text == "" })
	if all := strings.Join(constraints, ", "); RulesOutOurRelease(all) {
		return []Release{{Address: stockAddress, Version: all}}, nil
	}
	return []Release{{Address: stockAddress, Version: names.StockRelease}}, nil
}

// readLock returns an empty Release if the folder's lock file has no entry for hashicorp/aws.
func readLock(dir string) (Release, error) {
	file, err := parseFile(filepath.Join(dir, LockFile))
	if errors.Is(err, fs.ErrNotExist) {
		return Release{}, nil
	} else if err != nil {
		return Release{}, err
	}
	for _, b := range nativeBlocks(file) {
		if release := b.Body.Attributes["version"]; len(b.Labels) == 1 && IsStockAddress(b.Labels[0]) && release != nil {
			return Release{b.Labels[0], literal(release.Expr), string(b.Range().SliceBytes(file.Bytes)) + "\n"}, nil
		}
	}
	return Release{}, nil
}
