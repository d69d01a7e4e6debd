package resource

import (
	"context"
	"fmt"
	"maps"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// Tagger changes the tags of a service's objects. The engine calls each function only with something to send.
type Tagger struct {
	Add    func(ctx context.Context, o *Operation, tags map[string]string) error
	Remove func(ctx context.Context, o *Operation, keys []string) error
	// RefusedOnCreate recognises a create that must be sent again without tags, in any partition. It may be nil.
	RefusedOnCreate func(error) bool
}

// SetTags records the tags that AWS holds, as tags and tags_all.
func (o *Operation) SetTags(held map[string]string) {
	own, all := o.Client.Tags.Split(held, o.Written().Map("tags"))
	o.Set(block.Block{"tags": own, "tags_all": all})
}

// planTags works out tags_all.
func planTags(change *plan.Change, settings tags.Config) {
	if settings.Unknown || block.HasUnknown(change.Desired["tags"]) {
		change.Set("tags_all", block.Unknown)
		return
	}
	before, after := change.Prior.Map("tags"), change.Desired.Map("tags")
	for key, value := range after {
		if had, found := before[key]; !change.Creating() && settings.Ignores(key) && (!found || had != value) {
			change.Warn("tags", "Ignored tag not sent", "The provider ignores the tag %q, so this change to it will not reach AWS. Take it out of tags or out of ignore_tags.", key)
		}
	}
	all := settings.Managed(settings.Initial(after))
	change.Set("tags_all", all)
	// States from before default_tags have no tags_all.
	change.Keep("tags_all", plan.Known(!change.Creating() && change.Prior["tags_all"] == nil && maps.Equal(all, before)))
}

// updateTags sends the planned change of tags, and reports whether there was one.
func (o *Operation) updateTags(ctx context.Context) (sent bool, err error) {
	if o.resource.Tags == nil || o.Planned["tags_all"] == nil {
		return false, nil
	}
	before := o.Prior.Map("tags_all")
	if o.Prior["tags_all"] == nil {
		before = o.Prior.Map("tags")
	}
	removed, added := o.Client.Tags.Diff(before, o.Planned.Map("tags_all"))
	return len(removed)+len(added) > 0, o.retag(ctx, removed, added)
}

func (o *Operation) refusesTaggedCreate(err error) bool {
	refused := o.resource.Tags.RefusedOnCreate
	return err != nil && (tags.Unsupported(o.Client.Partition, err) || refused != nil && refused(err))
}

// retag removes tags, then adds tags. A partition that cannot tag gets only a warning while the
// resource has no tags of its own: default_tags cannot be switched off for one resource.
func (o *Operation) retag(ctx context.Context, removed []string, added map[string]string) error {
	var err error
	if len(removed) > 0 {
		err = o.write(ctx, func() error { return o.resource.Tags.Remove(ctx, o, removed) })
	}
	if err == nil && len(added) > 0 {
		err = o.write(ctx, func() error { return o.resource.Tags.Add(ctx, o, added) })
	}
	switch {
	case err == nil:
		return nil
	case tags.Unsupported(o.Client.Partition, err) && len(o.Planned.Map("tags")) == 0:
		o.Warn("", "Default tags not applied", "The partition %s refused to tag %s %q: %s", o.Client.Partition, o.resource.Noun, o.ID(), err)
		o.ExpectDifference("tags_all")
		return nil
	default:
		return fmt.Errorf("changing tags: %w", err)
	}
}

// KeepTags plans no change to the tags of an object that AWS cannot tag, and warns with the cure.
func (p *Planning) KeepTags(cure string) {
	if p.Changed("tags", "tags_all") == plan.Yes {
		p.Warn("tags", "Tags not sent", "%s", cure)
	}
	p.Keep("tags", plan.Yes)
	p.Keep("tags_all", plan.Yes)
}

// SetListedTags is SetTags for the outcome of a call that lists tags. A partition that has no tags leaves state as it is.
// AWS reports no tags as an empty map, so a missing one does not say that they are gone.
func (o *Operation) SetListedTags(held map[string]string, err error) error {
	switch {
	case tags.Unsupported(o.Client.Partition, err):
		return nil
	case err != nil:
		return fmt.Errorf("reading tags: %w", err)
	case held == nil && len(o.Written().Map("tags")) > 0:
		return fmt.Errorf("reading tags: %w", retry.ErrIncomplete)
	}
	o.SetTags(held)
	return nil
}
