package plandiff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// A Change is what a plan does to the task definition or the policies of one resource.
type Change struct {
	Address, Action string
	Lines           []Line
}

// A Line is one setting that changes, or the heading of some.
type Line struct {
	// Sign is +, - or ~.
	Sign  rune
	Depth int
	Text  string
}

// Review returns the changes to task definitions and policies, in the order of their addresses.
func Review(p *Plan) (changes []Change) {
	known, all := secretsIn(false, p), p.instances()
	for _, address := range slices.Sorted(maps.Keys(all)) {
		i := all[address]
		isAWS := strings.HasPrefix(i.kind, "aws_") // The provider may have an address of its own.
		if !isAWS || i.action == "" || i.action == noChange || i.action == "forget" {
			continue
		}
		r := reviewer{secrets: known}
		lines := r.policies(i)
		if i.kind == "aws_ecs_task_definition" {
			lines = r.taskDefinition(i)
		}
		if len(lines) > 0 {
			changes = append(changes, Change{printable(address), i.action, lines})
		}
	}
	return changes
}

// A reviewer writes the lines of one attribute.
type reviewer struct {
	secrets secrets
	// sensitive leaves out every value, and keeps the names.
	sensitive bool
}

func (r reviewer) of(i *instance, attribute string) reviewer {
	r.sensitive = i.isSensitive(attribute)
	return r
}

func signOf(before, after any) rune {
	switch {
	case before == nil:
		return '+'
	case after == nil:
		return '-'
	default:
		return '~'
	}
}

// line describes a value that changes. Nil is for one that is not there.
func (r reviewer) line(label string, before, after any) Line {
	sign, text := signOf(before, after), r.secrets.show(before)+" -> "+r.secrets.show(after)
	switch {
	case r.sensitive && after != unknown{}:
		text = hidden
	case sign == '+', after == unknown{}:
		text = r.secrets.show(after)
	case sign == '-':
		text = r.secrets.show(before)
	}
	return Line{Sign: sign, Text: label + ": " + text}
}

// under puts lines below a heading. Without lines there is no heading.
func under(sign rune, heading string, lines []Line) []Line {
	if len(lines) == 0 {
		return nil
	}
	return append([]Line{{Sign: sign, Text: heading}}, block.Convert(lines, func(l Line) Line { l.Depth++; return l })...)
}

// unreadable describes a document that cannot be taken apart, and never shows its text.
func unreadable(label string, before, after any) Line {
	why := "changes, but is not a document that can be read"
	if (after == unknown{}) {
		why = "(known after apply)"
	}
	return Line{Sign: signOf(before, after), Text: fmt.Sprintf("%s: %s", label, why)}
}
