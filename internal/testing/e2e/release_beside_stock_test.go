//go:build stock

package e2e

import (
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// TestStockBesideItMovesOverAndBack follows the adoption guide, in the root module and in a child.
func TestStockBesideItMovesOverAndBack(t *testing.T) {
	t.Parallel()
	const (
		address  = "terraform.example.com/slim/aws"
		required = `
terraform {
  required_providers {
    slim = { source = "` + address + `" }
  }
}
`
	)
	account := acctest.StartFake(t)
	policy := func(name, provider string) string {
		return `
resource "aws_iam_role_policy" "moved" {
  ` + provider + `
  name   = "` + name + `"
  role   = "` + account.Role + `"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
}
`
	}
	w := account.Workspace(t, required+`
provider "slim" {}
module "child" { source = "./child" }
`)
	w.Provider, w.Others = acctest.Stock(t, acctest.StockRelease), map[string]string{address: acctest.Provider(t)}
	w.Write("policy.tf", policy("root", ""))
	w.Write("child/main.tf", policy("child", ""))
	w.Init().Apply()
	account.Fake.ClearRequests()

	expectOurs := func(want int) {
		t.Helper()
		w.Apply()
		if got := strings.Count(acctest.Read(t, w.Dir, "terraform.tfstate"), address); got != want {
			t.Errorf("%d resources in state belong to this provider, want %d", got, want)
		}
		for _, write := range account.Fake.Writes() {
			t.Errorf("the move sent %s", write.Operation)
		}
	}
	w.Write("policy.tf", policy("root", "provider = slim"))
	w.Write("child/slim_override.tf", required+`resource "aws_iam_role_policy" "moved" { provider = slim }`)
	expectOurs(2)
	w.Write("policy.tf", policy("root", ""))
	w.Write("child/slim_override.tf", "")
	expectOurs(0)
}
