package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestCheck(t *testing.T) {
	const set = `resource "aws_ecs_task_set" "a" {}`
	for name, test := range map[string]struct {
		files  map[string]string
		status int
		want   string
	}{
		"served, in a file saved on Windows": {map[string]string{"main.tf": "\ufeffresource \"aws_lb\" \"a\" {}\r\nresource \"time_sleep\" \"a\" {}\r\n", ".#main.tf": "{"},
			0, `{"served":["aws_lb"],"declared":[],"stock":[],"stock_needed":false}`},
		"a data source of a served resource": {map[string]string{"main.tf.json": `{"data": {"aws_ecs_service": {"a": {}}}}`}, 2, `"stock":["data.aws_ecs_service"]`},
		"other kinds": {map[string]string{"main.tf": `
			check "c" {
			  data "aws_s3_bucket" "a" {}
			}
			ephemeral "aws_ssm_parameter" "a" {}
			output "o" { value = provider::aws::arn_parse("") }`}, 2, `["data.aws_s3_bucket","ephemeral.aws_ssm_parameter","provider::aws::arn_parse"]`},
		"local names": {map[string]string{"main.tf": `
			terraform {
			  required_providers {
			    aws    = { source = "example.com/other/aws" }
			    amazon = { source = "hashicorp/aws", configuration_aliases = [amazon.eu] }
			  }
			}
			resource "aws_vpc" "a" {}
			resource "aws_sqs_queue" "a" { provider = amazon.eu }`}, 2, `"stock":["aws_sqs_queue"]`},
		"declared, with an instance": {map[string]string{"main.tf": set}, 2, `"stock":["aws_ecs_task_set"]`},
		"declared, in a counted module": {map[string]string{"main.tf": "module \"m\" {\nsource = \"./m\"\ncount = 0\n}", "m/main.tf": set},
			0, `"declared":["aws_ecs_task_set"]`},
		"installed module": {map[string]string{
			"main.tf": `module "a" { source = "./a" }`, "a/main.tf": `module "b" { source = "x/y/aws" }`, ".terraform/modules/a.b/main.tf": `resource "aws_vpc" "a" {}`,
			".terraform/modules/modules.json": `{"Modules": [{"Key": "a.b", "Dir": ".terraform/modules/a.b"}]}`,
		}, 2, `"stock":["aws_vpc"]`},
		"imported or removed": {map[string]string{"main.tf": `
			import { to = aws_s3_bucket.a[each.key] }
			import { to = module.m.aws_vpc.a }
			removed { from = aws_sqs_queue.a }`}, 2, `"stock":["aws_s3_bucket","aws_sqs_queue"]`},
		"a test's module": {map[string]string{
			"main.tf": "", "tests/setup/main.tf": `resource "aws_vpc" "a" {}`,
			".terraform/modules/modules.json": `{"Modules": [{"Key": "test.tests.a.run", "Dir": "tests/setup"}, {"Key": "test.tests.a.old", "Dir": "gone"}]}`,
		}, 2, `"stock":["aws_vpc"]`},
		"function in JSON":             {map[string]string{"main.tf.json": `{"locals": {"a": "${provider::aws::arn_parse(var.a)}"}}`}, 2, `["provider::aws::arn_parse"]`},
		"empty module":                 {map[string]string{"main.tf": `module "m" { source = "./m" }`, "m/README.md": ""}, 0, `"stock":[]`},
		"module that is not installed": {map[string]string{"main.tf": `module "m" { source = "x/y/aws" }`}, 1, "terraform get"},
		"module that calls itself":     {map[string]string{"main.tf": `module "m" { source = "./" }`}, 1, "calls itself"},
		"syntax error":                 {map[string]string{"main.tf": "\nresource {"}, 1, "main.tf:2"},
		"no configuration":             {nil, 1, "holds no Terraform configuration"},
	} {
		var out strings.Builder
		if status := Run(t.Context(), []string{"check", folderOf(t, test.files), "-json"}, &out, &out); status != test.status || !strings.Contains(out.String(), test.want) {
			t.Errorf("%s: got %d and %s, want %d and %s", name, status, &out, test.status, test.want)
		}
	}
}

func TestTypeThatIsHandedOverNeedsStock(t *testing.T) {
	t.Setenv(names.StockTypesVariable, "aws_vpc, aws_lb")
	var out strings.Builder
	if status := Run(t.Context(), []string{"check", folderOf(t, map[string]string{"main.tf": `resource "aws_lb" "a" {}`})}, &out, &out); status != 2 {
		t.Errorf("got %d and %s", status, &out)
	}
}

func TestUsageErrorsAreNotTakenForAnAnswer(t *testing.T) {
	for _, line := range []string{"chekc", "check -jsno", "check a b"} {
		var out strings.Builder
		if status := Run(t.Context(), strings.Fields(line), &out, &out); status != 1 || !strings.Contains(out.String(), "--help") {
			t.Errorf("%s: got %d and %s", line, status, &out)
		}
	}
}
