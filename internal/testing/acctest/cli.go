package acctest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A CLI runs Terraform or OpenTofu in a folder, sealed off from the user's credentials,
// proxies and CLI configuration. Any field may change between commands.
type CLI struct {
	// Path is the CLI's executable, and Dir its working folder.
	Path, Dir string
	// Provider is the executable that serves hashicorp/aws.
	Provider string
	// Others are the executables that serve other source addresses.
	Others map[string]string
	// Env is the whole environment, but for PATH and what the CLI itself needs.
	Env map[string]string
	// Variables go through the environment, so a configuration need not declare them all.
	Variables map[string]any
}

// Command prepares a command. The end of ctx interrupts it, as Ctrl-C would.
func (c *CLI) Command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	home := filepath.Join(c.Dir, ".home")
	configFile := filepath.Join(home, "dev.tfrc")
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, err
	}
	if err := os.WriteFile(configFile, []byte(c.configuration(home)), 0o600); err != nil {
		return nil, err
	}

	env := map[string]string{
		"PATH": os.Getenv("PATH"), "HOME": home, "TF_CLI_CONFIG_FILE": configFile,
		"CHECKPOINT_DISABLE": "1", "TF_IN_AUTOMATION": "1", "TF_INPUT": "0",
	}
	for name, value := range c.Variables {
		text, isString := value.(string)
		if !isString {
			encoded, err := json.Marshal(value)
			if err != nil {
				return nil, fmt.Errorf("variable %s: %w", name, err)
			}
			text = string(encoded)
		}
		env["TF_VAR_"+name] = text
	}
	maps.Copy(env, c.Env)

	cmd := exec.CommandContext(ctx, c.Path, args...)
	cmd.Dir, cmd.WaitDelay = c.Dir, 30*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd, nil
}

// configuration names a mirror with nothing in it, so that no command asks a registry.
func (c *CLI) configuration(emptyMirror string) string {
	overrides := fmt.Sprintf("    %q = %q\n", "hashicorp/aws", filepath.Dir(c.Provider))
	for address, executable := range c.Others {
		overrides += fmt.Sprintf("    %q = %q\n", address, filepath.Dir(executable))
	}
	return fmt.Sprintf(`provider_installation {
  dev_overrides {
%s  }
  filesystem_mirror {
    path = %q
  }
}
`, overrides, emptyMirror)
}

// Capture runs a command and returns its standard output. An error holds all that the command printed.
func (c *CLI) Capture(ctx context.Context, args ...string) ([]byte, error) {
	cmd, err := c.Command(ctx, args...)
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd.Stderr, cmd.Env = &stderr, append(cmd.Env, "TF_CLI_ARGS=-no-color")
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("terraform %s: %w\n%s%s", args[0], err, out, &stderr)
	}
	return out, nil
}
