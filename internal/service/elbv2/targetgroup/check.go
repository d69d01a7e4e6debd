package targetgroup

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// check refuses what AWS would, among the arguments that are about to be sent. What is unknown is checked at apply.
func check(p *resource.Planning) error {
	group := p.Desired
	if block.IsUnknown(group["target_type"]) {
		return nil
	}
	var problems []error
	if p.Creating() && group.String("target_type") != lambda {
		for _, name := range []string{"port", "protocol", "vpc_id"} {
			if group[name] == nil || group[name] == "" {
				problems = append(problems, block.Path{name}.Problem("Missing required argument", "%s is required unless target_type is \"lambda\".", name))
			}
		}
	}
	if seconds := group.Int("slow_start"); seconds > 0 && seconds < 30 {
		problems = append(problems, block.Path{"slow_start"}.Problem("Invalid slow start", "slow_start must be 0, or from 30 to 900."))
	}
	const algorithm = "load_balancing_algorithm_type"
	sent := takes(group, "slow_start") && plan.Or(p.Changed("slow_start"), p.Changed(algorithm)) == plan.Yes
	if sent && group.Int("slow_start") > 0 && !slices.Contains([]string{"", "round_robin"}, group.String(algorithm)) {
		problems = append(problems, block.Path{"slow_start"}.Problem("Invalid slow start", "slow_start works only with round robin. Set it to 0, or set %s = \"round_robin\".", algorithm))
	}
	if p.Changed("health_check") == plan.Yes {
		problems = append(problems, checkHealthCheck(group), checkDefaultTimeout(p), checkMatcher(p.Config, group))
	}
	return errors.Join(append(problems, checkStickiness(p), checkAttributeLists(p))...)
}

func checkAttributeLists(p *resource.Planning) error {
	for _, name := range []string{"target_failover", "target_health_state"} {
		if p.Changed(name) == plan.Yes && len(p.Desired.Blocks(name)) > 1 {
			return block.Path{name}.Problem("Too many blocks", "AWS holds one %s for a target group. Remove the other blocks.", name)
		}
	}
	const state = "target_health_state"
	if plan.And(p.Changed(state), protocolIs(p.Desired, "UDP", "TCP_UDP")) == plan.Yes && p.Desired.Child(state).Bool(terminateUnhealthy) {
		return unsuitable(state, terminateUnhealthy, "cannot be true when the group's protocol is %s. Set it to false.", protocolOf(p.Desired))
	}
	return nil
}

func unsuitable(blockName, name, format string, args ...any) error {
	path := block.Path{blockName, 0, name}
	return path.Problem("Setting does not fit the target group", "%s %s", path, fmt.Sprintf(format, args...))
}

func checkHealthCheck(group block.Block) error {
	check, targetType := group.Child("health_check"), group.String("target_type")
	isHTTP, isTCPCheck := protocolIs(group, application...) == plan.Yes, protocolIs(check, "TCP") == plan.Yes
	interval, timeout := check.Int("interval"), check.Int("timeout")
	switch {
	case check["enabled"] == false && targetType != lambda:
		return unsuitable("health_check", "enabled", "can be false only when target_type is \"lambda\". Leave it out.")
	case isTCPCheck && (targetType == lambda || targetType == "alb"):
		return unsuitable("health_check", "protocol", "cannot be TCP when target_type is %q. Leave it out.", targetType)
	case isTCPCheck && isHTTP:
		return unsuitable("health_check", "protocol", "cannot be TCP when the group's protocol is %s. Use HTTP or HTTPS.", protocolOf(group))
	case isTCPCheck && check.String("path") != "":
		return unsuitable("health_check", "path", "cannot be set for a TCP check. Leave it out, or check over HTTP or HTTPS.")
	case isTCPCheck && check.String("matcher") != "":
		return unsuitable("health_check", "matcher", "cannot be set for a TCP check. Leave it out, or check over HTTP or HTTPS.")
	case check["enabled"] != false && interval > 0 && (timeout > interval || timeout == interval && isHTTP):
		return unsuitable("health_check", "timeout", "must be shorter than the interval. Set a shorter timeout or a longer interval.")
	}
	return nil
}

// checkDefaultTimeout is for a new group whose check has no timeout, and gets AWS's.
func checkDefaultTimeout(p *resource.Planning) error {
	var timeout int32
	switch {
	case !p.Creating(), p.Config.Child("health_check")["timeout"] != nil, p.Desired.Child("health_check")["enabled"] == false:
	case p.Desired.String("target_type") == lambda:
		timeout = 30
	case protocolIs(p.Desired, application...) == plan.Yes:
		timeout = 5
	}
	if interval := p.Desired.Child("health_check").Int("interval"); interval > 0 && interval <= timeout {
		return unsuitable("health_check", "interval", "is %d, and must be longer than the timeout, which AWS sets to %d for this group. Set a longer interval or a shorter timeout.", interval, timeout)
	}
	return nil
}

func checkMatcher(config, group block.Block) error {
	least, most, kind := 200, 599, "HTTP codes"
	switch {
	case protocolIs(group, application...) == plan.No:
	case block.IsUnknown(group["protocol"]), block.IsUnknown(config["protocol_version"]):
		least = 0
	case isGRPC(group):
		least, most, kind = 0, 99, "gRPC codes"
	default:
		most = 499
	}
	for _, text := range strings.FieldsFunc(group.Child("health_check").String("matcher"), func(r rune) bool { return r < '0' || r > '9' }) {
		if !isNumber(text, least, most) {
			return unsuitable("health_check", "matcher", "must hold %s from %d to %d for this protocol and protocol_version.", kind, least, most)
		}
	}
	return nil
}

func checkStickiness(p *resource.Planning) error {
	group, stickiness := p.Desired, p.Desired.Child("stickiness")
	kind, enabled := stickiness.String("type"), stickiness.Bool("enabled")
	if targetType := group.String("target_type"); targetType == lambda || targetType == "alb" {
		if enabled && p.Creating() {
			return unsuitable("stickiness", "enabled", "cannot be true when target_type is %q. Remove the block.", targetType)
		}
		return nil
	}
	var fitting []string
	switch protocol := protocolOf(group); {
	case p.Changed("stickiness") != plan.Yes, protocol == "", kind == "":
		return nil
	case protocol == "TLS" && enabled:
		return unsuitable("stickiness", "enabled", "cannot be true when the group's protocol is TLS. Remove the block.")
	case slices.Contains(application, protocol):
		fitting = []string{"lb_cookie", "app_cookie"}
	case slices.Contains(gateway, protocol):
		fitting = []string{"source_ip_dest_ip", "source_ip_dest_ip_proto"}
	default:
		fitting = []string{"source_ip"}
	}
	switch name := stickiness["cookie_name"]; {
	case !slices.Contains(fitting, kind):
		return unsuitable("stickiness", "type", "must be one of %q when the group's protocol is %s, even while stickiness is off.", fitting, protocolOf(group))
	case kind == "app_cookie" && enabled && (name == nil || name == ""):
		return unsuitable("stickiness", "cookie_name", "is required for the type app_cookie. Name the application's cookie, or use lb_cookie.")
	}
	return nil
}
