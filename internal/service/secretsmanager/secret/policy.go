package secret

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/secretsmanager"
)

func samePolicy(prior, next any) bool {
	return policy.Blank(block.As[string](prior)) && policy.Blank(block.As[string](next)) || policydoc.Rule.Same(prior, next)
}

// normal writes a document as a bucket's is written: both are resource policies.
func normal(document string) string { return policydoc.Normal(policy.Bucket, document) }

func planPolicy(_ context.Context, p *resource.Planning) {
	if document := p.Config.String("policy"); document != "" && p.Changed("policy") == plan.Yes {
		p.Set("policy", normal(document))
	}
}

func getPolicy(ctx context.Context, client *conns.Client, secretARN *string) (string, error) {
	out, err := conns.SecretsManager(client).GetResourcePolicy(ctx, &api.GetResourcePolicyInput{SecretId: secretARN})
	switch {
	case err != nil:
		return "", fmt.Errorf("reading its policy: %w", secretsmanager.MarkNotFound(err))
	case out.ARN == nil:
		return "", retry.ErrIncomplete
	}
	return normal(aws.ToString(out.ResourcePolicy)), nil
}

func setPolicy(ctx context.Context, o *resource.Operation) (err error) {
	if document := o.Planned.String("policy"); policy.Blank(document) {
		_, err = conns.SecretsManager(o.Client).DeleteResourcePolicy(ctx, &api.DeleteResourcePolicyInput{SecretId: new(o.ID())})
	} else {
		_, err = conns.SecretsManager(o.Client).PutResourcePolicy(ctx, &api.PutResourcePolicyInput{SecretId: new(o.ID()), ResourcePolicy: &document})
	}
	return err
}
