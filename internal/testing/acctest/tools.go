package acctest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// pinnedTerraform is the release that the makefile installs. Before 1.12 there is no identity to test.
const pinnedTerraform = "1.15.5"

// Root returns the folder that holds go.mod.
var Root = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("finding the module: %w", err)
	}
	return filepath.Dir(strings.TrimSpace(string(out))), nil
})

// findTool returns the path of something that the makefile installs.
func findTool(path ...string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	tool := filepath.Join(root, ".tools", filepath.Join(path...))
	if _, err := os.Stat(tool); err != nil {
		return "", fmt.Errorf("%w; `make test` and `make test-stock` install the tools that they need", err)
	}
	return tool, nil
}

// FindTerraform returns the pinned Terraform, or TF_ACC_TERRAFORM_PATH. It never looks in PATH.
func FindTerraform() (string, error) {
	if path := os.Getenv("TF_ACC_TERRAFORM_PATH"); path != "" {
		return filepath.Abs(path)
	}
	return findTool("terraform-"+pinnedTerraform, "bin", "terraform")
}

// StockRelease is the release of hashicorp/aws that the provider stands in for.
const StockRelease = "6.46.0"

// FindStock returns the path of a release of hashicorp/aws.
func FindStock(release string) (string, error) {
	return findTool("stock-"+release, "plugins/registry.terraform.io/hashicorp/aws", release,
		runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-aws_v"+release)
}

// BuildProvider builds the provider, once in a process, and returns the binary's path.
var BuildProvider = sync.OnceValues(func() (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	// Other test processes may be running the old binary, so a rename replaces it in one step.
	binary := filepath.Join(root, ".tools", "provider", "terraform-provider-aws")
	fresh := filepath.Join(filepath.Dir(binary), fmt.Sprint("building-", os.Getpid()))
	// Go links nothing if its target is current, which saves each test process some seconds.
	_ = os.Link(binary, fresh)              // There is none at first.
	defer func() { _ = os.Remove(fresh) }() // A rename between two names of one file leaves both.
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", fresh, ".")
	build.Dir = root
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the provider: %w\n%s", err, out)
	}
	return binary, os.Rename(fresh, binary)
})

// Provider returns the path of the provider under test.
func Provider(t testing.TB) string {
	t.Helper()
	binary, err := BuildProvider()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}
