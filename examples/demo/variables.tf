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

variable "subnet_ids" {
  description = "Subnets in at least two zones."
  type        = list(string)
}

variable "bucket" {
  description = "The bucket for the load balancer's access logs."
  type        = string
}
