//go:build stock

package e2e

import (
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// TestStockSuppliesWhatTheChecksLookFor has stock plan a parameter and a rule that the service needs, and does not refer to.
func TestStockSuppliesWhatTheChecksLookFor(t *testing.T) {
	t.Parallel()
	s := mistakesScenario(t, acctest.Read(t, "testdata/mistakes/main.tf"))
	s.Env[names.StockVariable] = acctest.Stock(t, acctest.StockRelease)
	s.expectNoAlarm()
	s.Set("mistake", "closed-group").Set("parameter", "arn:aws:ssm:us-east-1:123456789012:parameter/shop/next")
	s.expectText(s.Run("plan"), "Secret not found", "cannot reach the tasks")

	s.Write("supplies.tf", `
resource "aws_ssm_parameter" "next" {
  name  = "/shop/next"
  type  = "String"
  value = "x"
}

resource "aws_security_group_rule" "next" {
  type                     = "ingress"
  security_group_id        = var.security_group_ids[1]
  source_security_group_id = var.security_group_ids[0]
  protocol                 = "tcp"
  from_port                = 8080
  to_port                  = 8080
}`)
	s.expectNoAlarm()
	if agent := s.fake.Requests("PutParameter")[1].Header.Get("User-Agent"); strings.Contains(agent, "slim") {
		t.Errorf("the parameter was made by %s", agent)
	}
}
