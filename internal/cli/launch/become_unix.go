//go:build unix

package launch

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// Become replaces this process with a command, and returns only if that fails.
//
// The command thus gets each signal exactly once. A parent that passed signals on would double
// the Ctrl-C that a terminal sends to both, and a second one makes Terraform exit without saving state.
func Become(program string, args, variables []string) (status int, err error) {
	environment := (&exec.Cmd{Env: append(os.Environ(), variables...)}).Environ() // This keeps the last value of each.
	err = syscall.Exec(program, append([]string{program}, args...), environment)
	return 0, fmt.Errorf("starting %s: %w", program, err)
}

// HandOver makes the folder last until the command that this process becomes has ended. That command inherits the pipe.
func (s *Scratch) HandOver() error {
	_, err := unix.FcntlInt(s.pipe.Fd(), unix.F_SETFD, 0)
	return err
}

// detached keeps a process from the signals that are sent to this one's group.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
