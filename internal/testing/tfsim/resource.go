package tfsim

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// Resource is one resource instance in a state. It outlives the providers that work on it.
type Resource struct {
	Type string
	// State is nil when the instance is not in state.
	State    block.Block
	Identity block.Block
	Private  []byte
	Tainted  bool
}

// Action is what a plan does.
type Action string

// The actions.
const (
	NoOp    Action = "no-op"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// Plan is a planned change.
type Plan struct {
	Action  Action
	Planned block.Block
	resp    *tfprotov5.PlanResourceChangeResponse
}

// ErrTurnedIntoReplacement is Terraform's refusal of a final plan that replaces what the first one updated.
var ErrTurnedIntoReplacement = errors.New("inconsistent final plan: an update turned into a replacement")

func (r *Resource) schema() *tfprotov5.SchemaBlock { return schemas().ResourceSchemas[r.Type].Block }

func (r *Resource) wireState() *tfprotov5.DynamicValue {
	return must(block.Encode(r.State, valueType(r.schema())))
}

func (r *Resource) identityType() cty.Type {
	return toCtyType(identitySchemas()[r.Type].ValueType())
}

func (r *Resource) wireIdentity() *tfprotov5.ResourceIdentityData {
	if r.Identity == nil {
		return nil
	}
	return &tfprotov5.ResourceIdentityData{IdentityData: must(block.Encode(r.Identity, r.identityType()))}
}

func (r *Resource) store(state *tfprotov5.DynamicValue, identity *tfprotov5.ResourceIdentityData, private []byte) {
	r.State, r.Identity, r.Private = decode(r.schema(), state), nil, private
	if r.State != nil && identity != nil {
		r.Identity = must(block.Decode(identity.IdentityData, r.identityType()))
	}
	r.Tainted = r.Tainted && r.State != nil
	if block.HasUnknown(r.State) {
		panic(fmt.Sprintf("state holds an unknown value: %v", r.State))
	}
}

// Refresh reads the resource.
func (p *Provider) Refresh(r *Resource) error {
	if r.State == nil {
		return nil
	}
	resp := must(p.Server.ReadResource(p.ctx, &tfprotov5.ReadResourceRequest{
		TypeName: r.Type, CurrentState: r.wireState(), CurrentIdentity: r.wireIdentity(), Private: r.Private,
	}))
	err := p.check(resp.Diagnostics)
	if err == nil {
		r.store(resp.NewState, resp.NewIdentity, resp.Private)
	}
	return err
}

// Import imports by id, and refreshes.
func (p *Provider) Import(typeName, id string) (*Resource, error) {
	return p.importResource(&tfprotov5.ImportResourceStateRequest{TypeName: typeName, ID: id})
}

// ImportIdentity imports by identity, and refreshes.
func (p *Provider) ImportIdentity(typeName string, identity block.Block) (*Resource, error) {
	wire := (&Resource{Type: typeName, Identity: identity}).wireIdentity()
	return p.importResource(&tfprotov5.ImportResourceStateRequest{TypeName: typeName, Identity: wire})
}

func (p *Provider) importResource(req *tfprotov5.ImportResourceStateRequest) (*Resource, error) {
	resp := must(p.Server.ImportResourceState(p.ctx, req))
	if err := p.check(resp.Diagnostics); err != nil {
		return nil, err
	}
	r, imported := &Resource{Type: req.TypeName}, resp.ImportedResources[0]
	r.store(imported.State, imported.Identity, imported.Private)
	return r, p.Refresh(r)
}

// Open reads an instance of a state file, which any release may have written. It does not refresh.
func (p *Provider) Open(typeName string, stored acctest.Instance) (*Resource, error) {
	resp := must(p.Server.UpgradeResourceState(p.ctx, &tfprotov5.UpgradeResourceStateRequest{
		TypeName: typeName, Version: int64(stored.SchemaVersion), RawState: &tfprotov5.RawState{JSON: must(json.Marshal(stored.Attributes))},
	}))
	r := &Resource{Type: typeName, Identity: stored.Identity}
	r.State = decode(r.schema(), resp.UpgradedState)
	return r, p.check(resp.Diagnostics)
}

// GenerateConfig returns the configuration that -generate-config-out would write for a resource.
func (p *Provider) GenerateConfig(r *Resource) (block.Block, error) {
	resp := must(p.Server.GenerateResourceConfig(p.ctx, &tfprotov5.GenerateResourceConfigRequest{TypeName: r.Type, State: r.wireState()}))
	return decode(r.schema(), resp.Config), p.check(resp.Diagnostics)
}

// Plan validates and plans, without a refresh.
func (p *Provider) Plan(r *Resource, config block.Block) (Plan, error) {
	wire := encode(r.schema(), config)
	// Terraform plans a resource once in a run, so a second plan must not pass for another resource that has the same object.
	if _, repeated := p.planned.LoadOrStore(r, true); repeated {
		defer p.forgetLaterWarnings("Two resources manage one object")()
	}
	validated := must(p.Server.ValidateResourceTypeConfig(p.ctx, &tfprotov5.ValidateResourceTypeConfigRequest{
		TypeName: r.Type, Config: wire, ClientCapabilities: &tfprotov5.ValidateResourceTypeConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	}))
	if err := p.check(validated.Diagnostics); err != nil {
		return Plan{}, err
	}
	successor, quiet := &Resource{Type: r.Type}, false
	if !r.Tainted {
		plan, err := p.plan(r, wire, false)
		if err != nil || plan.Action != Replace {
			return plan, err
		}
		successor.Private = plan.resp.PlannedPrivate
		quiet = true
	}
	plan, err := p.plan(successor, wire, quiet)
	plan.Action = Replace
	return plan, err
}

// plan drops the warnings if quiet is set, as Terraform does in the second plan of a replacement.
func (p *Provider) plan(r *Resource, config *tfprotov5.DynamicValue, quiet bool) (Plan, error) {
	// The provider asks of the proposed state only whether it is null.
	resp := must(p.Server.PlanResourceChange(p.ctx, &tfprotov5.PlanResourceChangeRequest{
		TypeName: r.Type, Config: config, ProposedNewState: config, PriorState: r.wireState(), PriorIdentity: r.wireIdentity(), PriorPrivate: r.Private,
	}))
	resp.Diagnostics = slices.DeleteFunc(resp.Diagnostics, func(d *tfprotov5.Diagnostic) bool { return quiet && d.Severity == tfprotov5.DiagnosticSeverityWarning })
	plan := Plan{Action: Update, Planned: decode(r.schema(), resp.PlannedState), resp: resp}
	switch {
	case r.State == nil:
		plan.Action = Create
	case len(resp.RequiresReplace) > 0:
		plan.Action = Replace
	case reflect.DeepEqual(plan.Planned, r.State):
		plan.Action = NoOp
	}
	return plan, p.check(resp.Diagnostics)
}

// Apply plans and applies a wholly known configuration.
func (p *Provider) Apply(r *Resource, config block.Block) error {
	return p.ApplyLate(r, config, config)
}

// ApplyLate plans early, which may hold unknown values, then plans final as an apply does, and applies that.
func (p *Provider) ApplyLate(r *Resource, early, final block.Block) error {
	first, err := p.Plan(r, early)
	if err != nil || first.Action == NoOp {
		return err
	}
	if first.Action == Replace {
		if err := p.ApplyDelete(r, first); err != nil {
			return err
		}
	}
	second, err := p.Plan(r, final)
	if err != nil {
		return err
	}
	if second.Action == Replace {
		return ErrTurnedIntoReplacement
	}
	if err := compatible("", valueType(r.schema()), first.Planned, second.Planned); err != nil || second.Action == NoOp {
		return err
	}

	resp := must(p.Server.ApplyResourceChange(p.ctx, &tfprotov5.ApplyResourceChangeRequest{
		TypeName: r.Type, Config: encode(r.schema(), final), PriorState: r.wireState(),
		PlannedState: second.resp.PlannedState, PlannedIdentity: second.resp.PlannedIdentity, PlannedPrivate: second.resp.PlannedPrivate,
	}))
	err = p.check(resp.Diagnostics)
	r.Tainted = err != nil && second.Action == Create
	r.store(resp.NewState, resp.NewIdentity, resp.Private)
	return err
}

// PlanDestroy plans to delete the resource.
func (p *Provider) PlanDestroy(r *Resource) (Plan, error) {
	plan, err := p.plan(r, (&Resource{Type: r.Type}).wireState(), false)
	plan.Action = Delete
	return plan, err
}

// Destroy deletes the resource, with no plan.
func (p *Provider) Destroy(r *Resource) error {
	return p.ApplyDelete(r, Plan{resp: &tfprotov5.PlanResourceChangeResponse{PlannedPrivate: r.Private}})
}

// ApplyDelete carries out a planned destroy, or the first half of a planned replacement. The plan may be another provider's.
func (p *Provider) ApplyDelete(r *Resource, plan Plan) error {
	null := (&Resource{Type: r.Type}).wireState()
	resp := must(p.Server.ApplyResourceChange(p.ctx, &tfprotov5.ApplyResourceChangeRequest{
		TypeName: r.Type, Config: null, PriorState: r.wireState(), PlannedState: null, PlannedIdentity: r.wireIdentity(), PlannedPrivate: plan.resp.PlannedPrivate,
	}))
	r.store(resp.NewState, resp.NewIdentity, resp.Private)
	return p.check(resp.Diagnostics)
}

// Settled returns an error unless the plan for config is empty.
func (p *Provider) Settled(r *Resource, config block.Block) error {
	plan, err := p.Plan(r, config)
	if err != nil || plan.Action == NoOp {
		return err
	}
	differences := []error{fmt.Errorf("the plan is not empty, but: %s", plan.Action)}
	for name, planned := range plan.Planned {
		if plan.Action == Update && !reflect.DeepEqual(planned, r.State[name]) {
			differences = append(differences, fmt.Errorf("%s: %v -> %v", name, r.State[name], planned))
		}
	}
	return errors.Join(differences...)
}
