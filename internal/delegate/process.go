package delegate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
)

// process is go-plugin's runner.Runner for a command under a watchdog. The
// default runner reveals the process only after the handshake, which takes
// stock a second or more.
type process struct {
	cmd            *exec.Cmd
	stdout, stderr io.ReadCloser
	watchdog       *watchdog
	exited         chan struct{} // closed once the process has ended and its output is read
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
	return p.cmd.Wait()
}

func (p *process) Kill(context.Context) error {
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
func (p *process) Stdout() io.ReadCloser           { return p.stdout }
func (p *process) Stderr() io.ReadCloser           { return p.stderr }
func (p *process) Diagnose(context.Context) string { return "" }

func (p *process) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (p *process) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
