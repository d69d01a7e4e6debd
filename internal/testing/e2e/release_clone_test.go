package e2e

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// A freshClone is a newcomer's checkout, with no tag, in a folder whose name has a space.
type freshClone struct {
	t   *testing.T
	dir string
	env []string
}

// cloneWorkingTree commits the working tree to a repository of its own, so that uncommitted changes are tested too.
func cloneWorkingTree(t *testing.T) *freshClone {
	t.Helper()
	root, err := acctest.Root()
	if err != nil {
		t.Fatal(err)
	}
	c := &freshClone{t: t, dir: t.TempDir(), env: []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}}
	for _, entry := range os.Environ() {
		// The make that runs the tests passes its settings down, and a git hook its repository.
		switch name, _, _ := strings.Cut(entry, "="); name {
		case "MAKEFLAGS", "MAKELEVEL", "VERSION", "PLATFORMS", "GPG_FINGERPRINT", "INSTALL_DIR", "REGISTRY_DIR", "NAMESPACE":
		default:
			if !strings.HasPrefix(name, "GIT_") {
				c.env = append(c.env, entry)
			}
		}
	}

	origin := filepath.Join(c.dir, "origin.git")
	c.run("git", "init", "--bare", origin)
	git := []string{"git", "-C", root, "--git-dir=" + origin, "--work-tree=.", "-c", "user.name=Test", "-c", "user.email=test@example.com"}
	c.run(append(git, "add", ".")...)
	c.run(append(git, "commit", "--message=Working tree")...)
	c.run("git", "clone", (&url.URL{Scheme: "file", Path: origin}).String(), "my clone")
	c.dir = filepath.Join(c.dir, "my clone")
	if err := os.Symlink(filepath.Join(root, ".tools"), filepath.Join(c.dir, ".tools")); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *freshClone) try(command ...string) (stdout, stderr string, err error) {
	var out, errOut strings.Builder
	cmd := exec.CommandContext(c.t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.dir, c.env, &out, &errOut
	err = cmd.Run()
	return out.String(), errOut.String(), err
}

func (c *freshClone) run(command ...string) (stdout string) {
	c.t.Helper()
	stdout, stderr, err := c.try(command...)
	if err != nil {
		c.t.Fatalf("%q: %v\n%s%s", command, err, stdout, stderr)
	}
	return stdout
}

func (c *freshClone) expectRefusal(want string, command ...string) {
	c.t.Helper()
	if _, stderr, err := c.try(command...); err == nil || !strings.Contains(stderr, want) {
		c.t.Errorf("%q: want an error with %q, got %v\n%s", command, want, err, stderr)
	}
}

// installedWorkspace has one resource, and finds its provider only through the given CLI configuration.
func installedWorkspace(t *testing.T, source, constraint, cliConfig string) (*acctest.AWS, *acctest.Workspace) {
	t.Helper()
	account := acctest.StartFake(t)
	w := account.Workspace(t, `
terraform {
  required_providers {
    aws = { source = "`+source+`", version = "`+constraint+`" }
  }
}

resource "aws_iam_role_policy" "installed" {
  name   = "installed"
  role   = "`+account.Role+`"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
}`)
	w.Write("user.tfrc", cliConfig)
	w.Env["TF_CLI_CONFIG_FILE"] = filepath.Join(w.Dir, "user.tfrc")
	return account, w
}

// expectAppliedBy applies, and tells by the user agent which build did the work.
func expectAppliedBy(t *testing.T, account *acctest.AWS, w *acctest.Workspace, version string) {
	t.Helper()
	w.Apply()
	puts := account.Fake.Requests("PutRolePolicy")
	if len(puts) != 1 {
		t.Fatalf("got %d writes of the policy, want 1", len(puts))
	}
	if agent := puts[0].Header.Get("User-Agent"); !strings.Contains(agent, "terraform-provider-aws/"+version+" ") {
		t.Errorf("the user agent lacks the version %s: %s", version, agent)
	}
}
