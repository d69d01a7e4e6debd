package fakeaws

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Fault interferes with the calls that it matches. When several hit one call, all
// their hooks run, and the Effect is that of the last one injected.
type Fault struct {
	// Operation is the operation to match. Empty matches every call.
	Operation string
	// Match narrows the choice. It runs while the server is locked.
	Match func(Request) bool
	// Nth is the first matching call to hit, counted from 1 since Inject. Zero means the next.
	Nth int
	// Times is how many matching calls to hit from there on, or Lasting. Zero means once.
	Times int

	// Effect is what the client gets. The zero Effect is the usual answer.
	Effect Effect
	// Before runs before the call takes effect, and After just before the reply is sent.
	// They may block and may use the server.
	Before, After func(Request)
}

// Lasting, as a Fault's Times, hits every matching call until the fault is removed.
const Lasting = -1

type armedFault struct {
	Fault
	matched int
}

func (f *armedFault) hits(r Request) bool {
	if f.Operation != "" && f.Operation != r.Operation || f.Match != nil && !f.Match(r) {
		return false
	}
	f.matched++
	sinceFirst := f.matched - cmp.Or(f.Nth, 1)
	return sinceFirst >= 0 && (f.Times == Lasting || sinceFirst < cmp.Or(f.Times, 1))
}

// Inject arms a fault, and returns a function that removes it.
func (s *Server) Inject(f Fault) (remove func()) {
	armed := &armedFault{Fault: f}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, armed)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.faults = slices.DeleteFunc(s.faults, func(other *armedFault) bool { return other == armed })
	}
}

// ClearFaults removes every fault.
func (s *Server) ClearFaults() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = nil
}

// An Effect is a way for a call to go wrong.
type Effect struct{ answer func(*call) reply }

// Refuse answers with an error, in the service's own encoding. The call takes no effect.
func Refuse(status int, code, message string) Effect {
	return Effect{func(*call) reply { return reply{err: &apiError{status, code, message}} }}
}

// Reply answers with exactly this body. The call takes no effect.
func Reply(status int, body string) Effect {
	return Effect{func(*call) reply { return reply{raw: &rawReply{status: status, body: []byte(body)}} }}
}

// Rewrite lets the call take effect, and lets edit change a successful result before it is encoded.
func Rewrite(edit func(result Object)) Effect {
	return Effect{func(c *call) reply {
		r := c.perform()
		if r.err == nil && r.out != nil {
			edit(r.out)
		}
		return r
	}}
}

var (
	// Throttle refuses the call as its service does when it is over the rate.
	Throttle = Effect{func(c *call) reply { return reply{err: cmp.Or(c.api.throttled, errThrottling)} }}
	// DropBefore closes the connection, and the call takes no effect.
	DropBefore = Effect{func(*call) reply { return reply{dropped: true} }}
	// DropAfter closes the connection after the call has taken effect.
	DropAfter = Effect{func(c *call) reply { c.perform(); return reply{dropped: true} }}
	// Empty lets the call take effect, and answers with a success that holds nothing.
	Empty = Rewrite(func(result Object) { clear(result) })
	// Partial lets the call take effect, and answers with names, ids and ARNs alone, or half a bucket policy.
	Partial = Effect{func(c *call) reply { return Rewrite(c.api.keepIdentifiers).answer(c) }}
	// NotFound answers, in the operation's own form, that its subject does not exist,
	// as a replica that lags would. The call takes no effect.
	NotFound = Effect{notFound}
)

func (a api) keepIdentifiers(o Object) {
	for key, value := range o {
		switch v := value.(type) {
		case Object:
			if maps.DeleteFunc(v, a.isDetail); strings.EqualFold(key, "tags") {
				delete(o, key) // An empty map would be a whole reply that says there are none.
			}
		case []any:
			for _, element := range elements[Object](v) {
				maps.DeleteFunc(element, a.isDetail)
			}
		default:
			if policy := text(o, key); key == "Policy" {
				o[key] = policy[:len(policy)/2]
			} else if a.isDetail(key, v) {
				delete(o, key)
			}
		}
	}
}

func (a api) isDetail(key string, _ any) bool {
	return !strings.HasSuffix(strings.ToLower(key), "arn") && !strings.HasSuffix(key, "Name") && key != "Key" &&
		!slices.Contains(a.identifiers, key)
}

func notFound(c *call) reply {
	if c.api.notFound == nil {
		return c.handle()
	}
	out, err := c.api.notFound(c)
	return reply{out: out, err: err}
}
