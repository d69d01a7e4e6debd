package provider_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// mayImport lists what the code under each folder may import of this project. The longest match counts.
var mayImport = map[string][]string{
	"jsondoc":            {},
	"policy":             {"jsondoc"},
	"engine":             {"engine", "jsondoc"},
	"engine/resource":    {"engine", "aws"},
	"aws":                {"aws"},
	"service":            {"aws", "engine", "jsondoc", "policy", "service"},
	"delegate":           {"engine/block", "provider/ownership"},
	"provider/ownership": {},
	"provider":           {"aws", "engine", "jsondoc", "provider", "service"},
}

func TestLayers(t *testing.T) {
	const root = "github.com/terraformprovideraws/terraform-provider-aws/internal/"
	under := func(folder, parent string) bool { return strings.HasPrefix(folder+"/", parent+"/") }
	table, err := os.ReadFile("table.go")
	succeed(t, err)
	isType := func(folder string) bool {
		return under(folder, "service") && strings.Count(folder, "/") == 2 && strings.Contains(string(table), root+folder+`"`)
	}
	checked := 0
	succeed(t, fs.WalkDir(os.DirFS(".."), ".", func(name string, _ fs.DirEntry, err error) error {
		folder := path.Dir(name)
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || under(folder, "testing") || under(folder, "tools") {
			return err
		}
		allowed, ruled := mayImport[folder]
		if !ruled {
			allowed, ruled = mayImport[strings.Split(folder, "/")[0]]
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), root)
			refused := ours && ruled && !slices.ContainsFunc(allowed, func(parent string) bool { return under(imported, parent) })
			callsAWS := under(folder, "engine") && strings.Contains(imported, "aws-sdk-go-v2/service/")
			if checked++; refused || callsAWS || ours && under(imported, "testing") || under(folder, "service") && isType(imported) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		return nil
	}))
	if checked == 0 {
		t.Error("found no imports")
	}
}
