package fakeaws

import "slices"

// actionConfigurations gives the member that holds the settings of each type of action.
var actionConfigurations = map[string]string{
	"forward": "ForwardConfig", "redirect": "RedirectConfig", "fixed-response": "FixedResponseConfig",
	"authenticate-oidc": "AuthenticateOidcConfig", "authenticate-cognito": "AuthenticateCognitoConfig", "jwt-validation": "JwtValidationConfig",
}

func isRouting(action Object) bool {
	return oneOf("forward", "redirect", "fixed-response")(text(action, "Type"))
}

func badAction(format string, args ...any) error {
	return refuse("InvalidLoadBalancerAction", format, args...)
}

// shownActions returns actions as replies have them: without the client's secret. AWS promises no order, so the last comes first.
func shownActions(actions any) []any {
	shown, _ := cloneValue(actions).([]any)
	for _, action := range elements[Object](shown) {
		delete(object(action, "AuthenticateOidcConfig"), "ClientSecret")
	}
	slices.Reverse(shown)
	return shown
}

// settleActions checks the actions of a listener or a rule, and fills them in.
func (c *call) settleActions(l *listener, actions, former []Object) error {
	routing := where(actions, isRouting)
	if len(routing) != 1 {
		return badAction("Exactly one action of the type forward, redirect or fixed-response must be specified")
	}
	for _, action := range actions {
		kind := text(action, "Type")
		key := actionConfigurations[kind]
		if kind == "forward" && action[key] == nil && action["TargetGroupArn"] != nil {
			action[key] = Object{"TargetGroups": []any{pick(action, "TargetGroupArn")}}
		}
		switch {
		case action[key] == nil || len(pick(action, inOrder(actionConfigurations)...)) > 1 || kind != "forward" && action["TargetGroupArn"] != nil:
			return invalidELB("An action of the type '%s' must have its own configuration, and no other", kind)
		case action["Order"] != nil && !between(1, 50000)(text(action, "Order")):
			return invalidELB("The order of an action must be between 1 and 50000")
		case kind != "forward" && l.balancer.Type != application, !isRouting(action) && l.protocol() != "HTTPS":
			return badAction("Actions of the type '%s' are not supported on %s listeners", kind, l.protocol())
		case !isRouting(action) && (action["Order"] == nil || number(action, "Order") >= number(routing[0], "Order")):
			return badAction("Each action must have an order, and the %s action must be the last", routing[0]["Type"])
		}
		var err error
		switch kind {
		case "forward":
			err = c.settleForward(l, action)
		case "redirect":
			err = settleRedirect(l, object(action, key))
		case "authenticate-oidc", "authenticate-cognito":
			err = settleAuthentication(action, former)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// settleForward leaves a single group in both forms, and several in ForwardConfig alone.
func (c *call) settleForward(l *listener, action Object) error {
	forward := object(action, "ForwardConfig")
	groups := objects(forward, "TargetGroups")
	withDefaults(forward, Object{"TargetGroupStickinessConfig": Object{}})
	stickiness := withDefaults(object(forward, "TargetGroupStickinessConfig"), Object{"Enabled": "false"})
	switch {
	case len(groups) < 1 || len(groups) > 5:
		return invalidELB("A forward action must have between 1 and 5 target groups")
	case action["TargetGroupArn"] != nil && (len(groups) > 1 || groups[0]["TargetGroupArn"] != action["TargetGroupArn"]):
		return invalidELB("You cannot specify both a target group ARN and a forward configuration, unless they name the same single target group")
	case (stickiness["DurationSeconds"] != nil || stickiness["Enabled"] == "true" && l.balancer.Type == application) &&
		!between(1, 604800)(text(stickiness, "DurationSeconds")):
		return invalidELB("Target group stickiness duration must be between 1 and 604800 seconds")
	}
	for _, group := range groups {
		if !between(0, 999)(text(withDefaults(group, Object{"Weight": "1"}), "Weight")) {
			return invalidELB("The weight of a target group must be between 0 and 999")
		}
		if err := c.checkForwarding(l, text(group, "TargetGroupArn")); err != nil {
			return err
		}
	}
	if len(groups) == 1 {
		action["TargetGroupArn"] = groups[0]["TargetGroupArn"]
	}
	return nil
}

func (c *call) checkForwarding(l *listener, groupARN string) error {
	g, err := c.region.targetGroup(groupARN)
	if err != nil {
		return err
	}
	switch user := c.region.balancerOf(groupARN); {
	case g.family() != l.balancer.Type && (g.family() != lambda || l.balancer.Type != application):
		return refuse("IncompatibleProtocols", "The listener and the target group '%s' have incompatible protocols", groupARN)
	case g.family() != lambda && g.fields["VpcId"] != l.balancer.VPC:
		return misconfigured("The following target groups are in a different VPC than load balancer '%s': %s", l.balancer.ARN, groupARN)
	case user != nil && user != l.balancer:
		return refuse("TargetGroupAssociationLimit", "The following target groups cannot be associated with more than one load balancer: %s", groupARN)
	}
	return nil
}

func settleRedirect(l *listener, redirect Object) error {
	unchanged := Object{"Protocol": "#{protocol}", "Host": "#{host}", "Port": "#{port}", "Path": "/#{path}"}
	withDefaults(withDefaults(redirect, unchanged), Object{"Query": "#{query}"})
	switch {
	case matches(redirect, unchanged, sortedKeys(unchanged)...):
		return badAction("The redirect configuration is not valid because it creates a loop")
	case l.protocol() == "HTTPS" && redirect["Protocol"] == "HTTP":
		return badAction("You cannot redirect HTTPS to HTTP")
	}
	return nil
}

// settleAuthentication fills in the defaults. An OIDC action must bring its secret, or ask for the one that it had.
func settleAuthentication(action Object, former []Object) error {
	settings := withDefaults(object(action, actionConfigurations[text(action, "Type")]), Object{
		"Scope": "openid", "SessionCookieName": "AWSELBAuthSessionCookie", "SessionTimeout": "604800", "OnUnauthenticatedRequest": "authenticate",
	})
	if action["Type"] != "authenticate-oidc" {
		return nil
	}
	if settings["UseExistingClientSecret"] == "true" {
		if settings["ClientSecret"] != nil {
			return badAction("You cannot specify a client secret and also use the existing one")
		}
		for _, secret := range valuesAt(listOf(former, itself), "AuthenticateOidcConfig.ClientSecret") {
			settings["ClientSecret"] = secret
		}
	}
	delete(settings, "UseExistingClientSecret")
	if text(settings, "ClientSecret") == "" {
		return badAction("You must either specify a client secret or set UseExistingClientSecret to true")
	}
	return nil
}
