package resource

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// thing is a type that calls nothing, served by itself.
func thing(create Func) (*Server, *served) {
	t := &Type{
		Noun: "thing",
		Schema: arg.Fields{
			"id": arg.ID("Id."), "size": arg.Int("Size.", arg.Computed), "secret": arg.String("Secret.", arg.Sensitive),
			"disk": arg.Block("Disk.", arg.Fields{"kind": arg.String("Kind.", arg.ForceNew), "label": arg.String("Label.")}),
			"rule": arg.BlockSet("Rules.", arg.Fields{"port": arg.Int("Port.")}, arg.Computed, arg.AsAttribute),
		},
		Create: create,
		Read:   func(context.Context, *Operation) error { return nil },
	}
	client := &conns.Client{Account: &conns.Account{}}
	s := NewServer(nil, Table{Resources: map[string]func() *Type{"thing": func() *Type { return t }}}, func() *conns.Client { return client })
	return s, s.resources["thing"]()
}

func applyThing(t *testing.T, create Func) (state block.Block, failure string) {
	t.Helper()
	s, r := thing(create)
	planned, err := block.Encode(block.Block{"id": block.Unknown, "size": block.Unknown, "secret": "hunter2", "disk": []any{}}, r.stateType())
	if err != nil {
		t.Fatal(err)
	}
	resp, err := s.ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{TypeName: "thing", PlannedState: planned})
	if err == nil {
		state, err = block.Decode(resp.NewState, r.stateType())
	}
	if err != nil || len(resp.Diagnostics) == 0 {
		t.Fatalf("want a diagnostic, got the error %v", err)
	}
	return state, resp.Diagnostics[0].Summary
}

func TestNewObjectOutlivesAStateThatCannotBeStored(t *testing.T) {
	for name, bad := range map[string]block.Block{"encoding": {"size": "large"}, "settling": {"disk": "none"}} {
		state, _ := applyThing(t, func(_ context.Context, o *Operation) error {
			o.Set(block.Block{"id": "made"})
			maps.Copy(o.State, bad)
			maps.Copy(o.stateOnFailure, bad)
			return nil
		})
		if state["id"] != "made" {
			t.Errorf("%s: the state is %v", name, state)
		}
	}
}

func TestErrorsHoldNoSecretAndNoLongLine(t *testing.T) {
	_, failure := applyThing(t, func(context.Context, *Operation) error {
		return fmt.Errorf("value 'hunter2' and %s failed to satisfy the constraint", strings.Repeat("x", 800_000))
	})
	if strings.Contains(failure, "hunter2") || len(failure) > 2*longestLine || !strings.HasSuffix(failure, "the constraint") {
		t.Errorf("got %.300s, of %d bytes", failure, len(failure))
	}
}

func TestPlansOfNestedAndListedBlocks(t *testing.T) {
	_, r := thing(nil)
	disk := func(kind, label any) []any { return []any{block.Block{"kind": kind, "label": label}} }
	prior := block.Block{"disk": disk("ssd", "a"), "rule": []any{block.Block{"port": 22.0}}}
	for name, test := range map[string]struct {
		config            block.Block
		changed, replaced bool
	}{
		"rules left out": {block.Block{"disk": disk("ssd", "a")}, false, false},
		"no rules":       {block.Block{"disk": disk("ssd", "a"), "rule": []any{}}, true, false},
		"label":          {block.Block{"disk": disk("ssd", block.Unknown)}, true, false},
		"kind":           {block.Block{"disk": disk("hdd", "a")}, true, true},
	} {
		change := plan.New(r.shape(), prior, test.config)
		if changed, replaced := change.ChangedBesides() != plan.No, len(change.Replaced()) > 0; changed != test.changed || replaced != test.replaced {
			t.Errorf("%s: changed %t, replaced %t", name, changed, replaced)
		}
	}
	if err := guard.Recover(func() error { plan.New(r.shape(), prior, prior).Changed("typo"); return nil }); err == nil {
		t.Error("an argument that the schema lacks got an answer")
	}
}

func TestCommandIn(t *testing.T) {
	for line, want := range map[string]string{
		"": "", "terraform -chdir=destroy plan": "plan", "tofu apply destroy": "apply", "terraform plan -destroy=false": "plan",
		"terraform -chdir=a destroy -auto-approve": "destroy", "terraform plan -var a=b --destroy": "destroy", "terraform test": "test",
	} {
		if got := commandIn(strings.Fields(line)); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
