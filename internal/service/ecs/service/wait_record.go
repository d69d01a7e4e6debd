package service

import (
	"cmp"
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// recordAttempts is how many polls in a row may fail to read the record before the wait goes on without it.
const recordAttempts = 3

// recordStatus reads AWS's record of the deployment, which also covers bake times and hooks. It gives "" when
// there is none to be had: older services have none, and it takes two more permissions. An error means "ask again".
func (r *rollout) recordStatus(ctx context.Context) (status types.ServiceDeploymentStatus, err error) {
	if r.noRecords {
		return "", nil
	}
	if err = r.findRecord(ctx); err == nil && r.recordARN != "" {
		var out *api.DescribeServiceDeploymentsOutput
		out, err = conns.ECS(r.Client).DescribeServiceDeployments(retry.Optional(ctx), &api.DescribeServiceDeploymentsInput{ServiceDeploymentArns: []string{r.recordARN}})
		if err == nil && len(out.ServiceDeployments) > 0 {
			status, r.reason = out.ServiceDeployments[0].Status, cmp.Or(aws.ToString(out.ServiceDeployments[0].StatusReason), r.reason)
		}
	}
	if err == nil {
		r.recordFailures = 0
		return status, nil
	}
	tflog.Warn(ctx, "Cannot read the service deployment", map[string]any{"error": err.Error()})
	if r.recordFailures++; r.recordFailures < recordAttempts {
		return "", err
	}
	r.noRecords = retry.IsDenied(err)
	return "", nil
}

// findRecord matches the number in the deployment's id, ecs-svc/NUMBER, with a service revision. The newest come first.
func (r *rollout) findRecord(ctx context.Context) error {
	if r.recordARN != "" {
		return nil
	}
	out, err := conns.ECS(r.Client).ListServiceDeployments(retry.Optional(ctx), &api.ListServiceDeploymentsInput{Cluster: r.State.StringPointer("cluster"), Service: new(r.ID())})
	if err != nil {
		return err
	}
	for _, record := range out.ServiceDeployments {
		if ecs.ShortName(aws.ToString(record.TargetServiceRevisionArn)) == ecs.ShortName(r.id) {
			r.recordARN = aws.ToString(record.ServiceDeploymentArn)
			break
		}
	}
	return nil
}

// rollBack asks for the rollback and does not wait for it. It waits only for AWS to list the deployment.
func (r *rollout) rollBack(ctx context.Context) (outcome string) {
	ctx, cancel := retry.WithGracePeriod(ctx, retry.DeploymentRecordWindow+retry.LastCheckGrace)
	defer cancel()
	errUnlisted := errors.New("AWS does not list the deployment")
	err := retry.Call(ctx, func() error {
		if err := r.findRecord(ctx); err != nil || r.recordARN == "" {
			return cmp.Or(err, errUnlisted)
		}
		_, err := conns.ECS(r.Client).StopServiceDeployment(ctx, &api.StopServiceDeploymentInput{
			ServiceDeploymentArn: &r.recordARN, StopType: types.StopServiceDeploymentStopTypeRollback,
		})
		return err
	}, retry.Transient{For: retry.DeploymentRecordWindow, Is: func(err error) bool { return !retry.IsDenied(err) && !tfawserr.ErrCodeEquals(err, "ConflictException") }})
	if err != nil {
		return "sigint_rollback could not roll the deployment back: " + err.Error()
	}
	return "sigint_rollback has started a rollback"
}
