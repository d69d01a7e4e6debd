package securitygroup

import (
	"fmt"
	"math"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const (
	defaultDescription = "Managed by Terraform"
	revokeOnDelete     = "revoke_rules_on_delete"
	longestText        = 255
)

func groupSchema() arg.Fields {
	return arg.Fields{
		"id":          arg.ID("ID of the security group."),
		"arn":         arg.String("ARN of the security group.", arg.ReadOnly),
		"owner_id":    arg.String("Account that owns the security group.", arg.ReadOnly),
		"name":        arg.String("Name of the security group. If omitted, one is generated.", arg.Computed, arg.ForceNew, arg.Excludes("name_prefix"), nameOfAtMost(longestText)),
		"name_prefix": arg.String("Start of a generated name.", arg.Computed, arg.ForceNew, arg.Excludes("name"), nameOfAtMost(longestText-names.SuffixLength)),
		"description": arg.String("Description of the security group.", arg.Default(defaultDescription), arg.ForceNew,
			arg.Check("at most 255 characters", func(text string) bool { return len(text) <= longestText })),
		"vpc_id":       arg.String("ID of the VPC. Defaults to the region's default VPC.", arg.Computed, arg.ForceNew),
		"ingress":      rulesSchema("inbound"),
		"egress":       rulesSchema("outbound"),
		revokeOnDelete: arg.Bool("Whether a delete first revokes the group's rules, and those of other groups that name it.", arg.Default(false)),
		"region":       arg.Region(),
		"tags":         arg.Tags(),
		"tags_all":     arg.TagsAll(),
	}
}

func nameOfAtMost(length int) arg.Option {
	return arg.Check(fmt.Sprintf(`at most %d characters, and not start with "sg-"`, length), func(name string) bool {
		return len(name) <= length && !strings.HasPrefix(name, "sg-")
	})
}

func rulesSchema(traffic string) *schema.Schema {
	port := arg.Between(math.MinInt32, math.MaxInt32)
	return arg.BlockSet("All of the group's "+traffic+" rules. If omitted, the rules do not change; `[]` revokes them all. "+
		"Each has `protocol`, `from_port` and `to_port`, an optional `description`, and any of `cidr_blocks`, `ipv6_cidr_blocks`, "+
		"`prefix_list_ids`, `security_groups` and `self`. Do not use it together with rule resources for the same group.", arg.Fields{
		"protocol":         arg.String("Protocol, by name or number, or `-1` for all.", arg.Required),
		"from_port":        arg.Int("First port, or the ICMP type.", arg.Required, port),
		"to_port":          arg.Int("Last port, or the ICMP code.", arg.Required, port),
		"description":      arg.String("Description of the rule."),
		"cidr_blocks":      arg.StringList("IPv4 CIDR blocks.", ec2.NetworkAddress),
		"ipv6_cidr_blocks": arg.StringList("IPv6 CIDR blocks.", ec2.NetworkAddress),
		"prefix_list_ids":  arg.StringList("IDs of prefix lists."),
		"security_groups":  arg.StringSet("IDs of security groups. One of another account is `account/sg-…`."),
		"self":             arg.Bool("Whether the group itself is a peer.", arg.Default(false)),
	}, arg.Computed, arg.AsAttribute)
}
