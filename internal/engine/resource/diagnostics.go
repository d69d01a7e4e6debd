package resource

import (
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

func diagnostics(err error, warnings []*block.Problem) []*tfprotov5.Diagnostic {
	var diags []*tfprotov5.Diagnostic
	for _, warning := range warnings {
		diags = append(diags, diagnostic(tfprotov5.DiagnosticSeverityWarning, warning))
	}
	for _, err := range split(err) {
		problem, found := errors.AsType[*block.Problem](err)
		if panicked, is := errors.AsType[*guard.Panic](err); is {
			problem = &block.Problem{Summary: err.Error(), Detail: panicked.Detail()}
		} else if !found {
			problem = &block.Problem{Summary: err.Error()}
		}
		diags = append(diags, diagnostic(tfprotov5.DiagnosticSeverityError, problem))
	}
	return diags
}

// split undoes errors.Join, so that each problem is shown at its own argument.
func split(err error) []error {
	joined, is := err.(interface{ Unwrap() []error })
	if _, holdsProblem := errors.AsType[*block.Problem](err); is && holdsProblem {
		var parts []error
		for _, part := range joined.Unwrap() {
			parts = append(parts, split(part)...)
		}
		return parts
	}
	if err == nil {
		return nil
	}
	return []error{err}
}

func diagnostic(severity tfprotov5.DiagnosticSeverity, problem *block.Problem) *tfprotov5.Diagnostic {
	return &tfprotov5.Diagnostic{Severity: severity, Summary: shortenLines(problem.Summary), Detail: shortenLines(problem.Detail), Attribute: attributePath(problem.Path)}
}

// attributePath stops at a set, because the protocol cannot point into one.
func attributePath(path block.Path) *tftypes.AttributePath {
	var attribute *tftypes.AttributePath
	for _, step := range path {
		switch step := step.(type) {
		case string:
			attribute = attribute.WithAttributeName(step)
		case int:
			attribute = attribute.WithElementKeyInt(step)
		default:
			return attribute
		}
	}
	return attribute
}

// longestLine is more than any message of ours needs. AWS's may quote a whole argument.
const longestLine = 1000

func shortenLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if runes := []rune(line); len(runes) > longestLine {
			lines[i] = string(runes[:longestLine/2]) + " [...] " + string(runes[len(runes)-longestLine/2:])
		}
	}
	return strings.Join(lines, "\n")
}
