write = ["ecs:DescribeTaskDefinition", "ecs:DescribeTasks", "ecs:RunTask", "ecs:StopTask"]

optional = {
  "ecs:ListTasks"     = "A task that an earlier apply left running, or whose start had no reply, is not found."
  "logs:GetLogEvents" = "`TF_AWS_FAILURE_LOG_LINES` quotes nothing."
}

own = true
