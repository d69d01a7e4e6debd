package plandiff

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// A Reason says that a difference is deliberate, and where the guides describe it.
type Reason struct {
	// Subject is a message's summary, or words of the guide's own by which a reader finds the case in the section.
	Subject string `json:"subject"`
	Guide   string `json:"guide"`
}

const (
	guides         = "docs/guides/"
	plansGuide     = guides + "differences.md#plans"
	spellingsGuide = guides + "differences.md#spellings"
	stateGuide     = guides + "differences.md#state-and-logs"
	dnsGuide       = guides + "dns-records.md"
	groupRuleGuide = guides + "security-groups.md#aws_security_group_rule"
	comparingGuide = guides + "comparing.md"

	dependents = "aws_appautoscaling_target aws_appautoscaling_policy aws_appautoscaling_scheduled_action " +
		"aws_iam_role_policy aws_iam_role_policy_attachment aws_ecs_cluster_capacity_providers aws_cloudwatch_log_stream " +
		"aws_ecr_lifecycle_policy aws_secretsmanager_secret_version"
	listeners = "aws_lb_listener aws_alb_listener aws_lb_listener_rule aws_alb_listener_rule"
	record    = "aws_route53_record"
	groupRule = "aws_security_group_rule"
	service   = "aws_ecs_service"
	balancer  = "aws_lb aws_alb"
	parameter = "aws_ssm_parameter"
	// valueHolders are the types of which an import reads no value.
	valueHolders = parameter + " aws_secretsmanager_secret_version"
)

var unreadValue = Reason{"An import reads no value", guides + "secrets.md#importing-a-parameter-or-a-secret-version"}

// deliberateValues has the differences in values. Types and paths are lists with spaces between, and a path covers
// what lies below it. Keep each condition narrow: a fault that passes for deliberate is never reported.
var deliberateValues = []struct {
	types, paths string
	when         func(evidence) bool
	Reason
}{
	{service, "desired_count", func(e evidence) bool { return e.oursKeeps && isZero(e.stock) }, Reason{"desired_count", plansGuide}},
	{service, "volume_configuration alarms propagate_tags deployment_configuration.lifecycle_hook",
		func(e evidence) bool { return e.stockKeeps && (isEmpty(e.ours) || e.ours == "NONE") }, Reason{"Removing a volume", plansGuide}},
	{service, "platform_version", func(e evidence) bool { return e.oursKeeps && e.stock == "LATEST" }, Reason{`platform_version = "LATEST"`, plansGuide}},
	{service, "capacity_provider_strategy", func(e evidence) bool { return isEmpty(e.stock) && e.oursKeeps || isEmpty(e.ours) && !e.planned },
		Reason{"A capacity strategy inherited from the cluster", plansGuide}},
	{service, "launch_type", func(e evidence) bool {
		return e.oursKeeps && as[object](element(e.resource["deployment_controller"], 0))["type"] == "EXTERNAL"
	}, Reason{"A new `launch_type` on an `EXTERNAL` service", plansGuide}},
	{service, "cluster iam_role task_definition", func(e evidence) bool { return e.oursKeeps && lastName(e.stock) == lastName(e.ours) },
		Reason{"changing the spelling changes nothing", spellingsGuide}},
	{service, "task_definition", func(e evidence) bool { return e.planned && strings.HasPrefix(lastName(e.ours), lastName(e.stock)+":") },
		Reason{"bare family", spellingsGuide}},
	{service, "service_connect_configuration.service.timeout service_connect_configuration.service.ingress_port_override",
		func(e evidence) bool { return e.ours == nil && isZero(e.stock) }, Reason{"is null, not 0", stateGuide}},
	{service, "triggers", func(e evidence) bool { return e.planned && e.resource == nil }, Reason{"A new service keeps its `triggers`", stateGuide}},
	{balancer, "access_logs", func(e evidence) bool { return isEmpty(e.ours) && e.resource["load_balancer_type"] == "gateway" },
		Reason{"A gateway has no blank `access_logs` block", stateGuide}},
	{balancer, "subnet_mapping.ipv6_address", func(e evidence) bool { return e.oursKeeps && isEmpty(e.stock) }, Reason{"`ipv6_address`", plansGuide}},
	{"aws_appautoscaling_policy " + listeners, "alarm_arns default_action.order action.order",
		func(e evidence) bool { return e.bothUpdate && e.ours == unknown{} }, Reason{"known after apply", comparingGuide + "#old-values-that-stock-keeps-in-a-plan"}},
	{listeners, "default_action.forward action.forward",
		func(e evidence) bool { return e.bothUpdate && isEmpty(e.ours) }, Reason{"`forward` block", comparingGuide + "#old-values-that-stock-keeps-in-a-plan"}},
	{valueHolders, "value version secret_string secret_binary",
		func(e evidence) bool { return lacksValue(e.resource) && (isEmpty(e.ours) || e.ours == unknown{}) }, unreadValue},
	{valueHolders, "has_value_wo has_secret_string_wo", func(e evidence) bool { return lacksValue(e.resource) && e.planned }, unreadValue},
	{parameter, "version key_id", func(e evidence) bool { return e.bothUpdate && e.ours == unknown{} }, Reason{"known after apply", comparingGuide + "#old-values-that-stock-keeps-in-a-plan"}},
	{groupRule, "from_port to_port", func(e evidence) bool {
		return isZero(e.stock) && e.resource["protocol"] == "-1" && (!e.planned || e.oursKeeps)
	},
		Reason{"State keeps the ports as they are written", groupRuleGuide}},
	{record, "id", func(e evidence) bool { return e.bothUpdate && e.stockKeeps }, Reason{"the new `id`", dnsGuide + "#changing-the-type-or-the-routing"}},
	{record, "records", func(e evidence) bool { return sameLetters(e.stock, e.ours) }, Reason{"are one value", dnsGuide + "#spellings"}},
	{"aws_s3_bucket_policy aws_iam_role_policy aws_iam_policy aws_iam_role", "policy assume_role_policy",
		func(e evidence) bool { return e.stockKeeps && e.ours != unknown{} }, Reason{"Anything else is a change", guides + "policies.md#comparison"}},
}

// deliberateReplacements has the attributes for which only one provider replaces a resource.
var deliberateReplacements = []struct {
	types, attributes string
	byStock           bool
	Reason
}{
	{service, "network_configuration", false, Reason{"Removing `network_configuration`", plansGuide}},
	{balancer, "subnets subnet_mapping", true, Reason{"A network load balancer loses a subnet", plansGuide}},
	{balancer, "subnets subnet_mapping", false, Reason{"A load balancer moves to another VPC", plansGuide}},
	{record, "type", true, Reason{"A new `type`", dnsGuide + "#changing-the-type-or-the-routing"}},
	{record, "name zone_id", true, Reason{"are one value", dnsGuide + "#spellings"}},
	{"aws_service_discovery_service", "health_check_custom_config", true, Reason{"`health_check_custom_config`", guides + "cloud-map.md#spellings"}},
	{groupRule, "cidr_blocks ipv6_cidr_blocks prefix_list_ids source_security_group_id self", true, Reason{"is repaired in place", groupRuleGuide}},
	{dependents, "id", false, Reason{"with `id` as the cause", guides + "differences.md#objects-that-hang-on-a-replaced-one"}},
}

// deliberateMessages has the summaries of errors and warnings that only this provider gives, by their place in the guides.
// To mark a new one, add its summary. Its detail is then printed too, so it must quote no argument's value.
var deliberateMessages = map[string][]string{
	guides + "differences.md#refused-at-plan": {
		"Blank required argument", "Empty required argument", "Blank element", "Empty test_traffic_rules block", "Too many test_traffic_rules blocks",
		"Settings of another strategy", "Invalid placement field", "Missing task_definition", "Cannot remove task_definition",
		"Cannot remove network_configuration", "Cannot remove a gateway's subnet", "No subnets", "Invalid bucket", "Empty key in hook_details", "Invalid timeout",
	},
	guides + "differences.md#warnings": {
		"Update may turn out to need a replacement", "Security groups kept", "Minimum healthy percent kept", "Minimum healthy percent not sent",
		"Desired count not sent", "Change not sent", "Tags not sent", "Ignored tag not sent", "Capacity reservation not refreshed",
		"Namespace taken to be unchanged", "Namespace taken to be changed", "Provider setting not known yet", "No role is assumed",
		"Two resources manage one object", "Inline list and separate resources undo each other", "Setting has no effect", "Stickiness stays on",
		"Replacing a target group that is in use", "Replacing a security group that is in use", "Deleting a policy that a role holds",
		"The account's retention policy applies",
	},
	comparingGuide + "#checks-that-stock-leaves-to-aws": {
		"Action lacks its settings", "Empty condition", "Invalid condition", "Invalid priority", "Invalid slow start", "Missing capacity",
		"Missing certificate", "Missing trust store", "Repeated rule", "Rule allows nothing", "Ports have no effect", "Too many blocks",
		"Null element",
	},
	comparingGuide + "#checks-before-a-deployment":            deploymentChecks,
	guides + "secrets.md#checks-at-plan":                      {"Value too long"},
	guides + "ecr.md#deleting-a-repository-that-has-images":   {"Key taken to be changed"},
	guides + "ecr.md#checks-at-plan":                          {"Filters need a mutability with exclusions"},
	guides + "cloud-map.md#checks-at-plan":                    {"Missing namespace", "Missing health check type"},
	guides + "alarms.md#checks-at-plan":                       {"Invalid alarm"},
	guides + "policies.md#checks":                             {"Invalid policy", "Invalid policy document", "Doubtful policy", "Invalid policy sent anyway"},
	guides + "policies.md#differences-from-hashicorpaws":      {"Empty policy document"},
	guides + "task-definitions.md#checks":                     {"Invalid container definitions", "Part of container_definitions is not sent"},
	guides + "load-balancing.md#weights-that-ecs-shifts":      {"Two forms of a forward disagree"},
	guides + "load-balancing.md#priorities":                   {"Two rules have one priority"},
	guides + "load-balancing.md#health-checks-and-stickiness": {"Setting does not fit the target group"},
	guides + "security-groups.md#spellings":                   {"Ports under protocol -1"},
	guides + "delegation.md#error-messages-about-delegation":  {"The stock AWS provider is newer than this provider"},
}

// deploymentChecks are the summaries of package preflight. Their details name parts of a task definition, which may be a sensitive one.
var deploymentChecks = []string{
	"AWS would refuse the containers", "No such Fargate size", "Setting does not suit Fargate", "Missing execution role",
	"The service does not fit its task definition", "The service does not fit its target group",
	"ECS cannot assume the execution role", "The execution role lacks a permission", "The load balancer cannot reach the tasks",
	"Image not found", "Image is built for another processor", "Log group not found", "Secret not found",
}

// evidence is what a condition may go by.
type evidence struct {
	stock, ours any
	// planned is false for a value that was read.
	planned bool
	// stockKeeps and oursKeeps say that a side plans the value that it read.
	stockKeeps, oursKeeps bool
	// bothUpdate holds for a planned value of a resource that both sides change in place.
	bothUpdate bool
	// resource is the object as we read it, or nil for a new one.
	resource object
}

func (p pair) reasonForValue(kind string, m mismatch) *Reason {
	e := evidence{stock: m.stock, ours: m.ours, planned: kind == kindPlanned, resource: p.ours.before}
	keeps := func(i *instance) bool {
		return e.planned && i.before != nil && reflect.DeepEqual(i.before[m.at.attribute], i.after[m.at.attribute])
	}
	e.stockKeeps, e.oursKeeps = keeps(p.stock), keeps(p.ours)
	e.bothUpdate = e.planned && p.stock.action == string(tfjson.ActionUpdate) && p.ours.action == p.stock.action
	for i, row := range deliberateValues {
		covers := func(path string) bool { return strings.HasPrefix(m.at.schema+".", path+".") }
		if p.isOneOf(row.types) && slices.ContainsFunc(strings.Fields(row.paths), covers) && row.when(e) {
			return &deliberateValues[i].Reason
		}
	}
	return nil
}

// reasonForAction finds the action deliberate if it follows from planned values that all are, or from a listed replacement.
func (p pair) reasonForAction(planned []Difference) *Reason {
	for i, row := range deliberateReplacements {
		replacing, other := p.ours, p.stock
		if row.byStock {
			replacing, other = other, replacing
		}
		isUnlisted := func(attribute string) bool { return !slices.Contains(strings.Fields(row.attributes), attribute) }
		if p.isOneOf(row.types) && other.action != replace && len(replacing.forcing) > 0 && !slices.ContainsFunc(replacing.forcing, isUnlisted) {
			return &deliberateReplacements[i].Reason
		}
	}
	switch {
	case p.ours.action == replace, slices.ContainsFunc(planned, func(d Difference) bool { return d.Deliberate == nil }):
		return nil
	case p.isOneOf(valueHolders) && lacksValue(p.ours.before) && p.stock.action == noChange && p.ours.action == string(tfjson.ActionUpdate):
		return &unreadValue // Both may plan the same values, and differ only in what they read.
	case len(planned) == 0:
		return nil
	}
	return planned[0].Deliberate
}

// lacksValue holds for a parameter or a secret version that no configuration has given its value since an import.
func lacksValue(read object) bool {
	return read != nil && !slices.ContainsFunc([]string{"value", "insecure_value", "has_value_wo", "secret_string", "secret_binary", "has_secret_string_wo"},
		func(name string) bool { return !isBlank(read[name]) })
}

func reasonForMessage(summary string) *Reason {
	for guide, summaries := range deliberateMessages {
		if known, _, _ := strings.Cut(summary, ": "); slices.Contains(summaries, known) { // Some go on to name a setting.
			return &Reason{known, guide}
		}
	}
	return nil
}

func (p pair) isOneOf(types string) bool {
	return p.ours.ofAWS && slices.Contains(strings.Fields(types), p.ours.kind)
}

func isZero(value any) bool { return value == nil || value == json.Number("0") || value == 0.0 }

// sameLetters reports whether two values differ only in case, in final dots and in quotes.
func sameLetters(a, b any) bool {
	letters := func(value any) string {
		text := strings.ReplaceAll(fmt.Sprint(value)+"]", ".]", "]")
		return strings.NewReplacer(". ", " ", `" "`, "", `"`, "").Replace(text)
	}
	return strings.EqualFold(letters(a), letters(b))
}

// lastName returns the name at the end of an ARN or a path.
func lastName(value any) string {
	text := as[string](value)
	return text[strings.LastIndex(text, "/")+1:]
}
