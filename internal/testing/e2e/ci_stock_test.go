//go:build stock && unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// install puts a program first in the terminal's PATH.
func (u terminal) install(name, program string) {
	u.put(filepath.Join(u.home, "bin", name), "#!/bin/sh\nexec '"+program+"' \"$@\"\n")
}

// commandsIn returns each "run" of a YAML file, in order.
func commandsIn(t *testing.T, path string) (commands []string) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(acctest.Read(t, path)), &document); err != nil {
		t.Fatal(err)
	}
	var walk func(*yaml.Node)
	walk = func(node *yaml.Node) {
		for i, child := range node.Content {
			if node.Kind == yaml.MappingNode && i%2 == 0 && child.Value == "run" {
				commands = append(commands, node.Content[i+1].Value)
			}
			walk(child)
		}
	}
	walk(&document)
	return commands
}

func TestStockGitHubAction(t *testing.T) {
	u := newTerminal(t, ownPolicy)
	root, err := acctest.Root()
	if err != nil {
		t.Fatal(err)
	}
	runner := t.TempDir()
	u.Env["RUNNER_TEMP"], u.Env["NUMBER"] = runner, "7"
	action := u.command(strings.Join(commandsIn(t, "../../../action.yml"), "\n"))
	action.Env = append(os.Environ(), "RUNNER_TEMP="+runner, "GITHUB_ACTION_PATH="+root, "GITHUB_OUTPUT="+runner+"/output", "GITHUB_PATH="+runner+"/path")
	if out, err := action.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	u.expect(0, `grep -E '^digest=[0-9a-f]{40}$' "$RUNNER_TEMP/output"`)
	u.install("terraform-provider-aws", filepath.Join(strings.TrimSpace(acctest.Read(t, runner, "path")), "terraform-provider-aws"))

	u.put(filepath.Join(u.home, "bin", "gh"), "#!/bin/sh\necho \"comment on $3:\"; cat \"$5\"\n")
	u.offerTiny()
	u.expect(0, "terraform init; rm -r .terraform")
	u.expect(0, strings.Join(commandsIn(t, examplesFolder+"/ci/github-actions.yml"), "\n"), "comment on 7: ### Changes", "@@ aws_iam_role_policy.own (create) @@", "1 added")
}

func TestStockAtlantisWorkflow(t *testing.T) {
	u := newTerminal(t, ownPolicy+logGroup)
	u.install("terraform1.15.5", u.Path)
	u.Env["ATLANTIS_TERRAFORM_VERSION"], u.Env["WORKSPACE"], u.Env["PLANFILE"] = "1.15.5", "staging", filepath.Join(u.Dir, "staging.tfplan")
	u.offerTiny()
	u.expect(0, "terraform init; rm -r .terraform")
	u.expect(0, strings.Join(commandsIn(t, examplesFolder+"/ci/atlantis.yaml"), "\n"), "+ statement #1", "2 added")
}

func TestStockTerragrunt(t *testing.T) {
	t.Parallel()
	for name, cli := range map[string]string{"terraform": acctest.Terraform(t, "1.15.5"), "tofu": acctest.OpenTofu(t)} {
		t.Run(name, func(t *testing.T) {
			u := newTerminal(t, "")
			u.Dir, u.Path = t.TempDir(), cli
			if err := os.CopyFS(u.Dir, os.DirFS(examplesFolder+"/ci/terragrunt")); err != nil {
				t.Fatal(err)
			}
			u.install("terragrunt", acctest.Terragrunt(t))
			u.offerTwin()
			u.expect(0, "slim check", "runs on this provider alone", "Read in: prod/logs")
			u.expect(0, "cd prod/logs; terragrunt init; rm -r .terragrunt-cache; cp .terraform.lock.hcl \"$HOME/lock\"")
			u.expect(0, "sh deploy.sh", "1 added", "development overrides")

			const unit = "cd prod/logs; "
			u.expect(0, unit+"TG_TF_PATH='"+cli+"' slim run -- terragrunt init -lockfile=readonly")
			u.expect(0, unit+"slim run -- terragrunt run --tf-path '"+cli+"' -- init")
			u.expect(0, `eval "$(slim setup)"; terragrunt run --all --non-interactive -- init -lockfile=readonly`)
			u.expect(0, unit+`cmp .terraform.lock.hcl "$HOME/lock"`)
			u.expect(1, unit+"slim compare", "is a Terragrunt unit")
			u.expect(0, unit+"terragrunt exec --in-download-dir -- slim compare", "The plans are the same")
			u.expect(0, unit+"slim run -- terragrunt plan -out=tfplan; slim run -- terragrunt show -json tfplan | slim diff -", "changes no task definition")

			// A second unit needs stock, and gets it in its own folder.
			u.offer("6.45.0", "false")
			u.offerTiny()
			u.Write("prod/thing/terragrunt.hcl", "")
			u.Write("prod/thing/main.tf", plainThing)
			u.expect(2, "slim check", "aws_thing 1 block prod/thing/main.tf:1")
			u.expect(0, "sh deploy.sh", "aws_thing.plain: Creation complete")
			u.expectNoScratch()
		})
	}
}

// TestStockCompare uses the real stock, on the demo's service: alone, and then with a data source that needs delegation.
func TestStockCompare(t *testing.T) {
	t.Parallel()
	for name, cli := range map[string]string{"terraform": acctest.Terraform(t, "1.15.5"), "tofu": acctest.OpenTofu(t)} {
		t.Run(name, func(t *testing.T) {
			u := newTerminal(t, "")
			u.Path = cli
			for _, file := range []string{"main.tf", "variables.tf", "balancer.tf", "roles.tf"} {
				u.Write(file, acctest.Read(t, examplesFolder, "demo", file))
			}
			variables, _ := json.Marshal(map[string]any{"subnet_ids": u.Variables["subnet_ids"], "bucket": u.Variables["bucket"]})
			u.Write("terraform.tfvars.json", string(variables))
			release := filepath.Join(u.mirror, map[string]string{"terraform": "registry.terraform.io", "tofu": "registry.opentofu.org"}[name], "hashicorp/aws", names.StockRelease)
			u.put(filepath.Join(release, "README"), "")
			if err := os.Symlink(filepath.Dir(acctest.Stock(t, names.StockRelease)), filepath.Join(release, runtime.GOOS+"_"+runtime.GOARCH)); err != nil {
				t.Fatal(err)
			}
			u.Write("count_override.tf", `resource "aws_ecs_service" "this" {
			  desired_count = 3
			  lifecycle { ignore_changes = [tags] }
			}`)
			u.expect(0, name+" init >/dev/null; slim run -- "+name+" apply -auto-approve >/dev/null")
			u.fake.ClearRequests()

			u.expect(0, "slim compare", "The plans are the same", "handed 0 resources")
			u.expect(2, "cp count_override.tf kept; sed 's/= 3/= null/' kept >count_override.tf; trap 'mv kept count_override.tf' EXIT; slim compare",
				"0 unexplained, 2 deliberate", "planned value: desired_count stock: null ours: 3 Deliberate (desired_count): see docs/guides/differences.md#plans")
			u.Write("more.tf", `data "aws_arn" "cluster" { arn = aws_ecs_cluster.this.arn }`)
			u.expect(0, "slim compare -- -var image=shop:2", "The plans are the same", "handed 0 resources and 1 data source")

			u.expect(0, name+" plan -var image=shop:2 -out=theirs >/dev/null; slim diff theirs", `~ image: "registry.example.com/shop:1" -> "shop:2"`)
			u.expect(1, "slim run -- "+name+" apply theirs", "made by another provider")
			if writes := u.fake.Writes(); len(writes) > 0 {
				t.Errorf("%s was called", writes[0].Operation)
			}
		})
	}
}
