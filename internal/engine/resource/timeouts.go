package resource

import (
	"cmp"
	"errors"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// Timeouts holds the default of each action that the timeouts block can set. The zero value means no block.
// As in hashicorp/aws, each wait of an action has the whole timeout.
type Timeouts struct{ Create, Read, Update, Delete time.Duration }

func (t Timeouts) byAction() map[string]time.Duration {
	return map[string]time.Duration{schema.TimeoutCreate: t.Create, schema.TimeoutRead: t.Read, schema.TimeoutUpdate: t.Update, schema.TimeoutDelete: t.Delete}
}

func (t Timeouts) declaration() *schema.ResourceTimeout {
	if t == (Timeouts{}) {
		return nil
	}
	declared := func(timeout time.Duration) *time.Duration {
		if timeout == 0 {
			return nil
		}
		return &timeout
	}
	return &schema.ResourceTimeout{Create: declared(t.Create), Read: declared(t.Read), Update: declared(t.Update), Delete: declared(t.Delete)}
}

// of gives the default beside an error, so that a bad value in state cannot block a destroy.
func (t Timeouts) of(state block.Block, action string) (time.Duration, error) {
	byDefault := cmp.Or(t.byAction()[action], retry.DefaultTimeout)
	text := block.As[string](block.As[block.Block](state[schema.TimeoutsConfigKey])[action])
	if text == "" {
		return byDefault, nil
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return byDefault, block.Path{schema.TimeoutsConfigKey, action}.Problem("Invalid timeout",
			`timeouts.%s must be a positive duration with a unit, such as "30m" or "1h30m".`, action)
	}
	return timeout, nil
}

// plan lets the block ride along with other changes. As in hashicorp/aws it never makes
// a diff by itself, or an imported resource would not plan empty.
func (t Timeouts) plan(change *plan.Change, planned block.Block) error {
	if t == (Timeouts{}) {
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
	for _, action := range slices.Sorted(maps.Keys(t.byAction())) {
		_, err := t.of(change.Config, action)
		problems = append(problems, err)
	}
	return errors.Join(problems...)
}
