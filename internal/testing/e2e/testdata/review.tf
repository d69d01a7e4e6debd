variable "step" { type = number }
variable "password" {
  default   = "hunter2-secret"
  sensitive = true
}

resource "aws_ecs_task_definition" "private" {
  family = "private"
  memory = 512 * var.step
  container_definitions = jsonencode([
    {
      name         = "app"
      image        = "registry.example.com/hidden-image:${var.step}"
      portMappings = [{ containerPort = 8080 + var.step }]
      environment = concat(
        [{ name = "PASSWORD", value = "${var.password}-${var.step}" }, { name = "STEADY", value = "steady-value" }],
        var.step > 1 ? [{ name = "ADDED", value = "added-value" }] : [],
      )
    },
    { name = "sidecar", image = "envoy" },
  ])
}

resource "aws_ecs_task_definition" "open" {
  for_each           = toset(["a\n```\n@team"])
  family             = "open"
  execution_role_arn = "arn:aws:iam::123456789012:role/case"
  container_definitions = jsonencode([{
    name        = "app"
    image       = "shop:${var.step}"
    memory      = 128
    environment = [{ name = "GREETING", value = var.step > 1 ? "\n```\n# <img src=x> \u001b[2J" : "hello" }]
    secrets     = var.step > 1 ? [] : [{ name = "KEY", valueFrom = "key" }]
  }])
}

resource "aws_iam_role_policy" "own" {
  name = "own"
  role = "case"
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      { Sid = "Read", Effect = "Allow", Action = slice(["s3:GetObject", "s3:ListBucket"], 0, var.step), Resource = "*" },
      { Sid = "Steady", Effect = "Allow", Action = "sqs:SendMessage", Resource = "*" },
    ]
  })
}
