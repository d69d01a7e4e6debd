package e2e

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

const metaDataSources = `
data "aws_caller_identity" "this" {}
data "aws_partition" "this" {}
data "aws_region" "this" {}
data "aws_region" "by_region" { region = "eu-west-1" }
data "aws_region" "by_name" { name = "eu-west-1" }
data "aws_region" "by_endpoint" { endpoint = "ec2.eu-west-1.amazonaws.com" }
`

func TestAccDataSources(t *testing.T) {
	t.Parallel()
	s := newScenario(t, metaDataSources)
	s.Apply()
	s.expectAt(s.Instance("data.aws_caller_identity.this"), "attributes", map[string]string{
		"id": fakeaws.Account, "account_id": fakeaws.Account, "arn": "arn:aws:iam::123456789012:user/terraform", "user_id": "AIDAFAKEUSER000000000",
	})
	s.expectAt(s.Instance("data.aws_partition.this"), "attributes", map[string]string{
		"id": "aws", "partition": "aws", "dns_suffix": "amazonaws.com", "reverse_dns_prefix": "com.amazonaws",
	})
	s.expectAt(s.Instance("data.aws_region.this"), "attributes.region", "us-east-1")
	for _, name := range []string{"by_region", "by_name", "by_endpoint"} {
		s.expectAt(s.Instance("data.aws_region."+name), "attributes", map[string]string{
			"id": "eu-west-1", "name": "eu-west-1", "region": "eu-west-1", "description": "Europe (Ireland)", "endpoint": "ec2.eu-west-1.amazonaws.com",
		})
	}
}
