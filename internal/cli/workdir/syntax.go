package workdir

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

var (
	typed      = []string{"type", "name"}
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: typed}, {Type: "data", LabelNames: typed}, {Type: "ephemeral", LabelNames: typed},
		{Type: "action", LabelNames: typed}, {Type: "list", LabelNames: typed},
		{Type: "module", LabelNames: typed[1:]}, {Type: "check", LabelNames: typed[1:]}, {Type: "terraform"}, {Type: "required_providers"},
		{Type: "import"}, {Type: "removed"}, {Type: "provider", LabelNames: typed[1:]},
	}}
	metaSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{
		{Name: "count"}, {Name: "for_each"}, {Name: "provider"}, {Name: "source"}, {Name: "version"}, {Name: "from"}, {Name: "to"},
	}}
	// configFile leaves out what Terraform does: hidden files, and those of editors.
	configFile = regexp.MustCompile(`^[^.#].*\.((tf|tofu)(\.json)?|tfquery\.hcl)$`)
	// overrideFile matches a file whose blocks only amend others.
	overrideFile = regexp.MustCompile(`(^|_)override\.(tf|tofu)(\.json)?$`)
)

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

// functionsIn returns the calls of providers' functions, such as provider::aws::arn_parse, with their places.
func functionsIn(file *hcl.File) map[hcl.Range]string {
	calls := map[hcl.Range]string{}
	if native, ok := file.Body.(*hclsyntax.Body); ok {
		_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics { // The visitor reports nothing.
			if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && strings.HasPrefix(call.Name, "provider::") {
				calls[call.NameRange] = call.Name
			}
			return nil
		})
		return calls
	}
	for _, at := range jsonCall.FindAllIndex(file.Bytes, -1) {
		start := hcl.Pos{Byte: at[0], Line: 1 + bytes.Count(file.Bytes[:at[0]], []byte("\n"))}
		calls[hcl.Range{Filename: file.Body.MissingItemRange().Filename, Start: start}] = string(file.Bytes[at[0]:at[1]])
	}
	return calls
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

// nativeBlocks returns the top-level blocks of a file that is not JSON.
func nativeBlocks(file *hcl.File) hclsyntax.Blocks {
	if body, ok := file.Body.(*hclsyntax.Body); ok {
		return body.Blocks
	}
	return nil
}
