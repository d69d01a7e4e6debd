read  = ["ecs:DescribeServices"]
write = ["ecs:CreateService", "ecs:UpdateService", "ecs:DeleteService", "ecs:TagResource", "ecs:UntagResource"]
list  = ["ecs:ListServices"]

optional = {
  "ecs:DescribeClusters"           = "After an import, a capacity strategy that the service inherits shows as a change."
  "ecs:DescribeServiceDeployments" = "`wait_for_steady_state` still sees a rollback, but may lack its reason."
  "ecs:DescribeTaskDefinition"     = "A bare family is sent at every apply, removing `network_configuration` is refused, a failure names no log, and the service is not checked against a revision that exists."
  "ecs:ListServiceDeployments"     = "`sigint_rollback` cannot roll back, and `wait_for_steady_state` may lack a rollback's reason."
  "ecs:StopServiceDeployment"      = "`sigint_rollback` cannot roll back."

  "ecs:DescribeTasks"                         = "A failed deployment's error does not say why its tasks stopped."
  "ecs:ListTasks"                             = "A failed deployment's error does not say why its tasks stopped."
  "elasticloadbalancing:DescribeTargetHealth" = "A failed deployment's error does not list unhealthy targets."
  "logs:GetLogEvents"                         = "`TF_AWS_FAILURE_LOG_LINES` quotes nothing."

  "servicediscovery:GetNamespace" = "After an import, a Service Connect namespace's name is taken to be the ARN that AWS reports, with a warning."

  "ec2:DescribeSecurityGroups"                 = "The load balancer's way to the tasks is not checked before a deployment."
  "ec2:DescribeSubnets"                        = "The target group's VPC is not checked before a deployment."
  "elasticloadbalancing:DescribeLoadBalancers" = "For a load balancer of another configuration, a rule from any source counts as open."
  "elasticloadbalancing:DescribeTargetGroups"  = "A target group of another configuration is not checked before a deployment."

  "ecr:DescribePullThroughCacheRules" = "An image that a pull through cache has yet to fetch counts as missing."

  "ecr:BatchGetImage"             = "The image is not checked before a deployment."
  "iam:GetRole"                   = "The execution role's trust policy is not checked before a deployment."
  "iam:SimulatePrincipalPolicy"   = "The execution role's permissions are not checked before a deployment."
  "logs:DescribeLogGroups"        = "The log group is not checked before a deployment."
  "secretsmanager:DescribeSecret" = "Secrets are not checked before a deployment."
  "ssm:DescribeParameters"        = "Parameters are not checked before a deployment."
}

newer = [
  "deployment_configuration.lifecycle_hook.hook_target_arn",
  "deployment_configuration.lifecycle_hook.role_arn",
  "deployment_configuration.lifecycle_hook.target_type",
  "deployment_configuration.lifecycle_hook.timeout_configuration",
]

respelt = ["task_definition"]

account_lacks = { "step 4" = "It names roles, target groups and a certificate authority that the fixtures lack." }
moto_lacks    = { "step 4" = "Its CreateService drops most of the settings." }

unsent = {
  "deployment_configuration.lifecycle_hook.target_type"                              = "Stock 6.46.0 lacks it, so no step can be recorded. TestWhollyGeneratedPlansHold finds it in the fake."
  "deployment_configuration.lifecycle_hook.timeout_configuration.action"             = "The same."
  "deployment_configuration.lifecycle_hook.timeout_configuration.timeout_in_minutes" = "The same."
}
