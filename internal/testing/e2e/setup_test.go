package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// TestAccSetup runs setup as a new user would, in a shell, with a mirror that holds a stand-in for stock.
func TestAccSetup(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `resource "aws_vpc" "this" {}`)
	home, mirror := filepath.Join(t.TempDir(), "it's home"), filepath.Join(s.Dir, "mirror")
	binary := filepath.Join(names.Address, "5.37.0", runtime.GOOS+"_"+runtime.GOARCH, "terraform-provider-aws_v5.37.0")
	s.Write(filepath.Join("mirror", binary), "#!/bin/sh\n")
	settings := fmt.Sprintf("provider_installation {\r\n  dev_overrides {\r\n    \"hashicorp/aws\" = \"/old\"\r\n  }\r\n  filesystem_mirror {\r\n    path = %q\r\n  }\r\n}\r\n", mirror)
	err := errors.Join(
		os.Chmod(filepath.Join(mirror, binary), 0o700),
		os.MkdirAll(filepath.Join(home, ".terraform.d"), 0o700),
		os.WriteFile(filepath.Join(home, ".terraformrc"), []byte(settings), 0o600),
		os.WriteFile(filepath.Join(home, ".terraform.d", "credentials.tfrc.json"), []byte(`{"credentials": {"example.com": {"token": "a\"b"}}}`), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	shell := func(script string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
		cmd.Dir, cmd.Env = s.Dir, []string{"HOME=" + home, "CHECKPOINT_DISABLE=1", "PATH=" + filepath.Dir(s.Path) + ":" + filepath.Dir(acctest.Provider(t)) + ":/usr/bin:/bin"}
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	lock := func(hashes string) {
		s.Write(".terraform.lock.hcl", fmt.Sprintf("provider %q {\n  version = \"5.37.0\"\n  constraints = \"~> 5.0\"\n  %s\n}\n", names.Address, hashes))
	}

	lock(`hashes = ["h1:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="]`)
	if out, err := shell("terraform-provider-aws setup"); err == nil || !strings.Contains(out, "checksums") {
		t.Errorf("a release that is not the locked one gave %v\n%s", err, out)
	}

	// Without a lock file, a constraint that rules out 6.46.0 decides.
	s.Write(".terraform.lock.hcl", "")
	s.Write("versions.tf", "terraform {\n  required_providers { aws = { version = \"~> 5.0\" } }\n}")
	if out, err := shell(`eval "$(terraform-provider-aws setup)"; find -L "$TF_AWS_STOCK_PROVIDER" -type f`); err != nil || !strings.Contains(out, "aws_v5.37.0") {
		t.Errorf("a constraint of ~> 5.0 gave %v\n%s", err, out)
	}

	lock("")
	out, err := shell(`for run in 1 2; do eval "$(terraform-provider-aws setup)"; done
		find -L "$TF_AWS_STOCK_PROVIDER" -type f; cat "$TF_CLI_CONFIG_FILE"; ls -l "$TF_CLI_CONFIG_FILE"
		unset TF_AWS_STOCK_PROVIDER; echo 'resource "aws_lb" "this" { subnets = ["a"] }' >main.tf; terraform validate -no-color`)
	if err != nil || strings.Contains(out, "/old") || strings.Contains(out, "problems with the CLI configuration") || strings.Count(out, `"hashicorp/aws" =`) != 1 {
		t.Errorf("%v\n%s", err, out)
	}
	s.expectText(out, "terraform-provider-aws_v5.37.0", `"credentials" "example.com" { "token" = "a\"b" }`, mirror, "-rw-------", "The configuration is valid")
	if acctest.Read(t, home, ".terraformrc") != settings {
		t.Error("the user's file has changed")
	}
}

func TestAccDeclaredTypes(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `
variable "step" { type = number }
resource "aws_iam_instance_profile" "this" {
  count = var.step
  name  = "web"
}`)
	const refusal = "aws_iam_instance_profile needs hashicorp/aws.*setup -stock.*TF_AWS_STOCK_PROVIDER"
	s.Step(0).Apply()
	s.Step(1).ExpectPlanError(refusal)

	s.Write("terraform.tfstate", `{"version": 4, "serial": 9, "lineage": "a", "resources": [{"mode": "managed", "type": "aws_iam_instance_profile", "name": "this",
		"provider": "provider[\"`+names.Address+`\"]", "instances": [{"index_key": 0, "attributes": {"id": "web"}, "identity": {"name": "web"}}]}]}`)
	before := s.State()
	s.Step(0).ExpectApplyError(refusal)
	s.expectAt(s.State(), "", before)
}
