// Package policydoc holds what the types with a policy document share: the argument, and the life cycle
// of a policy that is stored on a bucket or a role.
package policydoc

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

// Argument is a top-level argument that holds a policy document.
type Argument struct {
	Name string
	Kind policy.Kind
}

// Rule compares documents by meaning, and keeps the user's text in state.
var Rule = plan.Rule{
	KeepSpelling: true,
	Same:         func(prior, next any) bool { return policy.Equal(block.As[string](prior), block.As[string](next)) },
}

// Syntax is the part of the check that runs in `terraform validate`. That runs before a destroy
// too, so it refuses only what AWS cannot have stored.
var Syntax = arg.Parses("Invalid policy", func(document string) error {
	if skipsChecks() {
		return nil
	}
	return policy.CheckSyntax(document)
})

func skipsChecks() bool {
	skip, _ := strconv.ParseBool(os.Getenv(policy.SkipChecksVariable))
	return skip
}

// Declare returns the argument's schema.
func Declare(meaning string) *schema.Schema {
	return arg.String(meaning+", as JSON. It is checked at plan and compared by meaning.", arg.Required, Syntax)
}

// Adjust plans the text that will be sent and stored.
func (a Argument) Adjust(_ context.Context, p *resource.Planning) {
	if p.Changed(a.Name) != plan.Yes {
		return
	}
	if normal, err := a.Kind.Normalize(p.Config.String(a.Name)); err == nil {
		p.Set(a.Name, normal)
	}
}

// Check refuses only a document that is about to be sent. What it lets pass with a warning, Document refuses at apply.
func (a Argument) Check(p *resource.Planning) error {
	if p.Changed(a.Name) != plan.Yes || block.IsUnknown(p.Config[a.Name]) {
		return nil
	}
	document := p.Config.String(a.Name)
	warnings, problem := Vet(a.Kind, block.Path{a.Name}, document, block.As[string](p.Config["bucket"]))
	p.Warnings = append(p.Warnings, warnings...)
	if problem != nil && (p.Notes[noteStranded] == a.fingerprint(document) || IsTestPlaceholder(p, document)) {
		p.Warn(a.Name, "Invalid policy", "%s\n\nThe plan goes on, but an apply will refuse the document.", problem)
		return nil
	}
	return problem
}

// IsTestPlaceholder reports whether a document is one that `terraform test` suites put in place of a real one, such as {}.
func IsTestPlaceholder(p *resource.Planning, document string) bool {
	return policy.IsPlaceholder(document) && p.Command() == "test"
}

// Document returns the planned text, unless it must not be sent.
func (a Argument) Document(o *resource.Operation) (*string, error) {
	_, err := Vet(a.Kind, block.Path{a.Name}, o.Planned.String(a.Name), "") // The plan has given the warnings.
	return o.Planned.StringPointer(a.Name), err
}

// Set records the document that AWS holds.
func (a Argument) Set(o *resource.Operation, stored string) error {
	if isCutShort(stored) && stored != o.Written().String(a.Name) {
		return retry.ErrIncomplete
	}
	o.Set(block.Block{a.Name: Normal(a.Kind, stored)})
	a.noteStranded(o)
	return nil
}

// Normal returns the text to send and to store, or the document itself if it cannot be rewritten.
func Normal(kind policy.Kind, document string) string {
	if normal, err := kind.Normalize(document); err == nil {
		return normal
	}
	return document
}

func isCutShort(document string) bool {
	err := json.NewDecoder(strings.NewReader(document)).Decode(new(json.RawMessage))
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// Vet checks the document at path. Bucket is empty but for a bucket policy.
func Vet(kind policy.Kind, path block.Path, document, bucket string) ([]*block.Problem, error) {
	texts, err := kind.Check(document, bucket)
	warnings := block.Convert(texts, func(text string) *block.Problem { return path.Problem("Doubtful policy", "%s", text) })
	if err != nil && policy.Blank(document) {
		return nil, path.Problem("Invalid policy", "%s", err)
	}
	waived, err := Refuse(path, err)
	if err != nil {
		return nil, err
	}
	return append(warnings, waived...), nil
}

// Refuse turns what a check has found, if anything, into an error. It is a warning for a user who leaves the checks to AWS.
func Refuse(path block.Path, err error) ([]*block.Problem, error) {
	switch {
	case err == nil:
		return nil, nil
	case skipsChecks():
		return []*block.Problem{path.Problem("Invalid policy sent anyway", "%s\n\n%s is set, so AWS decides.", err, policy.SkipChecksVariable)}, nil
	default:
		return nil, path.Problem("Invalid policy", "%s\n\nIf you know that AWS accepts this document, set %s=true.", err, policy.SkipChecksVariable)
	}
}

// noteStranded holds the fingerprint of a bad document that was in state but never reached AWS,
// which is what hashicorp/aws leaves after a failed update. A refresh takes it out of state, and
// refusing it in the plan that follows would block a configuration that was accepted until then.
const noteStranded = "stranded_policy"

func (a Argument) noteStranded(o *resource.Operation) {
	before := o.Prior.String(a.Name)
	if o.Planned != nil {
		delete(o.Notes, noteStranded)
	} else if before != "" && before != o.State.String(a.Name) {
		if _, err := a.Kind.Check(before, ""); err != nil {
			o.Notes[noteStranded] = a.fingerprint(before)
		}
	}
}

func (a Argument) fingerprint(document string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(Normal(a.Kind, document))))
}
