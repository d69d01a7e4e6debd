package part

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// Stock is what stock did with the block under test. Generated ids are placeholders in it.
type Stock struct {
	Release string `json:"release"`
	// Digest is that of the steps that were recorded.
	Digest string `json:"digest"`
	// Actions has the IAM action of every call, reads included.
	Actions []string `json:"actions"`
	// Steps ends with the destroy, which has no state.
	Steps []StockStep `json:"steps"`
}

// A StockStep is one apply.
type StockStep struct {
	Writes []Write           `json:"writes"`
	State  *acctest.Instance `json:"state,omitempty"`
}

// A Write is a call that changes something.
type Write struct {
	Operation string         `json:"operation"`
	Body      map[string]any `json:"body"`
}

// Writes returns the calls that change something, without their idempotency tokens.
func Writes(requests []fakeaws.Request) []Write {
	writes := []Write{}
	for _, r := range requests {
		if r.Write {
			writes = append(writes, Write{r.Operation, WithoutToken(r.Body)})
		}
	}
	return writes
}

// WithoutToken returns a request's body less its idempotency token, which is random.
func WithoutToken(body map[string]any) map[string]any {
	body = maps.Clone(body)
	maps.DeleteFunc(body, func(key string, _ any) bool {
		return strings.EqualFold(key, "clientToken") || strings.HasSuffix(key, "RequestId")
	})
	return body
}

// StockPath returns the path of the recording.
func (p *Part) StockPath() string { return p.path(".stock.json") }

// Digest changes when the steps do, but not with their layout or the comments between blocks.
func (s Steps) Digest() string {
	sum := sha256.New()
	for _, b := range slices.Concat(s.Prerequisites, s.Versions) {
		sum.Write(hclwrite.Format(b.Range().SliceBytes(s.source)))
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// Stock reads the recording, which must be of the steps as they are now.
func (p *Part) Stock() (stock Stock, err error) {
	content, err := os.ReadFile(p.StockPath())
	if err == nil {
		err = json.Unmarshal(content, &stock)
	}
	if err == nil && stock.Digest != p.Digest() {
		err = fmt.Errorf("%s has changed since stock was recorded", p.path(".tf"))
	}
	if err != nil {
		return stock, fmt.Errorf("%w; run `make record TYPES=%s`", err, p.Address)
	}
	return stock, nil
}

// Generated matches what AWS or the provider makes up in an id or a name: a UUID, or many hexadecimal digits.
var Generated = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}`)

// Placeholders gives each generated id a name that is the same in every run, such as "{aws_lb.test.arn#0}".
type Placeholders struct{ names, ids map[string]string }

// NewPlaceholders starts with the ids of the fixtures.
func NewPlaceholders(variables map[string]any) Placeholders {
	p := Placeholders{map[string]string{}, map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		p.add("var."+name, variables[name])
	}
	return p
}

// Learn adds the ids in the state of a block.
func (p Placeholders) Learn(b *hclsyntax.Block, state map[string]any) {
	for _, attribute := range []string{"name", "arn", "id"} {
		p.add(Address(b)+"."+attribute, state[attribute])
	}
}

func (p Placeholders) add(source string, value any) {
	for i, id := range Generated.FindAllString(fmt.Sprint(value), -1) {
		if p.names[id] == "" {
			p.names[id] = fmt.Sprintf("{%s#%d}", source, i)
			p.ids[p.names[id]] = id
		}
	}
}

var placeholder = regexp.MustCompile(`\{[\w.-]+#\d+\}`)

// Hide puts placeholders in the place of the ids that have one.
func Hide[T any](p Placeholders, value T) (T, error) { return replace(value, Generated, p.names) }

// Reveal is the inverse of Hide.
func Reveal[T any](p Placeholders, value T) (T, error) { return replace(value, placeholder, p.ids) }

func replace[T any](value T, pattern *regexp.Regexp, replacements map[string]string) (replaced T, err error) {
	text, err := json.Marshal(value)
	if err != nil {
		return replaced, err
	}
	err = json.Unmarshal(pattern.ReplaceAllFunc(text, func(match []byte) []byte {
		if replacement, found := replacements[string(match)]; found {
			return []byte(replacement)
		}
		return match
	}), &replaced)
	return replaced, err
}

// Schemas is one provider in the output of `terraform providers schema -json`: by kind, such as "resource_schemas", and then by type.
type Schemas map[string]map[string]any

// StockSchemas returns stock's schemas of the types that are served, and the file that holds them.
func StockSchemas() (schemas Schemas, path string, err error) {
	root, err := acctest.Root()
	if err != nil {
		return nil, "", err
	}
	path = filepath.Join(root, "internal", "testing", "conformance", "testdata", "schemas.json")
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &schemas)
	}
	return schemas, path, err
}
