package e2e

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

const dnsConfig = `
variable "step" { type = number }

data "aws_route53_zone" "public" { name = "example.com" }
data "aws_acm_certificate" "public" { domain = "example.com" }

resource "aws_service_discovery_private_dns_namespace" "inside" {
  name = "inside"
  vpc  = "vpc-aaaa"
}

resource "aws_service_discovery_service" "web" {
  name = "web"
  dns_config {
    namespace_id = aws_service_discovery_private_dns_namespace.inside.id
    dns_records {
      type = "A"
      ttl  = var.step
    }
  }
  health_check_custom_config {}
}

resource "terraform_data" "type" { input = var.step == 1 ? "CNAME" : "TXT" }

resource "aws_route53_record" "host" {
  count           = 4
  zone_id         = data.aws_route53_zone.public.zone_id
  name            = "*.Host${count.index}.example.com."
  type            = terraform_data.type.output
  ttl             = 60
  records         = [var.step == 1 ? "Web.example.net." : join("", [for _ in range(5) : data.aws_acm_certificate.public.arn])]
  allow_overwrite = count.index == 0
}

resource "terraform_data" "ids" { input = aws_route53_record.host[*].id }
`

// TestAccDNS covers what depends on Terraform itself: a type that is known only after apply, and an id that an update changes.
func TestAccDNS(t *testing.T) {
	t.Parallel()
	account := acctest.StartFake(t, func(s *fakeaws.Settings) { s.ChangePolls, s.OperationPolls = 1, 1 })
	w, before := account.Workspace(t, dnsConfig).Hurry(), account.Fake.Snapshot()
	w.Step(1).Apply()
	w.Step(2).Converge()
	if records := len(account.Fake.Snapshot()["route53/record"]) - len(before["route53/record"]); records != 4 {
		t.Errorf("the zone has gained %d records, want 4", records)
	}
	w.Destroy()
	if left := account.Fake.Snapshot().Added(before); len(left) > 0 {
		t.Errorf("the destroy left %v", left)
	}
}
