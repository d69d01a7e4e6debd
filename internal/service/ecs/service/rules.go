package service

import (
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

const (
	connect        = "service_connect_configuration"
	connectService = connect + ".service."
	deployment     = "deployment_configuration"
	hook           = deployment + ".lifecycle_hook."
	ebsVolume      = "volume_configuration.managed_ebs_volume."
)

var serviceRules = plan.Rules{
	"alarms": {Off: func(b block.Block) plan.Answer {
		return plan.And(plan.Empty(b["alarm_names"]), plan.Is(b["enable"], false), plan.Is(b["rollback"], false))
	}},
	"cluster": {Same: sameName, KeepSpelling: true},
	"deployment_circuit_breaker": {Off: func(b block.Block) plan.Answer {
		return plan.And(plan.Is(b["enable"], false), plan.Is(b["rollback"], false))
	}},
	"deployment_controller":            {Off: func(b block.Block) plan.Answer { return plan.Is(b["type"], "ECS", "") }},
	"iam_role":                         {Same: sameName, KeepSpelling: true},
	"ordered_placement_strategy.field": {Same: samePlacementField, KeepSpelling: true},
	"propagate_tags":                   {Same: plan.SameOrDefault("NONE")},
	"task_definition":                  {Same: sameName, KeepSpelling: true},

	deployment + ".bake_time_in_minutes":                             {Same: sameDigits},
	deployment + ".canary_configuration.canary_bake_time_in_minutes": {Same: sameDigits},
	hook + "hook_details":                                            {Same: sameDetails, KeepSpelling: true},
	hook + "target_type":                                             {Same: plan.SameOrDefault("AWS_LAMBDA"), KeepSpelling: true},
	hook + "timeout_configuration": {KeepSpelling: true, Off: func(b block.Block) plan.Answer {
		return plan.And(plan.Is(b["action"], "", "ROLLBACK"), plan.Is(b["timeout_in_minutes"], "", "1440"))
	}},
	hook + "timeout_configuration.action":                          {Same: plan.SameOrDefault("ROLLBACK")},
	hook + "timeout_configuration.timeout_in_minutes":              {Same: func(prior, next any) bool { return plan.SameOrDefault("1440")(prior, next) || sameDigits(prior, next) }},
	deployment + ".linear_configuration.step_bake_time_in_minutes": {Same: sameDigits},

	connect:                                  {Off: func(b block.Block) plan.Answer { return plan.Is(b["enabled"], false) }},
	connect + ".service":                     {Key: "port_name"},
	connectService + "ingress_port_override": {ZeroIsValue: true},
	connectService + "timeout": {Off: func(b block.Block) plan.Answer {
		return plan.And(plan.Null(b["idle_timeout_seconds"]), plan.Null(b["per_request_timeout_seconds"]))
	}},
	connectService + "timeout.idle_timeout_seconds":        {ZeroIsValue: true},
	connectService + "timeout.per_request_timeout_seconds": {ZeroIsValue: true},

	ebsVolume + "tag_specifications.propagate_tags": {Same: plan.SameOrDefault("NONE")},
	ebsVolume + "volume_type":                       {Same: plan.SameOrDefault("gp3")},
}
