package attached

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strconv"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/intercept"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

var rules = plan.Rules{"policy": {
	KeepSpelling: true,
	Same:         func(prior, next any) bool { return policy.Equal(block.As[string](prior), block.As[string](next)) },
}}

// adjust plans the text that will be sent and stored.
func (p Policy) adjust(_ context.Context, change *intercept.Planning) {
	if change.Changed("policy") != plan.Yes {
		return
	}
	if normal, err := p.Kind.Normalize(change.Config.Text("policy")); err == nil {
		change.Set("policy", normal)
	}
}

// check refuses only a document that is about to be sent.
func (p Policy) check(change *intercept.Planning) error {
	if change.Changed("policy") != plan.Yes || block.IsUnknown(change.Config["policy"]) {
		return nil
	}
	warnings, problem := p.vet(change.Config)
	change.Warnings = append(change.Warnings, warnings...)
	if problem != nil && change.Notes[noteStranded] == p.fingerprint(change.Config.Text("policy")) {
		change.Warn("policy", "Invalid policy", "%s\n\nAn apply will refuse it. The plan goes on so that the resource can still be destroyed.", problem)
		return nil
	}
	return problem
}

func (p Policy) vet(resource block.Block) ([]*block.Problem, error) {
	path, document := block.Path{"policy"}, resource.Text("policy")
	texts, err := p.Kind.Check(document, block.As[string](resource["bucket"]))
	warnings := block.Convert(texts, func(text string) *block.Problem { return path.Problem("Doubtful policy", "%s", text) })

	switch skip, _ := strconv.ParseBool(os.Getenv(policy.SkipChecksVariable)); {
	case err == nil:
		return warnings, nil
	case policy.Blank(document):
		return nil, path.Problem("Invalid policy", "%s", err)
	case skip:
		return append(warnings, path.Problem("Invalid policy sent anyway", "%s\n\n%s is set, so AWS decides.", err, policy.SkipChecksVariable)), nil
	default:
		return nil, path.Problem("Invalid policy", "%s\n\nIf you know that AWS accepts this document, set %s=true.", err, policy.SkipChecksVariable)
	}
}

// noteStranded holds the fingerprint of a bad document that was in state but never reached AWS,
// which is what hashicorp/aws leaves after a failed update. A refresh takes it out of state, and
// Terraform plans the configuration even before a destroy, so refusing it there would block that.
const noteStranded = "stranded_policy"

func (p Policy) noteStranded(o *intercept.Operation) {
	before := o.Prior.Text("policy")
	if o.Planned != nil {
		delete(o.Notes, noteStranded)
	} else if before != "" && before != o.State.Text("policy") {
		if _, err := p.Kind.Check(before, ""); err != nil {
			o.Notes[noteStranded] = p.fingerprint(before)
		}
	}
}

func (p Policy) fingerprint(document string) string {
	if normal, err := p.Kind.Normalize(document); err == nil {
		document = normal
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(document)))
}
