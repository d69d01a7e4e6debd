package delegate

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// watchdogVariable makes this binary a watchdog instead of a provider.
const watchdogVariable = "TF_AWS_STOCK_WATCHDOG"

// watchdog is a second copy of this binary that kills the child if we die
// first. It waits on a pipe that the system closes however we end, which works
// alike on Linux, macOS and Windows.
type watchdog struct {
	cmd  *exec.Cmd
	pipe io.WriteCloser
}

func startWatchdog() (*watchdog, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	w := &watchdog{cmd: exec.Command(self)}
	w.cmd.Env = append(os.Environ(), watchdogVariable+"=1")
	if w.pipe, err = w.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return w, w.cmd.Start()
}

func (w *watchdog) watch(pid int) error {
	_, err := fmt.Fprintln(w.pipe, pid)
	return err
}

// dismiss ends the watchdog before the child's id can go to another process.
func (w *watchdog) dismiss() {
	// Either error means only that it is gone.
	_ = w.cmd.Process.Kill()
	_ = w.cmd.Wait()
}

// runWatchdog reads the child's process id, waits until the provider closes the pipe, and kills the child.
func runWatchdog(pipe io.Reader) error {
	// A terminal sends these to the whole process group.
	signal.Ignore(os.Interrupt, syscall.SIGHUP, syscall.SIGTERM)

	var pid int
	if _, err := fmt.Fscanln(pipe, &pid); err != nil {
		return fmt.Errorf("%s is for this provider's own use; unset it: %w", watchdogVariable, err)
	}
	child, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, pipe)
	return errors.Join(err, child.Kill())
}
