package fakeaws

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

type attribute struct {
	types   []string
	initial string
	valid   func(string) bool
}

var (
	everyType       = []string{application, network, gateway}
	notGateway      = []string{application, network}
	applicationOnly = []string{application}
	networkOnly     = []string{network}

	boolean = oneOf("true", "false")
)

const (
	crossZone    = "load_balancing.cross_zone.enabled"
	denyIGW      = "ipv6.deny_all_igw_traffic"
	secondaryIPs = "secondary_ips.auto_assigned.per_subnet"
)

var attributes = map[string]attribute{
	"deletion_protection.enabled": {everyType, "false", boolean},
	crossZone:                     {everyType, "false", boolean},

	"access_logs.s3.enabled":     {notGateway, "false", boolean},
	"access_logs.s3.bucket":      {notGateway, "", anything},
	"access_logs.s3.prefix":      {notGateway, "", anything},
	"zonal_shift.config.enabled": {notGateway, "false", boolean},
	denyIGW:                      {notGateway, "false", boolean},

	"connection_logs.s3.enabled":                               {applicationOnly, "false", boolean},
	"connection_logs.s3.bucket":                                {applicationOnly, "", anything},
	"connection_logs.s3.prefix":                                {applicationOnly, "", anything},
	"health_check_logs.s3.enabled":                             {applicationOnly, "false", boolean},
	"health_check_logs.s3.bucket":                              {applicationOnly, "", anything},
	"health_check_logs.s3.prefix":                              {applicationOnly, "", anything},
	"idle_timeout.timeout_seconds":                             {applicationOnly, "60", between(1, 4000)},
	"client_keep_alive.seconds":                                {applicationOnly, "3600", between(60, 604800)},
	"routing.http2.enabled":                                    {applicationOnly, "true", boolean},
	"waf.fail_open.enabled":                                    {applicationOnly, "false", boolean},
	"routing.http.desync_mitigation_mode":                      {applicationOnly, "defensive", oneOf("monitor", "defensive", "strictest")},
	"routing.http.xff_header_processing.mode":                  {applicationOnly, "append", oneOf("append", "preserve", "remove")},
	"routing.http.drop_invalid_header_fields.enabled":          {applicationOnly, "false", boolean},
	"routing.http.preserve_host_header.enabled":                {applicationOnly, "false", boolean},
	"routing.http.x_amzn_tls_version_and_cipher_suite.enabled": {applicationOnly, "false", boolean},
	"routing.http.x_amzn_tls_kx.enabled":                       {applicationOnly, "false", boolean},
	"routing.http.xff_client_port.enabled":                     {applicationOnly, "false", boolean},

	"dns_record.client_routing_policy": {networkOnly, "any_availability_zone",
		oneOf("any_availability_zone", "availability_zone_affinity", "partial_availability_zone_affinity")},
	secondaryIPs: {networkOnly, "0", between(0, 7)},
}

func anything(string) bool { return true }

func oneOf(values ...string) func(string) bool {
	return func(value string) bool { return slices.Contains(values, value) }
}

func between(least, most int) func(string) bool {
	return func(value string) bool {
		n, err := strconv.Atoi(value)
		return err == nil && n >= least && n <= most
	}
}

func defaultAttributes(lb *LoadBalancer) map[string]string {
	values := initialAttributes(attributes, lb.Type)
	if lb.Type == application {
		values[crossZone] = "true"
	}
	if lb.Scheme == "internal" {
		values[denyIGW] = "true"
	}
	return values
}

func describeAttributes(c *call, lb *LoadBalancer) (Object, error) {
	shown := maps.Clone(lb.Attributes)
	for _, key := range c.settings.UnsupportedAttributes {
		delete(shown, key)
	}
	return Object{"Attributes": pairs(shown, "Key", "Value")}, nil
}

// modifyAttributes changes all of the listed attributes or none.
func modifyAttributes(c *call, lb *LoadBalancer) (Object, error) {
	changes := objects(c.in, "Attributes")
	if len(changes) < 1 || len(changes) > 20 {
		return nil, invalidELB("Between 1 and 20 attributes must be specified")
	}
	values, logs := maps.Clone(lb.Attributes), map[string]bool{}
	for _, change := range changes {
		key, value := text(change, "Key"), text(change, "Value")
		switch a := attributes[key]; {
		case !slices.Contains(a.types, lb.Type) || slices.Contains(c.settings.UnsupportedAttributes, key):
			return nil, invalidELB("Load balancer attribute key '%s' is not recognized", key)
		case !a.valid(value):
			return nil, invalidELB("The value '%s' is not valid for '%s'", value, key)
		case key == crossZone && lb.Type == application && value != "true":
			return nil, misconfigured("'%s' cannot be changed on an Application Load Balancer", key)
		case key == secondaryIPs && value < values[key]: // both are single digits
			return nil, misconfigured("'%s' cannot be decreased", key)
		}
		values[key] = value
		if log, _, ok := strings.Cut(key, ".s3."); ok {
			logs[log] = true
		}
	}
	for _, log := range sortedKeys(logs) {
		if err := c.checkLogBucket(log, values); err != nil {
			return nil, err
		}
	}
	lb.Attributes = values
	return describeAttributes(c, lb)
}

func (c *call) checkLogBucket(log string, values map[string]string) error {
	name := values[log+".s3.bucket"]
	switch b := c.server.buckets[name]; {
	case values[log+".s3.enabled"] != "true":
		return nil
	case name == "":
		return invalidELB("The value of '%s.s3.bucket' cannot be empty", log)
	case b == nil:
		return misconfigured("S3Bucket: %s does not exist", name)
	case b.region != c.Region:
		return misconfigured("S3Bucket: %s is not located in the same region with ELB", name)
	case b.policy == nil:
		return misconfigured("Access Denied for bucket: %s. Please check S3bucket permission", name)
	}
	return nil
}
