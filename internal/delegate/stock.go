package delegate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc"
)

var errInterrupted = diagnostic{
	summary: "Interrupted",
	detail:  "Terraform stopped the provider before this call reached the stock provider.",
}

// stock is the other half: a child process that starts when a call first needs
// it, and again after a crash.
type stock struct {
	binary binary
	cache  cache
	log    io.Writer

	// running ends when Terraform says stop.
	running   context.Context
	interrupt context.CancelFunc

	child atomic.Pointer[child] // outside mu, so that a slow start cannot hold up a stop

	mu       sync.Mutex
	setup    []setupCall // what each child must be told before anything else
	startErr error
	warnings []diagnostic // from the setup, waiting for a reply to ride on
}

type setupCall struct {
	method  method
	request message
}

func newStock(b binary) *stock {
	// Terraform reads logs from this os.Stderr, which go-plugin is about to replace.
	s := &stock{binary: b, cache: newCache(b), log: os.Stderr}
	s.running, s.interrupt = context.WithCancel(context.Background())
	return s
}

func (s *stock) remember(m method, request message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.setup = append(s.setup, setupCall{m, request})
}

// ready returns a live child that has been given the provider block.
func (s *stock) ready() (*child, error) {
	s.mu.Lock()
	defer s.mu.Unlock()

	c := s.child.Load()
	if c != nil && !c.hasExited() && c.setupDone == len(s.setup) {
		return c, c.setupErr
	}
	if s.running.Err() != nil {
		return nil, errInterrupted
	}
	if c == nil || c.hasExited() {
		if err := s.start(); err != nil {
			return nil, err
		}
		c = s.child.Load()
	}
	err := s.catchUp(c)
	if s.running.Err() != nil {
		return nil, errInterrupted
	}
	return c, err
}

// start tries a binary that does not start only once, as each try may take a minute.
func (s *stock) start() error {
	if s.startErr != nil {
		return s.startErr
	}
	s.close()
	c, err := startChild(s.binary.path, s.log)
	s.child.Store(c)
	s.startErr = err
	return err
}

func (s *stock) catchUp(c *child) error {
	for _, call := range s.setup[c.setupDone:] {
		reply, err := c.call(s.running, call.method, call.request)
		if err != nil {
			return err
		}
		c.setupDone++
		if err := reply.failure(); err != nil {
			c.setupDone = len(s.setup)
			c.setupErr = diagnostic{summary: "The stock AWS provider refused the provider block", detail: err.Error()}
			break
		}
		if call.method.Name() == "Configure" {
			s.warnings = reply.diagnostics()
		}
	}
	return c.setupErr
}

func (s *stock) call(ctx context.Context, m method, request message) (message, error) {
	c, err := s.ready()
	if err != nil {
		return message{}, err
	}
	reply, err := c.call(ctx, m, request)
	// Only a reply about one object is sure to be shown, and never cached.
	if err == nil && request.field("type_name") != nil {
		for _, warning := range s.takeWarnings() {
			reply.report(warning)
		}
	}
	return reply, err
}

func (s *stock) takeWarnings() []diagnostic {
	s.mu.Lock()
	defer s.mu.Unlock()
	warnings := s.warnings
	s.warnings = nil
	return warnings
}

// relay passes on the events of a list or an action as they come.
func (s *stock) relay(m method, request message, terraform grpc.ServerStream) error {
	c, err := s.ready()
	if err != nil {
		return err
	}
	events, err := c.conn.NewStream(terraform.Context(), &grpc.StreamDesc{ServerStreams: true}, m.path())
	if err != nil {
		return c.explain(m, err)
	}
	// io.EOF from a send means that the next receive has the reason.
	if err := events.SendMsg(request.Interface()); err != nil && !errors.Is(err, io.EOF) {
		return c.explain(m, err)
	}
	for {
		event := m.newReply().Interface()
		if err := events.RecvMsg(event); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return c.explain(m, err)
		}
		if err := terraform.SendMsg(event); err != nil {
			return err
		}
	}
}

// stop passes on Ctrl-C. It starts nothing.
func (s *stock) stop(ctx context.Context, m method, request message) error {
	s.interrupt()
	c := s.child.Load()
	if c == nil || c.hasExited() {
		return nil
	}
	reply, err := c.call(ctx, m, request)
	if err == nil && reply.text("Error") != "" {
		return fmt.Errorf("stopping the stock provider: %s", reply.text("Error"))
	}
	return err
}

func (s *stock) close() {
	if c := s.child.Load(); c != nil {
		c.client.Kill()
	}
}
