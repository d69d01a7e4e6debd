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

  client_keep_alive                           = 600
  desync_mitigation_mode                      = "strictest"
  drop_invalid_header_fields                  = true
  enable_deletion_protection                  = false
  enable_http2                                = false
  enable_tls_version_and_cipher_suite_headers = true
  enable_waf_fail_open                        = true
  enable_xff_client_port                      = true
  enable_zonal_shift                          = true
  preserve_host_header                        = true
  xff_header_processing_mode                  = "preserve"

  access_logs {
    enabled = true
    bucket  = "contract-logs-one"
    prefix  = "access"
  }
  connection_logs {
    enabled = true
    bucket  = "contract-logs-one"
    prefix  = "connection"
  }
  health_check_logs {
    enabled = true
    bucket  = "contract-logs-one"
    prefix  = "health_check"
  }

  ipam_pools {
    ipv4_ipam_pool_id = "ipam-pool-1"
  }

  minimum_load_balancer_capacity {
    capacity_units = 100
  }
}

resource "aws_lb" "test" {
  name               = var.name
  load_balancer_type = "network"
  ip_address_type    = "dualstack"
  security_groups    = var.security_group_ids

  dns_record_client_routing_policy                             = "availability_zone_affinity"
  enable_cross_zone_load_balancing                             = true
  enforce_security_group_inbound_rules_on_private_link_traffic = "off"
  secondary_ips_auto_assigned_per_subnet                       = 2

  subnet_mapping {
    subnet_id     = var.subnet_ids[0]
    allocation_id = "eipalloc-1"
    ipv6_address  = "2001:db8::1"
  }
}

resource "aws_lb" "test" {
  name               = "${var.name}-inner"
  load_balancer_type = "network"
  internal           = true

  subnet_mapping {
    subnet_id            = var.subnet_ids[0]
    private_ipv4_address = "10.0.0.10"
  }
}
