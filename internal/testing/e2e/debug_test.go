package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

func TestAccDebugLetsTerraformAttach(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t))
	server := exec.CommandContext(t.Context(), acctest.Provider(t), "-debug")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	server.Env = []string{"HOME=" + t.TempDir()}
	for name, value := range s.Env {
		server.Env = append(server.Env, name+"="+value)
	}
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the end of the test's context has interrupted it

	const variable = "TF_REATTACH_PROVIDERS"
	for lines := bufio.NewScanner(stdout); s.Env[variable] == "" && lines.Scan(); {
		if _, value, found := strings.Cut(lines.Text(), variable+"="); found {
			s.Env[variable] = strings.Trim(value, "'")
		}
	}
	s.Provider = filepath.Join(t.TempDir(), "none") // so Terraform has no provider to start
	s.Converge()
	s.expectText(s.Step(2).Apply(), "4 changed")
	s.Destroy()
}
