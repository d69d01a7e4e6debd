package ecs

import (
	"slices"
	"strings"
)

var loggerPhrases = []string{"validate logger", "initialize logging driver"}

// cures has the usual cure for each common cause, found by AWS's wording. The first match counts.
var cures = []struct {
	phrases []string
	cure    string
}{
	{[]string{"i/o timeout", "context deadline exceeded", "connection issue", "dial tcp"},
		"The task cannot reach AWS or the registry. Give its subnets a NAT gateway or VPC endpoints, or set assign_public_ip, and allow egress on port 443."},
	{[]string{"unable to retrieve secret", "unable to get secret", "from ssm", "from asm"},
		"Check that the secret or parameter exists, and that the execution role may read it and use its KMS key."},
	{[]string{"does not contain descriptor matching platform", "exec format error"},
		"The image is built for another processor. Build it for the task's, or set runtime_platform."},
	{[]string{"CannotPullContainer", "CannotPullImage", "registry auth"},
		"Check that the image and its tag exist, and that the execution role may pull from the repository."},
	{loggerPhrases,
		"Create the log group, and let the execution role write to it."},
	{[]string{"unable to assume"}, "Let ecs-tasks.amazonaws.com assume the role, and let the caller pass it."},
	{[]string{"OutOfMemory"}, "The container ran out of memory. Raise memory in the task definition."},
	{[]string{"executable file not found", "CannotStartContainer", "exited with code 126", "exited with code 127"},
		"Check the container's command and entry point against the image."},
	{[]string{"Target.Timeout", "Request timed out"},
		"Let the load balancer's security group reach the container's port, and check that the container listens on it."},
	{[]string{"ResponseCodeMismatch", "with these codes"}, "Make the health check's path answer with a code that the target group's matcher accepts."},
	{[]string{"Target.NotInUse"}, "Give the load balancer a subnet in each zone where tasks run."},
	{[]string{"ELB health checks", "FailedHealthChecks", "is unhealthy in"},
		"Check the target group's health check, and raise health_check_grace_period_seconds if the container starts slowly."},
	{[]string{"container health checks"}, "Check the container's healthCheck command, and raise its startPeriod if the container starts slowly."},
	{[]string{"RESOURCE:", "insufficient", "No Container Instances", "no container instance met", "Capacity is unavailable"},
		"The cluster has no room for the task. Add capacity, ask for less CPU or memory, or check launch_type and the placement constraints."},
	{[]string{"reached the limit"}, "Ask AWS for a higher quota, or run fewer tasks."},
	{[]string{"exited with code 0"}, "A task ends when an essential container does. Keep it running in the foreground, or mark it essential = false."},
	{[]string{"exited with code"}, "The program failed. Its log says why."},
}

// WithCure returns a cause as lines of an error, with its usual cure if it has one.
func WithCure(cause string) []string {
	for _, known := range cures {
		if hasPhrase(cause, known.phrases) {
			return []string{cause, "  " + known.cure}
		}
	}
	return []string{cause}
}

func hasPhrase(cause string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(strings.ToLower(cause), strings.ToLower(phrase)) })
}
