package fakeaws

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

func (r *rollout) newTask(id string) *task {
	s := r.service
	return newTask(text(s.fields, "clusterArn"), id, r.definition, withDefaults(pick(s.fields, "launchType"), Object{
		"group": "service:" + text(s.fields, "serviceName"), "startedBy": r.id, "createdAt": epoch(r.created),
	}))
}

// liveTask is the rollout's nth task, which is the same at every look.
func (r *rollout) liveTask(n int) *task {
	return r.newTask(fmt.Sprintf("%s%013x", lastSegment(r.id), n))
}

func (r *rollout) liveTasks() (tasks []*task) {
	if r.script.PlacementFailure != "" && r.status != successful {
		return nil
	}
	for n := range r.running() + r.pending() {
		t := r.liveTask(n)
		if n >= r.running() {
			t.status = "PENDING"
		}
		tasks = append(tasks, t)
	}
	return tasks
}

func (r *rollout) bury(c *call, t *task, end TaskEnd) {
	t.stop(c, end)
	t.writeLogs(c, end)
	if cl := c.region.clusterOrRemains(text(t.fields, "clusterArn")); cl != nil {
		cl.tasks[t.arn()] = t
	}
}

// playTrouble makes the events and the stopped tasks of a new rollout's script.
func (r *rollout) playTrouble(c *call) {
	script, usual := r.script, TaskEnd{Count: 3, ExitCode: 1}
	if script.PlacementFailure != "" {
		r.service.announce(c, "was unable to place a task. Reason: %s", script.PlacementFailure)
	}
	for _, balancer := range objects(r.revision, "loadBalancers") {
		if group := text(balancer, "targetGroupArn"); script.Unhealthy.Reason != "" {
			r.service.announce(c, "(port %d) is unhealthy in (target-group %s) due to (reason %s).", number(balancer, "containerPort"), group, script.Unhealthy.Description)
			usual = TaskEnd{Count: 3, StopCode: "ServiceSchedulerInitiated", Reason: "Task failed ELB health checks in (target-group " + group + ")", ExitCode: 143}
		}
	}
	if script.Stopped == nil && script.Outcome != Succeeds && script.PlacementFailure == "" {
		script.Stopped = []TaskEnd{usual}
	}
	for _, end := range script.Stopped {
		for range cmp.Or(end.Count, 1) {
			r.bury(c, r.newTask(c.newID(32)), end)
		}
	}
}

// replaceSource stops the tasks that ran before a rollout that has succeeded, and moves their traffic.
func (r *rollout) replaceSource(c *call) {
	if r.source == nil {
		return
	}
	for n := range r.desired() {
		r.bury(c, r.source.liveTask(n), TaskEnd{StopCode: "ServiceSchedulerInitiated", Reason: "Scaling activity initiated by (deployment " + r.source.id + ")"})
	}
	if text(r.service.fields, "deploymentConfiguration", "strategy") != "ROLLING" {
		for _, balancer := range objects(r.revision, "loadBalancers") {
			c.region.shiftTraffic(balancer)
		}
	}
}

// shiftTraffic ends a blue/green deployment. ECS rewrites the production rule to two weighted
// groups, with all of the weight on the one that had none, and drops TargetGroupArn.
func (r *region) shiftTraffic(balancer Object) {
	rule := r.listenerRules()[text(balancer, "advancedConfiguration", "productionListenerRule")]
	if rule == nil {
		return
	}
	for _, action := range objects(rule.fields, "Actions") {
		forward := object(action, "ForwardConfig")
		if forward == nil {
			continue
		}
		from, to := text(balancer, "targetGroupArn"), text(balancer, "advancedConfiguration", "alternateTargetGroupArn")
		if slices.ContainsFunc(objects(forward, "TargetGroups"), func(g Object) bool { return g["TargetGroupArn"] == to && number(g, "Weight") > 0 }) {
			from, to = to, from
		}
		forward["TargetGroups"] = []any{Object{"TargetGroupArn": from, "Weight": "0"}, Object{"TargetGroupArn": to, "Weight": "100"}}
		delete(action, "TargetGroupArn")
	}
}

// taskTargets returns the health of the targets that services have in a group, by "address,port".
func (r *region) taskTargets(g *targetGroup) map[string]any {
	health := map[string]any{}
	for _, live := range r.rollouts {
		if live.service.status() != active || !slices.Contains(live.service.live(), live) {
			continue
		}
		for _, balancer := range objects(live.revision, "loadBalancers") {
			if balancer["targetGroupArn"] == g.arn() {
				maps.Copy(health, live.targets(strconv.Itoa(number(balancer, "containerPort"))))
			}
		}
	}
	return health
}

func (r *rollout) targets(port string) map[string]any {
	health, verdict := map[string]any{}, r.script.Unhealthy
	for n := range r.desired() {
		address := fmt.Sprintf("10.0.%d.%d", slices.Index(r.service.rollouts, r)%256, 100+n%156)
		switch target, key := (Object{"Id": address, "Port": port}), address+","+port; {
		case r.status == successful:
			health[key] = targetHealth(target, "healthy", "", "")
		case verdict.Reason != "":
			health[key] = targetHealth(target, "unhealthy", verdict.Reason, verdict.Description)
		case r.status == inProgress:
			health[key] = targetHealth(target, "initial", "Elb.RegistrationInProgress", "Target registration is in progress")
		}
	}
	return health
}

// checkTargetGroups takes on trust a group that the fake does not hold.
func (c *call) checkTargetGroups(networkMode string) error {
	for _, balancer := range objects(c.in, "loadBalancers") {
		arn := text(balancer, "targetGroupArn")
		switch g := stored[targetGroup](c.region)[arn]; {
		case g == nil:
		case c.region.balancerOf(arn) == nil:
			return invalidECS("The target group with targetGroupArn %s does not have an associated load balancer.", arn)
		case networkMode != "" && (networkMode == "awsvpc") != (g.fields["TargetType"] == "ip"):
			return invalidECS("The provided target group %s has target type %s, which is incompatible with the %s network mode specified in the task definition.", arn, g.fields["TargetType"], networkMode)
		}
	}
	return nil
}
