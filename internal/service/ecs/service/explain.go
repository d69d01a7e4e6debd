package service

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// These bound what a failed wait reads and quotes.
const (
	quotedEvents     = 5
	taskPages        = 2
	mostTargetGroups = 4
)

// explain returns what is known about a wait that failed. After Ctrl-C it makes no call.
func (r *rollout) explain(ctx context.Context) string {
	var causes []string
	if ctx.Err() == nil {
		ctx, cancel := ecs.Explaining(ctx)
		defer cancel()
		if err := guard.Recover(func() error { causes = r.findCauses(ctx); return nil }); err != nil {
			tflog.Error(ctx, "Looking into the failure failed", map[string]any{"error": err.Error()})
		}
	}
	lines := []string{r.runningNow()}
	if r.reason != "" {
		lines = append(lines, "Reason: "+r.reason)
	}
	lines = append(lines, causes...)
	for i, event := range r.ownEvents() {
		if i == 0 {
			lines = append(lines, "Last events, newest first:")
		}
		if i < quotedEvents {
			lines = append(lines, "  "+aws.ToTime(event.CreatedAt).UTC().Format(time.RFC3339)+" "+eventText(event))
		}
	}
	return strings.Join(lines, "\n")
}

func (r *rollout) findCauses(ctx context.Context) []string {
	if s, err := describe(ctx, r.Operation); err == nil {
		r.latest = s // A rollback may have moved on since the last poll.
	}
	stopped, err := r.stoppedTasks(ctx)
	causes := ecs.ExplainTasks(ctx, r.Client, stopped)
	if err != nil {
		causes = append(causes, unreadable("The stopped tasks", "ecs:ListTasks and ecs:DescribeTasks", err))
	}
	unhealthy := r.unhealthyTargets(ctx)
	if len(unhealthy) == 0 {
		unhealthy = r.causeInEvents("is unhealthy in") // A rollback takes the targets away, and leaves the event.
	}
	return slices.Concat(causes, unhealthy, r.causeInEvents("unable to place", "unable to launch"), r.inactiveRevision(ctx))
}

// inactiveRevision is for a rollback to the revision that this apply has replaced.
func (r *rollout) inactiveRevision(ctx context.Context) []string {
	revision, err := ecs.DeployedRevision(r.latest)
	if err != nil {
		return nil
	}
	if found := findTaskDefinition(ctx, r.Client, revision); found == nil || found.Status == types.TaskDefinitionStatusActive {
		return nil
	}
	return []string{
		fmt.Sprintf("The service runs %s, which has been deregistered. It keeps running and scaling, but cannot be deployed again.", ecs.ShortName(revision)),
		"  Set skip_destroy = true on the task definition, so that the revision which a rollback needs stays active.",
	}
}

func unreadable(what, permissions string, err error) string {
	if retry.IsDenied(err) {
		return fmt.Sprintf("%s could not be read without %s.", what, permissions)
	}
	return fmt.Sprintf("%s could not be read: %s", what, err)
}

// runningNow names each revision that has tasks running.
func (r *rollout) runningNow() string {
	var running []string
	add := func(count int32, taskDefinition *string) {
		if count > 0 {
			running = append(running, ecs.Count(int(count), "task")+" of "+ecs.ShortName(aws.ToString(taskDefinition)))
		}
	}
	for _, d := range r.latest.Deployments {
		add(d.RunningCount, d.TaskDefinition)
	}
	for _, set := range r.latest.TaskSets {
		add(set.RunningCount, set.TaskDefinition)
	}
	text := fmt.Sprintf("Running now: %s, of %d desired.", cmp.Or(strings.Join(running, " and "), "no task"), r.latest.DesiredCount)
	if r.latest.TaskDefinition != nil {
		text += " The service is set to " + ecs.ShortName(*r.latest.TaskDefinition) + "."
	}
	return text
}

// ownEvents leaves out the events from before the write, and those about another deployment. Both times are AWS's.
func (r *rollout) ownEvents() []types.ServiceEvent {
	return slices.DeleteFunc(slices.Clone(r.latest.Events), func(event types.ServiceEvent) bool {
		message := aws.ToString(event.Message)
		return aws.ToTime(event.CreatedAt).Before(r.since) ||
			slices.ContainsFunc(r.before.Events, func(old types.ServiceEvent) bool { return aws.ToString(old.Id) == aws.ToString(event.Id) }) ||
			r.id != "" && strings.Contains(message, "(deployment ") && !strings.Contains(message, r.id)
	})
}

var servicePrefix = regexp.MustCompile(`^\(service [^)]*\) `)

func eventText(event types.ServiceEvent) string {
	return servicePrefix.ReplaceAllString(aws.ToString(event.Message), "")
}

// causeInEvents returns the newest event that has one of the phrases, with its cure.
func (r *rollout) causeInEvents(phrases ...string) []string {
	for _, event := range r.ownEvents() {
		if text := eventText(event); slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) }) {
			return ecs.WithCure("The service " + text)
		}
	}
	return nil
}

// stoppedTasks returns the tasks that the deployment started and that have stopped, but for those that scaling stopped.
func (r *rollout) stoppedTasks(ctx context.Context) (stopped []types.Task, err error) {
	in := &api.ListTasksInput{Cluster: r.State.StringPointer("cluster"), ServiceName: r.State.StringPointer("name"), DesiredStatus: types.DesiredStatusStopped}
	for range taskPages {
		listed, err := conns.ECS(r.Client).ListTasks(ctx, in)
		if err != nil || len(listed.TaskArns) == 0 {
			return stopped, err
		}
		described, err := conns.ECS(r.Client).DescribeTasks(ctx, &api.DescribeTasksInput{Cluster: in.Cluster, Tasks: listed.TaskArns})
		if err != nil {
			return stopped, err
		}
		for _, task := range described.Tasks {
			ours := aws.ToString(task.StartedBy) == r.id || r.id == "" && !aws.ToTime(task.CreatedAt).Before(r.since)
			if ours && !strings.HasPrefix(aws.ToString(task.StoppedReason), "Scaling activity") {
				stopped = append(stopped, task)
			}
		}
		if in.NextToken = listed.NextToken; in.NextToken == nil {
			break
		}
	}
	return stopped, nil
}

// unhealthyTargets gives the load balancer's reasons, for each of the service's target groups.
func (r *rollout) unhealthyTargets(ctx context.Context) (lines []string) {
	var groups []string
	for _, b := range r.Planned.Blocks("load_balancer") {
		groups = append(groups, b.String("target_group_arn"), b.Child("advanced_configuration").String("alternate_target_group_arn"))
	}
	groups = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(groups))), func(id string) bool { return id == "" })
	for _, group := range groups[:min(len(groups), mostTargetGroups)] {
		out, err := conns.ELBv2(r.Client).DescribeTargetHealth(ctx, &elb.DescribeTargetHealthInput{TargetGroupArn: &group})
		if err != nil {
			return append(lines, unreadable("The targets' health", "elasticloadbalancing:DescribeTargetHealth", err))
		}
		counts := map[string]int{}
		for _, target := range out.TargetHealthDescriptions {
			health := cmp.Or(target.TargetHealth, &elbtypes.TargetHealth{})
			if health.State == elbtypes.TargetHealthStateEnumUnhealthy || health.Reason == elbtypes.TargetHealthReasonEnumNotInUse {
				counts[fmt.Sprintf("%s (%s)", aws.ToString(health.Description), health.Reason)]++
			}
		}
		for _, reason := range slices.Sorted(maps.Keys(counts)) {
			lines = append(lines, ecs.WithCure(fmt.Sprintf("%s unhealthy in %s: %s", ecs.Count(counts[reason], "target"), path.Base(path.Dir(group)), reason))...)
		}
	}
	return lines
}
