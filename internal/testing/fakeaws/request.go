package fakeaws

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
)

// A Request is one call as it arrived, whatever became of it.
type Request struct {
	Service   string
	Operation string
	Region    string
	AccessKey string
	Host      string
	Header    http.Header
	// Bucket is the bucket that an S3 call addresses.
	Bucket string
	// Body is JSON as encoding/json decodes it; a query, nested, with string values
	// and without Action and Version; or, for PutBucketPolicy, {"Policy": text}.
	Body Object
	// Write tells whether the operation changes anything.
	Write bool
}

// Requests returns the calls so far, oldest first: all of them, or those of the named operations.
func (s *Server) Requests(operations ...string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool {
		return len(operations) > 0 && !slices.Contains(operations, r.Operation)
	})
}

// Writes returns the calls so far that change something.
func (s *Server) Writes() []Request {
	return slices.DeleteFunc(s.Requests(), func(r Request) bool { return !r.Write })
}

// ClearRequests empties the log.
func (s *Server) ClearRequests() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = nil
}

func (s *Server) parse(r *http.Request) (*call, error) {
	c := &call{server: s, http: r, Request: Request{Host: r.Host, Header: r.Header.Clone(), Body: Object{}}}
	if c.Host == "" {
		c.Host = r.URL.Host
	}
	c.AccessKey, c.Region, c.Service = signer(r.Header.Get("Authorization"))

	var err error
	if r.Body != nil {
		if c.payload, err = io.ReadAll(r.Body); err != nil {
			return nil, fmt.Errorf("reading the request: %w", err)
		}
	}
	if c.api = apis[c.Service]; c.api.protocol == nil {
		c.api.protocol = queryProtocol{} // only to refuse or forward the call
		_, c.Operation, _ = strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	} else {
		err = c.api.protocol.parse(c)
	}
	if c.Operation == "" {
		c.Operation = r.Method + " " + r.URL.RequestURI()
	}
	c.Write = !slices.ContainsFunc([]string{"Describe", "Get", "BatchGet", "List", "Simulate", "Head", "Assume", "GET ", "HEAD "},
		func(verb string) bool { return strings.HasPrefix(c.Operation, verb) })
	return c, err
}

// signer reads the scope of a signature: Credential=KEY/DATE/REGION/SERVICE/aws4_request.
func signer(authorization string) (accessKey, region, service string) {
	_, credential, _ := strings.Cut(authorization, "Credential=")
	if scope := strings.SplitN(credential, "/", 5); len(scope) == 5 {
		return scope[0], scope[2], scope[3]
	}
	return "", "us-east-1", STS // only AssumeRoleWithWebIdentity goes unsigned
}
