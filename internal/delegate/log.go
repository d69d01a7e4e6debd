package delegate

import (
	"bytes"
	"io"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"
)

// maxTraceLines is enough for the goroutine that panicked, which comes first.
const maxTraceLines = 60

// childLog takes the child's standard error. It passes each line on to
// Terraform's log, and keeps the trace of a crash.
type childLog struct {
	out   io.Writer
	plain hclog.Logger

	mu       sync.Mutex
	line     []byte
	kept     []string
	crashing bool
}

func newChildLog(out io.Writer) *childLog {
	return &childLog{out: out, plain: hclog.New(&hclog.LoggerOptions{Output: out, Level: hclog.Debug, JSONFormat: true})}
}

// Write holds back a part of a line, so that our own log cannot cut into it.
func (l *childLog) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for piece := range bytes.Lines(p) {
		l.line = append(l.line, piece...)
		if bytes.HasSuffix(piece, []byte("\n")) {
			if err := l.flush(); err != nil {
				return 0, err
			}
		}
	}
	return len(p), nil
}

func (l *childLog) flush() error {
	line := l.line
	l.line = l.line[:0]
	if line[0] == '{' {
		_, err := l.out.Write(line)
		return err
	}

	text := strings.TrimRight(string(line), "\r\n")
	if !l.crashing && (strings.HasPrefix(text, "panic: ") || strings.HasPrefix(text, "fatal error: ")) {
		l.crashing = true
	}
	// Only a trace is fit for a diagnostic: other lines may hold secrets.
	if l.crashing && len(l.kept) < maxTraceLines {
		l.kept = append(l.kept, text)
	}
	// Without a prefix, Terraform would take a trace for ours and report that we crashed.
	if l.crashing {
		l.plain.Error("stock: " + text)
	} else {
		l.plain.Debug("stock: " + text)
	}
	return nil
}

// trace is empty unless the child panicked.
func (l *childLog) trace() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.kept, "\n")
}
