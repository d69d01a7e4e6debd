package resource

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// checkRequiredTags holds the tags against the organization's tag policy, in a create or when they change.
// Tags that are unknown are checked when the apply plans again.
func (r *served) checkRequiredTags(ctx context.Context, p *Planning) error {
	settings := p.Client.Tags
	if settings.Compliance == "" || r.TagPolicyType == "" || block.HasUnknown(p.Desired["tags_all"]) || !p.Creating() && p.Changed("tags", "tags_all") == plan.No {
		return nil
	}
	required, err := p.Client.RequiredTags(ctx)
	if err != nil {
		return fmt.Errorf("reading the tags that the organization requires: %w\n\nAllow tag:ListRequiredTags, or set tag_policy_compliance to \"disabled\"", err)
	}
	written := settings.Initial(p.Desired.Map("tags"))
	missing := slices.DeleteFunc(slices.Clone(required[r.TagPolicyType]), func(key string) bool { _, has := written[key]; return has })
	if len(missing) == 0 {
		return nil
	}
	problem := block.Path{"tags"}.Problem("Missing Required Tags", "The organization's tag policy requires these tags on every %s: %s. Add them to tags or to default_tags.",
		r.Noun, strings.Join(missing, ", "))
	if settings.Compliance == "error" {
		return problem
	}
	p.Warnings = append(p.Warnings, problem)
	return nil
}
