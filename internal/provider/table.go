package provider

import (
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	scalingpolicy "github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling/scheduledaction"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling/target"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/securitygroup"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/securitygrouprule"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/subnet"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/vpc"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/capacityproviders"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/cluster"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/deployedimage"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/runtask"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/service"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/taskdefinition"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/listener"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/listenercertificate"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/listenerrule"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/loadbalancer"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/targetattachment"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/targetgroup"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/attachment"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/managedpolicy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/policydocument"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/role"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/rolepolicy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/logs/loggroup"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/s3/bucketpolicy"
)

// table lists what the engine serves. The data sources of package meta are the framework's.
var table = resource.Table{
	Resources: map[string]func() *resource.Type{
		"aws_alb":                             alias(loadbalancer.Resource),
		"aws_alb_listener":                    alias(listener.Resource),
		"aws_alb_listener_certificate":        alias(listenercertificate.Resource),
		"aws_alb_listener_rule":               alias(listenerrule.Resource),
		"aws_alb_target_group":                alias(targetgroup.Resource),
		"aws_alb_target_group_attachment":     alias(targetattachment.Resource),
		"aws_appautoscaling_policy":           scalingpolicy.Resource,
		"aws_appautoscaling_scheduled_action": scheduledaction.Resource,
		"aws_appautoscaling_target":           target.Resource,
		"aws_cloudwatch_log_group":            loggroup.Resource,
		"aws_ecs_cluster":                     cluster.Resource,
		"aws_ecs_cluster_capacity_providers":  capacityproviders.Resource,
		"aws_ecs_service":                     service.Resource,
		"aws_ecs_task_definition":             taskdefinition.Resource,
		"aws_iam_policy":                      managedpolicy.Resource,
		"aws_iam_role":                        role.Resource,
		"aws_iam_role_policy":                 rolepolicy.Resource,
		"aws_iam_role_policy_attachment":      attachment.Resource,
		"aws_lb":                              loadbalancer.Resource,
		"aws_lb_listener":                     listener.Resource,
		"aws_lb_listener_certificate":         listenercertificate.Resource,
		"aws_lb_listener_rule":                listenerrule.Resource,
		"aws_lb_target_group":                 targetgroup.Resource,
		"aws_lb_target_group_attachment":      targetattachment.Resource,
		"aws_s3_bucket_policy":                bucketpolicy.Resource,
		"aws_security_group":                  securitygroup.Resource,
		"aws_vpc_security_group_egress_rule":  securitygrouprule.Egress,
		"aws_vpc_security_group_ingress_rule": securitygrouprule.Ingress,
	},
	DataSources: map[string]func() *resource.DataSource{
		"aws_alb":                 loadbalancer.DataSource,
		"aws_alb_listener":        listener.DataSource,
		"aws_alb_target_group":    targetgroup.DataSource,
		"aws_ecs_cluster":         cluster.DataSource,
		"aws_ecs_deployed_image":  deployedimage.DataSource,
		"aws_ecs_task_definition": taskdefinition.DataSource,
		"aws_iam_policy_document": policydocument.DataSource,
		"aws_iam_role":            role.DataSource,
		"aws_lb":                  loadbalancer.DataSource,
		"aws_lb_listener":         listener.DataSource,
		"aws_lb_target_group":     targetgroup.DataSource,
		"aws_security_group":      securitygroup.DataSource,
		"aws_subnet":              subnet.DataSource,
		"aws_subnets":             subnet.IDsDataSource,
		"aws_vpc":                 vpc.DataSource,
	},
	Actions: map[string]func() *resource.Action{
		"aws_ecs_run_task": runtask.Action,
	},
}

// alias serves a type under its older name, which has no list resource in hashicorp/aws.
func alias(build func() *resource.Type) func() *resource.Type {
	return func() *resource.Type {
		t := build()
		t.List = nil
		return t
	}
}

// Resources builds every resource type, by name.
func Resources() map[string]*resource.Type { return buildAll(table.Resources) }

// DataSources builds every data source of the table, by name.
func DataSources() map[string]*resource.DataSource { return buildAll(table.DataSources) }

func buildAll[T any](builders map[string]func() *T) map[string]*T {
	built := make(map[string]*T, len(builders))
	for name, build := range builders {
		built[name] = build()
	}
	return built
}
