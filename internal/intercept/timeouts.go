package intercept

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/plan"
)

// defaultTimeout bounds reads, and the operations of a resource with no timeouts block.
const defaultTimeout = 20 * time.Minute

func (r *served) timeout(state block.Block, action string) (time.Duration, error) {
	if r.Schema.Timeouts == nil || action == schema.TimeoutRead {
		return defaultTimeout, nil
	}
	text := block.As[block.Block](state[schema.TimeoutsConfigKey]).Text(action)
	if text == "" {
		return *r.Schema.Timeouts.Create, nil // Each resource has one default for all three.
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return 0, block.Path{schema.TimeoutsConfigKey, action}.Problem("Invalid timeout",
			`timeouts.%s is %q. Write a positive duration with a unit, such as "30m" or "1h30m".`, action, text)
	}
	return timeout, nil
}

func (r *served) withTimeout(ctx context.Context, state block.Block, action string) (context.Context, context.CancelFunc, error) {
	timeout, err := r.timeout(state, action)
	if err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timeout after %s: %w", timeout, context.DeadlineExceeded))
	return ctx, cancel, nil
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
