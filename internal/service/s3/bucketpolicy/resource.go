// Package bucketpolicy holds aws_s3_bucket_policy.
package bucketpolicy

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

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
	return policydoc.Attached{
		Kind:   policy.Bucket,
		Place:  func(b block.Block) block.Block { return place(b.String("bucket")) },
		Put:    putPolicy,
		Get:    getPolicy,
		Remove: removePolicy,
		Transients: []retry.Transient{
			// A role that was just made is an invalid principal until S3 hears of it.
			{Is: retry.Says("MalformedPolicy", "Invalid principal"), For: retry.Propagation},
			// Another change to the same bucket is under way.
			{Is: func(err error) bool { return retry.HasCode(err, "OperationAborted") }, For: retry.Propagation},
		},
	}.Complete(&resource.Type{
		Noun: "S3 bucket policy",
		Schema: &schema.Resource{
			Description: "The policy of an S3 bucket. A bucket has one policy, so use one resource for each bucket.",
			Schema: arg.Fields{
				"bucket": arg.String("Name of the bucket.", arg.Required, arg.ForceNew),
				"id":     arg.ID("Name of the bucket."),
				"policy": arg.String("Policy document, as JSON. It is checked at plan and compared by meaning.", arg.Required),
				"region": arg.Region(),
			},
		},
		Identity:    []resource.IdentityPart{{Name: "bucket", Description: "Name of the bucket."}, resource.Account, resource.Region},
		ParseID:     parseID,
		ImportID:    func(state block.Block) string { return state.String("bucket") },
		ListSchema:  arg.Fields{"region": arg.ListRegion()},
		List:        listBuckets,
		ListGuesses: true,
	})
}

func place(bucket string) block.Block { return block.Block{"id": bucket, "bucket": bucket} }

func parseID(_ *conns.Client, id string) (block.Block, error) {
	if id == "" {
		return nil, errors.New("the id must be the name of the bucket")
	}
	return place(id), nil
}

func putPolicy(ctx context.Context, client *conns.Client, at block.Block, document string) error {
	_, err := client.S3().PutBucketPolicy(ctx, &s3.PutBucketPolicyInput{Bucket: at.StringPointer("bucket"), Policy: &document}, route(client, at))
	return markNotFound(err)
}

func getPolicy(ctx context.Context, client *conns.Client, at block.Block) (string, error) {
	out, err := client.S3().GetBucketPolicy(ctx, &s3.GetBucketPolicyInput{Bucket: at.StringPointer("bucket")}, route(client, at))
	if err != nil {
		return "", markNotFound(err)
	}
	return aws.ToString(out.Policy), nil
}

func removePolicy(ctx context.Context, client *conns.Client, at block.Block) error {
	_, err := client.S3().DeleteBucketPolicy(ctx, &s3.DeleteBucketPolicyInput{Bucket: at.StringPointer("bucket")}, route(client, at))
	return markNotFound(err)
}

func markNotFound(err error) error {
	return retry.NotFoundOn(err, "NoSuchBucketPolicy", "NoSuchBucket")
}

// route keeps a directory bucket off the global endpoint, which it does not have.
func route(client *conns.Client, at block.Block) func(*s3.Options) {
	return func(o *s3.Options) {
		if strings.HasSuffix(at.String("bucket"), "--x-s3") {
			o.Region, o.UsePathStyle = client.Region, false
		}
	}
}

func listBuckets(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(token *string) ([]block.Block, *string, error) {
		out, err := client.S3().ListBuckets(ctx, &s3.ListBucketsInput{BucketRegion: &client.Region, MaxBuckets: new(int32(1000)), ContinuationToken: token})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.Buckets, func(bucket types.Bucket) block.Block { return place(aws.ToString(bucket.Name)) }), out.ContinuationToken, nil
	})
}
