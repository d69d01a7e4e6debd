//go:build stock

package e2e

import (
	"archive/zip"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

const largestBinary = 60_000_000

func releaseZip(version string) string {
	return fmt.Sprintf("terraform-provider-aws_%s_%s_%s.zip", version, runtime.GOOS, runtime.GOARCH)
}

// TestStockRelease publishes two versions as the publishing guide does, and installs them in each way.
func TestStockRelease(t *testing.T) {
	t.Parallel()
	acctest.StartFake(t) // Skips, before the builds, where the test cannot run.
	clone, tree := cloneWorkingTree(t), filepath.Join(t.TempDir(), "the $site")
	clone.run("git", "remote", "remove", "origin")
	useNewKeyring(clone)
	key := newSigningKey(clone, "rsa2048")

	for _, version := range []string{"6.46.1", "6.46.2"} {
		clone.run("make", "dist", "VERSION="+version, "GPG_FINGERPRINT="+key)
		clone.run("make", "registry", "REGISTRY_DIR="+tree)
	}
	clone.run("make", "dist")
	for setting, want := range map[string]string{
		"VERSION=v6.46.3":        "It must be 6.46.N",
		"VERSION=6.46.3-rc1":     "It must be 6.46.N",
		"VERSION=6.46.$N 3":      `VERSION is "6.46.$N 3"`,
		"PLATFORMS=linux":        `PLATFORMS has "linux"`,
		"GPG_FINGERPRINT=nobody": "names no secret key",
		"GPG_FINGERPRINT=" + newSigningKey(clone, "ed25519"): "one RSA key",
	} {
		clone.expectRefusal(want, "make", "dist", setting)
	}
	// The refusals have left the unsigned build in dist/.
	clone.run("make", "registry", "REGISTRY_DIR="+tree)
	expectOneSmallBinary(t, filepath.Join(clone.dir, "dist"))

	site := serveTree(t, tree)
	clis := map[string]string{"terraform": acctest.Terraform(t, "1.15.5"), "terraform-1.5": acctest.Terraform(t, "1.5.7"), "opentofu": acctest.OpenTofu(t)}
	for name, cli := range clis {
		for _, c := range []struct{ way, constraint, version string }{
			{"registry", "< 6.46.2", "6.46.1"}, {"registry", ">= 6.42", "6.46.2"},
			{"mirror", "6.46.0", "6.46.0"}, {"mirror", ">= 6.42", "6.46.2"},
		} {
			t.Run(name+"/"+c.way+"/"+c.version, func(t *testing.T) {
				account, w := site.workspace(t, cli, c.way, c.constraint)
				out := w.Run("init")
				if c.way == "registry" && !strings.Contains(out, key[len(key)-16:]) {
					t.Errorf("init does not name the signing key:\n%s", out)
				}
				expectAppliedBy(t, account, w, c.version)
			})
		}
	}

	for cli, host := range map[string]string{clis["terraform"]: "registry.terraform.io", clis["opentofu"]: "registry.opentofu.org"} {
		t.Run(filepath.Base(cli)+"/filesystem mirror", func(t *testing.T) {
			mirror := t.TempDir()
			account, w := installedWorkspace(t, "hashicorp/aws", ">= 6.42",
				fmt.Sprintf("provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", mirror))
			folder := filepath.Join(mirror, host, "hashicorp", "aws")
			content := acctest.Read(t, clone.dir, "dist", releaseZip("6.46.0"))
			if err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, releaseZip("6.46.0")), []byte(content), 0o600)); err != nil {
				t.Fatal(err)
			}
			w.Path = cli
			w.Run("init")
			expectAppliedBy(t, account, w, "6.46.0")
		})
	}

	// Another version's zip is a working provider, so only the checksums can tell.
	releases := filepath.Join(tree, "releases")
	other := acctest.Read(t, releases, "6.46.1", releaseZip("6.46.1"))
	if err := os.WriteFile(filepath.Join(releases, "6.46.2", releaseZip("6.46.2")), []byte(other), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, cli := range clis {
		for _, way := range []string{"registry", "mirror"} {
			t.Run(name+"/"+way+"/tampered", func(t *testing.T) {
				_, w := site.workspace(t, cli, way, "6.46.2")
				if out, err := w.Try("init"); err == nil || !strings.Contains(out, "checksum") {
					t.Errorf("want a checksum error, got %v\n%s", err, out)
				}
			})
		}
	}
	clone.expectRefusal("does not match SHA256SUMS", "make", "registry", "REGISTRY_DIR="+tree)
}

func useNewKeyring(clone *freshClone) {
	t := clone.t
	// The path of t.TempDir can be too long for the agent's socket.
	home, err := os.MkdirTemp("", "gpg")
	if err != nil {
		t.Fatal(err)
	}
	clone.env = append(clone.env, "GNUPGHOME="+home)
	t.Cleanup(func() {
		out, err := exec.Command("gpgconf", "--homedir", home, "--kill", "gpg-agent").CombinedOutput()
		if err = errors.Join(err, os.RemoveAll(home)); err != nil {
			t.Errorf("removing the keyring: %v\n%s", err, out)
		}
	})
}

var keyCreated = regexp.MustCompile(`KEY_CREATED P (\w{40})`)

func newSigningKey(clone *freshClone, algorithm string) (fingerprint string) {
	status := clone.run("gpg", "--batch", "--status-fd=1", "--passphrase=", "--quick-generate-key", "Test "+algorithm, algorithm, "sign", "never")
	match := keyCreated.FindStringSubmatch(status)
	if match == nil {
		clone.t.Fatalf("gpg made no key:\n%s", status)
	}
	return match[1]
}

func expectOneSmallBinary(t *testing.T, dist string) {
	t.Helper()
	if zips, err := filepath.Glob(filepath.Join(dist, "*.zip")); err != nil || len(zips) != 1 {
		t.Errorf("want the host's zip alone, got %q, %v", zips, err)
	}
	archive, err := zip.OpenReader(filepath.Join(dist, releaseZip("6.46.0")))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }() // It was only read.
	for _, file := range archive.File {
		if file.Name == "terraform-provider-aws_v6.46.0" {
			if file.UncompressedSize64 > largestBinary {
				t.Errorf("the binary has %d bytes, over the limit of %d", file.UncompressedSize64, largestBinary)
			}
			return
		}
	}
	t.Error("the zip has no binary of the name that Terraform expects")
}

// A servedTree is the output of `make registry` behind a plain file server.
type servedTree struct{ host, certificateFile string }

func serveTree(t *testing.T, tree string) servedTree {
	t.Helper()
	server := httptest.NewTLSServer(http.FileServer(http.Dir(tree)))
	t.Cleanup(server.Close)
	site := servedTree{host: server.Listener.Addr().String(), certificateFile: filepath.Join(t.TempDir(), "site.pem")}
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	if err := os.WriteFile(site.certificateFile, certificate, 0o600); err != nil {
		t.Fatal(err)
	}
	return site
}

func (s servedTree) workspace(t *testing.T, cli, way, constraint string) (*acctest.AWS, *acctest.Workspace) {
	t.Helper()
	source, cliConfig := s.host+"/slim/aws", ""
	if way == "mirror" {
		source, cliConfig = "hashicorp/aws", fmt.Sprintf(`provider_installation {
  network_mirror {
    url     = "https://%s/mirror/"
    include = ["hashicorp/aws"]
  }
  direct {
    exclude = ["hashicorp/aws"]
  }
}`, s.host)
	}
	account, w := installedWorkspace(t, source, constraint, cliConfig)
	w.Path, w.Env["SSL_CERT_FILE"] = cli, s.certificateFile
	return account, w
}
