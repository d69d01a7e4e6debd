resource "aws_lb" "test" {
  name_prefix     = "tfacc-"
  internal        = true
  subnets         = slice(var.subnet_ids, 0, 2)
  security_groups = slice(var.security_group_ids, 0, 1)
  idle_timeout    = 120
  tags            = { changed = "one", dropped = "soon" }
}

resource "aws_lb" "test" {
  name_prefix     = "tfacc-"
  internal        = true
  subnets         = var.subnet_ids
  security_groups = var.security_group_ids
  idle_timeout    = 30
  tags            = { changed = "two", added = "new" }
}

resource "aws_lb" "test" {
  name_prefix = "tfacc-"
  internal    = true
  subnets     = var.subnet_ids
}

resource "aws_lb" "test" {
  name_prefix     = "tfacc-"
  internal        = true
  subnets         = var.subnet_ids
  ip_address_type = "dualstack"

  ipam_pools {
    ipv4_ipam_pool_id = "ipam-pool-1"
  }

  minimum_load_balancer_capacity {
    capacity_units = 100
  }
}
