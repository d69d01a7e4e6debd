package securitygroup

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// A reading is what AWS has said about one group. Its rule resources share it in a refresh.
type reading struct {
	mutex sync.Mutex
	group *types.SecurityGroup
	// ids has the ids of the rules, and is nil until a resource needs one.
	ids map[ledger.Key]string
	// served has the resources that it has answered. One that asks again wants a newer answer.
	served map[string]bool
}

func (s side) sharedReading() *reading {
	return ledger.Record[reading](&s.client.Ledger, ledger.Key{Region: s.client.Region, Name: s.group})
}

func (r *reading) forget() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.group = nil
}

// held returns AWS's version of the wanted rules that exist. A rule is never called missing on an old answer.
func (r *reading) held(ctx context.Context, s side, reader string, wanted []rule) ([]rule, error) {
	among := func() []rule {
		return where(heldRules(*r.group, s.direction), func(held rule) bool { return held.allowedBy(wanted) })
	}
	if r.group == nil || r.served[reader] || len(among()) < len(wanted) {
		g, err := groups.Only(ctx, s.client, s.group)
		if r.group = nil; err != nil {
			return nil, err
		}
		r.group, r.ids, r.served = &g, nil, map[string]bool{}
	}
	r.served[reader] = true
	return among(), nil
}

// idOf is "" if the ids cannot be had. As in hashicorp/aws, a role may lack the permission, and a partition the call.
func (r *reading) idOf(ctx context.Context, s side, wanted rule) (string, error) {
	if r.ids == nil {
		all, err := ec2.Rules.All(ctx, s.client, ec2.Where("group-id", s.group))
		if err != nil && !retry.IsDenied(err) && !tfawserr.ErrCodeEquals(err, "InvalidAction") {
			return "", err
		}
		r.ids = map[ledger.Key]string{}
		for _, one := range all {
			r.ids[ec2.KeyOfRule(one)] = *one.SecurityGroupRuleId
		}
	}
	return r.ids[s.key(wanted)], nil
}

func readRules(ctx context.Context, o *resource.Operation) error {
	s, wanted := sideOf(o.Client, o.Written()), rulesIn(o.Written())
	r := &reading{}
	if o.Planned == nil {
		r = s.sharedReading()
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	held, err := r.held(ctx, s, o.ID(), wanted)
	if err != nil || len(held) == 0 {
		return cmp.Or(err, retry.ErrNotFound)
	}
	state := flattenRules(o.Written(), held)
	if state[ruleID] = ""; len(wanted) == 1 && o.ID() == checksumID(o.Written()) {
		id, err := r.idOf(ctx, s, wanted[0])
		if state[ruleID] = cmp.Or(id, o.Written().String(ruleID)); err != nil {
			return err
		}
	}
	o.Set(state)
	return nil
}

// flattenRules keeps the written order and spelling of the peers that AWS holds.
func flattenRules(written block.Block, held []rule) block.Block {
	has := func(kind ec2.PeerKind, peer string) bool {
		return rule{held[0].traffic, kind, peer, ""}.allowedBy(held)
	}
	state := block.Block{"self": written.Bool("self") && has(ec2.Group, written.String(ruleGroup)), "description": written.String("description")}
	for kind, list := range peerLists[:ec2.Group] {
		if peers := written.Strings(list); len(peers) > 0 {
			state[list] = slices.DeleteFunc(peers, func(peer string) bool { return !has(ec2.PeerKind(kind), peer) })
		}
	}
	if source := written.String(ruleSource); source != "" && !has(ec2.Group, source) {
		state[ruleSource] = ""
	}
	if differing := where(held, func(r rule) bool { return r.description != written.String("description") }); len(differing) > 0 {
		state["description"] = differing[0].description
	}
	return state
}

// findRules finds all of the rules or none, because AWS adds them in one step.
func findRules(ctx context.Context, o *resource.Operation) error {
	wanted := rulesIn(o.Planned)
	held, err := (&reading{}).held(ctx, sideOf(o.Client, o.Planned), "", wanted)
	if err != nil || len(held) < len(wanted) {
		return cmp.Or(err, retry.ErrNotFound)
	}
	o.Set(flattenRules(o.Planned, held))
	setRuleID(o)
	return nil
}

// setRuleID also sets what a read needs, for the state of a create that fails later.
func setRuleID(o *resource.Operation) {
	state := block.Block{"id": checksumID(o.Planned)}
	for _, name := range append([]string{ruleGroup, "type", "protocol", "from_port", "to_port"}, peerArguments...) {
		if value := o.Planned[name]; value != nil && !block.IsUnknown(value) {
			state[name] = value
		}
	}
	o.Set(state)
}
