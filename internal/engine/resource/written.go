package resource

import (
	"reflect"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// validatedConfigs are the configurations of one type that Terraform has validated in this run. It validates each just
// before it plans it, and applies ignore_changes in between, so they alone show what the user wrote.
type validatedConfigs struct {
	mutex sync.Mutex
	all   []func() block.Block
}

func (r *served) validatedConfigs(client *conns.Client) *validatedConfigs {
	return ledger.Record[validatedConfigs](&client.Ledger, ledger.Key{Name: r.Noun})
}

func (r *served) noteValidated(client *conns.Client, wire *tfprotov5.DynamicValue) {
	v := r.validatedConfigs(client)
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.all = append(v.all, sync.OnceValue(func() block.Block {
		config, _ := block.Decode(wire, r.stateType()) // The plugin SDK reports one that cannot be decoded.
		return config
	}))
}

// IsAsWritten reports whether a part of Config is what a user wrote, and not what ignore_changes has made of it.
// It cannot tell resources apart, so the part should include what names this one.
func (p *Planning) IsAsWritten(part func(config block.Block) any) bool {
	p.validated.mutex.Lock()
	all := p.validated.all
	p.validated.mutex.Unlock()
	planned := part(p.Config)
	for _, config := range slices.Backward(all) {
		if reflect.DeepEqual(part(config()), planned) {
			return true
		}
	}
	return false
}
