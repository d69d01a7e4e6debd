package fakeaws

import (
	"net/http"
	"slices"
	"strings"
	"time"
)

var s3Handlers = map[string]handler{
	"CreateBucket":       createBucket,
	"ListBuckets":        listBuckets,
	"HeadBucket":         onBucket(func(*call, *bucket) (Object, error) { return nil, nil }),
	"DeleteBucket":       onBucket(deleteBucket),
	"PutBucketPolicy":    onBucket(putBucketPolicy),
	"GetBucketPolicy":    onBucket(getBucketPolicy),
	"DeleteBucketPolicy": onBucket(deleteBucketPolicy),
}

var (
	errNoBucket       = refuseWith(http.StatusNotFound, "NoSuchBucket", "The specified bucket does not exist")
	errNoBucketPolicy = refuseWith(http.StatusNotFound, "NoSuchBucketPolicy", "The bucket policy does not exist")
)

type bucket struct {
	region  string
	created time.Time
	policy  *string
}

func onBucket(handle func(*call, *bucket) (Object, error)) handler {
	return func(c *call) (Object, error) {
		b := c.server.buckets[c.Bucket]
		if b == nil {
			return nil, errNoBucket
		}
		if b.region != c.Region {
			return nil, refuseWith(http.StatusMovedPermanently, "PermanentRedirect",
				"The bucket you are attempting to access must be addressed using the specified endpoint.")
		}
		return handle(c, b)
	}
}

func createBucket(c *call) (Object, error) {
	switch existing := c.server.buckets[c.Bucket]; {
	case existing == nil:
		c.server.buckets[c.Bucket] = &bucket{region: c.Region, created: c.now()}
	case existing.region != "us-east-1" || c.Region != "us-east-1": // only there is a repeat harmless
		return nil, refuseWith(http.StatusConflict, "BucketAlreadyOwnedByYou", "You already own this bucket.")
	}
	return nil, nil
}

func deleteBucket(c *call, _ *bucket) (Object, error) {
	delete(c.server.buckets, c.Bucket)
	return nil, nil
}

func listBuckets(c *call) (Object, error) {
	size, ok := pageSize(c.in, "max-buckets", 10000, 10000)
	if !ok {
		return nil, refuse("InvalidArgument", "max-buckets must be between 1 and 10000")
	}
	region := text(c.in, "bucket-region")
	names := slices.DeleteFunc(sortedKeys(c.server.buckets), func(name string) bool {
		return region != "" && c.server.buckets[name].region != region || !strings.HasPrefix(name, text(c.in, "prefix"))
	})
	names, next := c.page(names, text(c.in, "continuation-token"), size)
	return withoutBlanks(Object{"ContinuationToken": next, "Buckets": listOf(names, func(name string) Object {
		b := c.server.buckets[name]
		return Object{"Name": name, "BucketRegion": b.region, "CreationDate": b.created}
	})}), nil
}

func putBucketPolicy(c *call, b *bucket) (Object, error) {
	policy, err := storedBucketPolicy(string(c.payload), c.Bucket, c.region)
	if err != nil {
		return nil, refuse("MalformedPolicy", "%v", err)
	}
	b.policy = &policy
	return nil, nil
}

func getBucketPolicy(_ *call, b *bucket) (Object, error) {
	if b.policy == nil {
		return nil, errNoBucketPolicy
	}
	return Object{"Policy": *b.policy}, nil
}

func deleteBucketPolicy(_ *call, b *bucket) (Object, error) {
	b.policy = nil
	return nil, nil
}

func s3NotFound(c *call) (Object, error) {
	if c.Operation == "GetBucketPolicy" {
		return nil, errNoBucketPolicy
	}
	return nil, errNoBucket
}

func s3Contents(r *region, all Snapshot) {
	for name, b := range r.server.buckets {
		all.add("s3/bucket", name, Object{"region": b.region})
		if b.policy != nil {
			all.add("s3/bucket-policy", name, *b.policy)
		}
	}
}
