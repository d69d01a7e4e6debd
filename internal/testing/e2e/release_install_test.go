package e2e

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

func TestAccInstallFromAClone(t *testing.T) {
	t.Parallel()
	acctest.StartFake(t) // Skips, before the build, where the test cannot run.
	clone, home := cloneWorkingTree(t), t.TempDir()
	// Go's caches and settings stay where they are when HOME moves.
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV"} {
		clone.env = append(clone.env, name+"="+strings.TrimSpace(clone.run("go", "env", name)))
	}
	settings, err := os.UserConfigDir()
	if err != nil {
		t.Fatal(err)
	}
	clone.env = append(clone.env, "XDG_CONFIG_HOME="+settings, "HOME="+home)

	const folder = `Sam's "new" tools`
	cliConfig := clone.run("make", "-s", "install", "INSTALL_DIR=~/"+folder)
	clone.expectRefusal("Set INSTALL_DIR", "make", "install", "INSTALL_DIR=go.mod")
	clone.expectRefusal("as a variable", "make", "install", "INSTALL_DIR=my$tools")
	if _, err := os.Stat(filepath.Join(home, ".terraformrc")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("want no .terraformrc, got %v", err)
	}
	version := "dev-" + strings.TrimSpace(clone.run("git", "rev-parse", "--short", "HEAD"))
	if got := clone.run(filepath.Join(home, folder, "terraform-provider-aws"), "-version"); got != version+"\n" {
		t.Errorf("-version printed %q, want %s", got, version)
	}
	if err := os.RemoveAll(clone.dir); err != nil {
		t.Fatal(err)
	}

	account, w := installedWorkspace(t, "hashicorp/aws", "5.0.0", cliConfig)
	expectAppliedBy(t, account, w, version)
}
