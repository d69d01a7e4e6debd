package cli

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/delegate"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const lockFile = ".terraform.lock.hcl"

// lock is a lock file's entry for hashicorp/aws.
type lock struct {
	address, version string
	text             []byte
}

// unlockedVersion is the release that our own types match or, if the configuration's constraint rules that out, the constraint.
func unlockedVersion(constraint string) string {
	if allowed, err := version.NewConstraint(constraint); err == nil && !allowed.Check(version.Must(version.NewVersion(names.StockRelease))) {
		return constraint
	}
	return names.StockRelease
}

// readLock returns an entry with no version and no text if the folder has none.
func readLock(dir string) (lock, error) {
	unlocked := lock{address: "hashicorp/aws"}
	file, err := parseFile(filepath.Join(dir, lockFile))
	if errors.Is(err, fs.ErrNotExist) {
		return unlocked, nil
	} else if err != nil {
		return unlocked, err
	}
	for _, b := range block.As[*hclsyntax.Body](file.Body).Blocks {
		if release := b.Body.Attributes["version"]; len(b.Labels) == 1 && strings.HasSuffix(b.Labels[0], "/hashicorp/aws") && release != nil {
			return lock{b.Labels[0], literal(release.Expr), append(slices.Clone(b.Range().SliceBytes(file.Bytes)), '\n')}, nil
		}
	}
	return unlocked, nil
}

// fetchStock has the user's own CLI install the locked release in a folder of ours, so that
// the lock file's checksums and the user's mirrors apply. It returns that folder.
func (s setup) fetchStock(ctx context.Context, program, dir string, locked lock, user settings) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, names.Folder, fmt.Sprintf("release-%.8x", sha256.Sum256([]byte(locked.address+locked.version+filepath.Base(program)))))
	scratch, err := os.MkdirTemp("", names.Folder)
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // The system clears what is left.
	requirement := fmt.Sprintf("terraform {\n  required_providers {\n    aws = { source = %q, version = %q }\n  }\n}\n", locked.address, locked.version)
	err = errors.Join(
		os.WriteFile(filepath.Join(scratch, "main.tf"), []byte(requirement), 0o600),
		os.WriteFile(filepath.Join(scratch, lockFile), locked.text, 0o600),
		user.write(filepath.Join(scratch, "cli.tfrc"), ""))
	if err != nil {
		return "", err
	}

	if locked.text == nil {
		s.say("%s names no release of hashicorp/aws.", lockFile)
	}
	s.say("Getting hashicorp/aws %s with %s.", locked.version, program)
	// The CLI starts in the configuration's folder, by which a version manager chooses its release.
	cmd := exec.CommandContext(ctx, program, "-chdir="+scratch, "init", "-input=false", "-no-color")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), configVariable+"="+filepath.Join(scratch, "cli.tfrc"), "TF_DATA_DIR="+folder, "TF_CLI_ARGS=", "TF_CLI_ARGS_init=", "TF_WORKSPACE=")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("getting hashicorp/aws %s: %s init: %w\n%s", locked.version, program, err, out)
	}
	// A constraint may give another release next time, so the result is the folder of the one that this run chose.
	if installed, err := readLock(scratch); err == nil && installed.text != nil && installed.version != locked.version {
		folder = filepath.Join(folder, "providers", installed.address, installed.version)
	}
	if err := delegate.CheckStockPath(folder); err != nil {
		return "", fmt.Errorf("%s did not get hashicorp/aws: %w. If your mirror serves this provider under that name, "+
			"get hashicorp/aws elsewhere and set %s to its path", program, err, names.StockVariable)
	}
	return folder, nil
}

// findProgram prefers the CLI that wrote the lock file.
func (s setup) findProgram(locked lock) (string, error) {
	candidates := []string{"terraform", "tofu"}
	if s.program != "" {
		candidates = []string{s.program}
	} else if strings.Contains(locked.address, "opentofu") {
		slices.Reverse(candidates)
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("found no %s to get hashicorp/aws with. Name yours with -cli=PROGRAM", strings.Join(candidates, " or "))
}
