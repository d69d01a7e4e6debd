package workdir

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/delegate"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const stockAddress = "hashicorp/aws"

// Stock is a binary of hashicorp/aws on this machine.
type Stock struct {
	// Path is the value for names.StockVariable: the binary, or a folder above it.
	Path, Binary string
	// Version is empty if the binary does not tell.
	Version string
}

func stockAt(path string) (Stock, error) {
	binary, version, err := delegate.FindStock(path)
	return Stock{path, binary, version}, err
}

// NamedStock returns what names.StockVariable names, or an empty Stock if that is not set.
func NamedStock() (Stock, error) {
	path := os.Getenv(names.StockVariable)
	if path == "" {
		return Stock{}, nil
	}
	absolute, _ := filepath.Abs(path) // Without a working folder, a relative path is not found below.
	stock, err := stockAt(absolute)
	if err != nil {
		return Stock{}, fmt.Errorf("%s is %q, but %w. Correct it, or unset it to have hashicorp/aws fetched when it is needed", names.StockVariable, path, err)
	}
	return stock, nil
}

// Installed returns the release as `terraform init` has installed it for a root module.
func (r Release) Installed(dir string) (stock Stock, found bool) {
	stock, err := stockAt(filepath.Join(DataDir(dir), "providers", r.Address, r.Version))
	return stock, err == nil && r.IsLocked()
}

// A Fetcher has the user's own CLI install stock in the user's cache, so that the lock file's checksums and the user's mirrors apply.
type Fetcher struct {
	CLI      launch.CLI
	Settings Settings
	// Say tells the user of a step that may take long.
	Say func(format string, args ...any)
}

func cacheFolder() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder to keep hashicorp/aws in: %w", err)
	}
	return filepath.Join(cache, names.Folder), nil
}

// IsFetched reports whether a path is one that Fetch returns.
func IsFetched(path string) bool {
	cache, err := cacheFolder()
	return err == nil && strings.HasPrefix(path, filepath.Join(cache, "release-"))
}

// Fetched returns what an earlier Fetch got for the very same lock entry.
func (f Fetcher) Fetched(r Release) (stock Stock, found bool) {
	_, receipt, _ := f.pathsOf(r) // Without a cache there is no receipt.
	path, err := os.ReadFile(receipt)
	if err == nil {
		stock, err = stockAt(string(path))
	}
	return stock, err == nil
}

// pathsOf returns the folder for a release, and the file that records that it was checked against the lock entry.
func (f Fetcher) pathsOf(r Release) (folder, receipt string, err error) {
	cache, err := cacheFolder()
	if err != nil {
		return "", "", err
	}
	folder = filepath.Join(cache, fmt.Sprintf("release-%.8x", sha256.Sum256([]byte(r.Address+r.Version+filepath.Base(f.CLI.Program)))))
	return folder, filepath.Join(folder, fmt.Sprintf("receipt-%.8x", sha256.Sum256([]byte(r.lockEntry)))), nil
}

// Fetch gets a release. Runs that want the same one, as Terragrunt's units do, take turns.
// With reuse, what an earlier run got will do.
func (f Fetcher) Fetch(ctx context.Context, r Release, reuse bool) (Stock, error) {
	folder, receipt, err := f.pathsOf(r)
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	turn := flock.New(filepath.Join(folder, "lock"))
	if err == nil {
		_, err = turn.TryLockContext(ctx, 100*time.Millisecond)
	}
	if err != nil {
		return Stock{}, fmt.Errorf("getting hashicorp/aws: %w. Make the cache folder writable, or set %s to a copy of your own", err, names.StockVariable)
	}
	defer func() { _ = turn.Unlock() }() // The end of the process unlocks it too.
	if stock, found := f.Fetched(r); found && reuse {
		return stock, nil
	}

	if !r.IsLocked() {
		f.Say("%s names no release of hashicorp/aws.", LockFile)
	}
	f.Say("Getting hashicorp/aws %s with %s.", r.Version, f.CLI.Program)
	stock, err := f.install(ctx, r, f.Settings, folder)
	if errors.Is(err, delegate.ErrIsThisProvider) {
		stock, err = f.installPastMirror(ctx, r, folder)
	}
	if err != nil {
		return Stock{}, fmt.Errorf("getting hashicorp/aws %s: %w\nTo use a copy that you have, set %s to its path", r.Version, err, names.StockVariable)
	}
	return stock, os.WriteFile(receipt, []byte(stock.Path), 0o600)
}

// installPastMirror is for a mirror that serves this provider as hashicorp/aws. The lock entry is then ours,
// and says nothing of stock. The mirror may hold stock as well, and otherwise only the registry does.
func (f Fetcher) installPastMirror(ctx context.Context, ours Release, folder string) (Stock, error) {
	matching := Release{Address: ours.Address, Version: names.StockRelease}
	f.Say("In your mirror, %s is this provider itself. Getting hashicorp/aws %s instead, from its registry if the mirror lacks it.", ours.Version, matching.Version)
	if stock, err := f.install(ctx, matching, f.Settings, filepath.Join(folder, "mirror")); err == nil || errors.Is(err, launch.ErrInterrupted) {
		return stock, err
	}
	return f.install(ctx, matching, f.Settings.withoutMirrors(), filepath.Join(folder, "registry"))
}

func (f Fetcher) install(ctx context.Context, r Release, settings Settings, folder string) (Stock, error) {
	scratch, err := launch.NewScratch()
	if err != nil {
		return Stock{}, err
	}
	defer scratch.Remove()
	requirement := fmt.Sprintf("terraform {\n  required_providers {\n    aws = { source = %q, version = %q }\n  }\n}\n", r.Address, r.Version)
	err = errors.Join(
		os.WriteFile(scratch.Path("main.tf"), []byte(requirement), 0o600),
		os.WriteFile(scratch.Path(LockFile), []byte(r.lockEntry), 0o600),
		settings.Write(scratch.Path("cli.tfrc"), ""))
	if err != nil {
		return Stock{}, err
	}
	cli := f.CLI.With(ConfigVariable+"="+scratch.Path("cli.tfrc"), "TF_DATA_DIR="+folder, "TF_WORKSPACE=", launch.ReattachVariable+"=")
	cli.Chdir = scratch.Path()
	if _, err := cli.Output(ctx, "init", "-input=false", "-no-color"); err != nil {
		return Stock{}, err
	}
	// A constraint may give another release next time, so the result is the folder of the one that this run chose.
	if installed, err := readLock(scratch.Path()); err == nil && installed.IsLocked() {
		folder = filepath.Join(folder, "providers", installed.Address, installed.Version)
	}
	return stockAt(folder)
}
