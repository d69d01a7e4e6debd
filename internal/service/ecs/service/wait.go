package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// rollout follows the deployment that a write's reply named. Going by its id, and never by a clock
// or by "the service is steady", is what shows a rollback that ended before the first poll.
type rollout struct {
	*resource.Operation
	before, latest types.Service // before the write, and at the last poll
	id             string        // of the deployment; empty when there is none of ours to follow
	since          time.Time     // when the deployment began, by AWS's clock
	seen           bool          // a read has shown the deployment
	reason         string
	progress       string // as last logged

	recordARN      string // of the service deployment, once found
	noRecords      bool   // AWS refuses the calls for service deployments, so they are not tried again
	recordFailures int    // in a row
}

// Either may also come from a read that does not show the write yet.
var (
	errSuperseded = errors.New("was rolled back, or replaced by another")
	errUnseen     = errors.New("was rolled back before it could be seen")
)

// waitUntilSteady takes the reply to the write, and the service as it was before it.
// A write that started no deployment waits for the counts alone: what is rolling out may be someone else's.
func waitUntilSteady(ctx context.Context, o *resource.Operation, written, before types.Service) error {
	r := &rollout{Operation: o, before: before, latest: written}
	started := ecs.Controller(written) == types.DeploymentControllerTypeEcs && primaryID(written) != primaryID(before)
	if _, unfinished := o.Notes[noteRollout]; (started || unfinished) && ecs.PrimaryDeployment(written) != nil {
		r.id, r.since = primaryID(written), aws.ToTime(ecs.PrimaryDeployment(written).CreatedAt)
		if !started {
			r.before.Events = nil // They are those of the deployment that is waited for again.
		}
	} else if len(before.Events) > 0 {
		r.since = aws.ToTime(before.Events[0].CreatedAt)
	}
	start := time.Now()
	err := retry.Poll(ctx, func(ctx context.Context) (bool, error) {
		steady, err := r.poll(ctx)
		// A stale read shows the old count, at which the service was steady. Later, an autoscaler may have changed it.
		return steady && (r.latest.DesiredCount == written.DesiredCount || isDaemon(o.State) || time.Since(start) > retry.ReplicaLagWindow), err
	}, retry.On(errSuperseded, retry.ReplicaLagWindow), retry.On(errUnseen, retry.DeploymentRecordWindow))

	subject := "the deployment" + prefixed(" ", r.id) + prefixed(" of ", ecs.ShortName(aws.ToString(written.TaskDefinition)))
	switch _, ended := errors.AsType[outcome](err); {
	case err == nil:
		return nil
	case ended, errors.Is(err, errSuperseded), errors.Is(err, errUnseen):
		err = fmt.Errorf("%s %w", subject, err)
	case ctx.Err() != nil && o.Planned.Bool("sigint_rollback") && started:
		err = fmt.Errorf("%w while waiting for %s; %s", err, subject, r.rollBack(ctx))
	case ctx.Err() != nil:
		err = fmt.Errorf("%w while waiting for %s, which goes on in AWS", err, subject)
	case errors.Is(err, retry.ErrTimeout):
		err = fmt.Errorf("%s is not steady yet, and goes on in AWS (%w). If it is only slow, raise the resource's timeouts", subject, err)
	default:
		err = fmt.Errorf("waiting for %s: %w", subject, err)
	}
	return fmt.Errorf("%w\n\n%s", err, r.explain(ctx))
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// logProgress writes a line when something has changed since the last one.
func (r *rollout) logProgress(ctx context.Context) {
	progress := r.runningNow() + prefixed(" ", r.reason)
	if events := r.ownEvents(); len(events) > 0 {
		progress += " Last event: " + eventText(events[0])
	}
	if progress != r.progress {
		r.progress = progress
		tflog.Info(ctx, "Waiting for the ECS service to be steady", map[string]any{"service": r.ID(), "deployment": r.id, "progress": progress})
	}
}

func (r *rollout) poll(ctx context.Context) (steady bool, err error) {
	s, err := ecs.Active(describe(ctx, r.Operation))
	if err != nil {
		return false, err
	}
	r.latest = s
	defer r.logProgress(ctx)
	if ecs.Controller(s) != types.DeploymentControllerTypeEcs {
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
	if err != nil && failure(s, ours, "") == nil {
		return false, nil // Without the record, a bake time could pass for the end of the deployment.
	}
	switch ended := failure(s, ours, status); {
	case ended != nil:
		return false, ended
	case !r.seen && status == "":
		return false, errUnseen
	case !r.seen:
		return false, nil
	case ours == nil, ours != ecs.PrimaryDeployment(s), r.runsAnotherTaskDefinition(s):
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
	if len(s.TaskSets) == 0 && ecs.Controller(s) == types.DeploymentControllerTypeExternal {
		return true
	}
	unsettled := slices.ContainsFunc(s.TaskSets, func(t types.TaskSet) bool { return t.StabilityStatus == types.StabilityStatusStabilizing })
	// Two task sets run side by side in a blue/green deployment, so more than desired can be steady.
	return !unsettled && (s.RunningCount == s.DesiredCount || len(s.TaskSets) > 1 && s.RunningCount > s.DesiredCount)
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
		_, err = ecs.Active(s, err)
		return true, err
	})
}
