package fakeaws

import (
	"maps"
	"strings"
	"time"
)

// Settings script what AWS does in its own time. With the zero value everything is
// ready by the first read. A count of polls is the number of reads that still find
// the work unfinished, and is fixed when that work starts.
type Settings struct {
	// Latency delays every call.
	Latency time.Duration
	// ClockSkew is how far AWS's clock is ahead of the local one.
	ClockSkew time.Duration
	// LongestPage, if set, cuts the pages of every list short, as AWS may.
	LongestPage int
	// Fallback is the URL of a moto server, which gets the calls that the fake does not
	// implement. It also owns all of EC2, and the buckets, which must still be created
	// through the fake, so that it can keep a copy of each.
	Fallback string

	// Rollout is how an ECS deployment goes.
	Rollout Rollout
	// Rollouts overrides Rollout for a task definition, by "family:revision" or by family.
	Rollouts map[string]Rollout
	// Task is how a task that RunTask starts goes.
	Task Task
	// Tasks overrides Task for a task definition, by "family:revision" or by family.
	Tasks map[string]Task
	// DrainingPolls is how long a deleted service, or a deregistered target, drains. A refused create counts as a poll.
	DrainingPolls int
	// ClusterPolls is how long a cluster is PROVISIONING or DEPROVISIONING, and how long it is
	// busy after its capacity providers change. A refused put or delete counts as a poll.
	ClusterPolls int
	// RegistrationTime is how long a new revision of a task definition keeps its family
	// busy. Another one within that time gets "Too many concurrent attempts".
	RegistrationTime time.Duration

	// ProvisioningPolls is how long a new load balancer is provisioning.
	ProvisioningPolls int
	// ProvisionedState is what it then becomes, if not active: "failed" or "active_impaired".
	ProvisionedState string
	// ProvisionedReason is the reason given with that state.
	ProvisionedReason string
	// CapacityPolls is how long a capacity reservation is pending.
	CapacityPolls int
	// InterfacePolls is how long network interfaces outlive their load balancer.
	InterfacePolls int

	// ChangePolls is how long a change to a hosted zone is PENDING.
	ChangePolls int
	// OperationPolls is how long a Cloud Map operation is PENDING. With an OperationFailure it then fails with those words, and has no effect.
	OperationPolls   int
	OperationFailure string

	// UnsupportedAttributes are load balancer attribute keys that the partition lacks.
	UnsupportedAttributes []string
	// RequiredTags are the keys that the organization's tag policy requires, by resource type, such as "ecs:service".
	RequiredTags map[string][]string
	// RefuseTaggedCreates plays a partition in which a create cannot carry tags.
	RefuseTaggedCreates bool
}

// A Rollout scripts an ECS deployment. The write that starts it always reports it in
// progress. Every call that describes the service or its deployments is a poll.
type Rollout struct {
	Outcome Outcome
	// Polls is how long it is in progress.
	Polls int
	// RollbackPolls is how long a rollback then takes.
	RollbackPolls int
	// Reason replaces the circuit breaker's usual words for a failure.
	Reason string

	// Stopped are the ways in which its tasks end, from its start on. A rollout that does not
	// succeed, and has no PlacementFailure, has three by default: they exit with 1, or, if
	// Unhealthy is set, ECS stops them for failing the load balancer's health checks.
	Stopped []TaskEnd
	// PlacementFailure is the reason of an event that says that ECS was unable to place a task.
	PlacementFailure string
	// Unhealthy is what the service's target groups say of its tasks, until it is rolled back or succeeds.
	Unhealthy TargetHealth
}

// TargetHealth is a load balancer's verdict, such as "Target.ResponseCodeMismatch" and
// "Health checks failed with these codes: [503]".
type TargetHealth struct{ Reason, Description string }

// A TaskEnd is how a task stops. With the zero value its first container exits with 0.
type TaskEnd struct {
	// Count is how many of a rollout's tasks end like this. Zero means one.
	Count int
	// StopCode and Reason are by default those of an essential container that exited.
	// With "TaskFailedToStart", no container has an exit code.
	StopCode, Reason string
	// Container is the one that the fields below describe, by default the first. The others exit with 0.
	Container       string
	ContainerReason string
	ExitCode        int
	// Logs go to the container's awslogs stream, if its log group exists or is to be created.
	Logs []string
}

// A Task scripts a one-off task. Every DescribeTasks that names it is a poll.
type Task struct {
	// Polls is how long it runs.
	Polls int
	End   TaskEnd
	// PlacementFailure, such as "RESOURCE:MEMORY", makes RunTask report a failure and start nothing.
	PlacementFailure string
}

// scriptFor picks the most specific script for a task definition's ARN.
func scriptFor[T any](definitionARN string, usual T, special map[string]T) T {
	definition := lastSegment(definitionARN)
	family, _, _ := strings.Cut(definition, ":")
	for _, key := range []string{definition, family} {
		if script, ok := special[key]; ok {
			return script
		}
	}
	return usual
}

// Outcome is how a rollout ends.
type Outcome int

const (
	// Succeeds replaces the old tasks.
	Succeeds Outcome = iota
	// RollsBack restores the last deployment that succeeded, and fails if there is none.
	RollsBack
	// Fails leaves the failed deployment as the primary one.
	Fails
	// RollbackFails starts a rollback, which then fails too.
	RollbackFails
)

// Configure changes the settings for later calls.
func (s *Server) Configure(change func(*Settings)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settings.Rollouts = maps.Clone(s.settings.Rollouts) // calls in flight still read the old map
	s.settings.Tasks = maps.Clone(s.settings.Tasks)
	change(&s.settings)
}
