package e2e

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const examplesFolder = "../../../examples"

// An exampleRun hands out the examples' files, and remembers which it has handed out.
type exampleRun struct {
	account *acctest.AWS
	// real holds pairs: a made-up name in the examples, and the one that the account has.
	real []string
	used map[string]bool
}

func (e *exampleRun) read(t *testing.T, name ...string) string {
	t.Helper()
	e.used[path.Join(name...)] = true
	return strings.NewReplacer(e.real...).Replace(acctest.Read(t, examplesFolder, path.Join(name...)))
}

func exampleTypes(t *testing.T, kind string) (types []string) {
	t.Helper()
	entries, err := os.ReadDir(path.Join(examplesFolder, kind))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		types = append(types, entry.Name())
	}
	return types
}

func TestAccExamples(t *testing.T) {
	t.Parallel()
	account := acctest.StartFake(t)
	e := &exampleRun{account: account, used: map[string]bool{}, real: []string{
		"example-cluster", path.Base(account.Cluster), "example-task:1", "contract-awsvpc:1",
		"example-role", account.Role, "example-bucket", account.Bucket,
		"subnet-aaaa", account.SubnetIDs[0], "subnet-bbbb", account.SubnetIDs[1], "sg-aaaa", account.SecurityGroupIDs[0],
		"vpc-aaaa", account.VPCID, "Z4KAPRWWNC7JR", account.ZoneID,
	}}

	t.Run("resources", e.resources)
	t.Run("actions", func(t *testing.T) {
		w := account.Workspace(t, e.each(t, "actions", "action.tf", unedited)).Hurry()
		for _, name := range exampleTypes(t, "actions") {
			w.Apply("-invoke=action." + name + ".example")
		}
		if len(account.Fake.Requests("RunTask")) != 1 {
			t.Error("no task ran")
		}
	})
	t.Run("demo", func(t *testing.T) {
		w := acctest.StartFake(t).Workspace(t, e.read(t, "demo", "main.tf")).Hurry()
		for _, name := range []string{"variables.tf", "balancer.tf", "roles.tf"} {
			w.Write(name, e.read(t, "demo", name))
		}
		w.Converge()
		w.Destroy()
	})

	err := fs.WalkDir(os.DirFS(examplesFolder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "modules/service-connect-tls", name == "deploying", name == "ci": // report_tls_test.go, deploying_test.go and ci_*_test.go run them.
			return fs.SkipDir
		case !entry.IsDir() && !e.used[name]:
			t.Errorf("no test ran examples/%s", name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// each joins a file of every example of a kind that has it. Package conformance says which must.
func (e *exampleRun) each(t *testing.T, kind, file string, edit func(typeName, text string) string) (all string) {
	t.Helper()
	for _, name := range exampleTypes(t, kind) {
		if _, err := os.Stat(path.Join(examplesFolder, kind, name, file)); err == nil {
			all += edit(name, e.read(t, kind, name, file))
		}
	}
	return all
}

func unedited(_, text string) string { return text }

// resources applies all resources' examples as one configuration, so one may refer to another. Then it
// reads the data sources' examples beside them, lists them, and imports them in each way.
func (e *exampleRun) resources(t *testing.T) {
	config := e.read(t, "provider", "provider.tf") + e.each(t, "resources", "resource.tf", unedited)
	w := e.account.Workspace(t, config).Hurry()
	w.Converge()
	created := w.State()

	reader := e.account.Workspace(t, e.each(t, "data-sources", "data-source.tf", unedited)).Hurry()
	reader.Converge()
	outputs := reader.Run("output")
	for _, want := range []string{`account_id = "123456789012"`, `partition = "aws"`, `region = "us-east-1"`, `"Read"`, "home/${aws:username}/*"} {
		if !strings.Contains(outputs, want) {
			t.Errorf("no %s in:\n%s", want, outputs)
		}
	}

	// withRealIDs gives an example's made-up ids the values that AWS generated, in the order of the import id.
	withRealIDs := func(typeName, text string) string {
		real := part.Generated.FindAllString(provider.Resources()[typeName].Import.ID(importable(t, typeName, created[typeName+".example"])), -1)
		return part.Generated.ReplaceAllStringFunc(text, func(id string) string {
			if len(real) > 0 {
				id, real = real[0], real[1:]
			}
			return id
		})
	}
	w.Write("main.tfquery.hcl", e.each(t, "list-resources", "list-resource.tfquery.hcl", withRealIDs))
	found := w.Run("query")
	for _, name := range exampleTypes(t, "list-resources") {
		if !strings.Contains(found, "list."+name+".example ") {
			t.Errorf("the query found no %s:\n%s", name, found)
		}
	}

	for _, file := range []string{"import-by-string-id.tf", "import-by-identity.tf", "import.sh"} {
		imported, addresses := e.account.Workspace(t, config).Hurry(), []string{}
		imports := e.each(t, "resources", file, func(typeName, text string) string {
			addresses = append(addresses, typeName+".example")
			return withRealIDs(typeName, text)
		})
		imported.Write("terraform.tfstate", acctest.Read(t, w.Dir, "terraform.tfstate"))
		imported.Run(append([]string{"state", "rm"}, addresses...)...)
		if file == "import.sh" {
			for command := range strings.Lines(imports) {
				imported.Run(strings.Fields(strings.NewReplacer(`'`, "", `"`, "").Replace(command))[1:]...)
			}
		} else {
			imported.Write("imports.tf", imports)
		}
		e.account.Fake.ClearRequests()
		imported.Apply()
		for _, write := range e.account.Fake.Writes() {
			t.Errorf("%s: the apply sent %s", file, write.Operation)
		}
		for address, instance := range created {
			if got, want := imported.Instance(address).Attributes["id"], instance.Attributes["id"]; got != want {
				t.Errorf("%s: %s has the id %v, want %v", file, address, got, want)
			}
		}
	}
	w.Destroy()
}

// importable returns an instance's state as the provider holds it.
func importable(t *testing.T, typeName string, stored acctest.Instance) block.Block {
	t.Helper()
	r, err := tfsim.Unconfigured(t).Open(typeName, stored)
	tfsim.OK(t, err)
	return r.State
}
