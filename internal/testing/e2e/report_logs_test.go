package e2e

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/config"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest/plugintest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

var fixedName = regexp.MustCompile(`(\n  name += ")`)

// reportedCase returns a reported configuration with random names, and with the account's own id, so that a real account can run it.
func reportedCase(t *testing.T, account *plugintest.Case, file string) string {
	t.Helper()
	text := fixedName.ReplaceAllString(acctest.Read(t, "testdata/cases/reports", file), "${1}"+account.Name+"-")
	return strings.ReplaceAll(text, fakeaws.Account, strings.Split(account.Cluster, ":")[4])
}

func atStep(n int) config.Variables { return config.Variables{"step": config.IntegerVariable(n)} }

func TestAccReportLogsTurnOutEnabled(t *testing.T) {
	account := plugintest.New(t)
	account.AllowLogs(t)
	account.Run(resource.TestStep{
		Config: reportedCase(t, account, "lb-unknown-enabled.tf"),
		Check: resource.ComposeAggregateTestCheckFunc(
			resource.TestCheckResourceAttr("aws_lb.web", "access_logs.0.enabled", "true"),
			resource.TestCheckResourceAttr("aws_lb.web", "access_logs.0.bucket", account.Bucket),
			resource.TestCheckResourceAttr("aws_lb.web", "access_logs.0.prefix", "web"),
		),
	}, resource.TestStep{ResourceName: "aws_lb.web", ImportState: true, ImportStateVerify: true})
}

func TestAccReportLogsTurnOutDisabled(t *testing.T) {
	account := plugintest.New(t)
	account.AllowLogs(t)
	var steps []resource.TestStep
	for n := 1; n <= 3; n++ {
		steps = append(steps, resource.TestStep{
			Config:          reportedCase(t, account, "lb-unknown-enabled-false.tf"),
			ConfigVariables: atStep(n),
			Check:           resource.TestCheckResourceAttr("aws_lb.web", "access_logs.0.enabled", strconv.FormatBool(n == 2)),
		})
	}
	account.Run(steps...)
}

// TestAccReportEveryLogBlock has a load balancer for each log, each way to write its block, and each
// order of outcomes: on and off at create, then on, off and unchanged at update.
func TestAccReportEveryLogBlock(t *testing.T) {
	t.Parallel()
	logs := []string{"access_logs", "connection_logs", "health_check_logs"}
	const values = "bucket = terraform_data.late[each.key].output.bucket\n prefix = \"step-${var.step}\"\n"
	const late = "terraform_data.late[each.key].output.on"
	forms := map[string]string{
		"plain":   "%s {\n enabled = " + late + "\n" + values + "}",
		"dynamic": "dynamic %q {\n for_each = [1]\n content {\n enabled = " + late + "\n" + values + "}\n}",
		"absent":  "dynamic %q {\n for_each = " + late + " ? [1] : []\n content {\n enabled = true\n" + values + "}\n}",
	}
	outcomes := map[string][]bool{"a": {true, false, false}, "b": {false, true, true}}

	text := `
variable "step" { type = number }
variable "outcomes" { type = map(list(bool)) }
variable "bucket" { type = string }
variable "subnet_ids" { type = list(string) }

resource "terraform_data" "late" {
  for_each = var.outcomes
  input    = { on = each.value[var.step], bucket = var.bucket, step = var.step }
}
`
	for i, log := range logs {
		for form, block := range forms {
			text += fmt.Sprintf("resource \"aws_lb\" \"%s%d\" {\n for_each = var.outcomes\n name = \"%[1]s%[2]d-${each.key}\"\n subnets = var.subnet_ids\n %s\n}\n",
				form, i, fmt.Sprintf(block, log))
		}
	}
	s := newScenario(t, text)
	s.account.AllowLogs(t)
	for step := range 3 {
		s.Set("outcomes", outcomes).Step(step).Converge()
		for i, log := range logs {
			for form := range forms {
				for key, on := range outcomes {
					name := fmt.Sprintf("%s%d-%s", form, i, key)
					held := s.balancer(name).Attributes
					enabled, target := held[log+".s3.enabled"], held[log+".s3.bucket"]+"/"+held[log+".s3.prefix"]
					if enabled != strconv.FormatBool(on[step]) || on[step] && target != fmt.Sprintf("%s/step-%d", s.account.Bucket, step) {
						t.Errorf("step %d: %s of %s has enabled=%s and goes to %s, want enabled=%t", step, log, name, enabled, target, on[step])
					}
				}
			}
		}
	}
}
