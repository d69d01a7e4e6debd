package policydoc

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strconv"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

var rules = plan.Rules{"policy": {
	KeepSpelling: true,
	Same:         func(prior, next any) bool { return policy.Equal(block.As[string](prior), block.As[string](next)) },
}}

// adjust plans the text that will be sent and stored.
func (p Attached) adjust(_ context.Context, change *resource.Planning) {
	if change.Changed("policy") != plan.Yes {
		return
	}
	if normal, err := p.Kind.Normalize(change.Config.String("policy")); err == nil {
		change.Set("policy", normal)
	}
}

// check refuses only a document that is about to be sent.
func (p Attached) check(change *resource.Planning) error {
	if change.Changed("policy") != plan.Yes || block.IsUnknown(change.Config["policy"]) {
		return nil
	}
	warnings, problem := p.vet(change.Config)
	change.Warnings = append(change.Warnings, warnings...)
	if problem != nil && change.Notes[noteStranded] == p.fingerprint(change.Config.String("policy")) {
		change.Warn("policy", "Invalid policy", "%s\n\nAn apply will refuse it. The plan goes on so that the resource can still be destroyed.", problem)
		return nil
	}
	return problem
}

func (p Attached) vet(resource block.Block) ([]*block.Problem, error) {
	path, document := block.Path{"policy"}, resource.String("policy")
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

func (p Attached) noteStranded(o *resource.Operation) {
	before := o.Prior.String("policy")
	if o.Planned != nil {
		delete(o.Notes, noteStranded)
	} else if before != "" && before != o.State.String("policy") {
		if _, err := p.Kind.Check(before, ""); err != nil {
			o.Notes[noteStranded] = p.fingerprint(before)
		}
	}
}

func (p Attached) fingerprint(document string) string {
	if normal, err := p.Kind.Normalize(document); err == nil {
		document = normal
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(document)))
}
