// Package fakeaws is a stateful, in-process AWS for tests and the demo. It speaks
// the wire protocols of the services in apis.go to real clients, records
// every request, and injects faults.
//
// It follows AWS's documents, not the provider, and imports nothing of it. It starts
// no goroutine and its scripted delays count polls, so it works under testing/synctest.
// It does not verify signatures, or that the ARNs of other services exist.
package fakeaws

import (
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"sync"
	"time"
)

// Account owns everything that a Server holds.
const Account = "123456789012"

// Server is one AWS account. It is safe for concurrent use.
type Server struct {
	mu       sync.Mutex
	settings Settings
	faults   []*armedFault
	requests []Request
	serial   int

	regions  map[string]*region
	buckets  map[string]*bucket
	roles    map[string]*role   // by lower-case name
	sessions map[string]session // by access key
}

// New returns an empty account in which everything is ready at once.
func New() *Server {
	return &Server{
		settings: Settings{Rollouts: map[string]Rollout{}, Tasks: map[string]Task{}},
		regions:  map[string]*region{},
		buckets:  map[string]*bucket{},
		roles:    map[string]*role{},
		sessions: map[string]session{},
	}
}

// ServeHTTP answers one AWS call, sent directly or as to a proxy.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c, err := s.parse(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	faults := s.admit(c)
	time.Sleep(c.settings.Latency)

	effect := Effect{(*call).perform}
	for _, f := range faults {
		if f.Before != nil {
			f.Before(c.Request)
		}
		if f.Effect.answer != nil {
			effect = f.Effect
		}
	}
	reply := effect.answer(c)
	for _, f := range faults {
		if f.After != nil {
			f.After(c.Request)
		}
	}
	c.send(w, reply)
}

// A call is a request in progress.
type call struct {
	Request
	api      api
	server   *Server
	http     *http.Request
	payload  []byte
	in       Object // the handler's own copy of Body, which it may keep
	settings Settings
	region   *region
}

// admit logs the call and returns the faults that hit it.
func (s *Server) admit(c *call) []Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.settings, c.region = s.settings, s.region(c.Region)
	s.requests = append(s.requests, c.Request)
	var hits []Fault
	for _, f := range s.faults {
		if f.hits(c.Request) {
			hits = append(hits, f.Fault)
		}
	}
	return hits
}

// perform answers the call as AWS would.
func (c *call) perform() reply {
	if c.settings.Fallback != "" && !c.staysLocal() {
		return c.delegate()
	}
	return c.handle()
}

func (c *call) handle() reply {
	handle, ok := c.api.handlers[c.Operation]
	if !ok {
		return reply{err: refuse("InvalidAction", "fakeaws does not implement %s %s", c.Service, c.Operation)}
	}
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	out, err := handle(c)
	// The reply is encoded after the lock is gone, so it must share nothing with the store.
	return reply{out: clone(out), err: err}
}

// now is the time by AWS's clock.
func (c *call) now() time.Time {
	return time.Now().Add(c.settings.ClockSkew).UTC()
}

// newID returns hexadecimal digits that are unique in the server, and the same in every run.
func (c *call) newID(digits int) string {
	c.server.serial++
	return fmt.Sprintf("%0*x", digits, c.server.serial)
}

// A region holds what is not global.
type region struct {
	name   string
	server *Server
	stores map[reflect.Type]any // see stored

	clusters        map[string]*cluster
	taskDefinitions map[string][]*taskDefinition // by family, oldest first
	rollouts        map[string]*rollout          // by the service deployment's ARN
	loadBalancers   map[string]*LoadBalancer     // by ARN
	subnets         map[string]subnet
	interfaces      map[string]*lingeringInterfaces // by description
}

func (s *Server) region(name string) *region {
	if s.regions[name] == nil {
		s.regions[name] = &region{
			name:            name,
			server:          s,
			stores:          map[reflect.Type]any{},
			clusters:        map[string]*cluster{},
			taskDefinitions: map[string][]*taskDefinition{},
			rollouts:        map[string]*rollout{},
			loadBalancers:   map[string]*LoadBalancer{},
			subnets:         map[string]subnet{},
			interfaces:      map[string]*lingeringInterfaces{},
		}
	}
	return s.regions[name]
}

func (r *region) partition() string {
	switch {
	case strings.HasPrefix(r.name, "cn-"):
		return "aws-cn"
	case strings.HasPrefix(r.name, "us-gov-"):
		return "aws-us-gov"
	case strings.HasPrefix(r.name, "us-isob-"):
		return "aws-iso-b"
	case strings.HasPrefix(r.name, "us-iso-"):
		return "aws-iso"
	case strings.HasPrefix(r.name, "eusc-"):
		return "aws-eusc"
	}
	return "aws"
}

func (r *region) arn(service, resource string) string {
	return "arn:" + r.partition() + ":" + service + ":" + r.name + ":" + Account + ":" + resource
}

func (r *region) iamARN(account, resource string) string {
	return "arn:" + r.partition() + ":iam::" + account + ":" + resource
}

// lastSegment turns a name or an ARN into the name.
func lastSegment(reference string) string {
	return reference[strings.LastIndexByte(reference, '/')+1:]
}
