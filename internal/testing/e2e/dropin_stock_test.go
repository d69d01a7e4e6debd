//go:build stock

package e2e

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestStockOtherCLIs(t *testing.T) {
	t.Parallel()
	for name, path := range map[string]string{
		"terraform 0.12.31": acctest.Terraform(t, "0.12.31"),
		"terraform 1.5.7":   acctest.Terraform(t, "1.5.7"),
		"terraform 1.15.5":  acctest.Terraform(t, "1.15.5"),
		"opentofu 1.11.5":   acctest.OpenTofu(t),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, stackConfig(t)+metaDataSources)
			s.Path = path
			s.Init().Converge()
			s.expectText(s.Step(2).Apply(), "0 added, 4 changed, 0 destroyed")
			s.ExpectEmptyPlan()
			s.expectAt(s.service("stack"), "desiredCount", 2)
			s.Destroy()
			expectNothingLeft(t, s.account)
		})
	}
}

func TestStockUnderAnotherAddress(t *testing.T) {
	t.Parallel()
	const address = "example.com/slim/aws"
	s := newScenario(t, stackConfig(t)+`
terraform {
  required_providers {
    aws  = { source = "hashicorp/aws" }
    slim = { source = "`+address+`" }
  }
}`)
	s.Provider, s.Others = acctest.Stock(t, acctest.StockRelease), map[string]string{address: acctest.Provider(t)}
	moveTo := func(provider string) string {
		for _, resource := range wholeStack {
			s.Write(resource+"_override.tf", fmt.Sprintf("resource %q \"this\" { provider = %s }", strings.TrimSuffix(resource, ".this"), provider))
		}
		return s.Apply()
	}

	moveTo("slim")
	s.fake.ClearRequests()
	for _, move := range []struct {
		provider string
		ours     int
	}{{"aws", 0}, {"slim", 4}, {"aws", 0}} {
		s.expectText(moveTo(move.provider), "0 added, 0 changed, 0 destroyed")
		s.expectAt(strings.Count(acctest.Read(t, s.Dir, "terraform.tfstate"), address), "", move.ours)
	}
	s.expectCalls()
}

func TestStockDataSourcesAreIdentical(t *testing.T) {
	t.Parallel()
	s := newScenario(t, metaDataSources+`
data "aws_region" "every" {
  for_each = toset(`+compactJSON(conns.Regions())+`)
  name     = each.key
}

provider "aws" {
  alias  = "china"
  region = "cn-north-1"
}

data "aws_partition" "china" { provider = aws.china }
data "aws_region" "china" { provider = aws.china }
`)
	s.Apply()
	ours := s.State()
	s.forgetState()
	s.Provider = acctest.Stock(t, acctest.StockRelease)
	s.Apply()
	s.expectAt(ours, "", s.State())
}

func TestStockEndpointKeysAreAllAccepted(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t))
	keys := func() map[string]any {
		return endpointKeysIn(t, s.Run("providers", "schema", "-json"))
	}
	ours := keys()
	s.Provider = acctest.Stock(t, acctest.StockRelease)
	theirs := keys()
	maps.DeleteFunc(ours, func(key string, _ any) bool { return theirs[key] == nil })
	s.expectAt(ours, "", theirs)
}

// endpointKeysIn returns the keys of the endpoints block in the output of `terraform providers schema -json`, without their descriptions.
func endpointKeysIn(t *testing.T, text string) map[string]any {
	t.Helper()
	schema := memberOf(memberOf(fromJSON[map[string]any](t, text), "provider_schemas"), names.Address)
	parent, key := memberAt(schema, "provider.block.block_types.endpoints.block.attributes")
	keys := memberOf(parent, key)
	for name := range keys {
		delete(memberOf(keys, name), "description")
		delete(memberOf(keys, name), "description_kind")
	}
	return keys
}
