package fakeaws

import (
	"net/http"
	"strings"
)

// s3Protocol names an operation by its method and address.
type s3Protocol struct{}

var s3Operations = map[string]string{
	"PUT ": "CreateBucket", "HEAD ": "HeadBucket", "DELETE ": "DeleteBucket",
	"PUT policy": "PutBucketPolicy", "GET policy": "GetBucketPolicy", "DELETE policy": "DeleteBucketPolicy",
}

func (s3Protocol) parse(c *call) error {
	c.Service, c.in = S3, Object{}
	query := c.http.URL.Query()
	if query.Get("x-id") == "ListBuckets" {
		c.Operation = "ListBuckets"
		query.Del("x-id")
		for key := range query {
			c.Body[key], c.in[key] = query.Get(key), query.Get(key)
		}
		return nil
	}

	var key string
	if c.Bucket, key = bucketAndKey(c.Host, c.http.URL.Path); key != "" {
		return nil
	}
	query.Del("x-id")
	c.Operation = s3Operations[c.http.Method+" "+strings.Join(sortedKeys(query), "&")]
	if c.Operation == "PutBucketPolicy" {
		c.Body["Policy"] = string(c.payload)
	}
	return nil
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

func (s3Protocol) contentType() string { return "text/xml" }

func (s3Protocol) encodeResult(c *call, out Object) (int, []byte) {
	switch {
	case c.Operation == "ListBuckets":
		return http.StatusOK, encodeXML("ListAllMyBucketsResult", out, "Bucket")
	case c.Operation == "GetBucketPolicy":
		return http.StatusOK, []byte(text(out, "Policy"))
	case c.Write && c.Operation != "CreateBucket":
		return http.StatusNoContent, nil
	}
	return http.StatusOK, nil
}

func (s3Protocol) encodeError(e *apiError) []byte { return encodeXML("Error", e.element(), "") }
