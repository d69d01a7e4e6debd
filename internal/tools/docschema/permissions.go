package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
)

// permissions returns the sections of the permissions guide, one for each type that calls AWS.
func permissions() (string, error) {
	parts, err := part.All()
	var guide strings.Builder
	for _, p := range slices.SortedFunc(slices.Values(parts), func(a, b *part.Part) int { return strings.Compare(a.Address, b.Address) }) {
		if len(p.Read)+len(p.Write) == 0 {
			continue
		}
		fmt.Fprintf(&guide, "\n## %s\n\n| For | Actions |\n|---|---|\n", p.Address)
		row := func(purpose string, actions []string) {
			if len(actions) > 0 {
				fmt.Fprintf(&guide, "| %s | `%s` |\n", purpose, strings.Join(actions, "`, `"))
			}
		}
		row("Plan", p.Read)
		row("Apply", p.Write)
		row("`terraform query`", p.List)
		if len(p.Optional) > 0 {
			guide.WriteString("\n| Optional action | Without it |\n|---|---|\n")
		}
		for _, action := range slices.Sorted(maps.Keys(p.Optional)) {
			fmt.Fprintf(&guide, "| `%s` | %s |\n", action, p.Optional[action])
		}
	}
	return guide.String(), err
}
