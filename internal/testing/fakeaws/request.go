package fakeaws

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// The services, by the names that requests are signed with.
const (
	EC2 = "ec2"
	ECS = "ecs"
	ELB = "elasticloadbalancing"
	IAM = "iam"
	S3  = "s3"
	STS = "sts"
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
	// Body is ECS's JSON as encoding/json decodes it; a query, nested, with string values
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
	switch c.Service {
	case ECS:
		err = c.parseJSON()
	case S3, "s3express":
		c.parseS3()
	case EC2, ELB, IAM, STS:
		err = c.parseQuery()
	default:
		_, c.Operation, _ = strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	}
	if c.Operation == "" {
		c.Operation = r.Method + " " + r.URL.RequestURI()
	}
	c.Write = !slices.ContainsFunc([]string{"Describe", "Get", "List", "Head", "Assume", "GET ", "HEAD "},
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

func (c *call) parseJSON() error {
	_, c.Operation, _ = strings.Cut(c.Header.Get("X-Amz-Target"), ".")
	if err := json.Unmarshal(c.payload, &c.Body); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(c.payload))
	decoder.UseNumber()
	return decoder.Decode(&c.in)
}

func (c *call) parseQuery() error {
	form, err := url.ParseQuery(string(c.payload))
	c.Operation = form.Get("Action")
	form.Del("Action")
	form.Del("Version")
	for key := range form {
		path := strings.Split(strings.ReplaceAll(key, ".member.", "."), ".")
		c.Body[path[0]] = nest(c.Body[path[0]], path[1:], form.Get(key), len(form))
	}
	c.in = clone(c.Body)
	return err
}

// nest puts value at a path below node. A number up to longest is a position in a list, from 1.
func nest(node any, path []string, value string, longest int) any {
	if len(path) == 0 {
		return value
	}
	if position, err := strconv.Atoi(path[0]); err == nil && position >= 1 && position <= longest {
		list, _ := node.([]any)
		list = append(list, make([]any, max(0, position-len(list)))...)
		list[position-1] = nest(list[position-1], path[1:], value, longest)
		return list
	}
	parent, ok := node.(Object)
	if !ok {
		parent = Object{}
	}
	parent[path[0]] = nest(parent[path[0]], path[1:], value, longest)
	return parent
}

var s3Operations = map[string]string{
	"PUT ": "CreateBucket", "HEAD ": "HeadBucket", "DELETE ": "DeleteBucket",
	"PUT policy": "PutBucketPolicy", "GET policy": "GetBucketPolicy", "DELETE policy": "DeleteBucketPolicy",
}

func (c *call) parseS3() {
	c.Service, c.in = S3, Object{}
	query := c.http.URL.Query()
	if query.Get("x-id") == "ListBuckets" {
		c.Operation = "ListBuckets"
		query.Del("x-id")
		for key := range query {
			c.Body[key], c.in[key] = query.Get(key), query.Get(key)
		}
		return
	}

	var key string
	if c.Bucket, key = bucketAndKey(c.Host, c.http.URL.Path); key != "" {
		return
	}
	query.Del("x-id")
	c.Operation = s3Operations[c.http.Method+" "+strings.Join(sortedKeys(query), "&")]
	if c.Operation == "PutBucketPolicy" {
		c.Body["Policy"] = string(c.payload)
	}
}

// bucketAndKey understands both virtual-hosted and path-style addresses.
func bucketAndKey(host, path string) (bucket, key string) {
	path = strings.TrimPrefix(path, "/")
	for _, endpoint := range []string{".s3.", ".s3-", ".localhost"} {
		if end := strings.LastIndex(host, endpoint); end > 0 {
			return host[:end], path
		}
	}
	if path == "" {
		bucket, _, _ = strings.Cut(host, ".")
		return bucket, ""
	}
	bucket, key, _ = strings.Cut(path, "/")
	return bucket, key
}
