package fakeaws_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

func TestBucketPolicyIsRewritten(t *testing.T) {
	const (
		sent = `{"Statement": [
			{"Resource": ["arn:aws:s3:::case/<a>"], "Action": ["s3:A", "s3:B"], "Effect": "allow", "Principal": {"AWS": ["111122223333"]}},
			{"Effect": "Deny", "Principal": {"*": "*"}, "Action": "*", "Resource": "arn:aws:s3:::case", "Condition": {"NumericEquals": {"n": [12345678901234567890.10]}}}]}`
		stored = `{"Version":"2008-10-17","Statement":[` +
			`{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:root"},"Action":["s3:B","s3:A"],"Resource":"arn:aws:s3:::case/<a>"},` +
			`{"Effect":"Deny","Principal":"*","Action":"*","Resource":"arn:aws:s3:::case","Condition":{"NumericEquals":{"n":12345678901234567890.10}}}]}`
	)
	for name, style := range map[string]func(*s3.Options){
		"path":         func(o *s3.Options) { o.UsePathStyle = true },
		"virtual host": func(o *s3.Options) { o.BaseEndpoint = new("http://aws.test") },
		"AWS's host":   func(o *s3.Options) { o.BaseEndpoint = nil },
	} {
		w, ctx := newWorld(t), t.Context()
		get := &s3.GetBucketPolicyInput{Bucket: new("case")}
		must(w.s3.PutBucketPolicy(ctx, &s3.PutBucketPolicyInput{Bucket: get.Bucket, Policy: new(sent)}, style))
		wantEqual(t, name, *must(w.s3.GetBucketPolicy(ctx, get, style)).Policy, stored)
		must(w.s3.DeleteBucketPolicy(ctx, &s3.DeleteBucketPolicyInput{Bucket: get.Bucket}, style))
		wantRefusal(t, errorOf(w.s3.GetBucketPolicy(ctx, get, style)), "NoSuchBucketPolicy")
		wantRefusal(t, errorOf(w.s3.GetBucketPolicy(ctx, &s3.GetBucketPolicyInput{Bucket: new("none")}, style)), "NoSuchBucket:")
	}
}

func TestMalformedPolicies(t *testing.T) {
	const (
		forRole   = `{"Statement":{"Effect":"Allow","Action":"s3:*","Resource":"arn:aws:s3:::case"}}`
		principal = `"Principal":"*","Action"`
	)
	w, ctx := newWorld(t), t.Context()
	putBucket := func(policy string) error {
		return errorOf(w.s3.PutBucketPolicy(ctx, &s3.PutBucketPolicyInput{Bucket: new("case"), Policy: &policy}))
	}
	forBucket := strings.Replace(forRole, `"Action"`, principal, 1)
	wantEqual(t, "sound policies", []error{w.putRolePolicy("p", forRole), putBucket(forBucket)}, []error{nil, nil})

	for _, damage := range [][2]string{
		{`}}`, `}`}, {`}}`, `}}}`}, {`"s3:*"`, `[["s3:*"]]`}, {`"s3:*"`, `[]`}, {`"Allow"`, `"Permit"`},
		{`"Effect"`, `"Efect"`}, {`"Effect"`, `"Effect":"Deny","Effect"`}, {`"Effect"`, `"NotAction":"*","Effect"`},
		{`"Effect"`, `"Condition":{"aws:SecureTransport":"true"},"Effect"`}, {`{"Statement"`, `{"Version":"1","Statement"`},
	} {
		wantRefusal(t, w.putRolePolicy("p", strings.Replace(forRole, damage[0], damage[1], 1)), "MalformedPolicyDocument")
		wantRefusal(t, putBucket(strings.Replace(forBucket, damage[0], damage[1], 1)), "MalformedPolicy")
	}
	wantRefusal(t, w.putRolePolicy("p", forBucket), "should not specify a principal")
	wantRefusal(t, putBucket(forRole), "Missing required field Principal")
	wantRefusal(t, putBucket(strings.Replace(forBucket, `:::case`, `:::other`, 1)), "invalid resource")
	wantRefusal(t, putBucket(strings.Replace(forBucket, `:::case`, `:::case/`+strings.Repeat("x", 20480), 1)), "maximum allowed size")
}

func TestListBucketsByRegion(t *testing.T) {
	w := newWorld(t)
	must(w.s3.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: new("abroad")}, func(o *s3.Options) { o.Region = "eu-west-1" }))
	var sizes []int
	in := &s3.ListBucketsInput{BucketRegion: new("us-east-1"), MaxBuckets: aws.Int32(3)}
	for pages := s3.NewListBucketsPaginator(w.s3, in); pages.HasMorePages(); {
		sizes = append(sizes, len(must(pages.NextPage(t.Context())).Buckets))
	}
	wantEqual(t, "pages", sizes, []int{3, 1})
}

func (w *world) putRolePolicy(name, policy string) error {
	return errorOf(w.iam.PutRolePolicy(w.t.Context(), &iam.PutRolePolicyInput{RoleName: new("case"), PolicyName: &name, PolicyDocument: &policy}))
}

func TestRolePolicies(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	const policy = `{ "Statement": {"Effect": "Allow", "Action": "*", "Resource": "arn:aws:s3:::a+b c"} }`
	size := len(strings.ReplaceAll(policy, " ", ""))
	for i := range 10240 / size {
		wantEqual(t, "put", w.putRolePolicy(fmt.Sprint("p", i), policy), nil)
	}
	wantRefusal(t, w.putRolePolicy("more", policy), "LimitExceeded")
	wantEqual(t, "overwriting in a full role", w.putRolePolicy("p0", policy), nil)

	listed := must(w.iam.ListRolePolicies(ctx, &iam.ListRolePoliciesInput{RoleName: new("case")}))
	wantEqual(t, "first page", []any{len(listed.PolicyNames), listed.IsTruncated}, []any{100, true})

	get := &iam.GetRolePolicyInput{RoleName: new("CASE"), PolicyName: new("p0")}
	encoded := *must(w.iam.GetRolePolicy(ctx, get)).PolicyDocument
	wantEqual(t, "left unencoded", strings.ContainsAny(encoded, `{"+ `), false)
	wantEqual(t, "document", must(url.PathUnescape(encoded)), policy)

	must(w.iam.DeleteRolePolicy(ctx, &iam.DeleteRolePolicyInput{RoleName: get.RoleName, PolicyName: get.PolicyName}))
	wantRefusal(t, errorOf(w.iam.GetRolePolicy(ctx, get)), "NoSuchEntity")
}
