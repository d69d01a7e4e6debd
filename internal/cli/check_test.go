package cli

import (
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/folder"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestCheck(t *testing.T) {
	const set = `resource "aws_ecs_task_set" "a" {}`
	for name, test := range map[string]struct {
		files  map[string]string
		status int
		want   string
	}{
		"served, in a file saved on Windows": {map[string]string{"main.tf": "\ufeffresource \"aws_lb\" \"a\" {}\r\nresource \"time_sleep\" \"a\" {}\r\n", ".#main.tf": "{"},
			0, `{"served":["aws_lb"],"declared":[],"stock":[],"stock_needed":false,`},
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
		"a module named test": {map[string]string{
			"main.tf": "module \"test\" {\nsource = \"./a\"\ncount = 0\n}", "a/main.tf": `module "b" { source = "./b" }`, "a/b/main.tf": set, "old/main.tf": set,
			".terraform/modules/modules.json": `{"Modules": [{"Key": "test", "Dir": "a"}, {"Key": "test.b", "Dir": "a/b"}, {"Key": "test.old", "Dir": "old"}]}`,
		}, 0, `"declared":["aws_ecs_task_set"]`},
		"blocks, each once": {map[string]string{
			"main.tf": "module \"a\" { source = \"./m\" }\nmodule \"b\" { source = \"./m\" }", "m/z.tf": `resource "aws_vpc" "z" { count = 1 }`,
			"m/a.tf": "\n\nresource \"aws_vpc\" \"a\" { for_each = {} }", "m/a_override.tf": `resource "aws_vpc" "a" {}`,
		}, 2, `"aws_vpc":{"blocks":2,"first":{"file":"m/a.tf","line":3},"conditional":true,"under_delegation":"stock"}`},
		"constraints": {map[string]string{
			"main.tf": "provider \"aws\" { version = \">= 5\" }\nmodule \"m\" { source = \"./m\" }", "m/v.tf": "terraform {\nrequired_providers {\naws = { version = \"~> 5.0\" }\n}\n}",
		}, 0, `"conflicting_constraints":[{"text":"~\u003e 5.0","file":"m/v.tf","line":3}]`},
		"missing modules beside a finding": {map[string]string{"main.tf": "module \"a\" { source = \"x/y/aws\" }\nmodule \"b\" { source = \"./gone\" }\n" + set},
			2, `"missing_modules":[{"text":"module.a","file":"main.tf","line":1},{"text":"module.b","file":"main.tf","line":2}]`},
		"a repository's root": {map[string]string{
			"prod/main.tf": "module \"m\" {\nsource = \"../modules/m\"\ncount = 0\n}", "modules/m/main.tf": set, "test/main.tf": "", ".git/main.tf": "{",
		}, 0, `"roots":["prod","test"]`},
		"a broken folder in a repository": {map[string]string{"a/main.tf": set, "template/main.tf": "{{ name }}"}, 2, `syntax error","file":"template/main.tf"`},
		"Terragrunt's units": {map[string]string{
			"terragrunt.hcl": "", "a/terragrunt.hcl": `terraform { source = "../modules//m" }`, "modules/m/main.tf": `resource "aws_vpc" "a" {}`,
			"b/terragrunt.hcl": `terraform { source = "${local.base}//queue" }`, "b/.terragrunt-cache/x/y/queue/terragrunt.hcl": "",
			"b/.terragrunt-cache/x/y/queue/main.tf": `resource "aws_sqs_queue" "a" {}`, "b/.terragrunt-cache/x/y/unused/main.tf": set,
		}, 2, `"stock":["aws_sqs_queue","aws_vpc"]`},
		"a unit that was never run":    {map[string]string{"terragrunt.hcl": `include "root" {}`}, 1, "terragrunt init"},
		"function in JSON":             {map[string]string{"main.tf.json": `{"locals": {"a": "${provider::aws::arn_parse(var.a)}"}}`}, 2, `["provider::aws::arn_parse"]`},
		"empty module":                 {map[string]string{"main.tf": `module "m" { source = "./m" }`, "m/README.md": ""}, 0, `"stock":[]`},
		"module that is not installed": {map[string]string{"main.tf": `module "m" { source = "x/y/aws" }`}, 1, "terraform get"},
		"module that calls itself":     {map[string]string{"main.tf": `module "m" { source = "./" }`}, 1, "calls itself"},
		"syntax error":                 {map[string]string{"main.tf": "\nresource {"}, 1, "main.tf:2"},
		"no configuration":             {nil, 1, "holds no Terraform configuration"},
	} {
		if status, out := typed(t, "check", folder.Of(t, test.files), "-json"); status != test.status || !strings.Contains(out, test.want) {
			t.Errorf("%s: got %d and %s, want %d and %s", name, status, out, test.status, test.want)
		}
	}
}

func TestCheckSaysWhichHalfServesEachType(t *testing.T) {
	t.Setenv(names.StockTypesVariable, "aws_vpc, aws_lb")
	dir := folder.Of(t, map[string]string{"main.tf": "resource \"aws_lb\" \"a\" { count = 1 }\nresource \"aws_iam_role\" \"a\" {}"})
	status, out := typed(t, "check", dir)
	for _, want := range []string{"aws_lb   1 block   main.tf:1   all behind count or for_each   named in TF_AWS_STOCK_TYPES", "with or without delegation:\n  aws_iam_role"} {
		if status != 2 || !strings.Contains(out, want) {
			t.Errorf("got %d and no %q in %s", status, want, out)
		}
	}

	t.Setenv(names.OwnTypesVariable, "aws_iam_rolle")
	if status, out := typed(t, "check", dir); status != 1 || !strings.Contains(out, "does not carry that type") {
		t.Errorf("a misspelt name gave %d and %s", status, out)
	}
}

func TestCheckOfATypeThatIsServedOnRequest(t *testing.T) {
	c, err := workdir.Read(folder.Of(t, map[string]string{"main.tf": `resource "aws_later" "a" {}`}))
	if err != nil {
		t.Fatal(err)
	}
	for requested, want := range map[string]string{"": "by hashicorp/aws under delegation unless TF_AWS_OWN_TYPES names them:\n  aws_later", "all": "with or without delegation:\n  aws_later"} {
		t.Setenv(names.OwnTypesVariable, requested)
		n := needs{ownership.FromEnvironment(map[string]ownership.Mark{"aws_later": ownership.OnRequest})}
		if got := findingsOf(c, n, c.Roots[0]).String(); !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}
