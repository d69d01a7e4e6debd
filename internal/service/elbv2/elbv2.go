// Package elbv2 holds what the resource types of Elastic Load Balancing share.
package elbv2

import (
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Identity is the identity of a type that is known by its ARN.
func Identity(noun string) []resource.IdentityPart {
	return []resource.IdentityPart{{Name: "arn", Description: "ARN of the " + noun + "."}}
}

// ParseARN makes Type.ParseID for the ARNs whose last part starts with kind, such as "loadbalancer".
func ParseARN(kind, noun string) func(*conns.Client, string) (block.Block, error) {
	return func(_ *conns.Client, id string) (block.Block, error) {
		parsed, err := arn.Parse(id)
		if err != nil || !strings.HasPrefix(parsed.Resource, kind+"/") {
			return nil, fmt.Errorf("the id must be the %s's ARN", noun)
		}
		return block.Block{"id": id, "arn": id, "region": parsed.Region}, nil
	}
}
