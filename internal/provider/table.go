package provider

import (
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/acm/certificate"
	scalingpolicy "github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling/scheduledaction"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/autoscaling/target"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/cloudmap/namespace"
	discoveryservice "github.com/terraformprovideraws/terraform-provider-aws/internal/service/cloudmap/service"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/cloudwatch/alarm"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/securitygroup"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/securitygrouprule"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/subnet"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/vpc"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2/zones"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecr/image"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecr/lifecyclepolicy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecr/repository"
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
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/accountalias"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/attachment"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/managedpolicy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/policydocument"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/role"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam/rolepolicy"
	kmsalias "github.com/terraformprovideraws/terraform-provider-aws/internal/service/kms/alias"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/kms/key"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/logs/loggroup"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/logs/logstream"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53/record"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53/zone"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/s3/bucketpolicy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/secretsmanager/secret"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/secretsmanager/secretversion"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ssm/parameter"
)

// A row is one type: how to build it, and who serves it under delegation. A new type is ownership.OnRequest,
// so that an upgrade never takes a user's resources from stock.
type row[T any] struct {
	build func() *T
	mark  ownership.Mark
}

var resources = map[string]row[resource.Type]{
	"aws_alb":                                     {alias(loadbalancer.Resource), ownership.Core},
	"aws_alb_listener":                            {alias(listener.Resource), ownership.ByDefault},
	"aws_alb_listener_certificate":                {alias(listenercertificate.Resource), ownership.ByDefault},
	"aws_alb_listener_rule":                       {alias(listenerrule.Resource), ownership.ByDefault},
	"aws_alb_target_group":                        {alias(targetgroup.Resource), ownership.ByDefault},
	"aws_alb_target_group_attachment":             {alias(targetattachment.Resource), ownership.ByDefault},
	"aws_appautoscaling_policy":                   {scalingpolicy.Resource, ownership.ByDefault},
	"aws_appautoscaling_scheduled_action":         {scheduledaction.Resource, ownership.ByDefault},
	"aws_appautoscaling_target":                   {target.Resource, ownership.ByDefault},
	"aws_cloudwatch_log_group":                    {loggroup.Resource, ownership.ByDefault},
	"aws_cloudwatch_log_stream":                   {logstream.Resource, ownership.OnRequest},
	"aws_cloudwatch_metric_alarm":                 {alarm.Resource, ownership.OnRequest},
	"aws_ecr_lifecycle_policy":                    {lifecyclepolicy.Resource, ownership.OnRequest},
	"aws_ecr_repository":                          {repository.Resource, ownership.OnRequest},
	"aws_ecs_cluster":                             {cluster.Resource, ownership.ByDefault},
	"aws_ecs_cluster_capacity_providers":          {capacityproviders.Resource, ownership.ByDefault},
	"aws_ecs_service":                             {service.Resource, ownership.Core},
	"aws_ecs_task_definition":                     {taskdefinition.Resource, ownership.ByDefault},
	"aws_iam_policy":                              {managedpolicy.Resource, ownership.ByDefault},
	"aws_iam_role":                                {role.Resource, ownership.ByDefault},
	"aws_iam_role_policy":                         {rolepolicy.Resource, ownership.Core},
	"aws_iam_role_policy_attachment":              {attachment.Resource, ownership.ByDefault},
	"aws_lb":                                      {loadbalancer.Resource, ownership.Core},
	"aws_lb_listener":                             {listener.Resource, ownership.ByDefault},
	"aws_lb_listener_certificate":                 {listenercertificate.Resource, ownership.ByDefault},
	"aws_lb_listener_rule":                        {listenerrule.Resource, ownership.ByDefault},
	"aws_lb_target_group":                         {targetgroup.Resource, ownership.ByDefault},
	"aws_lb_target_group_attachment":              {targetattachment.Resource, ownership.ByDefault},
	"aws_route53_record":                          {record.Resource, ownership.OnRequest},
	"aws_s3_bucket_policy":                        {bucketpolicy.Resource, ownership.Core},
	"aws_secretsmanager_secret":                   {secret.Resource, ownership.OnRequest},
	"aws_secretsmanager_secret_version":           {secretversion.Resource, ownership.OnRequest},
	"aws_security_group":                          {securitygroup.Resource, ownership.ByDefault},
	"aws_security_group_rule":                     {securitygroup.RuleResource, ownership.OnRequest},
	"aws_service_discovery_http_namespace":        {namespace.HTTP, ownership.OnRequest},
	"aws_service_discovery_private_dns_namespace": {namespace.PrivateDNS, ownership.OnRequest},
	"aws_service_discovery_service":               {discoveryservice.Resource, ownership.OnRequest},
	"aws_ssm_parameter":                           {parameter.Resource, ownership.OnRequest},
	"aws_vpc_security_group_egress_rule":          {securitygrouprule.Egress, ownership.ByDefault},
	"aws_vpc_security_group_ingress_rule":         {securitygrouprule.Ingress, ownership.ByDefault},
}

var dataSources = map[string]row[resource.DataSource]{
	"aws_acm_certificate":                  {certificate.DataSource, ownership.OnRequest},
	"aws_alb":                              {loadbalancer.DataSource, ownership.ByDefault},
	"aws_alb_listener":                     {listener.DataSource, ownership.ByDefault},
	"aws_alb_target_group":                 {targetgroup.DataSource, ownership.ByDefault},
	"aws_availability_zones":               {zones.DataSource, ownership.OnRequest},
	"aws_cloudwatch_log_group":             {loggroup.DataSource, ownership.OnRequest},
	"aws_ecr_image":                        {image.DataSource, ownership.OnRequest},
	"aws_ecr_repository":                   {repository.DataSource, ownership.OnRequest},
	"aws_ecs_cluster":                      {cluster.DataSource, ownership.ByDefault},
	"aws_ecs_deployed_image":               {deployedimage.DataSource, ownership.NotInStock},
	"aws_ecs_task_definition":              {taskdefinition.DataSource, ownership.ByDefault},
	"aws_iam_account_alias":                {accountalias.DataSource, ownership.OnRequest},
	"aws_iam_policy":                       {managedpolicy.DataSource, ownership.OnRequest},
	"aws_iam_policy_document":              {policydocument.DataSource, ownership.Core},
	"aws_iam_role":                         {role.DataSource, ownership.ByDefault},
	"aws_kms_alias":                        {kmsalias.DataSource, ownership.OnRequest},
	"aws_kms_key":                          {key.DataSource, ownership.OnRequest},
	"aws_lb":                               {loadbalancer.DataSource, ownership.ByDefault},
	"aws_lb_listener":                      {listener.DataSource, ownership.ByDefault},
	"aws_lb_target_group":                  {targetgroup.DataSource, ownership.ByDefault},
	"aws_route53_zone":                     {zone.DataSource, ownership.OnRequest},
	"aws_secretsmanager_secret":            {secret.DataSource, ownership.OnRequest},
	"aws_secretsmanager_secret_version":    {secretversion.DataSource, ownership.OnRequest},
	"aws_security_group":                   {securitygroup.DataSource, ownership.ByDefault},
	"aws_security_groups":                  {securitygroup.IDsDataSource, ownership.OnRequest},
	"aws_service_discovery_dns_namespace":  {namespace.DNSDataSource, ownership.OnRequest},
	"aws_service_discovery_http_namespace": {namespace.HTTPDataSource, ownership.OnRequest},
	"aws_ssm_parameter":                    {parameter.DataSource, ownership.OnRequest},
	"aws_subnet":                           {subnet.DataSource, ownership.ByDefault},
	"aws_subnets":                          {subnet.IDsDataSource, ownership.ByDefault},
	"aws_vpc":                              {vpc.DataSource, ownership.ByDefault},
}

// frameworkDataSources are built by package meta, so their rows have only the mark.
var frameworkDataSources = map[string]ownership.Mark{
	"aws_caller_identity": ownership.Core,
	"aws_partition":       ownership.Core,
	"aws_region":          ownership.Core,
}

// actions are all this provider's own: stock has none of these names.
var actions = map[string]func() *resource.Action{
	"aws_ecs_run_task": runtask.Action,
}

// alias serves a type under its older name, which has no list resource in hashicorp/aws.
func alias(build func() *resource.Type) func() *resource.Type {
	return func() *resource.Type {
		t := build()
		t.List = resource.List{}
		return t
	}
}
