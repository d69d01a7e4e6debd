package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// presence says whether a configuration has instances of a type.
type presence int

const (
	// perhaps is for a type that is used only under count or for_each.
	perhaps presence = iota + 1
	certainly
)

// walker collects the types of hashicorp/aws in a configuration and its modules.
type walker struct {
	used map[string]presence
	// installed has the folder of each module that Terraform has fetched, by its calls' names joined with dots.
	installed map[string]string
	// constraints has as its keys the modules' constraints on the version of hashicorp/aws.
	constraints map[string]bool
}

func walk(dir string) (w walker, err error) {
	w = walker{used: map[string]presence{}, constraints: map[string]bool{}}
	if w.installed, err = installedModules(dir); err != nil {
		return w, err
	}
	if err := w.module(dir, nil, certainly); err != nil {
		return w, err
	}
	for key, folder := range w.installed {
		// Terraform files a test's own module as test.FILE.RUN. The entry may be older than the test.
		if !strings.HasPrefix(key, "test.") || !exists(folder) {
			continue
		}
		if err := w.module(folder, strings.Split(key, "."), certainly); err != nil {
			return w, err
		}
	}
	return w, nil
}

func installedModules(dir string) (map[string]string, error) {
	within := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, path)
	}
	path := filepath.Join(within(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")), "modules", "modules.json")
	var manifest struct{ Modules []struct{ Key, Dir string } }
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &manifest)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading %s: %w. Run `terraform get` to write it again", path, err)
	}
	folders := map[string]string{}
	for _, module := range manifest.Modules {
		folders[module.Key] = within(module.Dir)
	}
	return folders, nil
}

var (
	typed      = []string{"type", "name"}
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: typed}, {Type: "data", LabelNames: typed}, {Type: "ephemeral", LabelNames: typed},
		{Type: "action", LabelNames: typed}, {Type: "list", LabelNames: typed},
		{Type: "module", LabelNames: typed[1:]}, {Type: "check", LabelNames: typed[1:]}, {Type: "terraform"}, {Type: "required_providers"},
		{Type: "import"}, {Type: "removed"},
	}}
	metaSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "count"}, {Name: "for_each"}, {Name: "provider"}, {Name: "source"}, {Name: "from"}, {Name: "to"}}}
	// configFile leaves out what Terraform does: hidden files, and those of editors.
	configFile = regexp.MustCompile(`^[^.#].*\.((tf|tofu)(\.json)?|tfquery\.hcl)$`)
)

// deepestModule ends the walk of a module that calls itself.
const deepestModule = 50

func (w walker) module(dir string, path []string, most presence) error {
	files, err := parseFolder(dir)
	if err != nil {
		return err
	}
	if len(files) == 0 && len(path) == 0 {
		return fmt.Errorf("%s holds no Terraform configuration. Name the folder that has the .tf files", dir)
	}
	blocks, err := blocksIn(block.Convert(files, func(f *hcl.File) hcl.Body { return f.Body }))
	if err != nil {
		return err
	}
	required := requirementsIn(blocks)
	isAWS := required.isAWS
	for name, r := range required {
		if isAWS(name) && r.version != "" {
			w.constraints[r.version] = true
		}
	}
	for _, b := range blocks {
		meta, _, diags := b.Body.PartialContent(metaSchema)
		if diags.HasErrors() {
			return diags
		}
		here := most
		if meta.Attributes["count"] != nil || meta.Attributes["for_each"] != nil {
			here = perhaps
		}
		switch {
		case b.Type == "module" && meta.Attributes["source"] != nil: // An override file may leave the source out.
			if err := w.call(dir, append(slices.Clip(path), b.Labels[0]), meta.Attributes["source"], here); err != nil {
				return err
			}
		case len(b.Labels) == len(typed) && isAWS(providerOf(b.Labels[0], meta)):
			name := strings.TrimPrefix(b.Type+"."+b.Labels[0], "resource.")
			w.used[name] = max(w.used[name], here)
		case b.Type == "import", b.Type == "removed":
			if name := typeAt(cmp.Or(meta.Attributes["to"], meta.Attributes["from"])); name != "" && isAWS(providerOf(name, meta)) {
				w.used[name] = max(w.used[name], here)
			}
		}
	}
	for _, file := range files {
		w.functionsIn(file, isAWS)
	}
	return nil
}

func (w walker) call(dir string, path []string, source *hcl.Attribute, most presence) error {
	key := strings.Join(path, ".")
	switch address := literal(source.Expr); {
	case len(path) > deepestModule:
		return fmt.Errorf("%s: the module calls itself", source.Range)
	case strings.HasPrefix(address, "./"), strings.HasPrefix(address, "../"):
		return w.module(filepath.Join(dir, address), path, most)
	case w.installed[key] == "":
		return fmt.Errorf("the module %q is not installed. Run `terraform get` first", key)
	default:
		return w.module(w.installed[key], path, most)
	}
}

func parseFolder(dir string) (files []*hcl.File, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() || !configFile.MatchString(entry.Name()) {
			continue
		}
		file, err := parseFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func parseFile(path string) (file *hcl.File, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var diags hcl.Diagnostics
	if strings.HasSuffix(path, ".json") {
		file, diags = hcljson.Parse(content, path)
	} else {
		file, diags = hclsyntax.ParseConfig(content, path, hcl.InitialPos)
	}
	if diags.HasErrors() {
		return nil, diags
	}
	return file, nil
}

// blocksIn returns the blocks of interest, with those inside terraform and check blocks in their place.
func blocksIn(bodies []hcl.Body) (blocks hcl.Blocks, err error) {
	for _, body := range bodies {
		content, _, diags := body.PartialContent(fileSchema)
		if diags.HasErrors() {
			return nil, diags
		}
		for _, b := range content.Blocks {
			inner := hcl.Blocks{b}
			if b.Type == "terraform" || b.Type == "check" {
				if inner, err = blocksIn([]hcl.Body{b.Body}); err != nil {
					return nil, err
				}
			}
			blocks = append(blocks, inner...)
		}
	}
	return blocks, nil
}

// jsonCall finds a provider's function in the strings of a JSON file, which have no syntax tree until they are evaluated.
var jsonCall = regexp.MustCompile(`provider::[\w-]+::\w+`)

// functionsIn records calls such as provider::aws::arn_parse.
func (w walker) functionsIn(file *hcl.File, isAWS func(string) bool) {
	var called []string
	if native, ok := file.Body.(*hclsyntax.Body); ok {
		_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics { // The visitor reports nothing.
			if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
				called = append(called, call.Name)
			}
			return nil
		})
	} else {
		called = jsonCall.FindAllString(string(file.Bytes), -1)
	}
	for _, name := range called {
		if parts := strings.Split(name, "::"); len(parts) == 3 && parts[0] == "provider" && isAWS(parts[1]) {
			w.used["provider::aws::"+parts[2]] = certainly
		}
	}
}

// typeAt returns the type in the address of one of this module's own resources, or "". Another module has its own names for providers.
func typeAt(address *hcl.Attribute) string {
	if address == nil {
		return ""
	}
	expression := address.Expr
	if indexed, ok := expression.(*hclsyntax.IndexExpr); ok {
		expression = indexed.Collection
	}
	if steps, diags := hcl.AbsTraversalForExpr(expression); !diags.HasErrors() && steps.RootName() != "module" {
		return steps.RootName()
	}
	return ""
}

// literal returns the value of a string that refers to nothing, or "".
func literal(expression hcl.Expression) string {
	if value, diags := expression.Value(nil); !diags.HasErrors() && value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return ""
}
