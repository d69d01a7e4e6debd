// Package ec2 holds what the types of EC2 share.
//
// The EC2 client must stay in local variables. In an interface, a struct or a paginator it makes the
// linker keep all of EC2's operations, which nearly doubles the size of the binary.
package ec2

import (
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Identity is the identity of a type that is known by the id that EC2 gave it.
func Identity(noun string) []resource.IdentityPart {
	return []resource.IdentityPart{{Name: "id", Description: "ID of the " + noun + "."}, resource.Account, resource.Region}
}

// ParseID makes Import.ParseID for the ids that start with prefix.
func ParseID(prefix string) func(*conns.Client, string) (block.Block, error) {
	return func(_ *conns.Client, id string) (block.Block, error) {
		if !strings.HasPrefix(id, prefix) {
			return nil, fmt.Errorf("the id must start with %q", prefix)
		}
		return block.Block{"id": id}, nil
	}
}

// ARN builds the ARN of an object in the client's region. Kind is such as "security-group".
func ARN(client *conns.Client, account, kind, id string) string {
	return arn.ARN{Partition: client.Partition, Service: "ec2", Region: client.Region, AccountID: account, Resource: kind + "/" + id}.String()
}
