package fakeaws

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A taskDefinition is one revision of a family.
type taskDefinition struct {
	fields     Object
	tags       map[string]string
	registered time.Time
}

const deleteInProgress = "DELETE_IN_PROGRESS"

func (d *taskDefinition) arn() string { return text(d.fields, "taskDefinitionArn") }

// revision finds an ARN, a family:revision, or a family's newest ACTIVE revision.
func (r *region) revision(reference string) *taskDefinition {
	family, suffix, pinned := strings.Cut(lastSegment(reference), ":")
	for i, d := range slices.Backward(r.taskDefinitions[family]) {
		if pinned && suffix == strconv.Itoa(i+1) || !pinned && d.fields["status"] == active {
			return d
		}
	}
	return nil
}

// taskDefinition returns the fields of a revision, or nil.
func (r *region) taskDefinition(reference string) Object {
	if d := r.revision(reference); d != nil {
		return d.fields
	}
	return nil
}

func registerTaskDefinition(c *call) (Object, error) {
	family := text(c.in, "family")
	earlier := c.region.taskDefinitions[family]
	if len(earlier) > 0 && c.settings.RegistrationTime > 0 && c.now().Sub(earlier[len(earlier)-1].registered) < c.settings.RegistrationTime {
		return nil, refuse("ClientException", "Too many concurrent attempts to create a new revision of the specified family.")
	}
	if len(c.payload) > 64*1024 {
		return nil, refuse("ClientException", "Actual length: '%d'. Max allowed length is '65536' bytes.", len(c.payload))
	}
	fields := without(c.in, "tags")
	fillTaskDefinition(fields)
	tags, err := c.initialECSTags()
	if err := cmp.Or(err, checkTaskDefinition(fields)); err != nil {
		return nil, err
	}
	revision := len(earlier) + 1
	maps.Copy(fields, Object{
		"taskDefinitionArn": c.region.arn(ECS, "task-definition/"+family+":"+strconv.Itoa(revision)),
		"revision":          revision, "status": active, "registeredAt": epoch(c.now()), "registeredBy": c.caller().arn,
	})
	c.region.taskDefinitions[family] = append(earlier, &taskDefinition{fields, tags, c.now()})
	return Object{"taskDefinition": fields, "tags": pairs(tags, "key", "value")}, nil
}

// fillTaskDefinition adds what AWS adds, and rewrites what it rewrites.
func fillTaskDefinition(fields Object) {
	withDefaults(fields, Object{"volumes": []any{}, "placementConstraints": []any{}})
	for key, unit := range map[string]string{"cpu": "vcpu", "memory": "gb"} {
		if amount, inUnits := strings.CutSuffix(strings.ToLower(text(fields, key)), unit); inUnits {
			if n, err := strconv.ParseFloat(strings.TrimSpace(amount), 64); err == nil {
				fields[key] = strconv.Itoa(int(n * 1024))
			}
		}
	}
	fields["compatibilities"] = []any{"EXTERNAL", "EC2"}
	if fields["networkMode"] == "awsvpc" {
		fields["compatibilities"] = []any{"EC2"}
		if fitsFargate(fields) {
			fields["compatibilities"] = []any{"EC2", "FARGATE"}
		}
		fields["requiresAttributes"] = []any{Object{"name": "ecs.capability.task-eni"}}
	}
	fillIfPresent(fields, "proxyConfiguration", Object{"type": "APPMESH"})
	for _, volume := range objects(fields, "volumes") {
		if len(without(volume, "name", "configuredAtLaunch")) == 0 && volume["configuredAtLaunch"] != true {
			volume["host"] = Object{}
		}
		fillIfPresent(volume, "dockerVolumeConfiguration", Object{"driver": "local", "scope": "task"})
		fillIfPresent(volume, "efsVolumeConfiguration", Object{"rootDirectory": "/"})
	}
	for _, container := range objects(fields, "containerDefinitions") {
		fillContainer(container, text(fields, "networkMode"))
	}
}

func fillIfPresent(parent Object, key string, defaults Object) {
	if child := object(parent, key); child != nil {
		withDefaults(child, defaults)
	}
}

func sharesHostPorts(networkMode string) bool {
	return networkMode == "awsvpc" || networkMode == "host"
}

func fillContainer(container Object, networkMode string) {
	withDefaults(container, Object{
		"cpu": 0, "essential": true,
		"portMappings": []any{}, "mountPoints": []any{}, "volumesFrom": []any{}, "systemControls": []any{},
	})
	fillIfPresent(container, "healthCheck", Object{"interval": 30, "timeout": 5, "retries": 3})
	if container["firelensConfiguration"] != nil {
		withDefaults(container, Object{"user": "0"})
	}
	for _, port := range objects(container, "portMappings") {
		withDefaults(port, Object{"protocol": "tcp"})
		if port["containerPort"] != nil && number(port, "hostPort") == 0 {
			port["hostPort"] = 0
			if sharesHostPorts(networkMode) {
				port["hostPort"] = port["containerPort"]
			}
		}
	}
	// AWS does not keep the order of variables. Descending order is neither the usual input nor a sorted one.
	variables := objects(container, "environment")
	slices.SortStableFunc(variables, func(a, b Object) int { return cmp.Compare(text(b, "name"), text(a, "name")) })
	container["environment"] = listOf(variables, itself)
}

func describeTaskDefinition(c *call) (Object, error) {
	d := c.region.revision(text(c.in, "taskDefinition"))
	if d == nil {
		return nil, errNoTaskDefinition
	}
	out := Object{"taskDefinition": d.fields, "tags": []any{}}
	if slices.Contains(texts(c.in, "include"), "TAGS") {
		out["tags"] = pairs(d.tags, "key", "value")
	}
	return out, nil
}

func deregisterTaskDefinition(c *call) (Object, error) {
	reference := text(c.in, "taskDefinition")
	d := c.region.revision(reference)
	switch {
	case !strings.Contains(lastSegment(reference), ":"):
		return nil, invalidECS("Revision is missing")
	case d == nil:
		return nil, refuse("ClientException", "The specified task definition does not exist.")
	case d.fields["status"] == deleteInProgress:
		return nil, refuse("ClientException", "The task definition could not be deregistered because it is in the process of being deleted.")
	}
	d.fields["status"] = inactive
	return Object{"taskDefinition": withDefaults(d.fields, Object{"deregisteredAt": epoch(c.now())})}, nil
}

func deleteTaskDefinitions(c *call) (Object, error) {
	deleted, failures := []any{}, []any{}
	for _, reference := range texts(c.in, "taskDefinitions") {
		if d := c.region.revision(reference); d == nil || d.fields["status"] == active {
			failures = append(failures, Object{"arn": reference, "reason": "The specified task definition does not exist or is still in ACTIVE status."})
		} else {
			d.fields["status"] = deleteInProgress
			deleted = append(deleted, d.fields)
		}
	}
	return Object{"taskDefinitions": deleted, "failures": failures}, nil
}

// listTaskDefinitions takes familyPrefix for a whole family's name, as AWS does.
func listTaskDefinitions(c *call) (Object, error) {
	listed := where(slices.Concat(inOrder(c.region.taskDefinitions)...), func(d *taskDefinition) bool {
		return d.fields["status"] == cmp.Or(text(c.in, "status"), active) &&
			(c.in["familyPrefix"] == nil || c.in["familyPrefix"] == d.fields["family"])
	})
	if c.in["sort"] == "DESC" {
		slices.Reverse(listed)
	}
	arns := map[string]any{}
	for i, d := range listed {
		arns[fmt.Sprintf("%09d", i)] = d.arn()
	}
	return ecsPaging.list(c, "taskDefinitionArns", arns)
}

func listTaskDefinitionFamilies(c *call) (Object, error) {
	families := map[string]any{}
	for family := range c.region.taskDefinitions {
		unwanted := active
		if c.region.revision(family) != nil {
			unwanted = inactive
		}
		if c.in["status"] != unwanted && strings.HasPrefix(family, text(c.in, "familyPrefix")) {
			families[family] = family
		}
	}
	return ecsPaging.list(c, "families", families)
}
