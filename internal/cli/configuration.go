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
}

func typesIn(dir string) (map[string]presence, error) {
	installed, err := installedModules(dir)
	if err != nil {
		return nil, err
	}
	w := walker{used: map[string]presence{}, installed: installed}
	return w.used, w.module(dir, nil, certainly)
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
	}}
	metaSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "count"}, {Name: "for_each"}, {Name: "provider"}, {Name: "source"}}}
	// configFile leaves out what Terraform does: hidden files, and those of editors.
	configFile = regexp.MustCompile(`^[^.#].*\.((tf|tofu)(\.json)?|tfquery\.hcl)$`)
)

// deepestModule ends the walk of a module that calls itself.
const deepestModule = 50

func (w walker) module(dir string, path []string, most presence) error {
	bodies, err := parseFolder(dir)
	if err != nil {
		return err
	}
	blocks, err := blocksIn(bodies)
	if err != nil {
		return err
	}
	isAWS := providersIn(blocks)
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
		case len(b.Labels) == len(typed) && isAWS(providerOf(b, meta)):
			name := strings.TrimPrefix(b.Type+"."+b.Labels[0], "resource.")
			w.used[name] = max(w.used[name], here)
		}
	}
	for _, body := range bodies {
		w.functionsIn(body, isAWS)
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

func parseFolder(dir string) (bodies []hcl.Body, err error) {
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
		bodies = append(bodies, file.Body)
	}
	if len(bodies) == 0 {
		return nil, fmt.Errorf("%s holds no Terraform configuration. Name the folder that has the .tf files", dir)
	}
	return bodies, nil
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

// providersIn returns a test of whether a module's local name for a provider means hashicorp/aws.
func providersIn(blocks hcl.Blocks) func(localName string) bool {
	sources := map[string]string{}
	for _, b := range blocks.OfType("required_providers") {
		requirements, _ := b.Body.JustAttributes() // Terraform reports a malformed block.
		for name, requirement := range requirements {
			pairs, _ := hcl.ExprMap(requirement.Expr) // It is a bare version in older modules.
			for _, pair := range pairs {
				if literal(pair.Key) == "source" {
					sources[name] = literal(pair.Value)
				}
			}
		}
	}
	return func(localName string) bool {
		source := strings.ToLower(cmp.Or(sources[localName], localName))
		return source == "aws" || source == "hashicorp/aws" || strings.HasSuffix(source, "/hashicorp/aws")
	}
}

func providerOf(b *hcl.Block, meta *hcl.BodyContent) (localName string) {
	if chosen := meta.Attributes["provider"]; chosen != nil {
		if traversal, diags := hcl.AbsTraversalForExpr(chosen.Expr); !diags.HasErrors() {
			return traversal.RootName()
		}
	}
	localName, _, _ = strings.Cut(b.Labels[0], "_")
	return localName
}

// functionsIn records calls such as provider::aws::arn_parse. It does not look into the strings of a JSON file.
func (w walker) functionsIn(body hcl.Body, isAWS func(string) bool) {
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		return
	}
	_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics { // The visitor reports nothing.
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			if parts := strings.Split(call.Name, "::"); len(parts) == 3 && parts[0] == "provider" && isAWS(parts[1]) {
				w.used["provider::aws::"+parts[2]] = certainly
			}
		}
		return nil
	})
}

// literal returns the value of a string that refers to nothing, or "".
func literal(expression hcl.Expression) string {
	if value, diags := expression.Value(nil); !diags.HasErrors() && value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return ""
}
