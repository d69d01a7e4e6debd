//go:build unix

package e2e

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

const comparedConfig = `
variable "name" {}
variable "token" {
  default   = "hunter2-secret"
  sensitive = true
}
resource "aws_cloudwatch_log_group" "payroll" {
  name = var.name
  tags = { Token = var.token }
}
data "aws_region" "current" {}
output "region" { value = data.aws_region.current.region }
output "now" { value = plantimestamp() }
`

// newComparison returns an applied workspace whose stock is the twin.
func newComparison(t *testing.T) terminal {
	u := newTerminal(t, comparedConfig)
	u.offerTwin()
	u.Write("prod.tfvars", `name = "acme-logs"`)
	u.expect(0, "terraform init; terraform workspace new prod; terraform apply -auto-approve -var-file=prod.tfvars")
	u.fake.ClearRequests()
	return u
}

func TestAccCompare(t *testing.T) {
	u := newComparison(t)
	// A pipeline has set arguments for its own plans.
	u.Env["TF_CLI_ARGS_plan"] = "-out=tfplan -lock=true -detailed-exitcode"
	unchanged := u.keepFiles()
	u.expect(0, "cd /; slim compare '"+u.Dir+"' -- -var-file prod.tfvars", "Planning with hashicorp/aws 6.46.0", "The plans are the same",
		"This provider served 1 resource and 1 data source, and handed 0 resources")
	u.expect(0, "TF_AWS_STOCK_TYPES=aws_cloudwatch_log_group slim compare -- -var name=other", "served 0 resources and 1 data source, and handed 1 resource")

	u.put(filepath.Join(u.home, "stock.env"), "TF_AWS_DEFAULT_TAGS_Team=blue AWS_REGION=eu-west-1")
	out := u.expect(2, `slim compare -report "$HOME/report.txt" -- -var-file=prod.tfvars`,
		"aws_cloudwatch_log_group.payroll action stock: replace, for region ours: no change", `planned value: tags_all.Team stock: "blue" ours: null`,
		`data source result: region stock: "eu-west-1" ours: "us-east-1"`, "output.region")
	report := u.expect(0, `cat "$HOME/report.txt"`, "aws_cloudwatch_log_group tags_all: planned value", "Terraform 1.")
	u.expectNone(out, "hunter2")
	u.expectNone(report, "payroll", "acme", "Team", "blue", "west", "current", fakeaws.Account)

	var result struct {
		Result      string
		Unexplained int
		Differences []struct{ Address, Kind string }
	}
	if err := json.Unmarshal([]byte(u.expect(2, "slim compare -json -- -var-file=prod.tfvars 2>/dev/null")), &result); err != nil ||
		result.Result != "different" || result.Unexplained == 0 || result.Differences[0].Kind != "action" {
		t.Errorf("got %+v and the error %v", result, err)
	}

	u.put(filepath.Join(u.home, "stock.env"), "AWS_PROFILE=missing")
	u.expect(1, "slim compare -- -var-file=prod.tfvars", "could not be compared", "only the plan with hashicorp/aws failed")
	u.expect(1, "slim compare", "No value for required variable", "both plans failed")

	if writes := u.fake.Writes(); len(writes) > 0 {
		t.Errorf("compare called %s", writes[0].Operation)
	}
	unchanged()
	u.expectNoScratch()
}

func TestAccCompareWithATypeOnlyInState(t *testing.T) {
	u := newTerminal(t, plainThing)
	u.offerTiny()
	u.expect(0, "terraform init; terraform apply -auto-approve; echo >main.tf; slim compare", "The plans are the same", "handed 1 resource")
}

func TestAccCompareRefusesBadInput(t *testing.T) {
	u := newTerminal(t, logGroup)
	u.offerTiny()
	u.expect(1, "slim compare", "has not been initialised", "terraform init")
	u.expect(0, "terraform init")
	unchanged := u.keepFiles()
	for script, want := range map[string]string{
		"slim compare":                                 `the workspace "default" has no state`,
		"slim compare -json 2>/dev/null":               `"result": "failed"`,
		"TF_WORKSPACE=typo slim compare":               `there is no workspace "typo"`,
		"slim compare -- -out plan":                    "cannot have -out",
		"slim compare -- -lock":                        "cannot have -lock",
		"slim compare -- -generate-config-out=made.tf": "cannot have -generate-config-out",
		"slim compare -var-file=a":                     "go after --",
		"slim compare -report=.":                       "-report takes the name of a file",
		"slim compare main.tf":                         "is not a folder",
	} {
		u.expect(1, script, want)
	}
	unchanged()
	u.Write("backend.tf", "terraform {\n  backend \"local\" {}\n}")
	u.expect(1, "slim compare", "the state could not be read. Run `terraform init`")
}

func TestAccCompareLeavesNothingAfterASignal(t *testing.T) {
	u := newComparison(t)
	u.fake.Configure(func(s *fakeaws.Settings) { s.Latency = 300 * time.Millisecond })
	unchanged := u.keepFiles()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		cmd := u.command("exec slim compare -- -var-file=prod.tfvars")
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		out := u.start(cmd, func() bool {
			saved, _ := filepath.Glob(filepath.Join(u.temp, "*", "ours.tfplan"))
			return len(saved) > 0
		})
		target := cmd.Process.Pid
		if signal != syscall.SIGTERM {
			target = -target
		}
		if err := syscall.Kill(target, signal); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); err == nil || strings.Contains(out.String(), "The plans") {
			t.Errorf("%s: got %v\n%s", signal, err, out)
		}
		u.expectNoScratch()
	}
	unchanged()
}
