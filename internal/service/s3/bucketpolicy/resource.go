// Package bucketpolicy holds aws_s3_bucket_policy.
package bucketpolicy

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
)

var notFound = []string{"NoSuchBucketPolicy", "NoSuchBucket"}

// Resource returns aws_s3_bucket_policy.
func Resource() *resource.Type {
	return policydoc.Attached{Kind: policy.Bucket, Place: placeOf, Put: put, Get: get, Remove: remove}.Complete(&resource.Type{
		Noun:        "S3 bucket policy",
		Description: "The policy of an S3 bucket. A bucket has one policy, so use one resource for each bucket.",
		Schema: arg.Fields{
			"bucket": arg.String("Name of the bucket.", arg.Required, arg.ForceNew),
			"id":     arg.ID("Name of the bucket."),
			"policy": policydoc.Declare("Policy document"),
			"region": arg.Region(),
		},
		Identity: []resource.IdentityPart{{Name: "bucket", Description: "Name of the bucket."}, resource.Account, resource.Region},
		Naming:   resource.Naming{Key: resource.KeyOf(resource.Attribute("bucket"))},
		Recovery: resource.Recovery{
			NotFound: notFound,
			Transients: []retry.Transient{
				// A role that was just made is an invalid principal until S3 hears of it.
				retry.OnMessage(retry.PropagationWindow, "MalformedPolicy", "Invalid principal"),
				// The bucket was made a moment ago, or another change to it is under way.
				retry.OnCode(retry.PropagationWindow, "NoSuchBucket", "OperationAborted"),
			},
		},
		Check: checkBucket,

		Import: resource.Import{ParseID: parseID, ID: resource.Attribute("bucket")},
		List:   resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	})
}

func place(bucket string) block.Block { return block.Block{"id": bucket, "bucket": bucket} }

func placeOf(state block.Block) block.Block { return place(state.String("bucket")) }

// isPathOrURL leaves out the ARNs of access points and Outposts, which the AWS SDK routes or refuses by itself.
func isPathOrURL(bucket string) bool {
	parsed, _ := arn.Parse(bucket)
	routed := strings.HasPrefix(parsed.Resource, "accesspoint") || strings.HasPrefix(parsed.Resource, "outpost")
	return !routed && strings.ContainsAny(bucket, `/\:?#`)
}

// checkBucket refuses what S3 would take for the name of an object in the bucket.
func checkBucket(p *resource.Planning) error {
	if p.Creating() && isPathOrURL(p.Desired.String("bucket")) {
		return block.Path{"bucket"}.Problem("Invalid bucket", `bucket must be the bucket's name alone: not its ARN, with no "s3://" before it and no path after it.`)
	}
	return nil
}

func put(ctx context.Context, o *resource.Operation, document *string) error {
	_, err := conns.S3(o.Client).PutBucketPolicy(ctx, &api.PutBucketPolicyInput{Bucket: o.State.StringPointer("bucket"), Policy: document}, route(o.Client, o.State.String("bucket")))
	return err
}

func get(ctx context.Context, o *resource.Operation) (string, error) {
	return policyOf(ctx, o.Client, o.State.String("bucket"))
}

func policyOf(ctx context.Context, client *conns.Client, bucket string) (string, error) {
	out, err := conns.S3(client).GetBucketPolicy(ctx, &api.GetBucketPolicyInput{Bucket: &bucket}, route(client, bucket))
	if err != nil {
		return "", err
	}
	return aws.ToString(out.Policy), nil
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.S3(o.Client).DeleteBucketPolicy(ctx, &api.DeleteBucketPolicyInput{Bucket: o.State.StringPointer("bucket")}, route(o.Client, o.State.String("bucket")))
	return err
}

// route keeps a directory bucket off the global endpoint, which it does not have.
func route(client *conns.Client, bucket string) func(*api.Options) {
	return func(options *api.Options) {
		if strings.HasSuffix(bucket, "--x-s3") {
			options.Region, options.UsePathStyle = client.Region, false
		}
	}
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	if id == "" || isPathOrURL(id) {
		return nil, errors.New("the id must be the name of the bucket")
	}
	return place(id), nil
}

// list asks each bucket, because S3 does not list policies.
func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	buckets := resource.Pages(func(token *string) ([]types.Bucket, *string, error) {
		out, err := conns.S3(client).ListBuckets(ctx, &api.ListBucketsInput{BucketRegion: &client.Region, MaxBuckets: new(int32(1000)), ContinuationToken: token})
		if err != nil {
			return nil, nil, err
		}
		return out.Buckets, out.ContinuationToken, nil
	})
	return func(yield func(block.Block, error) bool) {
		for bucket, err := range buckets {
			name := aws.ToString(bucket.Name)
			if err == nil {
				if _, err = policyOf(ctx, client, name); err != nil {
					err = resource.LeftOut(fmt.Errorf("reading S3 bucket policy %q: %w", name, retry.NotFoundOn(err, notFound...)))
				}
			}
			if !yield(place(name), err) {
				return
			}
		}
	}
}
