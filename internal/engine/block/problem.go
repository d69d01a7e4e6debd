package block

import (
	"fmt"
	"slices"
	"strings"
)

// Path leads to an argument. Its steps are names (string), list positions (int) and InSet.
type Path []any

// InSet is the step into an element of a set, which has no position.
var InSet = struct{}{}

// To returns a longer path that shares no memory with p.
func (p Path) To(steps ...any) Path { return slices.Concat(p, steps) }

func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		switch step := step.(type) {
		case string:
			text.WriteString("." + step)
		case int:
			fmt.Fprintf(&text, "[%d]", step)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// Problem is an error or a warning that Terraform shows beside the argument it is about.
type Problem struct {
	Path    Path
	Summary string
	Detail  string
}

// Problem describes what is wrong with the argument at p. The detail should give the cure.
func (p Path) Problem(summary, format string, args ...any) *Problem {
	return &Problem{Path: p, Summary: summary, Detail: fmt.Sprintf(format, args...)}
}

func (p *Problem) Error() string { return p.Summary + ": " + p.Detail }
