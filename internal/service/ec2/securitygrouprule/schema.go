package securitygrouprule

import (
	"fmt"
	"math"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

const (
	group           = "security_group_id"
	referencedGroup = "referenced_security_group_id"
	anyPort         = -1.0
)

var (
	ports = []string{"from_port", "to_port"}
	// peerArguments names the argument of each ec2.PeerKind.
	peerArguments = [...]string{ec2.IPv4: "cidr_ipv4", ec2.IPv6: "cidr_ipv6", ec2.PrefixList: "prefix_list_id", ec2.Group: referencedGroup}
)

func ruleSchema(peer string) arg.Fields {
	declarePeer := func(what string, options ...arg.Option) *schema.Schema {
		return arg.String(fmt.Sprintf("%s that is the %s. A rule has exactly one, and is replaced when it changes to another kind.", what, peer),
			append(options, arg.ExactlyOneOf(peerArguments[:]...))...)
	}
	port := arg.Between(-1, math.MaxUint16)
	return arg.Fields{
		"id":                     arg.String("ID of the rule.", arg.ReadOnly),
		"security_group_rule_id": arg.String("ID of the rule.", arg.ReadOnly),
		"arn":                    arg.String("ARN of the rule.", arg.ReadOnly),
		group:                    arg.String("ID of the security group.", arg.Required, arg.ForceNew),
		"ip_protocol":            arg.String("Protocol, by name or number, or `-1` for all. Only `tcp`, `udp`, `icmp` and `icmpv6` have ports.", arg.Required),
		"from_port":              arg.Int("First port, or the ICMP type. -1 is every type.", port),
		"to_port":                arg.Int("Last port, or the ICMP code. -1 is every code.", port),
		"description":            arg.String("Description of the rule."),
		"cidr_ipv4":              declarePeer("IPv4 CIDR block", ec2.NetworkAddress),
		"cidr_ipv6":              declarePeer("IPv6 CIDR block", ec2.NetworkAddress),
		"prefix_list_id":         declarePeer("ID of the prefix list"),
		referencedGroup:          declarePeer("Security group, as `sg-…` or `account/sg-…`,"),
		"region":                 arg.Region(),
		"tags":                   arg.Tags(),
		"tags_all":               arg.StringMap("All tags of the resource, with `default_tags` and without `ignore_tags`.", arg.ReadOnly),
	}
}
