package delegate

import (
	"debug/buildinfo"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// maxSearchDepth reaches from a working directory into
// .terraform/providers/HOST/hashicorp/aws/VERSION/PLATFORM.
const maxSearchDepth = 7

var (
	binaryName   = regexp.MustCompile(`^terraform-provider-aws(_v\d+\.\d+\.\d+(-\w+)?(_x\d)?)?(\.exe)?$`)
	platformName = regexp.MustCompile(`^(darwin|freebsd|linux|openbsd|solaris|windows)_[a-z0-9]+$`)
	releaseMark  = regexp.MustCompile(`(?:terraform-provider-aws_v|ProviderVersion=v?)(\d+\.\d+\.\d+)`)
)

// binary is a stock executable.
type binary struct {
	path    string
	release string // empty if neither its name nor its build flags tell
	self    bool   // it is a build of this provider

	// fingerprint changes when the file does. Hashing a gigabyte on every run
	// would cost more than the cache saves.
	fingerprint string
}

// locate finds the binary that the value of names.StockVariable means.
func locate(path string) (binary, error) {
	b, err := locateIn(path)
	if err != nil {
		return binary{}, fmt.Errorf("%s is %q, but %w. Set it to the full path of a hashicorp/aws binary or of a folder that holds one, "+
			"or unset it to use only this provider's own types. If `terraform-provider-aws setup` set it, run that again", names.StockVariable, path, err)
	}
	return b, nil
}

// FindStock returns the binary that a value of names.StockVariable means, and its release if that can be told.
func FindStock(path string) (binary, release string, err error) {
	b, err := locateIn(path)
	return b.path, b.release, err
}

// ErrIsThisProvider is FindStock's error for a build of this provider.
var ErrIsThisProvider = errors.New("is this provider itself")

func locateIn(path string) (binary, error) {
	info, err := os.Stat(path)
	if err != nil {
		return binary{}, fmt.Errorf("that cannot be read (%w)", err)
	}
	if info.IsDir() {
		return search(path)
	}
	b, err := inspect(path)
	if err == nil && b.self {
		err = fmt.Errorf("%s %w", b.path, ErrIsThisProvider)
	}
	return b, err
}

// search globs rather than walks, because Terraform's plugin cache puts
// symbolic links on the way.
func search(dir string) (binary, error) {
	missing := fmt.Errorf("that folder holds no terraform-provider-aws for %s", platform())
	for depth := range maxSearchDepth + 1 {
		matches, err := fs.Glob(os.DirFS(dir), strings.Repeat("*/", depth)+"terraform-provider-aws*")
		if err != nil {
			return binary{}, err
		}
		var found []binary
		for _, name := range slices.DeleteFunc(matches, isOtherFile) {
			switch b, err := inspect(filepath.Join(dir, name)); {
			case err != nil:
				missing = err
			case b.self:
				missing = fmt.Errorf("%s %w", b.path, ErrIsThisProvider)
			default:
				found = append(found, b)
			}
		}
		if len(found) > 1 {
			return binary{}, fmt.Errorf("that folder holds several, such as %s and %s", found[0].path, found[1].path)
		}
		if len(found) == 1 {
			return found[0], nil
		}
	}
	return binary{}, missing
}

func isOtherFile(path string) bool {
	folder := filepath.Base(filepath.Dir(path))
	return !binaryName.MatchString(filepath.Base(path)) || platformName.MatchString(folder) && folder != platform()
}

func platform() string { return runtime.GOOS + "_" + runtime.GOARCH }

func inspect(path string) (binary, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return binary{}, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return binary{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return binary{}, err
	}
	if !info.Mode().IsRegular() || runtime.GOOS != "windows" && info.Mode()&0o111 == 0 {
		return binary{}, fmt.Errorf("%s is not an executable file", path)
	}

	b := binary{path: path, fingerprint: fmt.Sprintln(filepath.Base(path), info.Size(), info.ModTime().UnixNano())}
	// A wrapper script has no build information, and is usable all the same.
	if build, err := buildinfo.ReadFile(path); err == nil {
		own, ok := debug.ReadBuildInfo()
		b.self = ok && own.Path == build.Path
		b.fingerprint += build.String()
	}
	if match := releaseMark.FindStringSubmatch(b.fingerprint); match != nil {
		b.release = match[1]
	}
	return b, nil
}

// newerWarning returns a warning if the binary is ahead of our own types.
func (b binary) newerWarning() (diagnostic, bool) {
	release, err := version.NewVersion(b.release)
	if err != nil || !release.GreaterThan(version.Must(version.NewVersion(names.StockRelease))) {
		return diagnostic{}, false
	}
	return diagnostic{
		warning: true,
		summary: "The stock AWS provider is newer than this provider",
		detail: fmt.Sprintf("%s names release %s, and this provider's own types match %s. The types that are served here refuse arguments that were added since, "+
			"and may drop them from a state that release %[2]s wrote. Use release %[3]s to be sure, or name such a type in %s.",
			names.StockVariable, b.release, names.StockRelease, names.StockTypesVariable),
	}, true
}
