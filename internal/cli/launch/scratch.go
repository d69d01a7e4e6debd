package launch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const scratchPrefix = names.Folder + "-"

// sweeperVariable holds the folder, in a process that was started to remove it.
const sweeperVariable = "TF_AWS_SWEEP_SCRATCH"

// A Scratch is a temporary folder that only the user can read, for saved plans and copies of credentials.
//
// A second process removes it when a pipe from this one closes. So it goes
// even if this process is killed, or has been replaced by the user's command.
type Scratch struct {
	dir  string
	pipe *os.File
}

// NewScratch makes the folder.
func NewScratch() (*Scratch, error) {
	dir, err := os.MkdirTemp("", scratchPrefix)
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("making a temporary folder: %w. Set TMPDIR to a folder that you can write to", err)
	}
	s := &Scratch{dir: dir}
	if err := s.startSweeper(); err != nil {
		s.Remove()
		return nil, fmt.Errorf("starting the process that removes %s: %w", dir, err)
	}
	return s, nil
}

func (s *Scratch) startSweeper() error {
	self, err := Self()
	if err != nil {
		return err
	}
	read, write, err := os.Pipe()
	if err != nil {
		return err
	}
	s.pipe = write
	sweeper := &exec.Cmd{Path: self, Env: []string{sweeperVariable + "=" + s.dir}, Stdin: read, SysProcAttr: detached()}
	return errors.Join(sweeper.Start(), read.Close())
}

// SweepIfAsked reports whether this process was started to remove a Scratch. If so, it returns when it has done that.
func SweepIfAsked() bool {
	dir := os.Getenv(sweeperVariable)
	if !strings.HasPrefix(filepath.Base(dir), scratchPrefix) {
		return false
	}
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	_, _ = io.Copy(io.Discard, os.Stdin) // However it ends, the other side is gone.
	_ = os.RemoveAll(dir)                // There is nobody left to tell.
	return true
}

// Path returns a path in the folder.
func (s *Scratch) Path(elements ...string) string {
	return filepath.Join(s.dir, filepath.Join(elements...))
}

// Remove removes the folder now.
func (s *Scratch) Remove() {
	_ = os.RemoveAll(s.dir) // The sweeper tries again.
	_ = s.pipe.Close()
}

// ProviderFolder returns a new folder in which a dev_overrides block finds the binary, whatever that is named and whatever lies beside it.
func (s *Scratch) ProviderFolder(name, binary string) (string, error) {
	return s.Path(name), link(binary, s.Path(name, "terraform-provider-aws"))
}

// Self returns the path of this binary, past any link by which it was started.
func Self() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(self)
}

// link gives a program another name, in place of any file that has it.
func link(program, path string) error {
	makeLink := os.Symlink
	if runtime.GOOS == "windows" { // Symbolic links need a privilege there.
		makeLink, path = os.Link, strings.TrimSuffix(path, ".exe")+".exe"
	}
	// Another run may be starting the old link, so a rename replaces it in one step.
	fresh := fmt.Sprint(path, ".", os.Getpid())
	defer func() { _ = os.Remove(fresh) }() // It is left only if the rename did nothing.
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), makeLink(program, fresh)); err != nil {
		return err
	}
	return os.Rename(fresh, path)
}
