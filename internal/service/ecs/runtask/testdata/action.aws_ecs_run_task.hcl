write = ["ecs:DescribeTaskDefinition", "ecs:DescribeTasks", "ecs:RunTask", "ecs:StopTask"]

optional = {
  "ecs:ListTasks"     = "A task whose start had no reply is not found, so it is neither waited for nor stopped."
  "logs:GetLogEvents" = "`TF_AWS_FAILURE_LOG_LINES` quotes nothing."
}

own = true
