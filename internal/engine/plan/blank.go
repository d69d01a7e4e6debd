package plan

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// refuseBlanks finds values that satisfy Terraform and say nothing: a required argument that is
// blank or empty, and a blank element. Dropping one would leave a diff that never settles.
func (s *Shape) refuseBlanks(path block.Path, value any) error {
	list, _ := value.([]any)
	switch null := slices.Index(list, nil); {
	case s.MayBeBlank && null >= 0:
		return path.To(null).Problem("Null element", `%s is null. Remove it, or write "" for an empty one.`, path.To(null))
	case block.IsUnknown(value), s.MayBeBlank, s.Off != nil && s.off(value) != No:
		return nil
	case s.Required && s.Type == schema.TypeString && isBlank(value):
		return path.Problem("Blank required argument", "%s is blank. Give it a value%s.", path, orLeaveOut(path))
	case s.Required && s.isSequence() && Empty(value) == Yes:
		return path.Problem("Empty required argument", "%s is empty. Give it at least one element%s.", path, orLeaveOut(path))
	case !s.isSequence():
		return nil
	}

	var problems []error
	for i, element := range block.As[[]any](value) {
		at := path.To(i)
		if s.Type == schema.TypeSet {
			at = path.To(block.InSet)
		}
		switch {
		case block.IsUnknown(element):
		case s.isBlock():
			b := block.As[block.Block](element)
			for _, name := range s.names {
				if s.Unused == nil || !slices.Contains(s.Unused(b), name) {
					problems = append(problems, s.fields[name].refuseBlanks(at.To(name), b[name]))
				}
			}
		case isBlank(element):
			problems = append(problems, at.Problem("Blank element", "%s holds a blank or null element. Remove it, for example with compact().", path))
		}
	}
	return errors.Join(problems...)
}

func isBlank(value any) bool { return strings.TrimSpace(block.As[string](value)) == "" }

func orLeaveOut(path block.Path) string {
	if len(path) == 1 {
		return ""
	}
	return ", or leave out the optional block that holds it"
}
