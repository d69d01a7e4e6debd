package acctest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"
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
	// Variables are offered to the configuration, which need not declare them all.
	Variables map[string]any
}

const withoutTLS = "TF_DISABLE_PLUGIN_TLS"

func (c *CLI) home() string { return filepath.Join(c.Dir, ".home") }

// environment writes the CLI configuration, and returns the environment that names it.
func (c *CLI) environment() (map[string]string, error) {
	configFile := filepath.Join(c.home(), "dev.tfrc")
	if err := os.MkdirAll(c.home(), 0o700); err != nil {
		return nil, err
	}
	env := map[string]string{"PATH": os.Getenv("PATH"), "HOME": c.home(), "TF_CLI_CONFIG_FILE": configFile, "CHECKPOINT_DISABLE": "1"}
	maps.Copy(env, c.Env)
	return env, os.WriteFile(configFile, []byte(c.configuration(c.home())), 0o600)
}

// Terraform returns the CLI as terraform-exec drives it, and the option that gives a command the Variables.
func (c *CLI) Terraform() (*tfexec.Terraform, *tfexec.VarFileOption, error) {
	terraform, err := tfexec.NewTerraform(c.Dir, c.Path)
	if err != nil {
		return nil, nil, err
	}
	env, err := c.environment()
	if err != nil {
		return nil, nil, err
	}
	variables, err := json.Marshal(c.Variables)
	if err != nil {
		return nil, nil, err
	}
	file := filepath.Join(c.home(), "variables.tfvars.json")
	err = terraform.SetDisablePluginTLS(env[withoutTLS] != "")
	delete(env, withoutTLS) // terraform-exec refuses it there.
	return terraform, tfexec.VarFile(file), errors.Join(err, terraform.SetEnv(env), os.WriteFile(file, variables, 0o600))
}

// Command prepares a command as a user would type it, for what terraform-exec does not allow: any arguments,
// TF_LOG, signals, and output with no warning about undeclared variables. The end of ctx interrupts it, as Ctrl-C would.
func (c *CLI) Command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	env, err := c.environment()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, c.Path, args...)
	cmd.Dir, cmd.WaitDelay = c.Dir, 30*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.Env = []string{"TF_IN_AUTOMATION=1", "TF_INPUT=0"}
	for name, value := range c.Variables {
		text, isString := value.(string)
		if !isString {
			encoded, err := json.Marshal(value)
			if err != nil {
				return nil, fmt.Errorf("variable %s: %w", name, err)
			}
			text = string(encoded)
		}
		cmd.Env = append(cmd.Env, "TF_VAR_"+name+"="+text)
	}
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
