package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
)

const (
	tlsAuthority = "arn:aws:acm-pca:us-east-1:123456789012:certificate-authority/one"
	tlsRole      = "arn:aws:iam::123456789012:role/tls"
	firstService = "serviceConnectConfiguration.services.0"
)

func TestAccReportBlankIssuerIsAnError(t *testing.T) {
	account := plugintest.New(t)
	config := reportedCase(t, account, "ecs-empty-issuer.tf")
	withoutService, _, _ := strings.Cut(config, `resource "aws_ecs_service"`)
	account.Run(
		resource.TestStep{Config: config, ExpectError: regexp.MustCompile(`(?s)with aws_ecs_service\.web.*aws_pca_authority_arn`)},
		// The load balancer is in state, and the service is not.
		resource.TestStep{Config: withoutService, ConfigPlanChecks: resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{plancheck.ExpectEmptyPlan()}}},
	)
}

func TestAccReportBlankIssuerSparesTheNeighbour(t *testing.T) {
	t.Parallel()
	s := newScenario(t, acctest.Read(t, "testdata/cases/reports/ecs-empty-issuer.tf"))
	// The quoted line of source shows that the error is attached to the argument.
	s.ExpectApplyError(`with aws_ecs_service\.web,.* issuer_cert_authority \{ aws_pca_authority_arn = terraform_data\.authority\.output \}`)
	if calls := s.fake.Requests("CreateService"); len(calls) > 0 {
		t.Errorf("CreateService was called with %v", calls[0].Body)
	}
	s.expectUpdatesOnly(s.Changes("-target=aws_lb.bystander"))
	s.expectAt(s.Instance("aws_lb.bystander").Attributes, "arn", s.balancer("bystander").ARN)
}

const serviceWithTLS = `
resource "aws_ecs_service" "this" {
  name            = "web"
  cluster         = "case"
  task_definition = "case:1"

  service_connect_configuration {
    enabled = true

    log_configuration {
      log_driver = "awslogs"
      options    = { awslogs-group = "proxy" }
    }

    service {
      port_name = "http"

      client_alias {
        dns_name = "web.internal"
        port     = 80
      }

      timeout {
        idle_timeout_seconds        = 120
        per_request_timeout_seconds = 30
      }

      %s
    }
  }
}`

func TestAccReportHollowTLSIsRefusedAtPlan(t *testing.T) {
	t.Parallel()
	issuer := func(body string) string { return "tls {\n issuer_cert_authority {\n" + body + "\n}\n}" }
	for name, test := range map[string]struct{ tls, want string }{
		"empty tls":    {"tls {}", "issuer_cert_authority"},
		"null tls":     {"dynamic \"tls\" {\n for_each = [null]\n content { role_arn = tls.value }\n}", "issuer_cert_authority"},
		"no issuer":    {"tls {\n dynamic \"issuer_cert_authority\" {\n for_each = []\n content { aws_pca_authority_arn = \"\" }\n}\n}", "issuer_cert_authority"},
		"empty issuer": {issuer(""), "aws_pca_authority_arn"},
		"null issuer":  {issuer("aws_pca_authority_arn = null"), "aws_pca_authority_arn"},
		"blank issuer": {issuer(`aws_pca_authority_arn = ""`), `tls\[0\]\.issuer_cert_authority\[0\]\.aws_pca_authority_arn`},
		"white space":  {issuer(`aws_pca_authority_arn = " "`), "aws_pca_authority_arn must be an ARN"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newScenario(t, fmt.Sprintf(serviceWithTLS, test.tls)).ExpectPlanError(test.want)
		})
	}
}

func TestAccReportCompleteTLS(t *testing.T) {
	t.Parallel()
	s := newScenario(t, "")
	for i, operation := range []string{"CreateService", "UpdateService", "UpdateService"} {
		var block, wire string
		if authority, role, key := fmt.Sprint(tlsAuthority, i), fmt.Sprint(tlsRole, i), fmt.Sprint("key-", i); i < 2 {
			block = fmt.Sprintf("tls {\n kms_key = %q\n role_arn = %q\n issuer_cert_authority { aws_pca_authority_arn = %q }\n}", key, role, authority)
			wire = fmt.Sprintf(`"tls": {"kmsKey": %q, "roleArn": %q, "issuerCertificateAuthority": {"awsPcaAuthorityArn": %q}},`, key, role, authority)
		}
		s.Write("main.tf", fmt.Sprintf(serviceWithTLS, block))
		s.fake.ClearRequests()
		s.Converge()

		sent := s.sent(operation)
		delete(objectsIn(memberOf(sent, "serviceConnectConfiguration")["services"])[0], "discoveryName") // AWS's own, sent back in an update
		s.expectAt(sent, firstService, rawJSON(`{`+wire+`"portName": "http",
			"clientAliases": [{"dnsName": "web.internal", "port": 80}], "timeout": {"idleTimeoutSeconds": 120, "perRequestTimeoutSeconds": 30}}`))
		s.expectAt(sent, "serviceConnectConfiguration.logConfiguration.logDriver", "awslogs")
		s.expectAt(sent, "serviceConnectConfiguration.logConfiguration.options", rawJSON(`{"awslogs-group": "proxy"}`))
		if i == 0 {
			expectImportPlansEmpty(s, "case/web") // so every value was read, and not remembered
		}
	}
}

func memberOf(object map[string]any, key string) map[string]any {
	member, _ := object[key].(map[string]any)
	return member
}

func TestAccReportTypedModule(t *testing.T) {
	t.Parallel()
	start := func(t *testing.T, tls string) scenario {
		t.Parallel()
		s := newScenario(t, `
variable "subnet_ids" { type = list(string) }

resource "terraform_data" "late" { input = "`+tlsAuthority+`" }

module "web" {
  source          = "./module"
  name            = "web"
  cluster         = "case"
  task_definition = "contract-awsvpc:1"
  subnet_ids      = var.subnet_ids
  `+strings.NewReplacer("AUTHORITY", `"`+tlsAuthority+`"`, "ROLE", `"`+tlsRole+`"`).Replace(tls)+`
}`)
		for _, file := range []string{"main.tf", "variables.tf"} {
			s.Write(filepath.Join("module", file), acctest.Read(t, "../../../examples/modules/service-connect-tls", file))
		}
		s.Init()
		return s
	}

	whole := rawJSON(fmt.Sprintf(`{"roleArn": %q, "issuerCertificateAuthority": {"awsPcaAuthorityArn": %q}}`, tlsRole, tlsAuthority))
	for name, test := range map[string]struct {
		tls  string
		want any
	}{
		"natural":     {`tls = { issuer_cert_authority = { aws_pca_authority_arn = AUTHORITY }, role_arn = ROLE }`, whole},
		"known later": {`tls = { issuer_cert_authority = { aws_pca_authority_arn = terraform_data.late.output }, role_arn = ROLE }`, whole},
		"left out":    {"", nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, test.tls)
			s.Converge()
			s.expectAt(s.sent("CreateService"), firstService+".portName", "http")
			s.expectAt(s.sent("CreateService"), firstService+".tls", test.want)
		})
	}
	for name, issuer := range map[string]string{
		"doubled":   `{ aws_pca_authority_arn = { aws_pca_authority_arn = AUTHORITY } }`,
		"misplaced": `{ aws_pca_authority_arn = AUTHORITY, kms_key = "key" }`,
	} {
		t.Run(name, func(t *testing.T) {
			start(t, `tls = { role_arn = ROLE, issuer_cert_authority = `+issuer+` }`).ExpectPlanError("Write the authority's ARN once")
		})
	}
}
