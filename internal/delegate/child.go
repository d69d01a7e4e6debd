package delegate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// exitGrace is how long a child that has dropped its connection gets to finish dying.
const exitGrace = 5 * time.Second

var errKilledAtStart = errors.New("was interrupted or killed while it started")

// crash is the error of a call that the child died in.
type crash struct{ diagnostic }

func (c crash) Unwrap() error { return c.diagnostic }

// child is one run of the stock binary.
type child struct {
	process *process
	client  *plugin.Client
	conn    *grpc.ClientConn
	stderr  *childLog

	// Guarded by supervisor.mu.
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
			c.process.cmd.Env = childEnvironment(spec.Env)
			// A credential_process may ask for an MFA code.
			c.process.cmd.Stdin = spec.Stdin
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
	if c.process.wasKilled() {
		return nil, fmt.Errorf("%s %w (%s). Ctrl-C, a time limit or a lack of memory can do that. Run the command again",
			path, errKilledAtStart, c.process.cmd.ProcessState)
	}
	return nil, fmt.Errorf("%s names %s, which did not start as a Terraform provider. Point it at a hashicorp/aws binary for this system.\n\n%w\n%s",
		names.StockVariable, path, err, c.stderr.trace())
}

// childEnvironment is ours and then go-plugin's, with later entries overriding earlier ones.
func childEnvironment(fromPlugin []string) []string {
	// A socket's path has room for about 100 bytes. In go-plugin's subfolder it would not fit under a TMPDIR that suits stock alone.
	fromPlugin = slices.DeleteFunc(fromPlugin, func(entry string) bool { return strings.HasPrefix(entry, plugin.EnvUnixSocketDir+"=") })
	// Should the child be this provider behind a script, it must not delegate in turn.
	return slices.Concat(os.Environ(), fromPlugin, []string{names.StockVariable + "=", names.StockTypesVariable + "="})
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
	if status.Code(err) != codes.Unavailable && !c.process.hasExited() {
		return err
	}
	select {
	case <-c.process.exited:
	case <-time.After(exitGrace):
		// The child still runs but has no connection, so every later call would fail too.
		c.client.Kill()
	}
	return crash{diagnostic{
		summary: "The stock AWS provider crashed",
		detail: fmt.Sprintf("%s, which serves the types that this provider does not, ended during %s (%s). "+
			"This provider's own resources are not affected, and the next call starts stock again.\n\n%s",
			c.process.Name(), m.Name(), c.process.cmd.ProcessState, c.stderr.trace()),
	}}
}
