package launch

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// Become runs a command in this process's stead, and returns its exit status. The console sends it Ctrl-C itself.
func Become(program string, args, variables []string) (status int, err error) {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env = os.Stdin, os.Stdout, os.Stderr, append(os.Environ(), variables...)
	err = cmd.Run()
	if exit, ended := errors.AsType[*exec.ExitError](err); ended {
		return exit.ExitCode(), nil
	}
	return 0, err
}

// HandOver has nothing to do, because this process outlives the command.
func (s *Scratch) HandOver() error { return nil }

// detached keeps a process from the console's Ctrl-C.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
