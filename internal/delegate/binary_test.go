package delegate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func writeExecutable(t *testing.T, elements ...string) string {
	t.Helper()
	path := filepath.Join(elements...)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLocateSearchesAWorkingDirectory(t *testing.T) {
	dir := t.TempDir()
	providers := filepath.Join(dir, ".terraform", "providers", "example.com", "hashicorp")
	writeExecutable(t, providers, "awscc", "1.0.0", platform(), "terraform-provider-awscc_v1.0.0_x5")
	writeExecutable(t, providers, "aws", "6.46.0", "solaris_sparc", "terraform-provider-aws_v6.46.0_x5")
	cached := writeExecutable(t, t.TempDir(), "terraform-provider-aws_v6.46.0_x5")
	if err := os.Symlink(filepath.Dir(cached), filepath.Join(providers, "aws", "6.46.0", platform())); err != nil {
		t.Fatal(err)
	}

	want, err := filepath.EvalSymlinks(cached)
	if err != nil {
		t.Fatal(err)
	}
	if b, err := locate(dir); err != nil || b.path != want || b.release != "6.46.0" {
		t.Errorf("got %+v, %v; want release 6.46.0 at %s", b, err, want)
	}
}

func TestLocateSaysWhatIsWrong(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	several := t.TempDir()
	writeExecutable(t, several, "terraform-provider-aws_v5.37.0")
	writeExecutable(t, several, "terraform-provider-aws_v6.46.0")
	plain := writeExecutable(t, t.TempDir(), "terraform-provider-aws")
	if err := os.Chmod(plain, 0o600); err != nil {
		t.Fatal(err)
	}

	for path, want := range map[string]string{
		filepath.Join(several, "absent"): "cannot be read",
		t.TempDir():                      "holds no terraform-provider-aws",
		several:                          "holds several",
		plain:                            "is not an executable file",
		filepath.Dir(plain):              "is not an executable file",
		self:                             "is this provider itself",
	} {
		if _, err := locate(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), names.StockVariable) {
			t.Errorf("%s: got %v, want %q and the variable's name", path, err, want)
		}
	}
}

func TestOnlyANewerReleaseWarns(t *testing.T) {
	for release, want := range map[string]bool{"": false, "5.100.0": false, "6.9.0": false, names.StockRelease: false, "6.100.0": true, "7.0.0": true} {
		if _, got := (binary{release: release}).newerWarning(); got != want {
			t.Errorf("release %q: newer = %t, want %t", release, got, want)
		}
	}
}
