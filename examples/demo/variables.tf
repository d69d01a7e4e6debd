variable "name" {
  description = "Name of the service, and the start of the names of its parts."
  type        = string
  default     = "shop"
}

variable "image" {
  description = "The image to run. It must listen on port 8080."
  type        = string
  default     = "registry.example.com/shop:1"
}

variable "container_port" {
  description = "The port that the container maps. The service expects 8080, so the plan refuses any other."
  type        = number
  default     = 8080
}

variable "subnet_ids" {
  description = "Subnets in at least two zones."
  type        = list(string)
}

variable "bucket" {
  description = "The bucket for the load balancer's access logs."
  type        = string
}
