package delegate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc"
)

var errInterrupted = diagnostic{
	summary: "Interrupted",
	detail:  "Terraform stopped the provider before this call reached the stock provider.",
}

// supervisor keeps one child, which starts when a call first needs it, and again after it has died.
type supervisor struct {
	path    string
	log     io.Writer
	running context.Context // ends when Terraform says stop

	child atomic.Pointer[child] // outside mu, so that a slow start cannot hold up a stop

	mu       sync.Mutex
	setup    []savedCall // what each child must be told before anything else
	startErr error
	warnings []diagnostic // from Configure, to be added to the next reply about a resource
}

type savedCall struct {
	method  method
	request message
}

func (s *supervisor) remember(m method, request message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.setup = append(s.setup, savedCall{m, request})
}

func (s *supervisor) remembered() []savedCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.setup
}

// ready returns a live child that has been given the provider block.
func (s *supervisor) ready() (*child, error) {
	s.mu.Lock()
	defer s.mu.Unlock()

	c := s.child.Load()
	if c != nil && !c.process.hasExited() && c.setupDone == len(s.setup) {
		return c, c.setupErr
	}
	if s.running.Err() != nil {
		return nil, errInterrupted
	}
	if c == nil || c.process.hasExited() {
		if err := s.start(); err != nil {
			return nil, err
		}
		c = s.child.Load()
	}
	err := s.replaySetup(c)
	if s.running.Err() != nil {
		return nil, errInterrupted
	}
	return c, err
}

// start does not try again after the binary has failed to start, because each try may take a minute.
func (s *supervisor) start() error {
	if s.startErr != nil {
		return s.startErr
	}
	s.close()
	c, err := startChild(s.path, s.log)
	s.child.Store(c)
	if !errors.Is(err, errKilledAtStart) {
		s.startErr = err
	}
	return err
}

func (s *supervisor) replaySetup(c *child) error {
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

func (s *supervisor) call(ctx context.Context, m method, request message) (message, error) {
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

func (s *supervisor) takeWarnings() []diagnostic {
	s.mu.Lock()
	defer s.mu.Unlock()
	warnings := s.warnings
	s.warnings = nil
	return warnings
}

// relay passes on the events of a list or an action as they come.
func (s *supervisor) relay(m method, request message, terraform grpc.ServerStream) error {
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
func (s *supervisor) stop(ctx context.Context, m method, request message) error {
	c := s.child.Load()
	if c == nil || c.process.hasExited() {
		return nil
	}
	reply, err := c.call(ctx, m, request)
	if err == nil && reply.text("Error") != "" {
		return fmt.Errorf("stopping the stock provider: %s", reply.text("Error"))
	}
	return err
}

func (s *supervisor) close() {
	if c := s.child.Load(); c != nil {
		c.client.Kill()
	}
}
