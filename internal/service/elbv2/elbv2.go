// Package elbv2 holds what the resource types of Elastic Load Balancing share.
package elbv2

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Identity is the identity of a type that is known by its ARN.
func Identity(noun string) []resource.IdentityPart {
	return []resource.IdentityPart{{Name: "arn", Description: "ARN of the " + noun + "."}}
}

// ParseARN makes Import.ParseID for the ARNs whose last part starts with kind, such as "loadbalancer".
func ParseARN(kind, noun string) func(*conns.Client, string) (block.Block, error) {
	return func(_ *conns.Client, id string) (block.Block, error) {
		parsed, err := arn.Parse(id)
		if err != nil || !strings.HasPrefix(parsed.Resource, kind+"/") {
			return nil, fmt.Errorf("the id must be the %s's ARN", noun)
		}
		return block.Block{"id": id, "arn": id, "region": parsed.Region}, nil
	}
}

// Name matches the name of a load balancer or a target group.
var Name = regexp.MustCompile(`^[0-9A-Za-z]([0-9A-Za-z-]{0,30}[0-9A-Za-z])?$`)

// NamePrefix declares the name_prefix argument.
func NamePrefix() *schema.Schema {
	return arg.String("Start of a generated name.", arg.Computed, arg.ForceNew, arg.Excludes("name"),
		arg.Matches("at most 6 letters, digits and hyphens, not starting with a hyphen", regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z-]{0,5}$`)))
}

// Seed is the state from which an object is read by its ARN.
func Seed(id *string) block.Block { return block.Block{"id": id, "arn": id} }
