package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// A terminal is a user's shell in a configuration's folder. The CLI and the built binary are in PATH, and the
// user's CLI configuration names a mirror and no registry. The fake is the proxy, so nothing leaves the machine.
type terminal struct {
	*acctest.Workspace
	t                  *testing.T
	fake               *fakeaws.Server
	home, temp, mirror string
}

func newTerminal(t *testing.T, config string) terminal {
	t.Helper()
	t.Parallel()
	account := acctest.StartFake(t)
	u := terminal{account.Workspace(t, config), t, account.Fake, filepath.Join(t.TempDir(), "it's home"), shortTemp(t), t.TempDir()}
	u.Env["TINY_JOURNAL"], u.Env["TMPDIR"] = filepath.Join(u.mirror, "journal"), u.temp
	u.put(u.Env["TINY_JOURNAL"], "")
	u.put(filepath.Join(u.home, ".terraformrc"), fmt.Sprintf("provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", u.mirror))
	return u
}

// shortTemp has room in its path for a provider's socket, which t.TempDir may not.
func shortTemp(t *testing.T) string {
	dir, err := os.MkdirTemp("", "")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func (u terminal) put(path, content string) {
	u.t.Helper()
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path, []byte(content), 0o700)
	}
	if err != nil {
		u.t.Fatal(err)
	}
}

// offer puts a program in the mirror as a release of hashicorp/aws. It goes in as a script, which is quick to checksum.
func (u terminal) offer(release, command string) {
	u.offerFile(release, "#!/bin/sh\nexec "+command+"\n")
}

func (u terminal) offerFile(release, content string) {
	for _, host := range []string{"registry.terraform.io", "registry.opentofu.org"} {
		u.put(filepath.Join(u.mirror, host, "hashicorp/aws", release, runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-aws_v"+release), content)
	}
}

// offerTiny puts the stand-in for stock in the mirror.
func (u terminal) offerTiny() {
	tiny, err := buildTiny()
	if err != nil {
		u.t.Fatal(err)
	}
	u.offer(names.StockRelease, fmt.Sprintf("'%s'", tiny))
}

// offerTwin puts another stand-in there: this provider, without its mark on plans, and with the variables in $HOME/stock.env.
func (u terminal) offerTwin() {
	twin := filepath.Join(u.home, "twin")
	u.put(twin, strings.ReplaceAll(acctest.Read(u.t, acctest.Provider(u.t)), "planned_by_slim", "planned_by_else"))
	u.put(filepath.Join(u.home, "stock.env"), "")
	u.offer(names.StockRelease, fmt.Sprintf(`env -u %s -u %s $(cat "$HOME/stock.env") %q`, names.StockVariable, names.StockTypesVariable, twin))
}

// command prepares a script, in which "slim" is the built binary.
func (u terminal) command(script string) *exec.Cmd {
	cmd := exec.CommandContext(u.t.Context(), "sh", "-ec", strings.ReplaceAll(script, "slim ", "terraform-provider-aws "))
	path := []string{filepath.Join(u.home, "bin"), filepath.Dir(u.Path), filepath.Dir(acctest.Provider(u.t)), "/usr/bin", "/bin"}
	cmd.Dir, cmd.Env = u.Dir, []string{"HOME=" + u.home, "CHECKPOINT_DISABLE=1", "TF_CLI_ARGS=-no-color", "PATH=" + strings.Join(path, ":")}
	for name, value := range u.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// expect runs a script that must end with a status and print each text, and returns its output. White space is collapsed for the match.
func (u terminal) expect(status int, script string, texts ...string) string {
	u.t.Helper()
	cmd := u.command(script)
	out, _ := cmd.CombinedOutput()
	u.t.Logf("$ %s\n%s", script, out)
	if got := cmd.ProcessState.ExitCode(); got != status {
		u.t.Fatalf("got the status %d, want %d", got, status)
	}
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(string(out)), " "), text) {
			u.t.Errorf("the output lacks %q", text)
		}
	}
	return string(out)
}

func (u terminal) expectNone(output string, texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		if strings.Contains(output, text) {
			u.t.Errorf("%q is in:\n%s", text, output)
		}
	}
}

// start starts a script, and returns once ready holds.
func (u terminal) start(cmd *exec.Cmd, ready func() bool) *bytes.Buffer {
	u.t.Helper()
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := cmd.Start(); err != nil {
		u.t.Fatal(err)
	}
	u.await("the command to get going", ready)
	return &out
}

func (u terminal) await(what string, holds func() bool) {
	u.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.t.Fatalf("waited a minute for %s", what)
		}
	}
}

// expectNoScratch waits for the process that removes a scratch folder.
func (u terminal) expectNoScratch() {
	u.t.Helper()
	u.await("the temporary folders to go", func() bool {
		left, _ := filepath.Glob(filepath.Join(u.temp, names.Folder+"*"))
		return len(left) == 0
	})
}

// keepFiles returns a check that the configuration's folder has not changed since.
func (u terminal) keepFiles() (check func()) {
	list := func() map[string]string {
		files := map[string]string{}
		_ = filepath.WalkDir(u.Dir, func(path string, _ fs.DirEntry, err error) error {
			content, _ := os.ReadFile(path) // A folder has none.
			files[path] = fmt.Sprintf("%x", sha256.Sum256(content))
			return err
		})
		return files
	}
	before := list()
	return func() {
		u.t.Helper()
		if diff := cmp.Diff(before, list()); diff != "" {
			u.t.Errorf("the user's files have changed:\n%s", diff)
		}
	}
}
