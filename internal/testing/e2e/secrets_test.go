package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const secretsConfig = `
variable "password" { ephemeral = true }

resource "aws_ssm_parameter" "password" {
  name             = "password"
  type             = "SecureString"
  value_wo         = var.password
  value_wo_version = 1
}

resource "aws_ssm_parameter" "rotated" {
  name  = "rotated"
  type  = "SecureString"
  value = "placeholder"
  lifecycle { ignore_changes = [value] }
}

resource "aws_secretsmanager_secret" "web" {
  name                    = "web"
  recovery_window_in_days = 0
  lifecycle { create_before_destroy = true }
}

resource "aws_secretsmanager_secret_version" "password" {
  secret_id                = aws_secretsmanager_secret.web.id
  secret_string_wo         = var.password
  secret_string_wo_version = 1
}

resource "aws_secretsmanager_secret_version" "rotated" {
  secret_id      = aws_secretsmanager_secret_version.password.secret_id
  secret_string  = "placeholder"
  version_stages = ["rotated"]
  lifecycle { ignore_changes = [secret_string] }
}
`

// TestAccSecrets covers what depends on Terraform itself: its files, ignore_changes and create_before_destroy.
func TestAccSecrets(t *testing.T) {
	t.Parallel()
	const password = "hunter2-hunter2"
	s := newScenario(t, secretsConfig)
	s.Env["TF_LOG"], s.Env["TF_LOG_PATH"] = "trace", filepath.Join(s.Dir, "trace.log")
	s.Env["TF_VAR_password"] = password
	output := s.Apply()

	var imports strings.Builder
	for address, instance := range s.State() {
		if address != "aws_secretsmanager_secret.web" {
			fmt.Fprintf(&imports, "import {\n  to = %s\n  id = %q\n}\n", address, instance.Attributes["id"])
		}
	}
	s.Run("state", "rm", "aws_ssm_parameter.password", "aws_ssm_parameter.rotated", "aws_secretsmanager_secret_version.password", "aws_secretsmanager_secret_version.rotated")
	s.Write("imports.tf", imports.String())
	s.fake.ClearRequests()
	output += s.Run("plan", "-out=plan") + s.Run("show", "-json", "plan") + s.Run("apply", "plan")
	s.ExpectEmptyPlan()
	if writes := s.fake.Writes(); len(writes) > 0 {
		t.Errorf("the import sent %v", tfsim.Operations(writes))
	}
	s.expectAt(s.Instance("aws_ssm_parameter.rotated"), "attributes.value", "placeholder")
	s.expectAt(s.Instance("aws_secretsmanager_secret_version.rotated"), "attributes.secret_string", "placeholder")
	tfsim.Lacks(t, password, output, acctest.Read(t, s.Dir, "terraform.tfstate"), acctest.Read(t, s.Dir, "terraform.tfstate.backup"), acctest.Read(t, s.Dir, "trace.log"))

	s.Write("imports.tf", "")
	config := strings.NewReplacer( // ignore_changes stays, and puts the old value beside the write-only one.
		`value = "placeholder"`, "value_wo = var.password\n  value_wo_version = 1",
		`secret_string  = "placeholder"`, "secret_string_wo = var.password\n  secret_string_wo_version = 1",
	).Replace(secretsConfig)
	s.Write("main.tf", config)
	s.Converge()
	if puts := s.fake.Requests("PutParameter", "PutSecretValue"); strings.Count(fmt.Sprint(puts), password) != 2 {
		t.Errorf("want the write-only value sent to both: %v", puts)
	}
	for _, value := range []string{password, "placeholder"} {
		tfsim.Lacks(t, value, acctest.Read(t, s.Dir, "terraform.tfstate"))
	}

	s.Write("main.tf", strings.NewReplacer(`= "web"`, `= "new"`, "days = 0", "days = 14").Replace(config))
	s.Apply()
	if deletes := s.fake.Requests("DeleteSecret"); len(deletes) != 1 || deletes[0].Body["RecoveryWindowInDays"] != 14.0 {
		t.Errorf("the old secret must get the new window: %v", deletes)
	}
}
