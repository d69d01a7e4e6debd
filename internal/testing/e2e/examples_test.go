package e2e

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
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
	}}

	t.Run("resources", e.resources)
	t.Run("data-sources", func(t *testing.T) {
		var config string
		types := exampleTypes(t, "data-sources")
		for _, name := range types {
			config += e.read(t, "data-sources", name, "data-source.tf")
		}
		w := account.Workspace(t, config)
		w.Converge()
		outputs := w.Run("output")
		for _, want := range []string{`account_id = "123456789012"`, `partition = "aws"`, `region = "us-east-1"`, `"Read"`, "home/${aws:username}/*"} {
			if !strings.Contains(outputs, want) {
				t.Errorf("no %s in:\n%s", want, outputs)
			}
		}
	})
	t.Run("demo", func(t *testing.T) {
		w := acctest.StartFake(t).Workspace(t, e.read(t, "demo", "main.tf")+e.read(t, "demo", "variables.tf"))
		w.Converge()
		w.Destroy()
	})

	err := fs.WalkDir(os.DirFS(examplesFolder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == "modules/service-connect-tls": // report_tls_test.go applies it.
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

// resources applies every resource's example under the provider's, lists them, and imports them in each way.
func (e *exampleRun) resources(t *testing.T) {
	types := exampleTypes(t, "resources")
	each := func(kind, file string) (all string) {
		for _, name := range types {
			all += e.read(t, kind, name, file)
		}
		return all
	}
	config := e.read(t, "provider", "provider.tf") + each("resources", "resource.tf")
	w := e.account.Workspace(t, config)
	w.Converge()
	created := w.State()
	balancer, ok := created["aws_lb.example"].Attributes["arn"].(string)
	if !ok {
		t.Fatalf("no load balancer among %v", slices.Collect(maps.Keys(created)))
	}
	e.real = append(e.real, "0123456789abcdef", path.Base(balancer))

	w.Write("main.tfquery.hcl", each("list-resources", "list-resource.tfquery.hcl"))
	found := w.Run("query")
	for _, name := range types {
		if !strings.Contains(found, "list."+name+".example ") {
			t.Errorf("the query found no %s:\n%s", name, found)
		}
	}

	for _, file := range []string{"import-by-string-id.tf", "import-by-identity.tf", "import.sh"} {
		imported := e.account.Workspace(t, config)
		if imports := each("resources", file); file == "import.sh" {
			for command := range strings.Lines(imports) {
				imported.Run(strings.Fields(command)[1:]...)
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
