package runtask

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

func (j *job) id() string { return ecs.ShortName(aws.ToString(j.task.TaskArn)) }

// exitCode is nil until the container that does the work has exited.
func (j *job) exitCode() *int32 {
	for _, c := range j.task.Containers {
		if aws.ToString(c.Name) == j.container {
			return c.ExitCode
		}
	}
	return nil
}

// wait reports each change of status until the work has ended. It stops a task that would outlive the work, Ctrl-C or the timeout.
func (j *job) wait(ctx context.Context) error {
	var reported string
	err := retry.Poll(ctx, func(ctx context.Context) (bool, error) {
		out, err := conns.ECS(j.Client).DescribeTasks(ctx, &api.DescribeTasksInput{Cluster: j.Config.StringPointer("cluster"), Tasks: []string{*j.task.TaskArn}})
		switch {
		case err != nil:
			return false, err
		case len(out.Tasks) == 0:
			return false, ecs.Failure(out.Failures)
		case out.Tasks[0].TaskArn == nil || out.Tasks[0].LastStatus == nil:
			return false, retry.ErrIncomplete
		}
		if j.task = out.Tasks[0]; *j.task.LastStatus != reported {
			reported = *j.task.LastStatus
			j.Progress("Task %s of %s is %s", j.id(), ecs.ShortName(j.definition), strings.ToLower(reported))
		}
		return reported == "STOPPED" || !j.endsTask && j.exitCode() != nil, nil
	}, retry.NotFoundFor(retry.ExistenceWindow))
	switch {
	case err == nil:
		if reported != "STOPPED" {
			j.Progress("Task %s", j.stop(ctx, "The container of Terraform's action has exited"))
		}
		return nil
	case errors.Is(err, retry.ErrTimeout):
		return fmt.Errorf("%w; the task %s", err, j.stop(ctx, "The timeout of Terraform's action ran out"))
	case ctx.Err() != nil:
		return fmt.Errorf("%w; the task %s", err, j.stop(ctx, "Terraform was interrupted"))
	default:
		// A task that cannot be watched may be doing well, and a migration is better finished than cut short.
		return fmt.Errorf("waiting for the task %s, which may still be running: %w", j.id(), err)
	}
}

// stop also logs a failure, because Terraform shows nothing more of an action after Ctrl-C.
func (j *job) stop(ctx context.Context, reason string) (outcome string) {
	ctx, cancel := retry.WithGracePeriod(ctx, retry.LastCheckGrace)
	defer cancel()
	err := retry.Call(ctx, func() error {
		_, err := conns.ECS(j.Client).StopTask(ctx, &api.StopTaskInput{Cluster: j.Config.StringPointer("cluster"), Task: j.task.TaskArn, Reason: &reason})
		return err
	}, retry.OnMessage(retry.ReplicaLagWindow, "InvalidParameterException", "was not found"))
	outcome = j.id() + " has been told to stop"
	if err != nil {
		outcome = fmt.Sprintf("%s could not be stopped, and may still be running: %s", j.id(), err)
		tflog.Warn(ctx, "The task "+outcome)
	}
	return outcome
}

// judge passes a task whose container ran to its own end with 0. A sidecar may exit with any code once ECS tells it to stop.
func (j *job) judge(ctx context.Context) error {
	finished := j.exitCode() != nil && *j.exitCode() == 0
	// A program that is told to stop may exit with 0 too, with its work half done.
	cutShort := j.task.StopCode != "" && j.task.StopCode != types.TaskStopCodeEssentialContainerExited
	if finished && !cutShort {
		for _, c := range j.task.Containers {
			if ecs.Failed(c) {
				j.Progress("Container %q, which does not do the work, exited with code %d", aws.ToString(c.Name), aws.ToInt32(c.ExitCode))
			}
		}
		j.Progress("Container %q exited with code 0", j.container)
		return nil
	}
	ctx, cancel := ecs.Explaining(ctx)
	defer cancel()
	lines := ecs.ExplainTasks(ctx, j.Client, []types.Task{j.task})
	if ecs.IsNewest(ctx, j.Client, j.definition) {
		lines = append(lines, "", ecs.ShortName(j.definition)+" is the newest revision of its family, so a pipeline that copies the newest would ship its settings.",
			"If no service runs it, take it out with the command below. The next apply registers a new one.", "  "+ecs.DeregisterCommand(j.Client, j.definition))
	}
	return fmt.Errorf("the task %s did not finish its work\n\n%s", j.id(), strings.Join(lines, "\n"))
}
