// Package ecs holds what the resource types of ECS share.
package ecs

import (
	"context"
	"regexp"
	"strings"

	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// ShortName returns the last part of an ARN or a path: a cluster's name, or a task definition's family:revision.
func ShortName(text string) string { return text[strings.LastIndex(text, "/")+1:] }

// Family returns the family of a task definition that is given in any form.
func Family(taskDefinition string) string {
	name, _, _ := strings.Cut(ShortName(taskDefinition), ":")
	return name
}

// Tagger tags any object by its attribute arn.
var Tagger = &resource.Tagger{
	Add: func(ctx context.Context, o *resource.Operation, values map[string]string) error {
		_, err := conns.ECS(o.Client).TagResource(ctx, &api.TagResourceInput{ResourceArn: o.State.StringPointer("arn"), Tags: ExpandTags(values)})
		return retry.NotFoundOn(err, "ResourceNotFoundException")
	},
	Remove: func(ctx context.Context, o *resource.Operation, keys []string) error {
		_, err := conns.ECS(o.Client).UntagResource(ctx, &api.UntagResourceInput{ResourceArn: o.State.StringPointer("arn"), TagKeys: keys})
		return retry.NotFoundOn(err, "ResourceNotFoundException")
	},
}

// ExpandTags turns tags into the API's.
func ExpandTags(values map[string]string) []types.Tag {
	return tags.Expand(values, func(key, value string) types.Tag { return types.Tag{Key: &key, Value: &value} })
}

// FlattenTags is the inverse of ExpandTags.
func FlattenTags(list []types.Tag) map[string]string {
	return tags.Collect(list, func(tag types.Tag) (key, value *string) { return tag.Key, tag.Value })
}

// ExpandCapacityProvider reads one block of a capacity provider strategy.
func ExpandCapacityProvider(b block.Block) types.CapacityProviderStrategyItem {
	return types.CapacityProviderStrategyItem{CapacityProvider: b.StringPointer("capacity_provider"), Base: b.Int("base"), Weight: b.Int("weight")}
}

// FlattenCapacityProvider is the inverse of ExpandCapacityProvider.
func FlattenCapacityProvider(p types.CapacityProviderStrategyItem) block.Block {
	return block.Block{"base": p.Base, "capacity_provider": p.CapacityProvider, "weight": p.Weight}
}

// CapacityProviderSchema declares one block of a capacity provider strategy.
func CapacityProviderSchema() arg.Fields {
	return arg.Fields{
		"base":              arg.Int("Tasks that run on this provider before weights count.", arg.Between(0, 100000)),
		"capacity_provider": arg.String("Name of the capacity provider.", arg.Required),
		"weight":            arg.Int("This provider's share of the other tasks.", arg.Between(0, 1000)),
	}
}

// Name accepts the name of a cluster or a family.
var Name = arg.MatchesUpTo(255, "a name (not an ARN) of at most 255 letters, digits, hyphens and underscores", regexp.MustCompile(`^[\w-]+$`))

// ExpandPairs turns a map into the API's list of names and values, sorted by name.
func ExpandPairs(values map[string]string) []types.KeyValuePair {
	return tags.Expand(values, func(name, value string) types.KeyValuePair { return types.KeyValuePair{Name: &name, Value: &value} })
}

// ExpandNetwork reads a network_configuration block.
func ExpandNetwork(b block.Block) types.NetworkConfiguration {
	public := types.AssignPublicIpDisabled
	if b.Bool("assign_public_ip") {
		public = types.AssignPublicIpEnabled
	}
	return types.NetworkConfiguration{AwsvpcConfiguration: &types.AwsVpcConfiguration{
		AssignPublicIp: public, SecurityGroups: b.Strings("security_groups"), Subnets: b.Strings("subnets"),
	}}
}

// NetworkSchema declares a network_configuration block.
func NetworkSchema() arg.Fields {
	return arg.Fields{
		"assign_public_ip": arg.Bool("Whether tasks get a public address.", arg.Default(false)),
		"security_groups":  arg.StringSet("Security groups of the tasks. Without any, they get the VPC's default one."),
		"subnets":          arg.StringSet("Subnets of the tasks.", arg.Required),
	}
}
