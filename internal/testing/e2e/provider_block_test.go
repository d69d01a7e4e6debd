package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func TestAccProviderMeta(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t)+`
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
  provider_meta "aws" {
    user_agent = ["module/1.2 (remark)"]
  }
}`)
	s.Converge()
	for _, request := range s.fake.Requests() {
		if agent := request.Header.Get("User-Agent"); request.Service != fakeaws.STS && !strings.Contains(agent, "module/1.2 (remark)") {
			t.Errorf("%s was called by %q", request.Operation, agent)
		}
	}
}

func TestAccProviderBlockUnknownAtPlan(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t)+`
resource "terraform_data" "late" {
  input = { step = var.step, role = "arn:aws:iam::123456789012:role/late", ignored = "Scanned" }
}

provider "aws" {
  assume_role { role_arn = terraform_data.late.output.role }
  ignore_tags { keys = [terraform_data.late.output.ignored] }
  default_tags {
    tags = { Step = terraform_data.late.output.step }
  }
}`)
	for _, step := range []string{"1", "2"} {
		s.expectText(s.Set("step", step).Apply(), "Provider setting not known yet: assume_role")
		s.expectAt(s.balancer("stack").Tags, "", map[string]string{"Team": "edge", "Step": step})
		s.expectAt(s.service("stack"), "tags", map[string]string{"Team": "edge", "Step": step})
	}
	s.ExpectEmptyPlan()
	for _, write := range s.fake.Writes() {
		if !strings.HasPrefix(write.AccessKey, "ASIA") {
			t.Errorf("%s was not signed by the role", write.Operation)
		}
	}
}

func TestAccSecretsStayOutOfLogsAndErrors(t *testing.T) {
	t.Parallel()
	const keys = "access_key = \"AKIABLOCK\"\n secret_key = \"hush-key\"\n token = \"hush-token\"\n"
	const role = "role_arn = \"arn:aws:iam::123456789012:role/r\"\n"
	const assume = keys + "assume_role {\n" + role + "external_id = \"hush-external\"\n}"
	const web = "assume_role_with_web_identity {\n" + role + "web_identity_token = \"hush-web\"\n}"
	for name, test := range map[string]struct{ settings, denied, want string }{
		"role":          {assume, "PutRolePolicy", "Called AWS"},
		"role denied":   {assume, "AssumeRole", "Cannot assume IAM Role"},
		"web identity":  {web, "PutRolePolicy", "Called AWS"},
		"web denied":    {web, "AssumeRoleWithWebIdentity", "Cannot assume IAM Role"},
		"proxy":         {`http_proxy = "http://user:hush-proxy@PROXY"`, "PutBucketPolicy", "Missing HTTPS Proxy"},
		"garbled proxy": {`https_proxy = "http://user:hush-%zz@PROXY"`, "PutBucketPolicy", "https_proxy is not a URL"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScenario(t, stackConfig(t))
			s.Write("provider.tf", "provider \"aws\" {\n"+strings.Replace(test.settings, "PROXY", strings.TrimPrefix(s.account.URL, "http://"), 1)+"\n}")
			s.fake.Inject(fakeaws.Fault{Operation: test.denied, Times: fakeaws.Lasting, Effect: fakeaws.Refuse(http.StatusForbidden, "AccessDenied", "no")})
			delete(s.Env, "HTTPS_PROXY")
			s.Env["TF_LOG"], s.Env["TF_LOG_PATH"] = "TRACE", filepath.Join(s.Dir, "log")

			seen := s.ExpectApplyError("") + acctest.Read(t, s.Dir, "log")
			if !strings.Contains(seen, test.want) {
				t.Errorf("neither the output nor the log says %q", test.want)
			}
			for line := range strings.Lines(seen) {
				// The fake's own keys and those that its STS issues start with "fake-".
				if strings.Contains(line, "hush-") || strings.Contains(line, "fake-secret") || strings.Contains(line, "fake-token") {
					t.Errorf("a secret is in: %s", line)
				}
			}
		})
	}
}

func TestAccProviderRegionUnknownAtPlan(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t)+`
resource "terraform_data" "late" { input = "`+acctest.Region+`" }

provider "aws" { region = terraform_data.late.output }`)
	s.Env["AWS_REGION"] = "eu-west-1"
	s.Converge()
	expectWholeIdentities(s)
}
