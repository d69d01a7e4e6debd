package delegate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync/atomic"
)

// process is go-plugin's runner.Runner for a command under a watchdog. The
// default runner reveals the process only after the handshake, which takes
// stock a second or more.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr io.ReadCloser
	watchdog       *watchdog
	exited         chan struct{} // closed once the process has ended and its output is read

	outputEnded atomic.Bool            // its standard output has ended, as it does when the process dies
	killedByUs  atomic.Bool            // we killed it before that
	socket      atomic.Pointer[string] // the file that it listens on
}

func newProcess(path string) *process {
	return &process{cmd: exec.Command(path), exited: make(chan struct{})}
}

func (p *process) Start(context.Context) (err error) {
	if p.watchdog, err = startWatchdog(); err != nil {
		return fmt.Errorf("starting the watchdog: %w", err)
	}
	defer func() {
		if err != nil {
			p.watchdog.dismiss()
		}
	}()
	if p.stdout, err = p.cmd.StdoutPipe(); err != nil {
		return err
	}
	if p.stderr, err = p.cmd.StderrPipe(); err != nil {
		return err
	}
	if err := p.cmd.Start(); err != nil {
		return err
	}
	return p.watchdog.watch(p.cmd.Process.Pid)
}

func (p *process) Wait(context.Context) error {
	defer close(p.exited)
	defer p.watchdog.dismiss()
	err := p.cmd.Wait()
	if socket := p.socket.Load(); socket != nil {
		_ = os.Remove(*socket) // Only a process that died has left it.
	}
	return err
}

// wasKilled reports whether a signal from elsewhere has ended the process.
func (p *process) wasKilled() bool {
	if !p.hasExited() || p.killedByUs.Load() {
		return false
	}
	// A wrapper script exits with 128 more than the number of SIGINT, SIGKILL or SIGTERM.
	return slices.Contains([]int{-1, 130, 137, 143}, p.cmd.ProcessState.ExitCode())
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// watchedOutput notes when a process's standard output ends.
type watchedOutput struct {
	io.ReadCloser
	ended *atomic.Bool
}

func (o watchedOutput) Read(p []byte) (int, error) {
	n, err := o.ReadCloser.Read(p)
	o.ended.Store(err != nil)
	return n, err
}

func (p *process) Kill(context.Context) error {
	if !p.outputEnded.Load() {
		p.killedByUs.Store(true)
	}
	if err := p.cmd.Process.Kill(); !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	return nil
}

// ID is empty for a process that never started, which go-plugin then leaves alone.
func (p *process) ID() string {
	if p.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(p.cmd.Process.Pid)
}

func (p *process) Name() string                    { return p.cmd.Path }
func (p *process) Stdout() io.ReadCloser           { return watchedOutput{p.stdout, &p.outputEnded} }
func (p *process) Stderr() io.ReadCloser           { return p.stderr }
func (p *process) Diagnose(context.Context) string { return "" }

func (p *process) PluginToHost(network, address string) (string, string, error) {
	if network == "unix" {
		p.socket.Store(&address)
	}
	return network, address, nil
}

func (p *process) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
