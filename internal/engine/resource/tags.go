package resource

import (
	"context"
	"fmt"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
)

// WithTags calls create with the planned tags. Where the partition refuses those, it calls create
// again without them, and returns the tags that are left to add.
func (o *Operation) WithTags(create func(tags map[string]string) error) (left map[string]string, err error) {
	initial := o.Client.Tags.Initial(o.Planned)
	err = create(initial)
	if len(initial) > 0 && tags.Unsupported(o.Client.Partition, err) {
		return initial, create(nil)
	}
	return nil, err
}

// Retag removes tags, then sets tags. A partition that cannot tag gets only a warning while the
// resource has no tags of its own: default_tags cannot be switched off for one resource.
func (o *Operation) Retag(ctx context.Context, keys []string, values map[string]string, remove, set func() error) error {
	var err error
	if len(keys) > 0 {
		err = retry.Call(ctx, remove, retry.NotFoundFor(retry.Lag))
	}
	if err == nil && len(values) > 0 {
		err = retry.Call(ctx, set, retry.NotFoundFor(retry.Lag))
	}
	switch {
	case err == nil:
		return nil
	case tags.Unsupported(o.Client.Partition, err) && len(o.Planned.Map("tags")) == 0:
		o.Warn("", "Default tags not applied", "The partition %s refused to tag %s %q: %s", o.Client.Partition, o.resource.Noun, o.ID(), err)
		o.Expect("tags_all")
		return nil
	default:
		return fmt.Errorf("changing tags: %w", err)
	}
}
