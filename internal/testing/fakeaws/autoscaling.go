package fakeaws

import (
	"maps"
	"net/http"
	"strings"
)

var scalingHandlers = map[string]handler{
	"RegisterScalableTarget":   registerScalableTarget,
	"DescribeScalableTargets":  describeScalableTargets,
	"DeregisterScalableTarget": on((*call).scalableTarget, deregisterScalableTarget),
	"PutScalingPolicy":         on((*call).scalableTarget, putScalingPolicy),
	"DescribeScalingPolicies":  scalingPolicies.describe,
	"DeleteScalingPolicy":      on((*call).scalableTarget, scalingPolicies.delete),
	"PutScheduledAction":       on((*call).scalableTarget, putScheduledAction),
	"DescribeScheduledActions": scheduledActions.describe,
	"DeleteScheduledAction":    on((*call).scalableTarget, scheduledActions.delete),
	"TagResource":              on((*call).taggedTarget, tagScalableTarget),
	"UntagResource":            on((*call).taggedTarget, untagScalableTarget),
	"ListTagsForResource":      on((*call).taggedTarget, listScalableTargetTags),
}

// scalingIdentifiers are the members that name a scalable target.
var scalingIdentifiers = []string{"ServiceNamespace", "ResourceId", "ScalableDimension"}

type scalableTarget struct {
	fields            Object
	tags              map[string]string
	policies, actions map[string]Object // by name
	// service is nil outside the namespace "ecs", where the resource is taken on trust.
	service *service
}

func invalidScaling(format string, args ...any) error {
	return refuse("ValidationException", format, args...)
}

func targetKey(o Object) string {
	return text(o, "ServiceNamespace") + "/" + text(o, "ResourceId") + "/" + text(o, "ScalableDimension")
}

func noScalableTarget(in Object) error {
	return refuse("ObjectNotFoundException", "No scalable target registered for service namespace: %s, resource ID: %s, scalable dimension: %s",
		in["ServiceNamespace"], in["ResourceId"], in["ScalableDimension"])
}

var errNoTaggedTarget = refuseWith(http.StatusNotFound, "ResourceNotFoundException", "The scalable target does not exist.")

func scalingNotFound(c *call) (Object, error) {
	if list, ok := strings.CutPrefix(c.Operation, "Describe"); ok {
		return Object{list: []any{}}, nil
	}
	switch {
	case c.Operation == "RegisterScalableTarget":
		return nil, invalidScaling("ECS service doesn't exist: %s", c.in["ResourceId"])
	case c.in["ResourceARN"] != nil:
		return nil, errNoTaggedTarget
	}
	return nil, noScalableTarget(c.in)
}

func scalingContents(r *region, all Snapshot) {
	for _, t := range r.scalableTargets() {
		all.add("autoscaling/target", text(t.fields, "ScalableTargetARN"), tagged(t.fields, t.tags))
		for _, policy := range t.policies {
			all.add("autoscaling/policy", text(policy, "PolicyARN"), policy)
		}
		for _, action := range t.actions {
			all.add("autoscaling/scheduled-action", text(action, "ScheduledActionARN"), action)
		}
	}
}

// scalableTargets first drops the targets whose ECS service was deleted, as AWS does.
// A new service of the same name does not bring them back.
func (r *region) scalableTargets() map[string]*scalableTarget {
	targets := stored[scalableTarget](r)
	maps.DeleteFunc(targets, func(_ string, t *scalableTarget) bool { return t.service != nil && t.service.status() != active })
	return targets
}

func (c *call) scalableTarget() (*scalableTarget, error) {
	if t := c.region.scalableTargets()[targetKey(c.in)]; t != nil {
		return t, nil
	}
	return nil, noScalableTarget(c.in)
}

func (c *call) newScalableTarget() (*scalableTarget, error) {
	namespace, resource := text(c.in, "ServiceNamespace"), strings.Split(text(c.in, "ResourceId"), "/")
	switch {
	case !strings.HasPrefix(text(c.in, "ScalableDimension"), namespace+":"), namespace == ECS && (len(resource) != 3 || resource[0] != "service"):
		return nil, invalidScaling("Unsupported service namespace, resource type or scalable dimension")
	case c.in["MinCapacity"] == nil || c.in["MaxCapacity"] == nil:
		return nil, invalidScaling("Minimum and maximum capacity must be specified when registering a new scalable target")
	case c.in["Tags"] != nil && c.settings.RefuseTaggedCreates:
		return nil, invalidScaling("Tagging on create is not supported in this partition.")
	}
	t := &scalableTarget{tags: map[string]string{}, policies: map[string]Object{}, actions: map[string]Object{}}
	roleSuffix := namespace
	if namespace == ECS {
		if _, t.service, _ = c.region.service(resource[1], resource[2]); t.service == nil || t.service.status() != active {
			return nil, invalidScaling("ECS service doesn't exist: %s", c.in["ResourceId"])
		}
		roleSuffix = "ECSService"
	}
	t.fields = withDefaults(pick(c.in, scalingIdentifiers...), Object{
		"ScalableTargetARN": c.region.arn(AutoScaling, "scalable-target/"+c.newID(36)),
		"RoleARN":           c.region.iamARN(Account, "role/aws-service-role/"+namespace+".application-autoscaling.amazonaws.com/AWSServiceRoleForApplicationAutoScaling_"+roleSuffix),
		"CreationTime":      epoch(c.now()),
		"SuspendedState":    Object{"DynamicScalingInSuspended": false, "DynamicScalingOutSuspended": false, "ScheduledScalingSuspended": false},
	})
	_, err := tagScalableTarget(c, t)
	return t, err
}

// registerScalableTarget creates or updates. The service-linked role replaces any other, except for EMR, which has none.
func registerScalableTarget(c *call) (Object, error) {
	t, err := c.scalableTarget()
	if err != nil {
		if t, err = c.newScalableTarget(); err != nil {
			return nil, err
		}
	} else if len(object(c.in, "Tags")) > 0 {
		return nil, invalidScaling("The scalable target that you tried to tag already exists. To update tags on an existing scalable target, use the TagResource API.")
	}
	fields := withDefaults(pick(c.in, "MinCapacity", "MaxCapacity"), t.fields)
	least, most := number(fields, "MinCapacity"), number(fields, "MaxCapacity")
	if least < 0 || most < least {
		return nil, invalidScaling("Maximum capacity cannot be less than minimum capacity")
	}
	maps.Copy(object(fields, "SuspendedState"), object(c.in, "SuspendedState"))
	if fields["ServiceNamespace"] == "elasticmapreduce" {
		maps.Copy(fields, pick(c.in, "RoleARN"))
	}
	if t.service != nil {
		t.service.fields["desiredCount"] = min(max(number(t.service.fields, "desiredCount"), least), most)
	}
	t.fields, c.region.scalableTargets()[targetKey(fields)] = fields, t
	return pick(fields, "ScalableTargetARN"), nil
}

func deregisterScalableTarget(c *call, t *scalableTarget) (Object, error) {
	delete(c.region.scalableTargets(), targetKey(t.fields))
	return nil, nil
}

func scalingPaging(most int) paging {
	return paging{"MaxResults", "NextToken", "NextToken", most, most, "ValidationException"}
}

func describeScalableTargets(c *call) (Object, error) {
	ids := texts(c.in, "ResourceIds")
	if len(ids) > 50 {
		return nil, invalidScaling("ResourceIds can have at most 50 items")
	}
	found := map[string]any{}
	for key, t := range c.region.scalableTargets() {
		if matches(t.fields, c.in, "ServiceNamespace", "ScalableDimension") && allows(ids, text(t.fields, "ResourceId")) {
			found[key] = t.fields
		}
	}
	return scalingPaging(50).list(c, "ScalableTargets", found)
}

func (c *call) taggedTarget() (*scalableTarget, error) {
	for _, t := range c.region.scalableTargets() {
		if t.fields["ScalableTargetARN"] == c.in["ResourceARN"] {
			return t, nil
		}
	}
	return nil, errNoTaggedTarget
}

func tagScalableTarget(c *call, t *scalableTarget) (Object, error) {
	if err := addTagMap(t.tags, object(c.in, "Tags")); err != nil {
		return nil, invalidScaling("%v", err)
	}
	return nil, nil
}

func untagScalableTarget(c *call, t *scalableTarget) (Object, error) {
	removeTags(t.tags, texts(c.in, "TagKeys"))
	return nil, nil
}

func listScalableTargetTags(_ *call, t *scalableTarget) (Object, error) {
	return Object{"Tags": tagMap(t.tags)}, nil
}
