package fakeaws

import (
	"cmp"
	"math"
	"strings"
)

const (
	stickinessType            = "stickiness.type"
	algorithm                 = "load_balancing.algorithm.type"
	anomalyMitigation         = "load_balancing.algorithm.anomaly_mitigation"
	slowStart                 = "slow_start.duration_seconds"
	appCookieName             = "stickiness.app_cookie.cookie_name"
	preserveClientIP          = "preserve_client_ip.enabled"
	terminateOnDeregistration = "deregistration_delay.connection_termination.enabled"
	terminateUnhealthy        = "target_health_state.unhealthy.connection_termination.enabled"
	drainUnhealthy            = "target_health_state.unhealthy.draining_interval_seconds"
	failOverDeregistered      = "target_failover.on_deregistration"
	failOverUnhealthy         = "target_failover.on_unhealthy"
)

var groupAttributes = map[string]attribute{
	"deregistration_delay.timeout_seconds": {everyType, "300", between(0, 3600)},
	"stickiness.enabled":                   {everyType, "false", boolean},
	stickinessType:                         {everyType, "", anything},

	crossZone: {notGateway, "use_load_balancer_configuration", oneOf("true", "false", "use_load_balancer_configuration")},
	"target_group_health.dns_failover.minimum_healthy_targets.count":                 {notGateway, "1", orElse("off", between(1, math.MaxInt))},
	"target_group_health.dns_failover.minimum_healthy_targets.percentage":            {notGateway, "off", orElse("off", between(1, 100))},
	"target_group_health.unhealthy_state_routing.minimum_healthy_targets.count":      {notGateway, "1", between(1, math.MaxInt)},
	"target_group_health.unhealthy_state_routing.minimum_healthy_targets.percentage": {notGateway, "off", orElse("off", between(1, 100))},

	algorithm:                                {applicationOnly, "round_robin", oneOf("round_robin", "least_outstanding_requests", "weighted_random")},
	anomalyMitigation:                        {applicationOnly, "off", oneOf("on", "off")},
	slowStart:                                {applicationOnly, "0", orElse("0", between(30, 900))},
	appCookieName:                            {applicationOnly, "", func(name string) bool { return !strings.HasPrefix(name, "AWSALB") }},
	"stickiness.app_cookie.duration_seconds": {applicationOnly, "86400", between(1, 604800)},
	"stickiness.lb_cookie.duration_seconds":  {applicationOnly, "86400", between(1, 604800)},

	"proxy_protocol_v2.enabled": {networkOnly, "false", boolean},
	preserveClientIP:            {networkOnly, "true", boolean},
	terminateOnDeregistration:   {networkOnly, "false", boolean},
	terminateUnhealthy:          {networkOnly, "true", boolean},
	drainUnhealthy:              {networkOnly, "0", between(0, 360000)},

	failOverDeregistered: {[]string{gateway}, "no_rebalance", oneOf("rebalance", "no_rebalance")},
	failOverUnhealthy:    {[]string{gateway}, "no_rebalance", oneOf("rebalance", "no_rebalance")},

	"lambda.multi_value_headers.enabled": {[]string{lambda}, "false", boolean},
}

// stickinessTypes are by family, the default first.
var stickinessTypes = map[string][]string{
	application: {"lb_cookie", "app_cookie"},
	network:     {"source_ip"},
	gateway:     {"source_ip_dest_ip_proto", "source_ip_dest_ip"},
}

func orElse(word string, valid func(string) bool) func(string) bool {
	return func(value string) bool { return value == word || valid(value) }
}

func (g *targetGroup) isUDP() bool { return strings.HasSuffix(text(g.fields, "Protocol"), "UDP") }

func (g *targetGroup) defaultAttributes() map[string]string {
	values := initialAttributes(groupAttributes, g.family())
	if types := stickinessTypes[g.family()]; types != nil {
		values[stickinessType] = types[0]
	}
	switch {
	case g.isUDP():
		values[terminateOnDeregistration], values[terminateUnhealthy] = "true", "false"
	case g.family() == network && g.fields["TargetType"] == "ip":
		values[preserveClientIP] = "false"
	}
	return values
}

func describeGroupAttributes(_ *call, g *targetGroup) (Object, error) {
	return Object{"Attributes": pairs(g.attributes, "Key", "Value")}, nil
}

// modifyGroupAttributes changes all of the listed attributes or none.
func modifyGroupAttributes(c *call, g *targetGroup) (Object, error) {
	values, err := c.changedAttributes("Target group", groupAttributes, g.attributes)
	if err := cmp.Or(err, g.checkAttributes(values)); err != nil {
		return nil, err
	}
	g.attributes = values
	return describeGroupAttributes(c, g)
}

func (g *targetGroup) checkAttributes(values map[string]string) error {
	sticky := values["stickiness.enabled"] == "true"
	switch {
	case !allows(stickinessTypes[g.family()], values[stickinessType]), sticky && g.fields["Protocol"] == "TLS":
		return misconfigured("Stickiness type '%s' is not supported for target groups with the %s protocol", values[stickinessType], g.fields["Protocol"])
	case sticky && values[stickinessType] == "app_cookie" && values[appCookieName] == "":
		return misconfigured("You must set an application cookie name to enable stickiness of type 'app_cookie'")
	case values[anomalyMitigation] == "on" && values[algorithm] != "weighted_random":
		return misconfigured("Anomaly mitigation is only supported with the 'weighted_random' algorithm")
	case g.family() == application && values[slowStart] != "0" && values[algorithm] != "round_robin":
		return misconfigured("You cannot enable slow start with the '%s' algorithm", values[algorithm])
	case g.isUDP() && values[preserveClientIP] != "true":
		return misconfigured("Client IP preservation cannot be disabled for UDP and TCP_UDP target groups")
	case g.isUDP() && values[terminateUnhealthy] == "true":
		return misconfigured("'%s' cannot be enabled for UDP and TCP_UDP target groups", terminateUnhealthy)
	case values[terminateUnhealthy] == "true" && values[drainUnhealthy] != "0":
		return misconfigured("'%s' can only be set when '%s' is false", drainUnhealthy, terminateUnhealthy)
	case values[failOverDeregistered] != values[failOverUnhealthy]:
		return misconfigured("'%s' and '%s' must have the same value", failOverDeregistered, failOverUnhealthy)
	}
	return nil
}
