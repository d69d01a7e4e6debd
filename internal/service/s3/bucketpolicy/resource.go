// Package bucketpolicy holds aws_s3_bucket_policy.
package bucketpolicy

import (
	"context"
	"errors"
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
		NotFound: []string{"NoSuchBucketPolicy", "NoSuchBucket"},
		Transients: []retry.Transient{
			// A role that was just made is an invalid principal until S3 hears of it.
			retry.OnMessage(retry.PropagationWindow, "MalformedPolicy", "Invalid principal"),
			// The bucket was made a moment ago, or another change to it is under way.
			retry.OnCode(retry.PropagationWindow, "NoSuchBucket", "OperationAborted"),
		},
		Check:         checkBucket,
		ParseID:       parseID,
		ImportID:      resource.Attribute("bucket"),
		ListSchema:    arg.Fields{"region": arg.ListRegion()},
		List:          list,
		ListNeedsRead: true,
	})
}

func place(bucket string) block.Block { return block.Block{"id": bucket, "bucket": bucket} }

func placeOf(state block.Block) block.Block { return place(state.String("bucket")) }

// isPathOrURL leaves out ARNs, which the AWS SDK routes or refuses by itself.
func isPathOrURL(bucket string) bool {
	return !arn.IsARN(bucket) && strings.ContainsAny(bucket, `/\:?#`)
}

// checkBucket refuses what S3 would take for the name of an object in the bucket.
func checkBucket(p *resource.Planning) error {
	if p.Creating() && isPathOrURL(p.Desired.String("bucket")) {
		return block.Path{"bucket"}.Problem("Invalid bucket", `bucket must be the bucket's name alone, with no "s3://" before it and no path after it.`)
	}
	return nil
}

func put(ctx context.Context, o *resource.Operation, document *string) error {
	_, err := conns.S3(o.Client).PutBucketPolicy(ctx, &api.PutBucketPolicyInput{Bucket: o.State.StringPointer("bucket"), Policy: document}, route(o))
	return err
}

func get(ctx context.Context, o *resource.Operation) (string, error) {
	out, err := conns.S3(o.Client).GetBucketPolicy(ctx, &api.GetBucketPolicyInput{Bucket: o.State.StringPointer("bucket")}, route(o))
	if err != nil {
		return "", err
	}
	return aws.ToString(out.Policy), nil
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.S3(o.Client).DeleteBucketPolicy(ctx, &api.DeleteBucketPolicyInput{Bucket: o.State.StringPointer("bucket")}, route(o))
	return err
}

// route keeps a directory bucket off the global endpoint, which it does not have.
func route(o *resource.Operation) func(*api.Options) {
	return func(options *api.Options) {
		if strings.HasSuffix(o.State.String("bucket"), "--x-s3") {
			options.Region, options.UsePathStyle = o.Client.Region, false
		}
	}
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	if id == "" || isPathOrURL(id) {
		return nil, errors.New("the id must be the name of the bucket")
	}
	return place(id), nil
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(token *string) ([]block.Block, *string, error) {
		out, err := conns.S3(client).ListBuckets(ctx, &api.ListBucketsInput{BucketRegion: &client.Region, MaxBuckets: new(int32(1000)), ContinuationToken: token})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.Buckets, func(bucket types.Bucket) block.Block { return place(aws.ToString(bucket.Name)) }), out.ContinuationToken, nil
	})
}
