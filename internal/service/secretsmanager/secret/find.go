package secret

import (
	"context"
	"fmt"
	"iter"

	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/secretsmanager"
)

// describe takes a name or an ARN. A secret that is scheduled for deletion is not found.
func describe(ctx context.Context, client *conns.Client, id string) (*api.DescribeSecretOutput, error) {
	out, err := conns.SecretsManager(client).DescribeSecret(ctx, &api.DescribeSecretInput{SecretId: &id})
	switch {
	case err != nil:
		return nil, secretsmanager.MarkNotFound(err)
	case out.DeletedDate != nil:
		return nil, fmt.Errorf("%w: %q is scheduled for deletion, which `aws secretsmanager restore-secret` cancels", retry.ErrNotFound, id)
	case out.ARN == nil || out.Name == nil || out.CreatedDate == nil && out.LastChangedDate == nil:
		return nil, retry.ErrIncomplete
	}
	return out, nil
}

func flatten(s *api.DescribeSecretOutput) block.Block {
	return block.Block{"id": s.ARN, "arn": s.ARN, "name": s.Name, "description": s.Description, "kms_key_id": s.KmsKeyId}
}

func set(o *resource.Operation, s *api.DescribeSecretOutput) {
	o.Set(flatten(s))
	o.Set(block.Block{"replica": block.Convert(s.ReplicationStatus, flattenReplica)})
	o.SetTags(flattenTags(s.Tags))
}

func find(ctx context.Context, o *resource.Operation) error {
	found, err := describe(ctx, o.Client, o.Planned.String("name"))
	if err == nil {
		set(o, found)
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	found, err := describe(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	document, err := getPolicy(ctx, o.Client, found.ARN)
	if err != nil {
		return err
	}
	set(o, found)
	o.Set(block.Block{"policy": document})
	warnOfFailedReplicas(o, found)
	return nil
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(token *string) ([]block.Block, *string, error) {
		out, err := conns.SecretsManager(client).ListSecrets(ctx, &api.ListSecretsInput{NextToken: token})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.SecretList, func(s types.SecretListEntry) block.Block {
			return block.Block{"id": s.ARN, "arn": s.ARN, "name": s.Name}
		}), out.NextToken, nil
	})
}
