read  = ["ecs:DescribeServices"]
write = ["ecs:CreateService", "ecs:UpdateService", "ecs:DeleteService", "ecs:TagResource", "ecs:UntagResource"]
list  = ["ecs:ListServices"]

optional = {
  "ecs:DescribeClusters"           = "After an import, a capacity strategy that the service inherits shows as a change."
  "ecs:DescribeServiceDeployments" = "`wait_for_steady_state` still sees a rollback, but may lack its reason."
  "ecs:DescribeTaskDefinition"     = "A new revision of a bare family is not noticed, and removing `network_configuration` is refused."
  "ecs:ListServiceDeployments"     = "`sigint_rollback` cannot roll back, and `wait_for_steady_state` may lack a rollback's reason."
  "ecs:StopServiceDeployment"      = "`sigint_rollback` cannot roll back."
}

newer = [
  "deployment_configuration.lifecycle_hook.hook_target_arn",
  "deployment_configuration.lifecycle_hook.role_arn",
  "deployment_configuration.lifecycle_hook.target_type",
  "deployment_configuration.lifecycle_hook.timeout_configuration",
]

respelt = ["task_definition"]
