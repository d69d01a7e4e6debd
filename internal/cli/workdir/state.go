package workdir

import (
	"encoding/json"
	"slices"
	"strings"
)

// A State is what matters here of a state file.
type State struct {
	// Resources counts those of every provider.
	Resources int
	// Types are those of hashicorp/aws, as an address spells them.
	Types []string
}

// ParseState reads the output of `terraform state pull`, which is empty where there is no state.
func ParseState(content []byte) State {
	var file struct {
		Resources []struct{ Mode, Type, Provider string }
	}
	_ = json.Unmarshal(content, &file) // Terraform reports a damaged state.
	state := State{Resources: len(file.Resources)}
	for _, r := range file.Resources {
		if r.Mode == "data" {
			r.Type = "data." + r.Type
		}
		if strings.Contains(r.Provider, `/hashicorp/aws"]`) && !slices.Contains(state.Types, r.Type) {
			state.Types = append(state.Types, r.Type)
		}
	}
	return state
}
