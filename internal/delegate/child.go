package delegate

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// exitGrace is how long a child that has dropped its connection gets to finish dying.
const exitGrace = 5 * time.Second

// child is one run of the stock binary.
type child struct {
	process *process
	client  *plugin.Client
	conn    *grpc.ClientConn
	stderr  *childLog

	// Guarded by stock.mu.
	setupDone int
	setupErr  error
}

func startChild(path string, log io.Writer) (*child, error) {
	c := &child{process: newProcess(path), stderr: newChildLog(log)}
	c.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake,
		Plugins:          plugin.PluginSet{"provider": &tf5server.GRPCProviderPlugin{}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		// The child holds credentials, so no other local process may call it.
		AutoMTLS:    true,
		SkipHostEnv: true,
		RunnerFunc: func(_ hclog.Logger, spec *exec.Cmd, _ string) (runner.Runner, error) {
			c.process.cmd.Env = append(childEnvironment(), spec.Env...)
			return c.process, nil
		},
		// Left on, go-plugin would parse every line of the log that we only pass on.
		Logger:     hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
		Stderr:     c.stderr,
		SyncStdout: os.Stdout,
		SyncStderr: os.Stderr,
	})

	protocol, err := c.client.Client()
	if client, ok := protocol.(*plugin.GRPCClient); ok && err == nil {
		c.conn = client.Conn
		return c, nil
	}
	c.client.Kill()
	return nil, fmt.Errorf("%s names %s, which did not start as a Terraform provider. Point it at a hashicorp/aws binary for this system.\n\n%w\n%s",
		StockVariable, path, err, c.stderr.trace())
}

// childEnvironment is ours, with later entries overriding earlier ones.
func childEnvironment() []string {
	// Should the child be this provider behind a script, it must not delegate in turn.
	return append(os.Environ(), StockVariable+"=")
}

func (c *child) hasExited() bool {
	select {
	case <-c.process.exited:
		return true
	default:
		return false
	}
}

func (c *child) call(ctx context.Context, m method, request message) (message, error) {
	reply := m.newReply()
	if err := c.conn.Invoke(ctx, m.path(), request.Interface(), reply.Interface()); err != nil {
		return message{}, c.explain(m, err)
	}
	return reply, nil
}

// explain turns a lost connection into the report of a crash.
func (c *child) explain(m method, err error) error {
	if status.Code(err) != codes.Unavailable && !c.hasExited() {
		return err
	}
	select {
	case <-c.process.exited:
	case <-time.After(exitGrace):
		// Alive but out of reach, it would fail every later call too.
		c.client.Kill()
	}
	return diagnostic{
		summary: "The stock AWS provider crashed",
		detail: fmt.Sprintf("%s, which serves the types that this provider does not, ended during %s (%s). "+
			"Any of its calls then in flight may be the cause. This provider's own resources are not affected, and the next call starts stock again.\n\n%s",
			c.process.Name(), m.Name(), c.process.cmd.ProcessState, c.stderr.trace()),
	}
}
