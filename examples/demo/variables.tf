variable "subnet_ids" {
  description = "Subnets in at least two zones."
  type        = list(string)
}

variable "security_group_ids" {
  description = "Security groups for the load balancer and the tasks."
  type        = list(string)
}

variable "cluster" {
  description = "An ECS cluster that has a default Service Connect namespace."
  type        = string
}

variable "task_definition" {
  description = "A task definition with a port named http."
  type        = string
}

variable "role" {
  description = "The name of the role with which ECS issues certificates."
  type        = string
}

variable "bucket" {
  description = "The bucket for the access logs."
  type        = string
}

variable "certificate_authority_id" {
  description = "The id of a private certificate authority."
  type        = string
  default     = "11111111-2222-3333-4444-555555555555"
}
