package delegate

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc"
)

// stock answers the calls that go to hashicorp/aws, from a child process or from the cache.
type stock struct {
	binary binary
	cache  cache

	// running ends when Terraform says stop.
	running   context.Context
	interrupt context.CancelFunc

	// The primary child gets every call. After a crash, the backup repeats the reads one at a time.
	// It is a separate process, so that the read which crashes it cannot interrupt a write.
	primary, backup *supervisor
	repeating       sync.Mutex

	isConfigured atomic.Bool
	hadWork      atomic.Bool // since it was configured
	pruning      sync.Once
}

func newStock(b binary, c cache, log io.Writer) *stock {
	s := &stock{binary: b, cache: c}
	s.running, s.interrupt = context.WithCancel(context.Background())
	s.primary = &supervisor{path: b.path, log: log, running: s.running}
	s.backup = &supervisor{path: b.path, log: log, running: s.running}
	return s
}

// remember keeps a call that each child must get before any other.
func (s *stock) remember(m method, request message) {
	s.primary.remember(m, request)
	s.backup.remember(m, request)
}

// call answers a call about one of stock's types.
func (s *stock) call(ctx context.Context, m method, request message) (message, error) {
	s.noteWork()
	switch name := string(m.Name()); {
	case strings.HasPrefix(name, "Validate") && !s.isConfigured.Load():
		return s.validate(ctx, m, request)
	case name == "ReadResource":
		return s.read(ctx, m, request)
	case name == "ApplyResourceChange":
		s.repairPlannedIdentity(ctx, request)
	}
	return s.send(ctx, m, request)
}

// send gives a call to the child, and to the backup if the child crashes and the call changes nothing.
func (s *stock) send(ctx context.Context, m method, request message) (message, error) {
	reply, err := s.primary.call(ctx, m, request)
	if _, crashed := errors.AsType[crash](err); !crashed {
		return reply, err
	}
	if mayWrite(m, request) {
		d := diagnosticOf(err)
		d.detail = "This call may have changed something, so it is not repeated. Another that was in flight may be the cause. " + d.detail
		return message{}, d
	}
	s.repeating.Lock()
	defer s.repeating.Unlock()
	return s.backup.call(ctx, m, request)
}

func mayWrite(m method, request message) bool {
	switch m.Name() {
	case "ApplyResourceChange", "OpenEphemeralResource", "RenewEphemeralResource", "CloseEphemeralResource":
		return true
	case "ReadDataSource":
		return request.text("type_name") == "aws_lambda_invocation" // It runs the user's function.
	default:
		return false
	}
}

// relay never repeats: an action writes, and Terraform already has a part of a list.
func (s *stock) relay(m method, request message, terraform grpc.ServerStream) error {
	s.noteWork()
	return s.primary.relay(m, request, terraform)
}

// stop passes on Ctrl-C.
func (s *stock) stop(ctx context.Context, m method, request message) error {
	s.interrupt()
	return errors.Join(s.primary.stop(ctx, m, request), s.backup.stop(ctx, m, request))
}

func (s *stock) close() {
	s.noteEnd()
	s.primary.close()
	s.backup.close()
}
