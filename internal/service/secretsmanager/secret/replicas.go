package secret

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func expandReplica(b block.Block) types.ReplicaRegionType {
	return types.ReplicaRegionType{Region: b.StringPointer("region"), KmsKeyId: b.StringPointer("kms_key_id")}
}

func flattenReplica(r types.ReplicationStatusType) block.Block {
	return block.Block{"region": r.Region, "kms_key_id": r.KmsKeyId, "status": r.Status, "status_message": r.StatusMessage, "last_accessed_date": block.Time(r.LastAccessedDate)}
}

func replicaRegions(s *api.DescribeSecretOutput) []string {
	return block.Convert(s.ReplicationStatus, func(r types.ReplicationStatusType) string { return aws.ToString(r.Region) })
}

// setReplicas starts from what AWS holds, so that an update which failed halfway can be repeated. It leaves a replica that fits alone.
func setReplicas(ctx context.Context, o *resource.Operation) error {
	held, err := describe(ctx, o.Client, o.ID())
	if err != nil {
		return err
	}
	missing := block.Each(o.Planned, "replica", expandReplica)
	var unwanted []string
	for _, r := range held.ReplicationStatus {
		if fitting := slices.IndexFunc(missing, func(wanted types.ReplicaRegionType) bool {
			return *wanted.Region == aws.ToString(r.Region) && (wanted.KmsKeyId == nil || *wanted.KmsKeyId == aws.ToString(r.KmsKeyId))
		}); fitting >= 0 {
			missing = slices.Delete(missing, fitting, fitting+1)
		} else {
			unwanted = append(unwanted, aws.ToString(r.Region))
		}
	}
	if err := removeReplicas(ctx, o, unwanted); err != nil || len(missing) == 0 {
		return err
	}
	regions := block.Convert(missing, func(r types.ReplicaRegionType) string { return *r.Region })
	return changeReplicas(ctx, o, regions, true, func(ctx context.Context) error {
		_, err := conns.SecretsManager(o.Client).ReplicateSecretToRegions(ctx, &api.ReplicateSecretToRegionsInput{
			SecretId: new(o.ID()), AddReplicaRegions: missing, ForceOverwriteReplicaSecret: o.Planned.Bool(forceReplicas),
		})
		return err
	})
}

func removeReplicas(ctx context.Context, o *resource.Operation, regions []string) error {
	if len(regions) == 0 {
		return nil
	}
	return changeReplicas(ctx, o, regions, false, func(ctx context.Context) error {
		_, err := conns.SecretsManager(o.Client).RemoveRegionsFromReplication(ctx, &api.RemoveRegionsFromReplicationInput{SecretId: new(o.ID()), RemoveReplicaRegions: regions})
		return err
	})
}

// changeReplicas sends a call that AWS refuses a second time, and so after a lost reply looks whether the regions have replicas as wanted.
func changeReplicas(ctx context.Context, o *resource.Operation, regions []string, wanted bool, send func(context.Context) error) error {
	return retry.Write{Send: send, Verify: func() error {
		held, err := describe(ctx, o.Client, o.ID())
		if err == nil && slices.ContainsFunc(regions, func(region string) bool { return slices.Contains(replicaRegions(held), region) != wanted }) {
			return retry.ErrNotFound
		}
		return err
	}}.Do(ctx)
}

// warnOfFailedReplicas says what AWS reports only in a status: the call that asks for a replica succeeds anyway.
func warnOfFailedReplicas(o *resource.Operation, s *api.DescribeSecretOutput) {
	for _, r := range s.ReplicationStatus {
		if r.Status == types.StatusTypeFailed && o.Planned != nil {
			o.Warn("replica", "Replica failed", "AWS could not copy the secret to %[1]s: %[2]s Remove the cause, take the replica away with this command, and apply again:\n"+
				"  aws secretsmanager remove-regions-from-replication --region %[3]s --secret-id '%[4]s' --remove-replica-regions %[1]s",
				aws.ToString(r.Region), aws.ToString(r.StatusMessage), o.Client.Region, *s.Name)
		}
	}
}
