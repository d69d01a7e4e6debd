package service

import (
	"cmp"
	"context"
	"errors"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

// recordStatus reads AWS's record of the deployment, which also covers bake times and hooks.
// It gives "" when there is none to be had: older services have none, and it takes two more permissions.
func (r *rollout) recordStatus(ctx context.Context) types.ServiceDeploymentStatus {
	if r.noRecords {
		return ""
	}
	err := r.findRecord(ctx)
	if err == nil && r.recordARN != "" {
		var out *ecs.DescribeServiceDeploymentsOutput
		out, err = r.Client.ECS().DescribeServiceDeployments(ctx, &ecs.DescribeServiceDeploymentsInput{ServiceDeploymentArns: []string{r.recordARN}}, bestEffort)
		if err == nil && len(out.ServiceDeployments) > 0 {
			r.reason = cmp.Or(aws.ToString(out.ServiceDeployments[0].StatusReason), r.reason)
			return out.ServiceDeployments[0].Status
		}
	}
	if err != nil && ctx.Err() == nil {
		r.noRecords = true
		tflog.Warn(ctx, "Cannot read service deployments, so the wait goes by DescribeServices alone", map[string]any{"error": err.Error()})
	}
	return ""
}

// findRecord matches the number in the deployment's id, ecs-svc/NUMBER, with a service revision. The newest come first.
func (r *rollout) findRecord(ctx context.Context) error {
	if r.recordARN != "" {
		return nil
	}
	out, err := r.Client.ECS().ListServiceDeployments(ctx, &ecs.ListServiceDeploymentsInput{Cluster: r.State.StringPointer("cluster"), Service: new(r.ID())}, bestEffort)
	if err != nil {
		return err
	}
	for _, record := range out.ServiceDeployments {
		if lastSegment(aws.ToString(record.TargetServiceRevisionArn)) == lastSegment(r.id) {
			r.recordARN = aws.ToString(record.ServiceDeploymentArn)
			break
		}
	}
	return nil
}

// rollBack asks for the rollback and does not wait for it, so that Ctrl-C ends at once.
func (r *rollout) rollBack(ctx context.Context) (outcome string) {
	ctx, cancel := retry.Outlast(ctx)
	defer cancel()
	err := r.findRecord(ctx)
	if err == nil && r.recordARN == "" {
		err = errors.New("AWS does not list the deployment yet")
	}
	if err == nil {
		_, err = r.Client.ECS().StopServiceDeployment(ctx, &ecs.StopServiceDeploymentInput{
			ServiceDeploymentArn: &r.recordARN, StopType: types.StopServiceDeploymentStopTypeRollback,
		})
	}
	if err != nil {
		return "sigint_rollback could not roll the deployment back: " + err.Error()
	}
	return "sigint_rollback has started a rollback"
}
