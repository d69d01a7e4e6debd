package fakeaws

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// The statuses of a service deployment.
const (
	inProgress         = "IN_PROGRESS"
	successful         = "SUCCESSFUL"
	stopped            = "STOPPED"
	rollbackInProgress = "ROLLBACK_IN_PROGRESS"
	rollbackSuccessful = "ROLLBACK_SUCCESSFUL"
	rollbackFailed     = "ROLLBACK_FAILED"
)

// revisionKeys are the settings whose change starts a deployment, and that a rollback restores.
var revisionKeys = []string{
	"taskDefinition", "networkConfiguration", "loadBalancers", "serviceRegistries", "platformVersion",
	"serviceConnectConfiguration", "volumeConfigurations", "vpcLatticeConfigurations",
}

// A rollout is one revision of a service and the attempt to run it. ECS shows it as
// a deployment or a task set of the service, and as a service deployment.
type rollout struct {
	service          *service
	script           Rollout
	id               string // ecs-svc/NUMBER
	arn, revisionARN string
	revision         Object
	definition       Object
	source           *rollout // the one that ran when this one started
	status, reason   string
	created, updated time.Time
}

// deploy starts a rollout of the service's present settings.
func (s *service) deploy(c *call) {
	if len(s.rollouts) > 0 && s.latest().unfinished() {
		s.latest().set(c, stopped, "Replaced by a newer service deployment.")
	}
	definition := text(s.fields, "taskDefinition")

	c.server.serial++
	serial := fmt.Sprintf("1%018d", c.server.serial)
	s.primary = &rollout{
		service:     s,
		script:      scriptFor(definition, c.settings.Rollout, c.settings.Rollouts),
		source:      s.settled,
		definition:  c.region.taskDefinition(definition),
		id:          "ecs-svc/" + serial,
		arn:         strings.Replace(s.arn(), ":service/", ":service-deployment/", 1) + "/" + c.newID(21),
		revisionARN: strings.Replace(s.arn(), ":service/", ":service-revision/", 1) + "/" + serial,
		revision:    clone(pick(s.fields, revisionKeys...)),
		status:      inProgress,
		created:     c.now(),
		updated:     c.now(),
	}
	s.rollouts = append(s.rollouts, s.primary)
	c.region.rollouts[s.primary.arn] = s.primary
	s.announce(c, "has started %d tasks.", number(s.fields, "desiredCount"))
	s.primary.playTrouble(c)
}

func (s *service) latest() *rollout { return s.rollouts[len(s.rollouts)-1] }

// live returns the rollouts that the service lists, the primary one first.
func (s *service) live() []*rollout {
	switch {
	case s.latest().status == rollbackInProgress:
		return []*rollout{s.primary, s.latest()}
	case s.settled != nil && s.settled != s.primary:
		return []*rollout{s.primary, s.settled}
	}
	return []*rollout{s.primary}
}

// poll moves whatever the service is doing one step on.
func (s *service) poll(c *call) {
	if s.status() == draining && countdown(&s.drainingPolls) {
		s.fields["status"] = inactive
	}
	if s.status() != active {
		return
	}
	r := s.latest()
	if r.status == inProgress && countdown(&r.script.Polls) {
		r.conclude(c)
	}
	if r.status == rollbackInProgress && countdown(&r.script.RollbackPolls) {
		if r.script.Outcome == RollbackFails {
			r.set(c, rollbackFailed, r.reason)
			return
		}
		r.set(c, rollbackSuccessful, r.reason)
		s.announce(c, "has reached a steady state.")
	}
}

func (r *rollout) conclude(c *call) {
	s := r.service
	if r.script.Outcome == Succeeds {
		r.set(c, successful, "")
		s.settled = r
		r.replaceSource(c)
		s.announce(c, "(deployment %s) deployment completed.", r.id)
		s.announce(c, "has reached a steady state.")
		return
	}
	reason := cmp.Or(r.script.Reason, "ECS deployment circuit breaker: tasks failed to start.")
	s.announce(c, "(deployment %s) deployment failed: tasks failed to start.", r.id)
	if r.script.Outcome == Fails {
		r.set(c, stopped, reason)
		return
	}
	r.rollBack(c, reason)
}

func (r *rollout) rollBack(c *call, reason string) {
	s := r.service
	if s.settled == nil {
		r.set(c, rollbackFailed, reason+" No rollback candidate was found.")
		return
	}
	r.set(c, rollbackInProgress, reason)
	s.primary = s.settled
	for _, key := range revisionKeys {
		delete(s.fields, key)
	}
	maps.Copy(s.fields, clone(s.settled.revision))
	s.announce(c, "rolling back to deployment %s.", s.settled.id)
}

func (r *rollout) set(c *call, status, reason string) {
	r.status, r.reason, r.updated = status, reason, c.now()
}

func (r *rollout) unfinished() bool {
	return r.status == inProgress || r.status == rollbackInProgress
}

func (s *service) announce(c *call, format string, args ...any) {
	event := Object{
		"id":        c.newID(32),
		"createdAt": epoch(c.now()),
		"message":   fmt.Sprintf("(service %s) ", s.fields["serviceName"]) + fmt.Sprintf(format, args...),
	}
	s.events = append([]any{event}, s.events[:min(len(s.events), 99)]...)
}

func (r *rollout) desired() int { return number(r.service.fields, "desiredCount") }

func (r *rollout) running() int {
	if r.status == successful {
		return r.desired()
	}
	return 0
}

func (r *rollout) pending() int {
	if r.status == inProgress {
		return r.desired()
	}
	return 0
}

// tasks is what a deployment and a task set have in common, and the named settings.
func (r *rollout) tasks(keys ...string) Object {
	settings, status := r.revision, active
	if r == r.service.primary {
		settings, status = r.service.fields, "PRIMARY"
	}
	out := pick(settings, append(keys, "taskDefinition", "networkConfiguration", "platformVersion")...)
	maps.Copy(out, pick(r.service.fields, "launchType", "capacityProviderStrategy", "platformFamily"))
	return withDefaults(out, Object{
		"id": r.id, "status": status, "runningCount": r.running(), "pendingCount": r.pending(),
		"createdAt": epoch(r.created), "updatedAt": epoch(r.updated),
	})
}

func (r *rollout) deployment() Object {
	state, reason, failed := "FAILED", r.reason, 3
	switch latest := r.service.latest(); {
	case r.status == inProgress:
		state, reason, failed = inProgress, "ECS deployment "+r.id+" in progress.", 0
	case r.status == successful && latest.status == rollbackInProgress:
		state, reason, failed = inProgress, "ECS deployment circuit breaker: rolling back to deploymentId "+r.id+".", 0
	case r.status == successful:
		state, reason, failed = "COMPLETED", "ECS deployment "+r.id+" completed.", 0
	}
	out := r.tasks("serviceConnectConfiguration", "volumeConfigurations", "vpcLatticeConfigurations")
	return withDefaults(out, Object{
		"desiredCount": r.desired(), "failedTasks": failed, "rolloutState": state, "rolloutStateReason": reason,
	})
}

func (r *rollout) taskSet() Object {
	stability := "STABILIZING"
	if r.status == successful {
		stability = "STEADY_STATE"
	}
	return withDefaults(r.tasks("loadBalancers", "serviceRegistries", "serviceArn", "clusterArn"), Object{
		"taskSetArn":           strings.Replace(r.service.arn(), ":service/", ":task-set/", 1) + "/" + r.id,
		"computedDesiredCount": r.desired(),
		"scale":                Object{"unit": "PERCENT", "value": 100},
		"stabilityStatus":      stability,
	})
}

func (r *rollout) revisionSummary() Object {
	return Object{"arn": r.revisionARN, "requestedTaskCount": r.desired(), "runningTaskCount": r.running(), "pendingTaskCount": r.pending()}
}

// serviceDeployment is what the listed and the described form have in common.
func (r *rollout) serviceDeployment() Object {
	out := withDefaults(pick(r.service.fields, "serviceArn", "clusterArn"), Object{
		"serviceDeploymentArn": r.arn, "status": r.status, "statusReason": r.reason,
		"createdAt": epoch(r.created), "startedAt": epoch(r.created),
	})
	if !r.unfinished() {
		out["finishedAt"] = epoch(r.updated)
	}
	return withoutBlanks(out)
}

func listServiceDeployments(c *call) (Object, error) {
	_, s, err := c.region.service(text(c.in, "cluster"), text(c.in, "service"))
	if err != nil {
		return nil, err
	}
	s.poll(c)

	statuses, period := texts(c.in, "status"), object(c.Body, "createdAt")
	after, before := member[float64](period, "after"), member[float64](period, "before")
	byAge := map[string]*rollout{}
	for i, r := range s.rollouts {
		created := epoch(r.created)
		if controller(s.fields) == "ECS" && (len(statuses) == 0 || slices.Contains(statuses, r.status)) &&
			created >= after && (before == 0 || created < before) {
			byAge[fmt.Sprintf("%09d", len(s.rollouts)-i)] = r
		}
	}
	ages, next, err := c.ecsPage(sortedKeys(byAge), 20)
	briefs := listOf(ages, func(age string) Object {
		return withDefaults(byAge[age].serviceDeployment(), Object{"targetServiceRevisionArn": byAge[age].revisionARN})
	})
	return withoutBlanks(Object{"serviceDeployments": briefs, "nextToken": next}), err
}

func describeServiceDeployments(c *call) (Object, error) {
	arns := texts(c.in, "serviceDeploymentArns")
	if len(arns) < 1 || len(arns) > 20 {
		return nil, invalidECS("serviceDeploymentArns must have between 1 and 20 items.")
	}
	found, failures := []any{}, []any{}
	for _, arn := range arns {
		r := c.region.rollouts[arn]
		if r == nil {
			failures = append(failures, missing(arn))
			continue
		}
		r.service.poll(c)
		out := withDefaults(r.serviceDeployment(), Object{
			"targetServiceRevision":   r.revisionSummary(),
			"deploymentConfiguration": r.service.fields["deploymentConfiguration"],
			"updatedAt":               epoch(r.updated),
		})
		if strings.HasPrefix(r.status, "ROLLBACK_") {
			out["rollback"] = Object{"reason": r.reason, "startedAt": epoch(r.updated)}
		}
		if r.source != nil {
			out["sourceServiceRevisions"] = []any{r.source.revisionSummary()}
			fillIfPresent(out, "rollback", Object{"serviceRevisionArn": r.source.revisionARN})
		}
		found = append(found, out)
	}
	return Object{"serviceDeployments": found, "failures": failures}, nil
}

func stopServiceDeployment(c *call) (Object, error) {
	r := c.region.rollouts[text(c.in, "serviceDeploymentArn")]
	switch {
	case r == nil:
		return nil, refuse("ServiceDeploymentNotFoundException", "Service deployment not found.")
	case c.in["stopType"] != "ROLLBACK":
		return nil, invalidECS("stopType must be ROLLBACK.")
	case !r.unfinished():
		return nil, refuse("ConflictException", "The service deployment has already finished.")
	case r.status == inProgress:
		r.rollBack(c, "Service deployment rolled back by user.")
	}
	return Object{"serviceDeploymentArn": r.arn}, nil
}

func describeServiceRevisions(c *call) (Object, error) {
	arns := texts(c.in, "serviceRevisionArns")
	if len(arns) < 1 || len(arns) > 20 {
		return nil, invalidECS("serviceRevisionArns must have between 1 and 20 items.")
	}
	found, failures := []any{}, []any{}
	for _, arn := range arns {
		owners := where(inOrder(c.region.rollouts), func(r *rollout) bool { return r.revisionARN == arn })
		if len(owners) == 0 {
			failures = append(failures, missing(arn))
			continue
		}
		r := owners[0]
		images := listOf(objects(r.definition, "containerDefinitions"), func(container Object) Object {
			return Object{"containerName": container["name"], "image": container["image"]}
		})
		found = append(found, withDefaults(withDefaults(Object{
			"serviceRevisionArn": arn, "createdAt": epoch(r.created), "containerImages": images,
		}, r.revision), pick(r.service.fields, "serviceArn", "clusterArn", "launchType")))
	}
	return Object{"serviceRevisions": found, "failures": failures}, nil
}
