package fakeaws

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
)

// lambda is the family of a target group that has no protocol.
const lambda = "lambda"

// families gives the type of load balancer that each protocol belongs to.
var families = map[string]string{
	"HTTP": application, "HTTPS": application, "GENEVE": gateway, "": lambda,
	"TCP": network, "TLS": network, "UDP": network, "TCP_UDP": network, "QUIC": network, "TCP_QUIC": network,
}

type targetGroup struct {
	fields           Object
	attributes, tags map[string]string
	targets          map[string]*target
}

func (g *targetGroup) arn() string    { return text(g.fields, "TargetGroupArn") }
func (g *targetGroup) family() string { return families[text(g.fields, "Protocol")] }

func (r *region) targetGroup(arn string) (*targetGroup, error) {
	return findELB(stored[targetGroup](r), "targetgroup", arn)
}

func (c *call) targetGroup() (*targetGroup, error) {
	return c.region.targetGroup(text(c.in, "TargetGroupArn"))
}

func (r *region) targetGroupNamed(name string) *targetGroup {
	for _, g := range stored[targetGroup](r) {
		if g.fields["TargetGroupName"] == name {
			return g
		}
	}
	return nil
}

// balancerOf returns the load balancer whose listeners or rules forward to a group. There is at most one.
func (r *region) balancerOf(groupARN string) *LoadBalancer {
	for _, rule := range r.listenerRules() {
		if slices.Contains(valuesAt(rule.fields, "Actions.ForwardConfig.TargetGroups.TargetGroupArn"), groupARN) {
			return rule.listener.balancer
		}
	}
	return nil
}

func (r *region) describeTargetGroup(g *targetGroup) Object {
	balancers := []any{}
	if lb := r.balancerOf(g.arn()); lb != nil {
		balancers = []any{lb.ARN}
	}
	return withDefaults(Object{"LoadBalancerArns": balancers}, g.fields)
}

// createTargetGroup succeeds on a namesake that has the same settings.
func createTargetGroup(c *call) (Object, error) {
	name := text(c.in, "Name")
	fields := withDefaults(without(c.in, "Name", "Tags"), Object{"TargetGroupName": name, "TargetType": "instance"})
	// AWS must take an empty version for none: hashicorp/aws 6.46.0 sends one for every HTTP group that sets no
	// protocol_version (see aws_lb_target_group.stock.json). The API reference gives HTTP1 as the default.
	if fields["ProtocolVersion"] == "" {
		delete(fields, "ProtocolVersion")
	}
	g := &targetGroup{fields: fields, targets: map[string]*target{}}
	if err := c.checkTargetGroup(g); err != nil {
		return nil, err
	}
	withDefaults(fields, Object{"IpAddressType": "ipv4"})
	if g.family() == application {
		withDefaults(fields, Object{"ProtocolVersion": "HTTP1"})
	}
	var err error
	g.tags, err = c.initialELBTags(g.family())
	if err := cmp.Or(err, settleHealthCheck(fields)); err != nil {
		return nil, err
	}

	if namesake := c.region.targetGroupNamed(name); namesake != nil {
		if !reflect.DeepEqual(fields, without(namesake.fields, "TargetGroupArn")) {
			return nil, refuse("DuplicateTargetGroupName", "A target group with the same name '%s' exists, but with different settings", name)
		}
		return Object{"TargetGroups": []any{namesake.fields}}, nil
	}
	fields["TargetGroupArn"] = c.region.arn(ELB, "targetgroup/"+name+"/"+c.newID(16))
	g.attributes = g.defaultAttributes()
	stored[targetGroup](c.region)[g.arn()] = g
	return Object{"TargetGroups": []any{fields}}, nil
}

func (c *call) checkTargetGroup(g *targetGroup) error {
	fields := g.fields
	kind, addressing := text(fields, "TargetType"), len(pick(fields, "Port", "Protocol", "VpcId"))
	switch {
	case !loadBalancerName.MatchString(text(fields, "TargetGroupName")):
		return invalidELB("The target group name '%s' is not valid", fields["TargetGroupName"])
	case g.family() == "" || !oneOf("instance", "ip", "alb", lambda)(kind):
		return invalidELB("The protocol or the target type is not valid")
	case fields["ProtocolVersion"] != nil && g.family() != application:
		return invalidELB("A protocol version can only be specified for target groups with the HTTP or HTTPS protocol")
	case kind == lambda && addressing > 0:
		return invalidELB("Port, protocol and VPC cannot be specified for target groups with target type 'lambda'")
	case kind == lambda:
		return nil
	case addressing < 3:
		return invalidELB("A port, a protocol and a VPC ID must be specified")
	case !validPort(text(fields, "Port")) || g.family() == gateway && fields["Port"] != "6081":
		return invalidELB("The port '%s' is not valid for the %s protocol", fields["Port"], fields["Protocol"])
	case kind == "alb" && fields["Protocol"] != "TCP":
		return invalidELB("Target groups with target type 'alb' must use the TCP protocol")
	case stored[vpc](c.region)[text(fields, "VpcId")] == nil && c.settings.Fallback == "":
		return invalidELB("The VPC ID '%s' is not found", fields["VpcId"])
	}
	return nil
}

var validPort = between(1, 65535)

// healthDefaults are by family. Those for an HTTP check's path and matcher come on top.
var healthDefaults = map[string]Object{
	application: {"HealthCheckProtocol": "HTTP", "HealthCheckTimeoutSeconds": "5"},
	network:     {"HealthCheckProtocol": "TCP", "HealthCheckTimeoutSeconds": "10"},
	gateway:     {"HealthCheckProtocol": "TCP", "HealthCheckTimeoutSeconds": "5", "HealthCheckIntervalSeconds": "10", "HealthCheckPort": "80"},
	lambda:      {"HealthCheckEnabled": "false", "HealthCheckTimeoutSeconds": "30", "HealthCheckIntervalSeconds": "35"},
}

// settleHealthCheck fills in a group's health check, and then checks it.
func settleHealthCheck(fields Object) error {
	family := families[text(fields, "Protocol")]
	switch {
	case fields["TargetType"] == "alb":
		withDefaults(fields, Object{"HealthCheckProtocol": "HTTP"})
	case fields["Protocol"] == "HTTPS":
		withDefaults(fields, Object{"HealthCheckProtocol": "HTTPS"})
	}
	if family == network && fields["HealthCheckProtocol"] == "HTTP" {
		withDefaults(fields, Object{"HealthCheckTimeoutSeconds": "6"})
	}
	withDefaults(withDefaults(fields, healthDefaults[family]), Object{
		"HealthCheckEnabled": "true", "HealthCheckIntervalSeconds": "30", "HealthyThresholdCount": "5", "UnhealthyThresholdCount": "2",
	})
	if family != lambda {
		withDefaults(fields, Object{"HealthCheckPort": "traffic-port"})
	}
	switch {
	case fields["HealthCheckProtocol"] == "TCP":
	case fields["ProtocolVersion"] == "GRPC":
		withDefaults(fields, Object{"HealthCheckPath": "/AWS.ALB/healthcheck", "Matcher": Object{"GrpcCode": "12"}})
	case family == network || family == gateway:
		withDefaults(fields, Object{"HealthCheckPath": "/", "Matcher": Object{"HttpCode": "200-399"}})
	default:
		withDefaults(fields, Object{"HealthCheckPath": "/", "Matcher": Object{"HttpCode": "200"}})
	}
	return cmp.Or(checkHealthProtocol(fields, family), checkHealthTiming(fields, family))
}

func checkHealthProtocol(fields Object, family string) error {
	protocol := text(fields, "HealthCheckProtocol")
	switch {
	case family == lambda && len(pick(fields, "HealthCheckProtocol", "HealthCheckPort")) > 0:
		return invalidELB("Health check protocol and port cannot be specified for target groups with target type 'lambda'")
	case family != lambda && fields["HealthCheckEnabled"] != "true":
		return invalidELB("Health check enabled must be true for target groups with target type '%s'", fields["TargetType"])
	case !oneOf("", "HTTP", "HTTPS", "TCP")(protocol), protocol == "TCP" && (family == application || fields["TargetType"] == "alb"):
		return invalidELB("Health check protocol '%s' is not supported for this target group", protocol)
	case protocol == "TCP" && len(pick(fields, "HealthCheckPath", "Matcher")) > 0:
		return invalidELB("Health check paths and matchers are not supported for TCP health checks")
	case protocol != "TCP" && !strings.HasPrefix(text(fields, "HealthCheckPath"), "/"):
		return invalidELB("Path '%s' must begin with a '/' character", fields["HealthCheckPath"])
	case text(fields, "Matcher", "GrpcCode") != "" && fields["ProtocolVersion"] != "GRPC":
		return invalidELB("A gRPC matcher is only supported with the protocol version GRPC")
	case text(fields, "Matcher", "HttpCode") != "" && fields["ProtocolVersion"] == "GRPC":
		return invalidELB("An HTTP matcher is not supported with the protocol version GRPC")
	}
	return nil
}

func checkHealthTiming(fields Object, family string) error {
	interval, timeout := text(fields, "HealthCheckIntervalSeconds"), text(fields, "HealthCheckTimeoutSeconds")
	slack := number(fields, "HealthCheckIntervalSeconds") - number(fields, "HealthCheckTimeoutSeconds")
	switch threshold := between(2, 10); {
	case !between(5, 300)(interval) || !between(2, 120)(timeout):
		return invalidELB("Health check interval '%s' or timeout '%s' is out of range", interval, timeout)
	case !threshold(text(fields, "HealthyThresholdCount")) || !threshold(text(fields, "UnhealthyThresholdCount")):
		return invalidELB("Health check thresholds must be between 2 and 10")
	case fields["HealthCheckEnabled"] == "false":
		// Inferred: public configurations apply health_check { enabled = false } alone, for which stock sends an interval of 30.
	case slack < 0 || slack == 0 && (family == application || family == lambda):
		return invalidELB("Health check timeout '%s' must be smaller than the interval '%s'", timeout, interval)
	}
	return nil
}

func modifyTargetGroup(c *call, g *targetGroup) (Object, error) {
	kept := g.fields
	if c.in["HealthCheckProtocol"] == "TCP" {
		kept = without(kept, "HealthCheckPath", "Matcher")
	}
	fields := withDefaults(c.in, kept)
	if err := settleHealthCheck(fields); err != nil {
		return nil, err
	}
	g.fields = fields
	return Object{"TargetGroups": []any{c.region.describeTargetGroup(g)}}, nil
}

// deleteTargetGroup succeeds on a group that does not exist.
func deleteTargetGroup(c *call) (Object, error) {
	arn := text(c.in, "TargetGroupArn")
	if c.region.balancerOf(arn) != nil {
		return nil, refuse("ResourceInUse", "Target group '%s' is currently in use by a listener or a rule", arn)
	}
	delete(stored[targetGroup](c.region), arn)
	return nil, nil
}

func describeTargetGroups(c *call) (Object, error) {
	arns := texts(c.in, "TargetGroupArns")
	for _, name := range texts(c.in, "Names") {
		g := c.region.targetGroupNamed(name)
		if g == nil {
			return nil, errNoTargetGroup
		}
		arns = append(arns, g.arn())
	}
	if len(pick(c.in, "TargetGroupArns", "Names", "LoadBalancerArn")) > 1 || len(arns) > 20 {
		return nil, invalidELB("Only one of up to 20 names, up to 20 ARNs and a load balancer ARN can be specified")
	}
	for _, arn := range arns {
		if _, err := c.region.targetGroup(arn); err != nil {
			return nil, err
		}
	}
	lb, err := c.loadBalancer()
	if err != nil && c.in["LoadBalancerArn"] != nil {
		return nil, err
	}
	found := map[string]any{}
	for arn, g := range stored[targetGroup](c.region) {
		if allows(arns, arn) && (lb == nil || c.region.balancerOf(arn) == lb) {
			found[arn] = c.region.describeTargetGroup(g)
		}
	}
	if len(arns) > 0 {
		return Object{"TargetGroups": inOrder(found)}, nil
	}
	return elbPaging.list(c, "TargetGroups", found)
}
