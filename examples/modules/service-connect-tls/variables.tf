variable "name" {
  description = "Name of the service."
  type        = string
}

variable "cluster" {
  description = "Name or ARN of the cluster."
  type        = string
}

variable "task_definition" {
  description = "A task definition in the awsvpc network mode, as family:revision or an ARN."
  type        = string
}

variable "desired_count" {
  description = "Number of tasks."
  type        = number
  default     = 1
}

variable "subnet_ids" {
  description = "Subnets of the tasks."
  type        = list(string)
}

variable "security_group_ids" {
  description = "Security groups of the tasks. Without any, they get the VPC's default one."
  type        = list(string)
  default     = []
}

variable "namespace" {
  description = "Name or ARN of the Cloud Map namespace. Defaults to the cluster's."
  type        = string
  default     = null
}

variable "port_name" {
  description = "Name of the port mapping in the task definition."
  type        = string
  default     = "http"
}

variable "client_port" {
  description = "Port on which other services reach this one."
  type        = number
  default     = 80
}

variable "tls" {
  description = "{ issuer_cert_authority = { aws_pca_authority_arn = ARN }, role_arn = ARN }, and optionally kms_key. Leave it out for no TLS."
  default     = null

  # Converting to an object drops extra attributes in silence. A map keeps them for the validation to see.
  type = object({
    issuer_cert_authority = map(any)
    role_arn              = string
    kms_key               = optional(string)
  })

  validation {
    condition = alltrue([
      for tls in var.tls[*] :
      try(length(tls.issuer_cert_authority) == 1 && startswith(tls.issuer_cert_authority.aws_pca_authority_arn, "arn:"), false)
    ])
    error_message = "Write the authority's ARN once, and nothing beside it: issuer_cert_authority = { aws_pca_authority_arn = \"arn:...\" }."
  }
}
