package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/plandiff"
)

const (
	resultSame      = "same"
	resultDifferent = "different"
	resultFailed    = "failed"
)

// A comparison is the result of compare, and its -json form.
type comparison struct {
	Result      string                `json:"result"`
	Differences []plandiff.Difference `json:"differences"`
	// Unexplained counts the differences that are not deliberate.
	Unexplained int `json:"unexplained"`
	// Errors are those that both plans gave, or that kept them from running.
	Errors []string `json:"errors,omitempty"`

	CLI   string `json:"cli,omitempty"`
	Stock half   `json:"stock,omitzero"`
	Ours  half   `json:"ours,omitzero"`
	// Delegation says that stock served some types in our plan too.
	Delegation bool `json:"delegation"`
}

// A half is one provider. Its time is that of its own plan, and its counts are what it served in ours.
type half struct {
	Version     string  `json:"version"`
	Seconds     float64 `json:"seconds"`
	Failed      bool    `json:"failed"`
	Resources   int     `json:"resources"`
	DataSources int     `json:"data_sources"`
}

func newComparison(found plandiff.Comparison, stock, ours planning) comparison {
	r := comparison{
		Result: resultSame, Differences: found.Differences, Errors: found.SharedErrors, CLI: stock.cliVersion,
		Stock: half{Seconds: stock.took.Seconds(), Failed: stock.Failed}, Ours: half{Seconds: ours.took.Seconds(), Failed: ours.Failed},
	}
	for _, d := range r.Differences {
		if r.Result = resultDifferent; d.Deliberate == nil {
			r.Unexplained++
		}
	}
	if stock.Failed || ours.Failed {
		r.Result = resultFailed
	}
	return r
}

func (r *comparison) count(typeName string, instances int, servedHere bool) {
	server := &r.Stock
	if servedHere {
		server = &r.Ours
	}
	if strings.HasPrefix(typeName, "data.") {
		server.DataSources += instances
	} else {
		server.Resources += instances
	}
}

func (p Program) printJSON(r comparison) error {
	encoder := json.NewEncoder(p.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// outcome is what the command ends with.
func (r comparison) outcome() error {
	switch {
	case r.Stock.Failed && r.Ours.Failed:
		return errors.New("both plans failed. Correct the errors above, so that `terraform plan` passes. Its arguments, such as -var-file, go after --")
	case r.Stock.Failed:
		return errors.New("only the plan with hashicorp/aws failed. Correct its errors above, or leave those resources out with -- -target=ADDRESS")
	case r.Ours.Failed:
		return errors.New("only the plan with this provider failed. Correct a deliberate error above as it says. " +
			"Report any other, with -report=FILE, and hand its type to stock with TF_AWS_STOCK_TYPES=TYPE")
	case r.Result == resultDifferent:
		return exitFinding
	default:
		return nil
	}
}

func (r comparison) verdict() string {
	switch deliberate := len(r.Differences) - r.Unexplained; r.Result {
	case resultFailed:
		return "The plans could not be compared."
	case resultSame:
		return "The plans are the same."
	default:
		return fmt.Sprintf("The plans have %s: %d unexplained, %d deliberate.", count(len(r.Differences), "difference"), r.Unexplained, deliberate)
	}
}

func (r comparison) String() string {
	var text strings.Builder
	text.WriteString(r.verdict() + "\n")
	indented := func(message string) string { return strings.ReplaceAll(message, "\n", "\n           ") }
	for i, d := range r.Differences {
		if i == 0 || r.Differences[i-1].Address != d.Address {
			fmt.Fprintf(&text, "\n%s\n", cmp.Or(d.Address, "(no resource)"))
		}
		fmt.Fprintf(&text, "  %s\n    stock: %s\n    ours:  %s\n", strings.TrimSuffix(d.Kind+": "+d.Path, ": "), indented(cmp.Or(d.Stock, "none")), indented(cmp.Or(d.Ours, "none")))
		if d.Deliberate != nil {
			fmt.Fprintf(&text, "    Deliberate (%s): see %s\n", d.Deliberate.Subject, d.Deliberate.Guide)
		}
	}
	for _, message := range r.Errors {
		fmt.Fprintf(&text, "\nIn both plans: %s\n", indented(message))
	}
	text.WriteString("\n" + r.figures())
	if r.Unexplained > 0 && r.Result == resultDifferent {
		text.WriteString("\nAWS may have changed between the two plans. If a difference is still there in a second run, please report it with -report=FILE.\n")
	}
	return text.String()
}

func (r comparison) figures() string {
	text := fmt.Sprintf("Planning took %.1f s with %s and %.1f s with this provider.\n", r.Stock.Seconds, strings.TrimSpace("hashicorp/aws "+r.Stock.Version), r.Ours.Seconds)
	if r.Ours.Failed {
		return text
	}
	served := func(h half) string {
		return count(h.Resources, "resource") + " and " + count(h.DataSources, "data source")
	}
	return text + fmt.Sprintf("This provider served %s, and handed %s to hashicorp/aws.\n", served(r.Ours), served(r.Stock))
}

// anonymous is the text of -report. It is made only of the providers' own names for types and attributes, and of this program's words.
func (r comparison) anonymous() string {
	times := map[string]int{}
	for _, d := range r.Differences {
		line := d.Anonymous + ": " + d.Kind
		switch {
		case d.Kind == plandiff.KindAction:
			line += fmt.Sprintf(" (stock: %s; ours: %s)", d.Stock, d.Ours)
		case d.Stock == "":
			line += ", only from this provider"
		case d.Ours == "":
			line += ", only from stock"
		}
		if d.Deliberate != nil {
			line += ", deliberate (" + d.Deliberate.Subject + ")"
		}
		times[line]++
	}
	text := fmt.Sprintf("terraform-provider-aws %s, %s, %s/%s\n%s\n%s", r.Ours.Version, r.CLI, runtime.GOOS, runtime.GOARCH, r.verdict(), r.figures())
	if len(r.Errors) > 0 {
		text += fmt.Sprintf("Both plans gave %s.\n", count(len(r.Errors), "error"))
	}
	for _, line := range slices.Sorted(maps.Keys(times)) {
		text += fmt.Sprintf("%5d x %s\n", times[line], line)
	}
	return text
}
