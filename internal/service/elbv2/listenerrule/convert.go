package listenerrule

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2/action"
)

func optionalStrings(b block.Block, name string) []string { return block.NilIfEmpty(b.Strings(name)) }

func expandCondition(b block.Block) types.RuleCondition {
	c := types.RuleCondition{
		Field: new(strings.ReplaceAll(strings.Join(kindsIn(b), ""), "_", "-")),
		HostHeaderConfig: block.One(b, "host_header", func(b block.Block) types.HostHeaderConditionConfig {
			return types.HostHeaderConditionConfig{Values: optionalStrings(b, "values"), RegexValues: optionalStrings(b, "regex_values")}
		}),
		HttpHeaderConfig: block.One(b, "http_header", func(b block.Block) types.HttpHeaderConditionConfig {
			return types.HttpHeaderConditionConfig{
				HttpHeaderName: b.StringPointer("http_header_name"), Values: optionalStrings(b, "values"), RegexValues: optionalStrings(b, "regex_values"),
			}
		}),
		HttpRequestMethodConfig: block.One(b, "http_request_method", func(b block.Block) types.HttpRequestMethodConditionConfig {
			return types.HttpRequestMethodConditionConfig{Values: b.Strings("values")}
		}),
		PathPatternConfig: block.One(b, "path_pattern", func(b block.Block) types.PathPatternConditionConfig {
			return types.PathPatternConditionConfig{Values: optionalStrings(b, "values"), RegexValues: optionalStrings(b, "regex_values")}
		}),
		SourceIpConfig: block.One(b, "source_ip", func(b block.Block) types.SourceIpConditionConfig {
			return types.SourceIpConditionConfig{Values: optionalStrings(b, "values"), IpAddressType: types.SourceIpAddressTypeEnum(b.String("ip_address_type"))}
		}),
	}
	if b.Child("query_string") != nil {
		c.QueryStringConfig = &types.QueryStringConditionConfig{Values: block.Each(b, "query_string", func(pair block.Block) types.QueryStringKeyValuePair {
			return types.QueryStringKeyValuePair{Key: pair.StringPointer("key"), Value: new(pair.String("value"))}
		})}
	}
	return c
}

// kindsIn returns the names of the blocks that a condition holds.
func kindsIn(condition block.Block) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(condition)), func(name string) bool { return condition.Child(name) == nil })
}

func flattenCondition(c types.RuleCondition) block.Block {
	// A rule that was written with the API's first form of a host or a path may have only that.
	switch aws.ToString(c.Field) {
	case "host-header":
		c.HostHeaderConfig = cmp.Or(c.HostHeaderConfig, &types.HostHeaderConditionConfig{Values: c.Values, RegexValues: c.RegexValues})
	case "path-pattern":
		c.PathPatternConfig = cmp.Or(c.PathPatternConfig, &types.PathPatternConditionConfig{Values: c.Values, RegexValues: c.RegexValues})
	}
	return block.Block{
		"host_header": block.From(c.HostHeaderConfig, func(c types.HostHeaderConditionConfig) block.Block {
			return block.Block{"values": c.Values, "regex_values": c.RegexValues}
		}),
		"http_header": block.From(c.HttpHeaderConfig, func(c types.HttpHeaderConditionConfig) block.Block {
			return block.Block{"http_header_name": c.HttpHeaderName, "values": c.Values, "regex_values": c.RegexValues}
		}),
		"http_request_method": block.From(c.HttpRequestMethodConfig, func(c types.HttpRequestMethodConditionConfig) block.Block {
			return block.Block{"values": c.Values}
		}),
		"path_pattern": block.From(c.PathPatternConfig, func(c types.PathPatternConditionConfig) block.Block {
			return block.Block{"values": c.Values, "regex_values": c.RegexValues}
		}),
		"query_string": block.Convert(cmp.Or(c.QueryStringConfig, &types.QueryStringConditionConfig{}).Values, func(pair types.QueryStringKeyValuePair) block.Block {
			return block.Block{"key": pair.Key, "value": pair.Value}
		}),
		"source_ip": block.From(c.SourceIpConfig, func(c types.SourceIpConditionConfig) block.Block {
			return block.Block{"values": c.Values, "ip_address_type": c.IpAddressType}
		}),
	}
}

func expandTransforms(rule block.Block) []types.RuleTransform {
	rewrites := func(b block.Block) []types.RewriteConfig {
		return block.Each(b, "rewrite", func(b block.Block) types.RewriteConfig {
			return types.RewriteConfig{Regex: b.StringPointer("regex"), Replace: new(b.String("replace"))}
		})
	}
	return block.NilIfEmpty(block.Each(rule, "transform", func(b block.Block) types.RuleTransform {
		return types.RuleTransform{
			Type: types.TransformTypeEnum(b.String("type")),
			HostHeaderRewriteConfig: block.One(b, "host_header_rewrite_config", func(b block.Block) types.HostHeaderRewriteConfig {
				return types.HostHeaderRewriteConfig{Rewrites: rewrites(b)}
			}),
			UrlRewriteConfig: block.One(b, "url_rewrite_config", func(b block.Block) types.UrlRewriteConfig {
				return types.UrlRewriteConfig{Rewrites: rewrites(b)}
			}),
		}
	}))
}

func flattenTransform(t types.RuleTransform) block.Block {
	rewrites := func(list []types.RewriteConfig) block.Block {
		return block.Block{"rewrite": block.Convert(list, func(r types.RewriteConfig) block.Block { return block.Block{"regex": r.Regex, "replace": r.Replace} })}
	}
	return block.Block{
		"type":                       t.Type,
		"host_header_rewrite_config": block.From(t.HostHeaderRewriteConfig, func(c types.HostHeaderRewriteConfig) block.Block { return rewrites(c.Rewrites) }),
		"url_rewrite_config":         block.From(t.UrlRewriteConfig, func(c types.UrlRewriteConfig) block.Block { return rewrites(c.Rewrites) }),
	}
}

func flattenRule(rule types.Rule, written block.Block) block.Block {
	return block.Block{
		actions:        action.Flatten(rule.Actions, written.Blocks(actions)),
		"arn":          rule.RuleArn,
		"condition":    block.Convert(rule.Conditions, flattenCondition),
		"id":           rule.RuleArn,
		"listener_arn": listenerOf(aws.ToString(rule.RuleArn)),
		"priority":     priorityOf(rule),
		"transform":    block.Convert(rule.Transforms, flattenTransform),
	}
}

// listenerOf works out what replies do not say: a rule's ARN is its listener's with one more part.
func listenerOf(ruleARN string) string {
	return strings.Replace(path.Dir(ruleARN), ":listener-rule/", ":listener/", 1)
}

func priorityOf(rule types.Rule) int32 {
	priority, err := strconv.ParseInt(aws.ToString(rule.Priority), 10, 32)
	if err != nil {
		return defaultPriority
	}
	return int32(priority)
}
