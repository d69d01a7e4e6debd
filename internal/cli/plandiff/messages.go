package plandiff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// compareMessages pairs warnings by their place and summary. Errors about one resource pair whatever their words.
func (c *comparer) compareMessages(stock, ours []tfjson.Diagnostic) {
	onlyStock, onlyOurs := unmatched(stock, ours, func(a, b tfjson.Diagnostic) bool {
		bothRefuse := a.Severity == tfjson.DiagnosticSeverityError && a.Address != ""
		return a.Severity == b.Severity && a.Address == b.Address && (bothRefuse || a.Summary == b.Summary && placeOf(a) == placeOf(b))
	})
	for i, d := range stock {
		if slices.Contains(onlyStock, i) {
			difference := c.aboutMessage(d)
			difference.Stock = c.showMessage(d, false)
			c.Differences = append(c.Differences, difference)
		} else if d.Severity == tfjson.DiagnosticSeverityError {
			c.SharedErrors = append(c.SharedErrors, strings.TrimPrefix(printable(d.Address)+": "+c.showMessage(d, false), ": "))
		}
	}
	for _, i := range onlyOurs {
		difference := c.aboutMessage(ours[i])
		difference.Deliberate = reasonForMessage(ours[i].Summary)
		difference.Ours = c.showMessage(ours[i], difference.Deliberate != nil)
		c.Differences = append(c.Differences, difference)
	}
}

// awsTypeAt finds the type at the end of an address, where no plan tells it. A key in quotes cannot pass for one.
var awsTypeAt = regexp.MustCompile(`(?:^|\.)((?:data\.)?aws_[a-z0-9_]+)\.[^.\[\]"]+(?:\[\d+\]|\["(?:[^"\\]|\\.)*"\])?$`)

func (c *comparer) aboutMessage(d tfjson.Diagnostic) Difference {
	anonymous := "(no resource of hashicorp/aws)"
	if match := awsTypeAt.FindStringSubmatch(d.Address); match != nil && !strings.HasSuffix(d.Address, "module"+match[0]) {
		anonymous = match[1]
	}
	return Difference{Address: printable(d.Address), Kind: string(d.Severity), Anonymous: anonymous}
}

func placeOf(d tfjson.Diagnostic) string {
	if d.Range == nil || d.Range.Start.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d", d.Range.Filename, d.Range.Start.Line)
}

// valueStart matches where a provider's summary may start to quote a value.
var valueStart = regexp.MustCompile("[:,(\"'`\\[{=]| got ")

// errorCode matches the code of an error from AWS.
var errorCode = regexp.MustCompile(`\b(AccessDenied|UnauthorizedOperation|ExpiredToken|InvalidClientTokenId|Throttling|[A-Z][A-Za-z]+Exception)\b`)

// showMessage keeps only the first words of a provider's message, unless a plan shows that its resource has nothing
// sensitive. A provider cannot tell what is sensitive, and stock quotes values in its errors.
func (c *comparer) showMessage(d tfjson.Diagnostic, quotesNoValue bool) string {
	p := c.pairAt(d.Address)
	isPlanned := p.stock.action != "" || p.ours.action != "" || p.ours.kind == outputKind
	isPlain := isPlanned && !hasMark(p.stock.marks) && !hasMark(p.ours.marks)
	summary, detail := c.secrets.scrub(d.Summary), c.secrets.scrub(d.Detail)
	if slices.Contains(deploymentChecks, d.Summary) {
		isPlain, quotesNoValue = isPlanned && len(c.secrets.texts) == 0, false
	}
	if d.Address != "" && !isPlain && !quotesNoValue {
		if start := valueStart.Split(summary, 2)[0]; start != summary || detail != "" {
			if code := errorCode.FindString(summary[len(start):] + " " + detail); code != "" {
				start = strings.TrimSpace(start) + ": " + code
			}
			summary, detail = cmp.Or(strings.TrimSpace(start), string(d.Severity)), "The rest may quote a sensitive value. A plan of your own shows it."
		}
	}
	if place := placeOf(d); place != "" {
		summary += " (" + place + ")"
	}
	return strings.Join(block.Convert(strings.Split(strings.TrimSpace(summary+"\n"+detail), "\n"), printable), "\n")
}
