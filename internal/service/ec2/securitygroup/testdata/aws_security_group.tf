resource "aws_security_group" "test" {
  name   = var.name
  vpc_id = var.vpc_id
  tags   = { changed = "one", dropped = "soon" }
  ingress = [{
    protocol    = "tcp", from_port = 443, to_port = 443, cidr_blocks = ["10.0.0.0/16"], ipv6_cidr_blocks = ["2001:db8::/32"]
    description = "web", prefix_list_ids = [], security_groups = [var.security_group_ids[0]], self = true
  }]
  egress = [{
    protocol    = "-1", from_port = 0, to_port = 0, cidr_blocks = ["10.0.0.0/8"], ipv6_cidr_blocks = []
    description = "", prefix_list_ids = [], security_groups = [], self = false
  }]
}

resource "aws_security_group" "test" {
  name   = var.name
  vpc_id = var.vpc_id
  tags   = { changed = "two", added = "new" }
  ingress = [{
    protocol    = "6", from_port = 443, to_port = 443, cidr_blocks = ["10.1.0.0/16"], ipv6_cidr_blocks = ["2001:db8::/32"]
    description = "web", prefix_list_ids = [], security_groups = [], self = true
  }]
  egress = []
}

resource "aws_security_group" "test" {
  name        = var.name
  description = "Reaches the database"
  vpc_id      = var.vpc_id

  ingress = [{
    protocol    = "udp", from_port = 53, to_port = 53, cidr_blocks = [], ipv6_cidr_blocks = []
    description = "", prefix_list_ids = ["pl-63a5400a"], security_groups = [], self = false
  }]
  egress = [{
    protocol    = "tcp", from_port = 5432, to_port = 5439, cidr_blocks = [], ipv6_cidr_blocks = ["2001:db8::/32"]
    description = "database", prefix_list_ids = ["pl-63a5400a"], security_groups = [var.security_group_ids[1]], self = false
  }]
}
