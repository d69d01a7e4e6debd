package resource

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// defaultTimeout bounds reads, and the operations of a resource with no timeouts block.
const defaultTimeout = 20 * time.Minute

// timeout gives the default beside an error, so that a bad value in state cannot block a destroy.
func (r *served) timeout(state block.Block, action string) (time.Duration, error) {
	if r.Schema.Timeouts == nil || action == schema.TimeoutRead {
		return defaultTimeout, nil
	}
	byDefault := *r.Schema.Timeouts.Create // Each resource has one default for all three.
	text := block.As[block.Block](state[schema.TimeoutsConfigKey]).String(action)
	if text == "" {
		return byDefault, nil
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return byDefault, block.Path{schema.TimeoutsConfigKey, action}.Problem("Invalid timeout",
			`timeouts.%s is %q. Write a positive duration with a unit, such as "30m" or "1h30m".`, action, text)
	}
	return timeout, nil
}

func (r *served) withTimeout(ctx context.Context, state block.Block, action string) (context.Context, context.CancelFunc) {
	timeout, _ := r.timeout(state, action) // The plan has refused a bad one in the configuration.
	return context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timeout after %s: %w", timeout, context.DeadlineExceeded))
}

// planTimeouts lets the block ride along with other changes. As in hashicorp/aws it never makes
// a diff by itself, or an imported resource would not plan empty.
func (r *served) planTimeouts(change *plan.Change, planned block.Block) error {
	if r.Schema.Timeouts == nil {
		return nil
	}
	const key = schema.TimeoutsConfigKey
	switch changed := change.ChangedBesides(); {
	case changed == plan.No || reflect.DeepEqual(change.Prior[key], change.Config[key]):
		planned[key] = change.Prior[key]
	case changed == plan.Maybe:
		planned[key] = block.Unknown
	default:
		planned[key] = change.Config[key]
	}

	var problems []error
	for _, action := range []string{schema.TimeoutCreate, schema.TimeoutUpdate, schema.TimeoutDelete} {
		_, err := r.timeout(change.Config, action)
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}
