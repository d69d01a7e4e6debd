package ecs

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// LogLinesVariable names the environment variable that asks for a failed container's last log lines.
// They are not quoted unasked, because they may hold secrets.
const LogLinesVariable = "TF_AWS_FAILURE_LOG_LINES"

const (
	mostGroups   = 3
	mostLogLines = 100
)

// Explaining returns the context for the calls that look into a failure. They are optional, and end together.
func Explaining(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(retry.Optional(ctx), retry.ExplanationWindow, fmt.Errorf("AWS did not answer within %s", retry.ExplanationWindow))
}

// ExplainTasks says why tasks of one definition stopped, commonest reason first, each with its usual cure and its log.
func ExplainTasks(ctx context.Context, client *conns.Client, stopped []types.Task) (lines []string) {
	if len(stopped) == 0 {
		return nil
	}
	var definition types.TaskDefinition
	if out, err := DescribeTaskDefinition(ctx, client, aws.ToString(stopped[0].TaskDefinitionArn), false); err == nil {
		definition = *out.TaskDefinition
	}
	groups := groupByReason(block.Convert(stopped, func(t types.Task) types.Task { return redactReasons(t, definition) }), definition)
	for _, group := range groups[:min(len(groups), mostGroups)] {
		task := group[0]
		culprit := findCulprit(task, definition)
		lines = append(lines, WithCure(fmt.Sprintf("%s stopped: %s", Count(len(group), "task"), stopReason(task, culprit)))...)
		lines = append(lines, explainLog(ctx, client, definition, task, culprit)...)
	}
	if more := len(groups) - mostGroups; more > 0 {
		lines = append(lines, fmt.Sprintf("Other tasks stopped for %s.", Count(more, "more reason")))
	}
	return lines
}

// Count writes "1 task" or "2 tasks".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// particulars are the parts of a reason that differ from task to task: ids, request ids and addresses.
var particulars = regexp.MustCompile(`[0-9a-f-]{16,}|\d+(\.\d+){3}(:\d+)?`)

// groupByReason puts the largest group first, and in each group the newest task.
func groupByReason(tasks []types.Task, definition types.TaskDefinition) [][]types.Task {
	slices.SortStableFunc(tasks, func(a, b types.Task) int { return aws.ToTime(b.StoppedAt).Compare(aws.ToTime(a.StoppedAt)) })
	var groups [][]types.Task
	places := map[string]int{}
	for _, task := range tasks {
		reason := particulars.ReplaceAllString(stopReason(task, findCulprit(task, definition)), "")
		if _, seen := places[reason]; !seen {
			places[reason], groups = len(groups), append(groups, nil)
		}
		groups[places[reason]] = append(groups[places[reason]], task)
	}
	slices.SortStableFunc(groups, func(a, b []types.Task) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

// Failed reports whether a container ended badly by itself. Exit codes 137 and 143 with no reason
// are those of the signals with which ECS stops the other containers of a task.
func Failed(c types.Container) bool {
	code := aws.ToInt32(c.ExitCode)
	if code == 137 || code == 143 {
		return aws.ToString(c.Reason) != ""
	}
	return code != 0
}

// IsEssential reports whether a container's end stops the task. That is ECS's default, so it is true of one that the definition lacks.
func IsEssential(definition types.TaskDefinition, container string) bool {
	return !slices.ContainsFunc(definition.ContainerDefinitions, func(d types.ContainerDefinition) bool {
		return aws.ToString(d.Name) == container && d.Essential != nil && !*d.Essential
	})
}

// findCulprit returns the container that best explains a stopped task, which is the zero value if it has none.
// One that is not essential counts only if it failed, as then it may have kept another from starting.
func findCulprit(task types.Task, definition types.TaskDefinition) types.Container {
	var essential, others []types.Container
	for _, c := range task.Containers {
		if IsEssential(definition, aws.ToString(c.Name)) {
			essential = append(essential, c)
		} else if Failed(c) || aws.ToString(c.Reason) != "" {
			others = append(others, c)
		}
	}
	suspects := slices.Concat(essential, others)
	for _, explains := range []func(types.Container) bool{
		Failed,
		func(c types.Container) bool { return aws.ToString(c.Reason) != "" },
		func(c types.Container) bool {
			return aws.ToInt32(c.ExitCode) != 0 && task.StopCode != types.TaskStopCodeEssentialContainerExited
		},
		func(c types.Container) bool { return c.ExitCode != nil && *c.ExitCode == 0 },
	} {
		if i := slices.IndexFunc(suspects, explains); i >= 0 {
			return suspects[i]
		}
	}
	return append(suspects, types.Container{})[0]
}

func stopReason(task types.Task, culprit types.Container) string {
	var parts []string
	// A clean exit explains nothing if ECS asked for it.
	if culprit.ExitCode != nil && (*culprit.ExitCode != 0 || task.StopCode == types.TaskStopCodeEssentialContainerExited) {
		parts = append(parts, fmt.Sprintf("container %q exited with code %d", aws.ToString(culprit.Name), *culprit.ExitCode))
	}
	taskReason, containerReason := aws.ToString(task.StoppedReason), aws.ToString(culprit.Reason)
	if containerReason != "" && !strings.Contains(taskReason, containerReason) {
		parts = append(parts, containerReason)
	}
	// That an essential container exited adds nothing to its exit code.
	if taskReason != "" && (len(parts) == 0 || task.StopCode != types.TaskStopCodeEssentialContainerExited) {
		parts = append(parts, taskReason)
	}
	return cmp.Or(strings.Join(strings.Fields(strings.Join(parts, "; ")), " "), "AWS gives no reason")
}

// explainLog says where a container that ran has logged to, if that is CloudWatch Logs.
func explainLog(ctx context.Context, client *conns.Client, definition types.TaskDefinition, task types.Task, c types.Container) []string {
	i := slices.IndexFunc(definition.ContainerDefinitions, func(d types.ContainerDefinition) bool { return aws.ToString(d.Name) == aws.ToString(c.Name) })
	if c.ExitCode == nil {
		return logGroupsAtFault(definition, task, c)
	} else if i < 0 {
		return nil
	}
	log := definition.ContainerDefinitions[i].LogConfiguration
	if log == nil || log.LogDriver != types.LogDriverAwslogs {
		return nil
	}
	group, stream := log.Options["awslogs-group"], aws.ToString(c.RuntimeId)
	if prefix := log.Options["awslogs-stream-prefix"]; prefix != "" {
		stream = prefix + "/" + aws.ToString(c.Name) + "/" + ShortName(aws.ToString(task.TaskArn))
	}
	lines := []string{fmt.Sprintf("  Log: group %s, stream %s", group, stream)}
	quoted, err := lastLogLines(ctx, client, log.Options["awslogs-region"], group, stream)
	if err != nil {
		return append(lines, "  The log could not be quoted: "+err.Error())
	}
	secrets := taskSecrets(task, definition)
	return append(lines, block.Convert(quoted, func(line string) string { return redact.Text(line, secrets) })...)
}

// logGroupsAtFault names the groups of a task whose logger could not start. AWS's reason does not.
func logGroupsAtFault(definition types.TaskDefinition, task types.Task, c types.Container) (lines []string) {
	if !hasPhrase(aws.ToString(task.StoppedReason)+aws.ToString(c.Reason), loggerPhrases) {
		return nil
	}
	for _, d := range definition.ContainerDefinitions {
		if log := d.LogConfiguration; log != nil && log.LogDriver == types.LogDriverAwslogs {
			lines = append(lines, fmt.Sprintf("  Log: group %s, of the container %q", log.Options["awslogs-group"], aws.ToString(d.Name)))
		}
	}
	return lines
}

func lastLogLines(ctx context.Context, client *conns.Client, region, group, stream string) ([]string, error) {
	count, err := strconv.Atoi(cmp.Or(os.Getenv(LogLinesVariable), "0"))
	if err != nil || count < 0 {
		return nil, fmt.Errorf("%s must be a number of lines, such as 20", LogLinesVariable)
	}
	if client, err = client.In(region); err != nil || count == 0 {
		return nil, err
	}
	out, err := conns.Logs(client).GetLogEvents(ctx, &cloudwatchlogs.GetLogEventsInput{
		LogGroupName: &group, LogStreamName: &stream, Limit: new(int32(min(count, mostLogLines))), StartFromHead: new(false),
	})
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, event := range out.Events {
		lines = append(lines, "  | "+strings.Map(printable, strings.TrimSpace(aws.ToString(event.Message))))
	}
	return lines, nil
}

// printable keeps a container's output from steering the terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
