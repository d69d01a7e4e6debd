package listenerrule

import (
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

const (
	actions = "action"

	lastPriority = 50000
	// defaultPriority is how state shows the priority of a listener's default rule.
	defaultPriority = 99999
)

func ruleSchema() arg.Fields {
	rewrite := func(description string) *schema.Schema {
		return arg.Block(description, arg.Fields{
			"rewrite": arg.Block("What is replaced.", arg.Fields{
				"regex":   arg.String("Regular expression to find.", arg.Required),
				"replace": arg.String("Text to put in its place, in which `$1` is the first group.", arg.Required),
			}),
		})
	}
	return arg.Fields{
		actions:        action.ForRule(),
		"arn":          arg.String("ARN of the rule.", arg.ReadOnly),
		"condition":    arg.BlockSet("A test that a request must pass. Each block holds one kind.", conditionSchema(), arg.Required),
		"id":           arg.ID("ARN of the rule."),
		"listener_arn": arg.String("ARN of the listener.", arg.Required, arg.ARN, arg.ForceNew),
		"priority": arg.Int("Place of the rule, from 1 to 50000, lowest first. A new rule defaults to the place after the last. Rules can trade priorities in one apply.",
			arg.Computed, arg.Between(1, defaultPriority)),
		"region":   arg.Region(),
		"tags":     arg.Tags(),
		"tags_all": arg.TagsAll(),
		"transform": arg.BlockSet("A change to the request before it is forwarded.", arg.Fields{
			"host_header_rewrite_config": rewrite("Settings of the type `host-header-rewrite`."),
			"type":                       arg.String("Type of the change.", arg.Required, arg.OneOf(types.TransformTypeEnum("").Values()...)),
			"url_rewrite_config":         rewrite("Settings of the type `url-rewrite`."),
		}, arg.AtMost(2)),
	}
}

func conditionSchema() arg.Fields {
	patterns := func() arg.Fields {
		return arg.Fields{
			"regex_values": arg.StringSet("Regular expressions, of which one must match."),
			"values":       arg.StringSet("Patterns with `*` and `?`, of which one must match."),
		}
	}
	header := patterns()
	header["http_header_name"] = arg.String("Name of the header.", arg.Required)
	return arg.Fields{
		"host_header":         arg.Block("Tests the host name.", patterns()),
		"http_header":         arg.Block("Tests a header.", header),
		"http_request_method": arg.Block("Tests the method.", arg.Fields{"values": arg.StringSet("Methods, of which one must match.", arg.Required)}),
		"path_pattern":        arg.Block("Tests the path.", patterns()),
		"query_string": arg.BlockSet("Tests the query. One of the blocks must match.", arg.Fields{
			"key":   arg.String("Pattern for a parameter's name. If omitted, any name matches."),
			"value": arg.String("Pattern for its value.", arg.Required),
		}),
		"source_ip": arg.Block("Tests the client's address.", arg.Fields{
			"ip_address_type": arg.String("IP version that must match. For network load balancers.", arg.OneOf(types.SourceIpAddressTypeEnum("").Values()...)),
			"values":          arg.StringSet("CIDR blocks, of which one must match. For application load balancers."),
		}),
	}
}
