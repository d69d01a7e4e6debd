package managedpolicy

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/aws/aws-sdk-go-v2/service/iam/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// DataSource returns the data source aws_iam_policy.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "IAM policy",
		Description: "A managed IAM policy, of the account or of AWS. A look-up by `arn` takes two calls, and one by name lists every policy.",
		Schema: arg.WithAttributes(arg.Fields{
			"id":          arg.ID("ARN of the policy."),
			"arn":         arg.String("ARN of the policy.", arg.Computed, arg.ARN, arg.Excludes("name", "path_prefix")),
			"name":        arg.String("Name of the policy.", arg.Computed),
			"path_prefix": arg.String("Start of the policy's path."),
			"policy":      arg.String("Document of the default version, compact and with its keys sorted.", arg.ReadOnly),
			"tags":        arg.StringMap("Tags of the policy.", arg.Computed),
		}, Resource().Schema, "attachment_count", "description", "path", "policy_id"),
		Read: lookUp,
	}
}

func lookUp(ctx context.Context, q *resource.Query) error {
	id := q.Config.String("arn")
	if id == "" {
		// A policy that was made a moment ago may not be listed yet.
		err := retry.Call(ctx, func() (err error) { id, err = findARN(ctx, q); return err }, retry.NotFoundFor(retry.PropagationWindow))
		if err != nil {
			return err
		}
	}
	return retry.Call(ctx, func() error {
		p, text, err := get(ctx, q.Client, id)
		if err != nil {
			return retry.NotFoundOn(err, iam.NotFound...)
		}
		text, _ = structure.NormalizeJsonString(text) // As in hashicorp/aws. Text that is not JSON comes back as it is.
		q.Set(flatten(p))
		q.Set(block.Block{"policy": text})
		q.SetTags(iam.FlattenTags(p.Tags))
		return nil
	}, retry.NotFoundFor(retry.PropagationWindow))
}

func findARN(ctx context.Context, q *resource.Query) (string, error) {
	all, err := resource.AllPages(func(marker *string) ([]types.Policy, *string, error) {
		out, err := conns.IAM(q.Client).ListPolicies(ctx, &api.ListPoliciesInput{PathPrefix: q.Config.StringPointer("path_prefix"), MaxItems: new(int32(1000)), Marker: marker})
		if err != nil {
			return nil, nil, err
		}
		return out.Policies, out.Marker, nil
	})
	if err != nil {
		return "", err
	}
	name := q.Config.String("name")
	match, err := resource.OnlyMatch(slices.DeleteFunc(all, func(p types.Policy) bool { return name != "" && aws.ToString(p.PolicyName) != name }))
	return aws.ToString(match.Arn), err
}
