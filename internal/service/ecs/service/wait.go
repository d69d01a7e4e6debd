package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// quotedEvents is how many of a service's events an error quotes.
const quotedEvents = 5

// rollout follows the deployment that a write's reply named. Going by its id, and never by a clock
// or by "the service is steady", is what shows a rollback that ended before the first poll.
type rollout struct {
	*resource.Operation
	latest         types.Service
	id             string // of the deployment; empty when there is none of ours to follow
	seen           bool   // a read has shown the deployment
	recordARN      string // of the service deployment, once found
	noRecords      bool   // AWS refuses the calls for service deployments, so they are not tried again
	recordFailures int    // in a row
	reason         string
}

// Either may also come from a read that does not show the write yet.
var (
	errSuperseded = errors.New("the deployment was rolled back, or replaced by another")
	errUnseen     = errors.New("the deployment was rolled back before it could be seen")
)

// waitUntilSteady takes the reply to the write, and the id of the deployment that was primary before it.
// A write that started no deployment waits for the counts alone: what is rolling out may be someone else's.
func waitUntilSteady(ctx context.Context, o *resource.Operation, written types.Service, earlier string) error {
	r := &rollout{Operation: o, latest: written}
	started := controller(written) == types.DeploymentControllerTypeEcs && primaryID(written) != earlier
	if _, unfinished := o.Notes[noteRollout]; started || unfinished {
		r.id = primaryID(written)
	}
	start := time.Now()
	err := retry.Poll(ctx, func(ctx context.Context) (bool, error) {
		steady, err := r.poll(ctx)
		// A stale read shows the old count, at which the service was steady. Later, an autoscaler may have changed it.
		return steady && (r.latest.DesiredCount == written.DesiredCount || isDaemon(o.State) || time.Since(start) > retry.ReplicaLagWindow), err
	}, retry.On(errSuperseded, retry.ReplicaLagWindow), retry.On(errUnseen, retry.DeploymentRecordWindow))
	if err == nil {
		return nil
	}
	if errors.Is(ctx.Err(), context.Canceled) && o.Planned.Bool("sigint_rollback") && started {
		err = fmt.Errorf("%w; %s", err, r.rollBack(ctx))
	}
	return fmt.Errorf("waiting for a steady state: %w\n\n%s", err, r.report())
}

func (r *rollout) poll(ctx context.Context) (steady bool, err error) {
	s, err := active(describe(ctx, r.Operation))
	if err != nil {
		return false, err
	}
	r.latest = s
	tflog.Info(ctx, "Waiting for the ECS service to be steady", map[string]any{
		"service": r.ID(), "running": s.RunningCount, "desired": s.DesiredCount, "deployments": len(s.Deployments), "reason": r.reason,
	})
	if controller(s) != types.DeploymentControllerTypeEcs {
		return taskSetsSteady(s), nil
	}
	if len(s.Deployments) == 0 {
		return false, retry.ErrIncomplete
	}
	countsMet := len(s.Deployments) == 1 && s.RunningCount == s.DesiredCount
	if r.id == "" && r.runsAnotherTaskDefinition(s) {
		return false, errSuperseded // Even the reply to the write came after the rollback.
	} else if r.id == "" {
		return countsMet, nil
	}

	ours := deploymentWhere(s, func(d types.Deployment) bool { return aws.ToString(d.Id) == r.id })
	if ours != nil {
		r.seen, r.reason = true, cmp.Or(aws.ToString(ours.RolloutStateReason), r.reason)
	}
	status, err := r.recordStatus(ctx)
	if err != nil {
		return false, nil // Without the record, a bake time could pass for the end of the deployment.
	}
	switch {
	case strings.HasPrefix(string(status), "ROLLBACK_"):
		return false, fmt.Errorf("the deployment was rolled back (%s)", status)
	case strings.HasPrefix(string(status), "STOP"):
		return false, fmt.Errorf("the deployment was stopped (%s)", status)
	case ours != nil && ours.RolloutState == types.DeploymentRolloutStateFailed && ours != primary(s):
		return false, errors.New("the deployment failed and was rolled back")
	case ours != nil && ours.RolloutState == types.DeploymentRolloutStateFailed:
		return false, errors.New("the deployment failed")
	case !r.seen && status == "":
		return false, errUnseen
	case !r.seen:
		return false, nil
	case ours == nil, ours != primary(s), r.runsAnotherTaskDefinition(s):
		return false, errSuperseded
	case status == types.ServiceDeploymentStatusSuccessful:
		return s.RunningCount == s.DesiredCount, nil
	default:
		return status == "" && ours.RolloutState != types.DeploymentRolloutStateInProgress && countsMet, nil
	}
}

func (r *rollout) runsAnotherTaskDefinition(s types.Service) bool {
	wanted, running := r.Planned.String("task_definition"), aws.ToString(s.TaskDefinition)
	if isBareFamily(wanted) {
		wanted, running = ecs.Family(wanted), ecs.Family(running)
	}
	return r.Changed("task_definition") && ecs.ShortName(wanted) != ecs.ShortName(running)
}

// taskSetsSteady does not wait for an external service's first task set, which can only be made after it.
func taskSetsSteady(s types.Service) bool {
	if len(s.TaskSets) == 0 && controller(s) == types.DeploymentControllerTypeExternal {
		return true
	}
	unsettled := slices.ContainsFunc(s.TaskSets, func(t types.TaskSet) bool { return t.StabilityStatus == types.StabilityStatusStabilizing })
	// Two task sets run side by side in a blue/green deployment, so more than desired can be steady.
	return !unsettled && (s.RunningCount == s.DesiredCount || len(s.TaskSets) > 1 && s.RunningCount > s.DesiredCount)
}

func (r *rollout) report() string {
	lines := []string{fmt.Sprintf("Running %d of %d tasks.", r.latest.RunningCount, r.latest.DesiredCount)}
	if r.reason != "" {
		lines = append(lines, "Reason: "+r.reason)
	}
	for i, event := range r.latest.Events[:min(quotedEvents, len(r.latest.Events))] {
		if i == 0 {
			lines = append(lines, "Last events, newest first:")
		}
		lines = append(lines, "  "+aws.ToString(event.Message))
	}
	return strings.Join(lines, "\n")
}

// waitWhileDraining ends with retry.ErrNotFound once the service is gone, and with nil if it is active.
func waitWhileDraining(ctx context.Context, o *resource.Operation) error {
	return retry.Until(ctx, func(ctx context.Context) (bool, error) {
		// A deleted service stays visible as INACTIVE, so "missing" is most likely a stale answer.
		var s types.Service
		err := retry.Call(ctx, func() (err error) { s, err = describe(ctx, o); return err }, retry.NotFoundFor(retry.RecheckWindow))
		if err == nil && aws.ToString(s.Status) == "DRAINING" {
			tflog.Info(ctx, "Waiting for the ECS service to drain", map[string]any{"service": o.ID(), "running": s.RunningCount})
			return false, nil
		}
		_, err = active(s, err)
		return true, err
	})
}
