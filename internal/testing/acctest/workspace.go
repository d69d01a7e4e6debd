package acctest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// A Workspace is a CLI for a test. Every method but Try fails the test when its command
// does not end as expected, and passes extra arguments on to the command. Those that decode a result use terraform-exec.
type Workspace struct {
	CLI
	// Limit, if set, is how long a command may run before it is interrupted.
	Limit time.Duration
	t     testing.TB
}

// Workspace returns a folder whose main.tf is config, for the pinned Terraform.
// The fixtures are its variables. Its Provider is the one under test unless it is set.
func (a *AWS) Workspace(t testing.TB, config string) *Workspace {
	t.Helper()
	terraform, err := FindTerraform()
	if err != nil {
		t.Fatal(err)
	}
	w := &Workspace{t: t, CLI: CLI{Path: terraform, Dir: t.TempDir(), Env: maps.Clone(a.Env), Variables: a.Variables()}}
	w.Write("main.tf", config)
	if a.URL == "" { // the ambient account outlives the test
		t.Cleanup(func() {
			if _, err := os.Stat(w.statePath()); err != nil {
				return
			}
			if out, err := w.try(context.WithoutCancel(t.Context()), "destroy", "-auto-approve"); err != nil {
				t.Errorf("cleaning up: %v\n%s", err, out)
			}
		})
	}
	return w
}

// Read returns the content of a file of the test's, such as one in testdata.
func Read(t testing.TB, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Write puts a file in the workspace.
func (w *Workspace) Write(name, content string) {
	w.t.Helper()
	path := filepath.Join(w.Dir, name)
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = os.WriteFile(path, []byte(content), 0o600)
	}
	w.check(err)
}

// Set sets a variable for later commands.
func (w *Workspace) Set(name string, value any) *Workspace {
	w.Variables[name] = value
	return w
}

// Hurry halves the cost of a short command, for tests that run many and are not about how a provider is started.
// It drops the TLS between the CLI and the provider, and most of their garbage collection.
func (w *Workspace) Hurry() *Workspace {
	maps.Copy(w.Env, map[string]string{withoutTLS: "1", "GOGC": "400", "GOMEMLIMIT": "1GiB"})
	return w
}

// Step sets the variable "step".
func (w *Workspace) Step(n int) *Workspace { return w.Set("step", n) }

// Try runs a command, and returns its standard output followed by its standard error.
func (w *Workspace) Try(args ...string) (string, error) {
	w.t.Helper()
	return w.try(w.t.Context(), args...)
}

func (w *Workspace) defaultProvider() {
	w.t.Helper()
	if w.Provider == "" {
		w.Provider = Provider(w.t)
	}
}

func (w *Workspace) terraform() (*tfexec.Terraform, *tfexec.VarFileOption) {
	w.t.Helper()
	w.defaultProvider()
	terraform, variables, err := w.Terraform()
	w.check(err)
	return terraform, variables
}

func (w *Workspace) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *Workspace) try(ctx context.Context, args ...string) (string, error) {
	w.t.Helper()
	w.defaultProvider()
	if w.Limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, w.Limit)
		defer cancel()
	}
	cmd, err := w.Command(ctx, args...)
	w.check(err)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.Env = append(cmd.Env, "TF_CLI_ARGS=-no-color")
	err = cmd.Run()
	return stdout.String() + stderr.String(), err
}

// Run runs a command that must succeed, and returns its output.
func (w *Workspace) Run(args ...string) string {
	w.t.Helper()
	out, err := w.Try(args...)
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

// Init is needed only for local modules, and for Terraform 0.12, which has no dev_overrides.
func (w *Workspace) Init() *Workspace {
	w.t.Helper()
	terraform, _ := w.terraform()
	release, _, err := terraform.Version(w.t.Context(), false)
	w.check(err)
	if strings.HasPrefix(release.String(), "0.12.") {
		w.check(terraform.Init(w.t.Context(), tfexec.PluginDir(filepath.Dir(w.Provider))))
	} else {
		w.check(terraform.Get(w.t.Context()))
	}
	return w
}

// Apply applies the configuration.
func (w *Workspace) Apply(args ...string) string {
	w.t.Helper()
	return w.Run(append([]string{"apply", "-auto-approve"}, args...)...)
}

// Destroy destroys everything, and checks that the state is then empty.
func (w *Workspace) Destroy(args ...string) {
	w.t.Helper()
	w.Run(append([]string{"destroy", "-auto-approve"}, args...)...)
	if left := w.State(); len(left) > 0 {
		w.t.Fatalf("still in state after destroy: %v", slices.Sorted(maps.Keys(left)))
	}
}

// Import imports an object by its id.
func (w *Workspace) Import(address, id string) {
	w.t.Helper()
	terraform, variables := w.terraform()
	w.check(terraform.Import(w.t.Context(), address, id, variables))
}

// ExpectEmptyPlan checks that there is nothing to do.
func (w *Workspace) ExpectEmptyPlan(args ...string) {
	w.t.Helper()
	if out, err := w.Try(append([]string{"plan", "-detailed-exitcode"}, args...)...); err != nil {
		w.t.Fatalf("want an empty plan: %v\n%s", err, out)
	}
}

// Converge applies the configuration, and checks that the next plan is empty.
func (w *Workspace) Converge() {
	w.t.Helper()
	w.Apply()
	w.ExpectEmptyPlan()
}

// ExpectPlanError checks that a plan fails with output that matches pattern, and returns the output.
func (w *Workspace) ExpectPlanError(pattern string, args ...string) string {
	w.t.Helper()
	return w.expectError(pattern, append([]string{"plan"}, args...))
}

// ExpectApplyError checks that an apply fails with output that matches pattern, and returns the output.
func (w *Workspace) ExpectApplyError(pattern string, args ...string) string {
	w.t.Helper()
	return w.expectError(pattern, append([]string{"apply", "-auto-approve"}, args...))
}

// expectError matches from the first error on, with white space collapsed because the CLI wraps lines.
func (w *Workspace) expectError(pattern string, args []string) string {
	w.t.Helper()
	out, err := w.Try(args...)
	_, failure, _ := strings.Cut(strings.Join(strings.Fields(out), " "), "Error: ")
	if err == nil || !regexp.MustCompile(pattern).MatchString("Error: "+failure) {
		w.t.Fatalf("%s: want an error that matches %q, got %v\n%s", args[0], pattern, err, out)
	}
	return out
}

// Plan returns a whole plan.
func (w *Workspace) Plan(options ...tfexec.PlanOption) *tfjson.Plan {
	w.t.Helper()
	terraform, variables := w.terraform()
	_, err := terraform.Plan(w.t.Context(), append(options, variables, tfexec.Out("tfplan"))...)
	w.check(err)
	return w.SavedPlan("tfplan")
}

// SavedPlan reads a plan file.
func (w *Workspace) SavedPlan(file string) *tfjson.Plan {
	w.t.Helper()
	terraform, _ := w.terraform()
	plan, err := terraform.ShowPlanFile(w.t.Context(), file)
	w.check(err)
	return plan
}

// Schema returns the provider's schema, as the CLI reports it.
func (w *Workspace) Schema() *tfjson.ProviderSchema {
	w.t.Helper()
	terraform, _ := w.terraform()
	schemas, err := terraform.ProvidersSchema(w.t.Context())
	w.check(err)
	return schemas.Schemas[names.Address]
}

// Changes returns what a plan would do, by address: "create", "update", "replace", "delete" and so on.
func (w *Workspace) Changes(args ...string) map[string]string {
	w.t.Helper()
	changes := map[string]string{}
	for line := range strings.Lines(w.Run(append([]string{"plan", "-json"}, args...)...)) {
		var message struct {
			Type   string
			Change struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		if w.check(json.Unmarshal([]byte(line), &message)); message.Type == "planned_change" {
			changes[message.Change.Resource.Addr] = message.Change.Action
		}
	}
	return changes
}

// An Instance is a resource instance as the state file has it.
type Instance struct {
	Attributes    map[string]any `json:"attributes"`
	Identity      map[string]any `json:"identity,omitempty"`
	SchemaVersion int            `json:"schema_version"`
	Status        string         `json:"status,omitempty"` // "tainted", or empty
	IndexKey      any            `json:"index_key,omitempty"`
	Deposed       string         `json:"deposed,omitempty"`
}

func (c *CLI) statePath() string { return filepath.Join(c.Dir, "terraform.tfstate") }

// State is Instances for a state file that must be there.
func (w *Workspace) State() map[string]Instance {
	w.t.Helper()
	instances, err := w.Instances()
	w.check(err)
	return instances
}

// Instances returns the state file's instances, by address. It runs no command, so nothing is upgraded.
func (c *CLI) Instances() (map[string]Instance, error) {
	var state struct {
		Resources []struct {
			Module, Mode, Type, Name string
			Instances                []Instance
		}
	}
	content, err := os.ReadFile(c.statePath())
	if err == nil {
		err = json.Unmarshal(content, &state)
	}
	instances := map[string]Instance{}
	for _, r := range state.Resources {
		if r.Mode == "data" {
			r.Type = "data." + r.Type
		}
		for _, instance := range r.Instances {
			address := strings.TrimPrefix(r.Module+"."+r.Type+"."+r.Name, ".")
			if instance.IndexKey != nil {
				address += fmt.Sprintf("[%#v]", instance.IndexKey)
			}
			if instance.Deposed != "" {
				address += " (deposed " + instance.Deposed + ")"
			}
			instances[address] = instance
		}
	}
	return instances, err
}

// Instance returns an instance that must be in state.
func (w *Workspace) Instance(address string) Instance {
	w.t.Helper()
	instance, ok := w.State()[address]
	if !ok {
		w.t.Fatalf("%s is not in state", address)
	}
	return instance
}
