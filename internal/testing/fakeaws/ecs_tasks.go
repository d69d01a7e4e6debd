package fakeaws

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"
)

const failedToStart = "TaskFailedToStart"

type task struct {
	id string
	// fields are those that never change.
	fields     Object
	definition Object
	tags       map[string]string
	status     string
	script     Task
	// end is nil until the task has stopped.
	end      *TaskEnd
	stopping bool
	stopped  time.Time
}

// A run is a call of RunTask, which a repeat of its client token must equal.
type run struct {
	request Object
	tasks   []*task
}

func newTask(clusterARN, id string, definition, fields Object) *task {
	return &task{id: id, definition: definition, status: "RUNNING", fields: withDefaults(fields, Object{
		"taskArn": strings.Replace(clusterARN, ":cluster/", ":task/", 1) + "/" + id, "clusterArn": clusterARN,
		"taskDefinitionArn": definition["taskDefinitionArn"],
	})}
}

func (t *task) arn() string { return text(t.fields, "taskArn") }

func (t *task) desiredStatus() string {
	if t.stopping || t.end != nil {
		return stopped
	}
	return "RUNNING"
}

// subject is the definition of the container that a script describes.
func (t *task) subject(end TaskEnd) Object {
	for _, container := range objects(t.definition, "containerDefinitions") {
		if end.Container == "" || container["name"] == end.Container {
			return container
		}
	}
	return nil
}

func (t *task) stop(c *call, end TaskEnd) {
	end.StopCode = cmp.Or(end.StopCode, "EssentialContainerExited")
	end.Reason = cmp.Or(end.Reason, "Essential container in task exited")
	t.end, t.status, t.stopped = &end, stopped, c.now()
}

// writeLogs fills the stream prefix/container/task, which is where the awslogs driver writes.
func (t *task) writeLogs(c *call, end TaskEnd) {
	container := t.subject(end)
	options := object(container, "logConfiguration", "options")
	name, prefix := text(options, "awslogs-group"), text(options, "awslogs-stream-prefix")
	if text(container, "logConfiguration", "logDriver") != "awslogs" || prefix == "" || end.StopCode == failedToStart {
		return
	}
	there := *c
	there.region = c.server.region(cmp.Or(text(options, "awslogs-region"), c.Region))
	groups := stored[logGroup](there.region)
	if groups[name] == nil && options["awslogs-create-group"] == "true" {
		groups[name] = there.newLogGroup(name)
	}
	if g := groups[name]; g != nil {
		g.streams[prefix+"/"+text(container, "name")+"/"+t.id] = elements[Object](listOf(end.Logs, func(line string) Object {
			return Object{"message": line, "timestamp": c.now().UnixMilli(), "ingestionTime": c.now().UnixMilli()}
		}))
	}
}

func (t *task) describe() Object {
	out := withDefaults(Object{
		"lastStatus": t.status, "desiredStatus": t.desiredStatus(),
		"containers": listOf(objects(t.definition, "containerDefinitions"), t.describeContainer),
	}, t.fields)
	if t.status == "RUNNING" || t.end != nil && t.end.StopCode != failedToStart {
		out["startedAt"] = t.fields["createdAt"]
	}
	if t.end != nil {
		out["stopCode"], out["stoppedReason"], out["stoppedAt"] = t.end.StopCode, t.end.Reason, epoch(t.stopped)
	}
	return out
}

func (t *task) describeContainer(definition Object) Object {
	out := withDefaults(pick(definition, "name", "image"), Object{"taskArn": t.arn(), "lastStatus": t.status})
	if t.end == nil {
		return out
	}
	out["exitCode"] = 0
	if t.subject(*t.end)["name"] == definition["name"] {
		out["exitCode"], out["reason"] = t.end.ExitCode, t.end.ContainerReason
	}
	if t.end.StopCode == failedToStart {
		delete(out, "exitCode")
	}
	return withoutBlanks(out)
}

// poll moves a one-off task one step on.
func (t *task) poll(c *call) {
	switch {
	case t.end != nil:
	case t.stopping || countdown(&t.script.Polls):
		t.stop(c, t.script.End)
	case t.script.End.StopCode == failedToStart:
		t.status = "PENDING"
	default:
		t.status = "RUNNING"
	}
}

// allTasks adds the tasks that services run now, which are not stored but follow from their counts.
func (cl *cluster) allTasks() map[string]*task {
	all := map[string]*task{}
	for _, s := range cl.servicesThatAre(active) {
		for _, r := range s.live() {
			for _, t := range r.liveTasks() {
				all[t.arn()] = t
			}
		}
	}
	maps.Copy(all, cl.tasks)
	return all
}

// taskARN turns a task's id or ARN into its ARN.
func (cl *cluster) taskARN(reference string) string {
	if strings.HasPrefix(reference, "arn:") {
		return reference
	}
	return strings.Replace(cl.arn(), ":cluster/", ":task/", 1) + "/" + reference
}

func runTask(c *call, cl *cluster) (Object, error) {
	token := text(c.in, "clientToken")
	if earlier, repeated := cl.runs[token]; repeated {
		if !reflect.DeepEqual(c.in, earlier.request) {
			return nil, refuse("ConflictException", "The RunTask request could not be processed due to conflicts. The provided clientToken is already in use with a different request.")
		}
		return Object{"tasks": listOf(earlier.tasks, (*task).describe), "failures": []any{}}, nil
	}
	definition := c.region.taskDefinition(text(c.in, "taskDefinition"))
	tags, err := c.initialECSTags()
	if err := cmp.Or(err, checkRun(c.in, definition)); err != nil {
		return nil, err
	}
	script := scriptFor(text(definition, "taskDefinitionArn"), c.settings.Task, c.settings.Tasks)
	if script.PlacementFailure != "" {
		return Object{"tasks": []any{}, "failures": []any{Object{"reason": script.PlacementFailure}}}, nil
	}

	started := run{request: c.in}
	for range cmp.Or(number(c.in, "count"), 1) {
		t := newTask(cl.arn(), c.newID(32), definition, withDefaults(pick(c.in, "group", "startedBy", "launchType", "overrides", "platformVersion"), Object{
			"group": "family:" + text(definition, "family"), "createdAt": epoch(c.now()),
		}))
		t.status, t.script, t.tags = "PROVISIONING", script, tags
		t.writeLogs(c, script.End)
		cl.tasks[t.arn()], started.tasks = t, append(started.tasks, t)
	}
	if token != "" {
		cl.runs[token] = started
	}
	return Object{"tasks": listOf(started.tasks, (*task).describe), "failures": []any{}}, nil
}

var startedBy = regexp.MustCompile(`^[\w/-]{0,128}$`)

func checkRun(in, definition Object) error {
	switch count := number(in, "count"); {
	case definition == nil:
		return refuse("ClientException", "TaskDefinition not found.")
	case definition["status"] != active:
		return errInactiveDefinition
	case in["count"] != nil && (count < 1 || count > 10):
		return invalidECS("count must be between 1 and 10.")
	case len(text(in, "clientToken")) > 64 || !startedBy.MatchString(text(in, "startedBy")):
		return invalidECS("clientToken or startedBy is too long, or has invalid characters.")
	case in["launchType"] != nil && len(objects(in, "capacityProviderStrategy")) > 0:
		return invalidECS("Specifying both a launch type and capacity provider strategy is not supported. Remove one and try again.")
	case len(encodeJSON(in["overrides"])) > 8192:
		return invalidECS("Container Overrides length must be at most 8192")
	}
	for _, override := range objects(in, "overrides", "containerOverrides") {
		if len(named(objects(definition, "containerDefinitions"), override["name"])) == 0 {
			return invalidECS("Override for container named %s is not a container in the TaskDefinition.", text(override, "name"))
		}
	}
	return cmp.Or(checkLimits(in), checkNetwork(in, in, text(definition, "networkMode")))
}

var errInactiveDefinition = invalidECS("TaskDefinition is inactive")

func describeTasks(c *call, cl *cluster) (Object, error) {
	references := texts(c.in, "tasks")
	if len(references) < 1 || len(references) > 100 {
		return nil, invalidECS("tasks must have between 1 and 100 items.")
	}
	all, found, failures := cl.allTasks(), []any{}, []any{}
	for _, reference := range references {
		arn := cl.taskARN(reference)
		if all[arn] == nil {
			failures = append(failures, missing(arn))
			continue
		}
		if t := cl.tasks[arn]; t != nil {
			t.poll(c)
		}
		out := all[arn].describe()
		if slices.Contains(texts(c.in, "include"), "TAGS") {
			out["tags"] = pairs(all[arn].tags, "key", "value")
		}
		found = append(found, out)
	}
	return Object{"tasks": found, "failures": failures}, nil
}

// listTasks shows stopped tasks only when asked for them, which cannot be done together with startedBy.
func listTasks(c *call, cl *cluster) (Object, error) {
	if c.in["startedBy"] != nil && len(pick(c.in, "serviceName", "family", "launchType", "containerInstance", "desiredStatus")) > 0 {
		return nil, invalidECS("cannot specify startedBy with other arguments")
	}
	if name := text(c.in, "serviceName"); name != "" {
		if _, _, err := c.region.service(cl.arn(), name); err != nil {
			return nil, err
		}
		c.in["group"] = "service:" + lastSegment(name)
	}
	arns := map[string]any{}
	for arn, t := range cl.allTasks() {
		if t.desiredStatus() == cmp.Or(text(c.in, "desiredStatus"), "RUNNING") &&
			matches(t.fields, c.in, "startedBy", "group", "launchType") && matches(t.definition, c.in, "family") {
			arns[arn] = arn
		}
	}
	return ecsPaging.list(c, "taskArns", arns)
}

// stopTask leaves the task stopping until the next poll.
func stopTask(c *call, cl *cluster) (Object, error) {
	t := cl.allTasks()[cl.taskARN(text(c.in, "task"))]
	if t == nil {
		return nil, errNoTask
	}
	if t.desiredStatus() != stopped {
		t.stopping, cl.tasks[t.arn()] = true, t
		t.script.End = TaskEnd{StopCode: "UserInitiated", Reason: cmp.Or(text(c.in, "reason"), "Task stopped by user"), ExitCode: 143}
	}
	return Object{"task": t.describe()}, nil
}
