package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// buildTiny builds the stand-in for stock, once, and returns its path.
var buildTiny = sync.OnceValues(func() (string, error) {
	root, err := acctest.Root()
	if err != nil {
		return "", err
	}
	binary := filepath.Join(root, ".tools", "tiny", "terraform-provider-aws")
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "./testdata/delegate/tiny").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building tiny: %w\n%s", err, out)
	}
	return binary, nil
})

const ownPolicy = `
resource "aws_iam_role_policy" "own" {
  name   = "own"
  role   = "case"
  policy = jsonencode({ Version = "2012-10-17", Statement = { Effect = "Allow", Action = "*", Resource = "*" } })
}
`

const (
	plainThing   = `resource "aws_thing" "plain" { name = "plain" }` + "\n"
	hangingThing = "resource \"aws_thing\" \"slow\" {\n name = \"slow\"\n behaviour = \"hang\"\n}\n"
	requireAWS   = "terraform {\n required_providers {\n  aws = { source = \"hashicorp/aws\" }\n }\n}\n"
)

// delegation is a workspace whose provider has tiny as its child.
type delegation struct {
	*acctest.Workspace
	t    *testing.T
	fake *fakeaws.Server
}

func startDelegation(t *testing.T, config string) delegation {
	t.Helper()
	t.Parallel()
	account := acctest.StartFake(t)
	tiny, err := buildTiny()
	if err != nil {
		t.Fatal(err)
	}
	d := delegation{account.Workspace(t, config), t, account.Fake}
	d.Provider = acctest.Provider(t)
	d.Env[names.StockVariable] = filepath.Dir(tiny)
	d.Env["TINY_JOURNAL"] = filepath.Join(d.Dir, "journal")
	d.Write("journal", "")
	return d
}

func (d delegation) journal() string { return acctest.Read(d.t, d.Dir, "journal") }

// await returns once tiny has recorded line, or the test has waited a minute for it.
func (d delegation) await(line string) {
	for deadline := time.Now().Add(time.Minute); !strings.Contains(d.journal(), line); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Errorf("tiny never recorded %q:\n%s", line, d.journal())
			return
		}
	}
}

func (d delegation) expect(text string, wants ...string) {
	d.t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			d.t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

// applyInBackground starts an apply, which the end of ctx interrupts. wait returns its output.
func (d delegation) applyInBackground(ctx context.Context) (wait func() string) {
	d.t.Helper()
	cmd, err := d.Command(ctx, "apply", "-auto-approve", "-no-color")
	if err != nil {
		d.t.Fatal(err)
	}
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	return func() string { return fmt.Sprint(cmd.Wait(), "\n", out.String()) }
}

func TestAccDelegateEveryKindOfType(t *testing.T) {
	d := startDelegation(t, requireAWS+ownPolicy+acctest.Read(t, "testdata", "delegate", "kinds.tf"))
	d.expect(d.Apply(), "ding dong", `loud = "QUIET"`, `namesake = "us-east-1"`, "1 imported, 2 added")
	d.expect(d.journal(), "open token", "close token")
	if _, ok := d.fake.RolePolicy("case", "own"); !ok || strings.Contains(d.journal(), "write own") {
		t.Error("our own type went to the child")
	}
	for address, name := range map[string]string{"aws_iam_role_policy.own": "own", "aws_thing.imported": "old"} {
		if identity := d.Instance(address).Identity; identity["name"] != name {
			t.Errorf("%s has the identity %v", address, identity)
		}
	}
	d.ExpectEmptyPlan()

	d.Write("find.tfquery.hcl", `
list "aws_thing" "theirs" { provider = aws }
list "aws_iam_role_policy" "ours" {
  provider = aws
  config { role_name = "case" }
}`)
	d.expect(d.Run("query"), "first-thing", "second-thing", "list.aws_iam_role_policy.ours", "name=own")

	d.Write("main.tf", `
resource "aws_new_thing" "moved" { name = "old" }
moved {
  from = aws_thing.imported
  to   = aws_new_thing.moved
}`)
	d.expect(d.Apply(), "0 added, 0 changed, 2 destroyed")
	d.Instance("aws_new_thing.moved")
	d.Destroy()
}

func TestAccDelegateDividesTheTypes(t *testing.T) {
	const service = `
resource "aws_ecs_service" "web" {
  name            = "web"
  cluster         = "case"
  task_definition = %s
}
`
	d := startDelegation(t, requireAWS+fmt.Sprintf(service, `"case"`))
	d.Apply()

	// The child keeps the task definition for its arguments, and is handed the policy.
	d.Env[names.StockTypesVariable] = "aws_iam_role_policy"
	d.Write("main.tf", requireAWS+fmt.Sprintf(service, "aws_ecs_task_definition.next.family")+`
resource "aws_iam_role_policy" "theirs" { name = "theirs" }
resource "aws_ecs_task_definition" "next" {
  name   = "next"
  family = "case"
}`)
	d.expect(d.Run("plan"), "aws_ecs_service.web will be updated in-place", "2 to add, 1 to change")

	// Asked for by name, the task definition is ours, which has no argument called name.
	d.Env[names.OwnTypesVariable] = "aws_ecs_task_definition, aws_iam_role_policy"
	if out := d.ExpectPlanError(`Unsupported argument.*aws_ecs_task_definition`); strings.Contains(out, "aws_iam_role_policy") {
		t.Errorf("the policy was not handed over:\n%s", out)
	}
	d.Env[names.OwnTypesVariable] = "aws_thing"
	d.ExpectPlanError(`TF_AWS_OWN_TYPES names "aws_thing"`)
	delete(d.Env, names.OwnTypesVariable)

	d.Env[names.StockTypesVariable] = "all"
	d.expect(d.Run("providers", "schema", "-json"), `"aws_ecs_run_task":`, `"aws_ecs_deployed_image":`, `"shout":`)

	d.Env[names.StockTypesVariable] = "aws_thing, aws_iam_rol"
	d.ExpectPlanError(`TF_AWS_STOCK_TYPES names "aws_iam_rol"`)
	delete(d.Env, names.StockVariable)
	d.ExpectPlanError("TF_AWS_STOCK_TYPES hands types to hashicorp/aws, but TF_AWS_STOCK_PROVIDER")
}

func TestAccDelegateOmitsTypes(t *testing.T) {
	d := startDelegation(t, requireAWS+ownPolicy+plainThing)
	d.Apply()
	state := acctest.Read(t, d.Dir, "terraform.tfstate")

	// Tiny has a role policy too, and ours must not go with it.
	d.Env[names.StockOmitVariable] = "aws_new_*, aws_iam_role_policy"
	if types := d.Schema().ResourceSchemas; types["aws_new_thing"] != nil || types["aws_thing"] == nil {
		t.Errorf("got the types %v", slices.Sorted(maps.Keys(types)))
	}
	d.ExpectEmptyPlan()

	d.Env[names.StockOmitVariable] = "aws_thing"
	d.ExpectPlanError(`Invalid resource type.*"aws_thing"`)
	d.Write("main.tf", requireAWS+ownPolicy)
	d.ExpectApplyError(`no schema available for aws_thing.plain`)
	if got := acctest.Read(t, d.Dir, "terraform.tfstate"); got != state {
		t.Errorf("the state became:\n%s", got)
	}

	for _, pattern := range []string{"aws_things_*", "aws_["} {
		d.Env[names.StockOmitVariable] = pattern
		d.ExpectPlanError(`TF_AWS_STOCK_OMIT has "` + regexp.QuoteMeta(pattern))
	}
	delete(d.Env, names.StockOmitVariable)
	d.expect(d.Apply(), "1 destroyed")
}

func TestAccDelegateStartsTheChildOnlyWhenNeeded(t *testing.T) {
	d := startDelegation(t, ownPolicy+"resource \"aws_thing\" \"none\" {\n count = 0\n name = \"none\"\n}\n")
	starts := func(args ...string) int {
		d.Write("journal", "")
		d.Run(args...)
		return strings.Count(d.journal(), "start")
	}
	if cold, warm := starts("plan"), starts("apply", "-auto-approve"); cold != 2 || warm != 0 {
		t.Errorf("started %d children with a cold cache and %d with a warm one, want 2 and 0", cold, warm)
	}

	damaged := 0
	err := filepath.WalkDir(filepath.Join(d.Dir, ".home"), func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.Contains(path, "stock-") {
			return err
		}
		damaged++
		return os.Truncate(path, 40)
	})
	if err != nil || damaged == 0 {
		t.Fatalf("damaged %d entries: %v", damaged, err)
	}
	d.Write("thing.tf", plainThing)
	if cold, warm := starts("plan"), starts("plan"); cold != 3 || warm != 1 {
		t.Errorf("started %d children for an instance with a damaged cache and then %d, want 3 and 1", cold, warm)
	}

	d.Env["XDG_CACHE_HOME"] = filepath.Join(d.Dir, "main.tf", "unwritable")
	d.Apply()

	delete(d.Env, names.StockVariable)
	d.Write("journal", "")
	d.ExpectPlanError("aws_thing")
	if d.journal() != "" {
		t.Errorf("without the variable, tiny recorded:\n%s", d.journal())
	}
}

func TestAccDelegateSettingsReachBothHalves(t *testing.T) {
	d := startDelegation(t, acctest.Read(t, "testdata", "delegate", "aliases.tf"))
	d.expect(d.Apply(), "Rain expected")
	for name, region := range map[string]string{"default": "us-west-2", "other": "eu-west-2"} {
		theirs, ours := d.Instance("aws_thing." + name).Attributes["region"], d.Instance("data.aws_region." + name).Attributes["region"]
		if theirs != region || ours != region {
			t.Errorf("provider %s: the child is in %v and we are in %v, want %s", name, theirs, ours, region)
		}
	}
}

func TestAccDelegateRefusedSettingsStopBothHalves(t *testing.T) {
	for name, tt := range map[string]struct{ setting, want string }{
		"wrong account":  {`allowed_account_ids = ["999999999999"]`, fakeaws.Account},
		"unknown to us":  {`novelty = "s3cr3t"`, `Unsupported provider setting.* sets novelty\.`},
		"inside a block": {`default_tags { novelty = "" }`, `sets default_tags\.novelty\.`},
		"by the child":   {`region = "eu-north-1"`, "stock AWS provider refused the provider block.*Too cold"},
	} {
		t.Run(name, func(t *testing.T) {
			d := startDelegation(t, ownPolicy+plainThing+"provider \"aws\" {\n"+tt.setting+"\n}\n")
			d.ExpectApplyError(tt.want)
			if len(d.fake.Writes()) > 0 || strings.Contains(d.journal(), "write") {
				t.Errorf("we wrote %v, and tiny recorded:\n%s", d.fake.Writes(), d.journal())
			}
		})
	}
}

func TestAccDelegateSurvivesACrash(t *testing.T) {
	d := startDelegation(t, `resource "aws_thing" "victim" { name = "victim" }`)
	d.Write("provider.tf", `provider "aws" { region = "us-east-1" }`)
	d.Apply()
	expectIntact := func() {
		t.Helper()
		victim := d.Instance("aws_thing.victim")
		if victim.Attributes["behaviour"] != nil || victim.Attributes["region"] != "us-east-1" || victim.Identity["name"] != "victim" || victim.Status != "" {
			t.Errorf("the crash left %+v", victim)
		}
		// tiny's private data, {"mark":"dHJ1ZQ=="}, in base 64.
		d.expect(acctest.Read(t, d.Dir, "terraform.tfstate"), `"name": "victim" }, "private": "eyJtYXJrIjoiZEhKMVpRPT0ifQ=="`)
	}

	d.Env["TINY_CRASH"] = "1"
	d.ExpectApplyError("stock AWS provider crashed", "-destroy")
	expectIntact()
	delete(d.Env, "TINY_CRASH")

	// Our create is in flight from before the crash until well after it.
	d.Write("journal", "")
	d.fake.Inject(fakeaws.Fault{Operation: "PutRolePolicy", Before: func(fakeaws.Request) {
		d.await("write victim")
		time.Sleep(time.Second)
	}})
	d.Write("main.tf", ownPolicy+`
resource "aws_thing" "victim" {
  name      = "victim"
  behaviour = "crash"
}
resource "aws_thing" "later" {
  name       = "later"
  depends_on = [aws_iam_role_policy.own]
}`)
	out := d.ExpectApplyError(`stock AWS provider crashed.*aws_thing.victim.*panic: tiny fell over.*thing\.go`)
	if strings.Contains(out, "plugin crashed") {
		t.Errorf("Terraform blames this provider:\n%s", out)
	}
	d.Instance("aws_iam_role_policy.own")
	if region := d.Instance("aws_thing.later").Attributes["region"]; region != "us-east-1" {
		t.Errorf("the new child has the region %v", region)
	}
	expectIntact()
}

func TestAccDelegateReportsACrashInAnyCall(t *testing.T) {
	const action = `
action "aws_ring" "bell" {}
resource "terraform_data" "door" {
  lifecycle {
    action_trigger {
      events  = [after_create]
      actions = [action.aws_ring.bell]
    }
  }
}`
	for name, tt := range map[string]struct{ file, config, command string }{
		"function": {"f.tf", `output "o" { value = provider::aws::shout("x") }`, "plan"},
		"create":   {"c.tf", strings.Replace(hangingThing, "hang", "crash", 1), "apply -auto-approve"},
		"list":     {"l.tfquery.hcl", `list "aws_thing" "all" { provider = aws }`, "query"},
		"action":   {"a.tf", action, "apply -auto-approve"},
	} {
		t.Run(name, func(t *testing.T) {
			d := startDelegation(t, requireAWS)
			d.Write(tt.file, tt.config)
			d.Env["TINY_CRASH"] = "1"
			out, err := d.Try(strings.Fields(tt.command)...)
			if err == nil || strings.Count(out, "Error: ") != 1 {
				t.Errorf("want one error, got %v:\n%s", err, out)
			}
			d.expect(out, "The stock AWS provider crashed", "panic: tiny fell over")
		})
	}
}

func TestAccDelegatePassesOnInterrupts(t *testing.T) {
	d := startDelegation(t, hangingThing)
	ctx, interrupt := context.WithCancel(t.Context())
	wait := d.applyInBackground(ctx)
	d.await("write slow")
	interrupt()
	d.expect(wait(), "Interrupt received")
	// Only an answer to the apply can have put it in state.
	d.Instance("aws_thing.slow")
}

func TestAccDelegateChildDiesWithTheProvider(t *testing.T) {
	d := startDelegation(t, hangingThing)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	d.Env["TINY_TETHER"] = listener.Addr().String()

	wait := d.applyInBackground(t.Context())
	d.await("write slow")
	parents := regexp.MustCompile(`start under \d+`).FindAllString(d.journal(), -1)
	var pid int
	if _, err := fmt.Sscanf(parents[len(parents)-1], "start under %d", &pid); err != nil {
		t.Fatal(err)
	}
	provider, err := os.FindProcess(pid)
	if err == nil {
		err = provider.Kill()
	}
	if err != nil {
		t.Fatal(err)
	}
	wait()

	for range parents {
		tether, err := listener.Accept()
		if err == nil {
			err = tether.SetReadDeadline(time.Now().Add(20 * time.Second))
		}
		if err == nil {
			_, err = io.ReadAll(tether)
		}
		if err != nil {
			t.Errorf("a child outlived its provider: %v", err)
		}
	}
}

func TestAccDelegateLogs(t *testing.T) {
	d := startDelegation(t, ownPolicy+plainThing+`
variable "secret" { type = string }
provider "aws" {
  access_key = "AKIAFAKEFAKEFAKEFAKE"
  secret_key = var.secret
}`)
	const secret = "not-for-any-log"
	d.Set("secret", secret)
	d.Env["TF_LOG"], d.Env["TF_LOG_PATH"] = "trace", filepath.Join(d.Dir, "log")
	d.Apply()
	log := acctest.Read(t, d.Dir, "log")
	if !regexp.MustCompile(`\[INFO\].*tiny is writing plain`).MatchString(log) {
		t.Error("the child's log did not reach Terraform's at its own level")
	}
	if strings.Contains(log, secret) {
		t.Error("the secret key is in the log")
	}
}

func TestAccDelegateExplainsItsPath(t *testing.T) {
	d := startDelegation(t, plainThing)
	tiny := acctest.Read(t, d.Env[names.StockVariable], "terraform-provider-aws")
	use := func(name, executable string) {
		d.Write(name, executable)
		d.Env[names.StockVariable] = filepath.Join(d.Dir, name)
		if err := os.Chmod(d.Env[names.StockVariable], 0o700); err != nil {
			t.Fatal(err)
		}
	}

	d.Env[names.StockVariable] = "absent"
	d.ExpectPlanError(`TF_AWS_STOCK_PROVIDER is "absent", but that cannot be read`)
	use("copy", acctest.Read(t, d.Provider))
	d.ExpectPlanError("copy is this provider itself")
	use("script", "#!/bin/sh\necho hello\n")
	d.ExpectPlanError("script, which did not start as a Terraform provider")
	use("text", "hello")
	d.ExpectPlanError("text, which did not start as a Terraform provider")
	use("terraform-provider-aws_v6.100.0_x5", tiny)
	d.expect(d.Run("plan"), "Warning: The stock AWS provider is newer", "release 6.100.0")
}
