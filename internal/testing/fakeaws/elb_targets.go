package fakeaws

import (
	"net/netip"
	"strings"
)

type target struct {
	fields        Object
	draining      bool
	drainingPolls int
}

// requestedTargets returns the request's targets by "id,port", with the group's port where they have none.
func (c *call) requestedTargets(g *targetGroup) (map[string]Object, error) {
	targets := map[string]Object{}
	for _, t := range objects(c.in, "Targets") {
		id := text(t, "Id")
		_, notAddress := netip.ParseAddr(id)
		valid := map[any]bool{
			"instance": strings.HasPrefix(id, "i-"), "ip": notAddress == nil,
			lambda: strings.Contains(id, ":function:") && t["Port"] == nil, "alb": strings.Contains(id, ":loadbalancer/app/"),
		}
		if !valid[g.fields["TargetType"]] {
			return nil, invalidELB("The target '%s' is not valid for a target group with target type '%s'", id, g.fields["TargetType"])
		}
		// The API reference for TargetDescription allows "an Availability Zone or all".
		if zone := text(t, "AvailabilityZone"); zone != "" && zone != "all" && !strings.HasPrefix(zone, c.Region) {
			return nil, invalidELB("The Availability Zone '%s' is not valid", zone)
		}
		withDefaults(t, pick(g.fields, "Port"))
		targets[id+","+text(t, "Port")] = t
	}
	return targets, nil
}

func registerTargets(c *call, g *targetGroup) (Object, error) {
	targets, err := c.requestedTargets(g)
	for key, fields := range targets {
		switch g.fields["TargetType"] { // AWS names the zone of these unasked
		case "ip":
			withDefaults(fields, Object{"AvailabilityZone": c.Region + "a"})
		case lambda:
			withDefaults(fields, Object{"AvailabilityZone": "all"})
		}
		g.targets[key] = &target{fields: fields}
	}
	return nil, err
}

// deregisterTargets succeeds on a target that is not registered.
func deregisterTargets(c *call, g *targetGroup) (Object, error) {
	targets, err := c.requestedTargets(g)
	for key := range targets {
		if t := g.targets[key]; t != nil && !t.draining {
			t.draining, t.drainingPolls = true, c.settings.DrainingPolls
		}
	}
	return nil, err
}

func targetHealth(target Object, state, reason, description string) Object {
	return withoutBlanks(Object{
		"Target": target, "HealthCheckPort": text(target, "Port"),
		"TargetHealth": withoutBlanks(Object{"State": state, "Reason": reason, "Description": description}),
	})
}

func describeTargetHealth(c *call, g *targetGroup) (Object, error) {
	requested, err := c.requestedTargets(g)
	if err != nil {
		return nil, err
	}
	health := c.region.taskTargets(g)
	for key, t := range g.targets {
		switch {
		case t.draining && countdown(&t.drainingPolls):
			delete(g.targets, key)
		case t.draining:
			health[key] = targetHealth(t.fields, "draining", "Target.DeregistrationInProgress", "Target deregistration is in progress")
		case c.region.balancerOf(g.arn()) == nil:
			health[key] = targetHealth(t.fields, "unused", "Target.NotInUse", "Target group is not configured to receive traffic from the load balancer")
		default:
			health[key] = targetHealth(t.fields, "healthy", "", "")
		}
	}
	if len(requested) > 0 {
		health = pick(health, sortedKeys(requested)...)
	}
	for key, t := range requested {
		if health[key] == nil {
			health[key] = targetHealth(t, "unused", "Target.NotRegistered", "Target is not registered to the target group")
		}
	}
	return Object{"TargetHealthDescriptions": inOrder(health)}, nil
}
