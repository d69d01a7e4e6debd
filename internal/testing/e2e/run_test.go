//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const logGroup = `resource "aws_cloudwatch_log_group" "own" { name = "own" }` + "\n"

// bothWays runs a test with each way to select the provider. In its scripts, "tf" is Terraform under that way.
func bothWays(t *testing.T, config string, test func(u terminal, tf func(script string) string)) {
	t.Parallel()
	t.Run("run", func(t *testing.T) {
		test(newTerminal(t, config), strings.NewReplacer("tf ", "slim run -- terraform ").Replace)
	})
	t.Run("setup", func(t *testing.T) {
		test(newTerminal(t, config), func(script string) string {
			return `eval "$(slim setup)"; ` + strings.ReplaceAll(script, "tf ", "terraform ")
		})
	})
}

func TestAccInitKeepsTheLockFile(t *testing.T) {
	bothWays(t, logGroup, func(u terminal, tf func(string) string) {
		u.offerTiny()
		u.expect(0, "terraform init; rm -r .terraform; cp .terraform.lock.hcl before; rm -r '"+u.mirror+"'/registry*")
		u.expect(0, tf("tf init -lockfile=readonly; tf apply -auto-approve; tf init; tf init -lockfile=readonly; cmp .terraform.lock.hcl before; tf plan -detailed-exitcode"))

		u.offer("6.47.0", "false")
		u.expect(0, tf("tf init -upgrade; cat .terraform.lock.hcl"), `version = "6.47.0"`)
		u.expectNoScratch()
	})
}

func TestAccStockIsFetchedWhenNeeded(t *testing.T) {
	bothWays(t, logGroup+plainThing, func(u terminal, tf func(string) string) {
		u.offerTiny()
		u.expect(0, tf("tf apply -auto-approve"), "Getting hashicorp/aws 6.46.0", "2 added")

		// The type is now only in state, and then only in a saved plan.
		u.Write("main.tf", logGroup)
		u.expect(0, tf("cd ..; tf -chdir='"+u.Dir+"' plan -out=saved; cd -; tf apply saved; tf show saved"), "aws_thing.plain will be destroyed", "1 destroyed")
		u.expect(0, "rm -r \"$HOME/.cache\" '"+u.mirror+"'/registry*; "+tf("tf plan -detailed-exitcode"))
	})
}

func TestAccRunGetsStockForAnInstanceOfADeclaredType(t *testing.T) {
	u := newTerminal(t, `
variable "profiles" { default = 0 }
resource "aws_iam_instance_profile" "this" { count = var.profiles }`)
	u.expect(0, "slim run terraform plan", "No changes")
	u.expect(1, "slim run terraform plan -var profiles=1", "Getting hashicorp/aws", "To use a copy that you have, set TF_AWS_STOCK_PROVIDER")
}

func TestAccMirrorThatServesThisProvider(t *testing.T) {
	bothWays(t, plainThing, func(u terminal, tf func(string) string) {
		u.offerFile("6.46.3", acctest.Read(u.t, acctest.Provider(u.t)))
		u.expect(0, "terraform init", "v6.46.3")

		asked := make(chan string, 10)
		registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { asked <- r.URL.Path; http.NotFound(w, r) }))
		defer registry.Close()
		u.put(filepath.Join(u.home, ".terraform.d", "host.tfrc"), fmt.Sprintf(`host "registry.terraform.io" { services = { "providers.v1" = "%s/" } }`, registry.URL))
		u.expect(1, tf("tf plan"), "6.46.3 is this provider itself", names.StockVariable)
		if len(asked) == 0 || <-asked != "/hashicorp/aws/versions" {
			u.t.Error("the registry was not asked for stock")
		}

		u.offerTiny()
		u.expect(0, tf("tf plan"), "aws_thing.plain will be created")
	})
}

func TestAccFailedSetupFailsTheEval(t *testing.T) {
	u := newTerminal(t, plainThing)
	for _, arguments := range []string{"", "-no-such-flag", "a b", "/no/such/folder", "-cli=nothing"} {
		u.expectNone(u.expect(1, `eval "$(slim setup `+arguments+`)"; echo went on`, "Error:"), "went on")
	}
}

func TestAccGoingBackFromSetup(t *testing.T) {
	u := newTerminal(t, logGroup)
	u.offerTiny()
	u.expect(1, `eval "$(slim setup)"; terraform validate; unset TF_CLI_CONFIG_FILE; terraform init; terraform validate`,
		"The configuration is valid", "Installed hashicorp/aws", "does not support resource type")
}

func TestAccSavedPlanOfTheOtherProvider(t *testing.T) {
	u := newTerminal(t, logGroup+`resource "terraform_data" "other" {}`)
	u.offerTwin()

	u.expect(0, "terraform init; terraform plan -out=theirs; slim run -- terraform plan -out=ours")
	const refusal = "The saved plan was made by another provider"
	u.expect(1, "slim run -- terraform apply theirs", refusal, "hashicorp/aws planned a change to aws_cloudwatch_log_group")
	u.expect(1, `eval "$(slim setup)"; terraform apply -lock-timeout 1s theirs`, refusal)
	u.expect(1, "TF_AWS_STOCK_TYPES=all slim run -- terraform apply ours", refusal, "hashicorp/aws would apply it")
	if _, err := os.Stat(filepath.Join(u.Dir, "terraform.tfstate")); err == nil || len(u.fake.Writes()) > 0 {
		t.Error("a refused plan has changed something")
	}

	out := u.expect(0, "slim run -- terraform apply ours; slim run -- terraform plan -destroy -out=ours; slim run -- terraform apply ours", "2 added", "2 destroyed")
	u.expectNone(out, refusal)
	u.expect(0, "slim run -- terraform apply -auto-approve; ! grep -E 'cGxhbm5lZF9ie|BsYW5uZWRfYn|wbGFubmVkX2J5' terraform.tfstate") // The mark in base64.

	// Under a bare override, only the provider can tell.
	u.expect(0, "terraform plan -destroy -out=theirs")
	if out := u.Run("apply", "theirs"); !strings.Contains(out, "Warning: "+refusal) {
		t.Errorf("no warning in:\n%s", out)
	}
}

func TestAccRunPassesStatusAndInput(t *testing.T) {
	u := newTerminal(t, logGroup)
	unchanged := u.keepFiles()
	u.expect(2, "slim run -- terraform plan -detailed-exitcode")
	u.expect(7, `slim run -- sh -c 'terraform validate; echo "$1"; exit 7' - '-a $b'`, "The configuration is valid", "-a $b")
	u.expect(0, "echo '1 + 1' | slim run terraform console", "2")
	u.expect(1, "slim run -- no-such-program", `found no program "no-such-program"`)
	u.expect(1, "TF_AWS_STOCK_PROVIDER=/nowhere slim run -- terraform plan", "TF_AWS_STOCK_PROVIDER is")
	u.expect(1, "TMPDIR=/nowhere slim run -- terraform plan", "Set TMPDIR")
	unchanged()
	u.expectNoScratch()
}

// A second interrupt makes Terraform exit without saving state, so one that is sent to the whole group must arrive once.
func TestAccRunPassesEachSignalOnce(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		signal syscall.Signal
		group  int
	}{"Ctrl-C": {syscall.SIGINT, -1}, "kill": {syscall.SIGTERM, 1}} {
		t.Run(name, func(t *testing.T) {
			u := newTerminal(t, logGroup+hangingThing)
			u.offerTiny()
			cmd := u.command("exec slim run -- terraform apply -auto-approve")
			cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			out := u.start(cmd, func() bool {
				return strings.Contains(acctest.Read(t, u.Env["TINY_JOURNAL"]), "slow") && len(u.fake.Writes()) > 0
			})
			if err := syscall.Kill(test.group*cmd.Process.Pid, test.signal); err != nil {
				t.Fatal(err)
			}
			if err := cmd.Wait(); err == nil || !strings.Contains(out.String(), "Gracefully shutting down") || strings.Contains(out.String(), "Two interrupts") {
				t.Errorf("got %v\n%s", err, out)
			}
			u.expectNoScratch()
		})
	}
}
