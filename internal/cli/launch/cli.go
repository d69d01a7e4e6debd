// Package launch starts Terraform, OpenTofu and the user's other commands, and keeps the private files that they need.
package launch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// ReattachVariable names the providers that Terraform neither installs nor starts.
const ReattachVariable = "TF_REATTACH_PROVIDERS"

// A CLI is Terraform or OpenTofu, for one folder.
type CLI struct {
	// Program is an absolute path.
	Program string
	// Dir is where it starts, by which a version manager chooses its release. Chdir, if set, is where it then works.
	Dir, Chdir string
	// Env is added to this process's environment.
	Env []string
}

// IsTofu reports whether the CLI is OpenTofu.
func (c CLI) IsTofu() bool { return strings.Contains(filepath.Base(c.Program), "tofu") }

// With returns the CLI with more variables, each as NAME=VALUE.
func (c CLI) With(variables ...string) CLI {
	c.Env = slices.Concat(c.Env, variables)
	return c
}

// stopWait is how long an interrupted CLI has to stop its providers.
const stopWait = 10 * time.Second

// ErrInterrupted is the error of a command that a signal to this process has ended.
var ErrInterrupted = errors.New("interrupted")

// Run runs a command that changes nothing. A signal to this process meanwhile interrupts it, and Run waits for it to end.
func (c CLI) Run(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer, args ...string) error {
	// One that is ignored, as under nohup, must stay so for the user's command.
	signals := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored)
	ctx, stop := signal.NotifyContext(ctx, append(signals, syscall.SIGTERM)...)
	defer stop()
	if c.Chdir != "" {
		args = append([]string{"-chdir=" + c.Chdir}, args...)
	}
	cmd := exec.CommandContext(ctx, c.Program, args...)
	cmd.Dir, cmd.WaitDelay = c.Dir, stopWait
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = stdin, stdout, stderr, append(cmd.Environ(), c.Env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	err := cmd.Run()
	if ctx.Err() != nil {
		return ErrInterrupted
	}
	return err
}

// Output runs a command of our own, to which the user's TF_CLI_ARGS do not apply. Its error holds what the CLI said.
func (c CLI) Output(ctx context.Context, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	plain := c.With("TF_CLI_ARGS=", "TF_CLI_ARGS_"+args[0]+"=", "TF_CLI_ARGS_state_pull=", "TF_CLI_ARGS_workspace_list=", "TF_INPUT=0")
	// These commands are short, and spend a third of their time collecting garbage at the usual setting.
	err := plain.With("GOGC="+cmp.Or(os.Getenv("GOGC"), "400")).Run(ctx, nil, &stdout, &stderr, args...)
	if err != nil && !errors.Is(err, ErrInterrupted) {
		err = fmt.Errorf("`%s %s` failed (%w):\n%s", filepath.Base(c.Program), args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout.Bytes(), err
}
