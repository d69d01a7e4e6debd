package loadbalancer

import (
	"net/netip"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

func validName(name string) bool {
	return elbv2.Name.MatchString(name) && !strings.HasPrefix(name, "internal-")
}

func validAddress(isVersion func(netip.Addr) bool) func(string) bool {
	return func(text string) bool {
		address, err := netip.ParseAddr(text)
		return err == nil && isVersion(address)
	}
}

func loadBalancerSchema() arg.Fields {
	fields := arg.Fields{
		"arn":                      arg.String("ARN of the load balancer.", arg.ReadOnly),
		"arn_suffix":               arg.String("The end of the ARN, by which CloudWatch knows the load balancer.", arg.ReadOnly),
		"customer_owned_ipv4_pool": arg.String("Pool of customer-owned addresses, on an Outpost.", arg.ForceNew),
		"dns_name":                 arg.String("Host name of the load balancer.", arg.ReadOnly),
		privateLinkRules: arg.String("Whether security groups apply to PrivateLink traffic. For network load balancers with security groups.",
			arg.Computed, arg.OneOf(types.EnforceSecurityGroupInboundRulesOnPrivateLinkTrafficEnum("").Values()...)),
		sourceNAT: arg.String("Whether an IPv6 prefix of each subnet is used for source NAT, as UDP listeners need. For network load balancers.",
			arg.Computed, arg.OneOf(types.EnablePrefixForIpv6SourceNatEnum("").Values()...)),
		"id":              arg.ID("ARN of the load balancer."),
		"internal":        arg.Bool("Whether the load balancer has only private addresses.", arg.Computed, arg.ForceNew),
		"ip_address_type": arg.String("IP versions that clients can use.", arg.Computed, arg.OneOf(types.IpAddressType("").Values()...)),
		"ipam_pools": arg.Block("Where public addresses come from. For application load balancers.", arg.Fields{
			"ipv4_ipam_pool_id": arg.String("Id of the IPAM pool.", arg.Required),
		}),
		"load_balancer_type": arg.String("Type of the load balancer. Arguments for other types are not sent.",
			arg.Default(application), arg.OneOf(application, gateway, network), arg.ForceNew),
		reservation: arg.Block("Capacity to reserve. For application and network load balancers.", arg.Fields{
			"capacity_units": arg.Int("Number of capacity units.", arg.Required),
		}),
		"name": arg.String("Name of the load balancer. One is generated if it is left out.", arg.Computed, arg.ForceNew, arg.Excludes("name_prefix"),
			arg.Check(`at most 32 letters, digits and inner hyphens, not starting with "internal-"`, validName)),
		"name_prefix": elbv2.NamePrefix(),
		"region":      arg.Region(),
		"security_groups": arg.StringSet("IDs of the security groups to attach. If omitted, the attached groups do not change. "+
			"A network load balancer is replaced when it goes from no groups to some, or from some to none.",
			arg.Computed),
		"subnet_mapping": arg.BlockSet("A subnet with its addresses, in place of `subnets`.", arg.Fields{
			"allocation_id":        arg.String("Elastic IP address of a public network load balancer."),
			"ipv6_address":         arg.String("IPv6 address of a network load balancer. If omitted, AWS chooses or keeps one.", arg.Check("an IPv6 address", validAddress(netip.Addr.Is6))),
			"outpost_id":           arg.String("Outpost that the subnet is on.", arg.ReadOnly),
			"private_ipv4_address": arg.String("Address of an internal network load balancer.", arg.Check("an IPv4 address", validAddress(netip.Addr.Is4))),
			"subnet_id":            arg.String("Id of the subnet.", arg.Required),
		}, arg.Computed, arg.ExactlyOneOf("subnet_mapping", "subnets")),
		"subnets": arg.StringSet("IDs of the subnets, one for each zone. A move to another VPC replaces the load balancer, and so does "+
			"another subnet in the same zone for a network load balancer. A gateway cannot lose a subnet.", arg.Computed, arg.ExactlyOneOf("subnet_mapping", "subnets")),
		"tags":     arg.Tags(),
		"tags_all": arg.TagsAll(),
		"vpc_id":   arg.String("VPC of the subnets.", arg.ReadOnly),
		"zone_id":  arg.String("Hosted zone of `dns_name`, for an alias record.", arg.ReadOnly),
	}
	for _, a := range attributeTable() {
		fields[a.argument] = a.schema
	}
	return fields
}

func logSchema(description string) *schema.Schema {
	return arg.Block(description, arg.Fields{
		"bucket":  arg.String("Bucket that gets the log. Its policy must let load balancers write.", arg.Required),
		"enabled": arg.Bool("Whether the log is written. While it is not, `bucket` and `prefix` have no effect.", arg.Default(false)),
		"prefix":  arg.String("Folder in the bucket."),
	})
}
