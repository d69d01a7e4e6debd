package cli

import (
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// needs says which types call for stock.
type needs struct {
	ownership.Rules
}

func currentNeeds() needs { return needs{provider.Ownership()} }

// ofUse reports whether a type in a configuration needs stock. One that is only declared does not, while it may have no instance.
func (n needs) ofUse(typeName string, use workdir.Use) bool {
	return !n.Of(typeName).ServedAlone() && (use.Certain || n.Of(typeName) != ownership.Declared)
}

// ofConfiguration reports whether a configuration needs stock, and else whether that hangs on a count or for_each.
func (n needs) ofConfiguration(c *workdir.Configuration) (certainly, perhaps bool) {
	for typeName, use := range c.Uses {
		certainly = certainly || n.ofUse(typeName, use)
		perhaps = perhaps || n.Of(typeName) == ownership.Declared
	}
	// The provider refuses to start with this variable and no stock, whichever types it names.
	return certainly || len(names.ListIn(names.StockTypesVariable)) > 0, perhaps
}

// ofInstances reports whether any of the types needs stock, given that each has an instance.
func (n needs) ofInstances(types []string) bool {
	return slices.ContainsFunc(types, func(typeName string) bool { return !n.Of(typeName).ServedAlone() })
}
