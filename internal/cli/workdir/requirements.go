package workdir

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

type requirement struct {
	source, version string
	at              hcl.Range
}

// requirements are a module's required_providers, by local name.
type requirements map[string]requirement

func requirementsIn(blocks hcl.Blocks) requirements {
	all := requirements{}
	for _, b := range blocks.OfType("required_providers") {
		attributes, _ := b.Body.JustAttributes() // Terraform reports a malformed block.
		for name, attribute := range attributes {
			r := requirement{version: literal(attribute.Expr), at: attribute.Range} // It is a bare version in older modules.
			pairs, _ := hcl.ExprMap(attribute.Expr)
			for _, pair := range pairs {
				switch literal(pair.Key) {
				case "source":
					r.source = literal(pair.Value)
				case "version":
					r.version, r.at = literal(pair.Value), pair.Value.Range()
				}
			}
			all[name] = r
		}
	}
	return all
}

// isAWS reports whether the module's local name for a provider means hashicorp/aws.
func (r requirements) isAWS(localName string) bool {
	source := cmp.Or(r[localName].source, localName)
	return strings.EqualFold(source, "aws") || IsStockAddress(source)
}

// IsStockAddress reports whether a source address is hashicorp/aws, on any registry.
func IsStockAddress(address string) bool {
	return strings.HasSuffix("/"+strings.ToLower(address), "/hashicorp/aws")
}

func providerOf(typeName string, meta *hcl.BodyContent) (localName string) {
	if chosen := meta.Attributes["provider"]; chosen != nil {
		if traversal, diags := hcl.AbsTraversalForExpr(chosen.Expr); !diags.HasErrors() {
			return traversal.RootName()
		}
	}
	localName, _, _ = strings.Cut(typeName, "_")
	return localName
}
