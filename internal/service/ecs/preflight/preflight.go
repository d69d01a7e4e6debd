// Package preflight checks at plan that a deployment can work: that AWS will take a task definition, that a service
// fits what it refers to, and that its tasks can start and get traffic.
//
// One false alarm makes people stop reading, so a check stays silent about whatever is unknown, denied or in doubt.
// Terraform plans each change again just before it applies it, and what was unknown is checked then.
package preflight

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// ModeVariable names the environment variable that says what a failed check does.
const ModeVariable = "TF_AWS_DEPLOY_CHECKS"

// finding is a failed check. A certain one is an error, and a likely one a warning.
type finding struct {
	*block.Problem
	certain bool
}

func certain(path block.Path, summary, format string, args ...any) finding {
	return finding{path.Problem(summary, format, args...), true}
}

func likely(path block.Path, summary, format string, args ...any) finding {
	return finding{path.Problem(summary, format, args...), false}
}

// run carries out the checks as the user's mode says.
func run(p *resource.Planning, check func() []finding) error {
	mode := cmp.Or(strings.ToLower(strings.TrimSpace(os.Getenv(ModeVariable))), "warn")
	switch mode {
	case "off":
		return nil
	case "warn", "error":
	default:
		return fmt.Errorf("%s must be warn, error or off", ModeVariable)
	}
	var refusals []error
	for _, f := range check() {
		if f.certain || mode == "error" {
			refusals = append(refusals, f.Problem)
		} else {
			p.Warnings = append(p.Warnings, f.Problem)
		}
	}
	return errors.Join(refusals...)
}

// lookUp makes optional calls at the same time, so that together they take one round trip.
func lookUp(ctx context.Context, calls ...func(context.Context) error) {
	ctx, cancel := context.WithTimeout(retry.Optional(ctx), retry.PreflightWindow)
	defer cancel()
	skipped := func(err error) {
		if err != nil {
			tflog.Info(ctx, "A check before the deployment is skipped", map[string]any{"error": err.Error()})
		}
	}
	skipped(guard.Concurrently(block.Convert(calls, func(call func(context.Context) error) func() { return func() { skipped(call(ctx)) } })...))
}

// afterOtherPlans judges again once Terraform has planned all that it can, because that may supply what is missing.
func afterOtherPlans(ctx context.Context, p *resource.Planning, judge func() []finding) []finding {
	if len(judge()) == 0 {
		return nil
	}
	p.WaitForOthers(ctx)
	return judge()
}

// dependsOn ends a message about something that is missing.
const dependsOn = "If another resource of this configuration supplies it, refer to that resource or add it to depends_on."

// The readers below take any block, since those that hashicorp/aws has planned may lack an argument.

// text is "" for a value that is unknown or unset.
func text(b block.Block, name string) string {
	value, _ := b[name].(string)
	return value
}

func number(b block.Block, name string) (n int32, known bool) {
	value, known := b[name].(float64)
	return int32(value), known
}

// texts has "" for each element that is unknown, and is one such element if the whole list is.
func texts(b block.Block, name string) []string {
	if block.IsUnknown(b[name]) {
		return []string{""}
	}
	list, _ := b[name].([]any)
	return block.Convert(list, func(element any) string { return text(block.Block{"": element}, "") })
}

// blocks leaves out those that are unknown.
func blocks(b block.Block, name string) (known []block.Block) {
	list, _ := b[name].([]any)
	for _, element := range list {
		if nested, is := element.(block.Block); is {
			known = append(known, nested)
		}
	}
	return known
}

func child(b block.Block, name string) block.Block { return append(blocks(b, name), nil)[0] }

func listOrNone(names []string) string { return cmp.Or(strings.Join(names, ", "), "none") }
