package plan_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// toy has one argument of each kind that the planner treats differently.
func toy() *plan.Shape {
	return plan.NewShape(arg.Fields{
		"name":     arg.String("Replaces.", arg.Required, arg.ForceNew),
		"protocol": arg.String("Has two spellings.", arg.Default("HTTP")),
		"zone":     arg.String("AWS chooses it.", arg.Computed),
		"retries":  arg.Int("Its 0 means something."),
		"log":      arg.Block("Can be off.", arg.Fields{"enabled": arg.Bool("On."), "bucket": arg.String("Where.")}),
		"disk":     arg.Block("Partly replaces.", arg.Fields{"kind": arg.String("Kind.", arg.ForceNew), "label": arg.String("Label.")}),
		"rule":     arg.BlockSet("Null keeps them.", arg.Fields{"port": arg.Int("Port.")}, arg.Computed, arg.AsAttribute),
	}, plan.Rules{
		"protocol": plan.AnyCase,
		"retries":  {ZeroIsValue: true},
		"log":      {Off: func(b block.Block) plan.Answer { return plan.Is(b["enabled"], false) }},
	})
}

func one(b block.Block) []any { return []any{b} }

func prior() block.Block {
	return block.Block{
		"name": "a", "protocol": "HTTP", "zone": "east", "retries": nil, "log": []any{},
		"disk": one(block.Block{"kind": "ssd", "label": "x"}), "rule": one(block.Block{"port": 22.0}),
	}
}

func planOf(name string, value any) *plan.Change {
	config := block.Block{"name": "a", "disk": prior()["disk"]}
	config[name] = value
	return plan.New(toy(), prior(), config)
}

func TestWhatAnArgumentPlans(t *testing.T) {
	disk := func(kind, label any) []any { return one(block.Block{"kind": kind, "label": label}) }
	for _, test := range []struct {
		why, name string
		written   any
		changed   plan.Answer
		planned   any
		replaces  bool
	}{
		{"another spelling keeps the prior one", "protocol", "http", plan.No, "HTTP", false},
		{"a change is planned as written", "protocol", "tcp", plan.Yes, "tcp", false},
		{"an unknown value may be a change", "protocol", block.Unknown, plan.Maybe, block.Unknown, false},
		{"what AWS chose stays", "zone", "", plan.No, "east", false},
		{"0 differs from null", "retries", 0.0, plan.Yes, 0.0, false},
		{"a block that is off is none", "log", one(block.Block{"enabled": false, "bucket": block.Unknown}), plan.No, []any{}, false},
		{"a block that may be off has an unknown count", "log", one(block.Block{"enabled": block.Unknown}), plan.Maybe, block.Unknown, false},
		{"only the unknown part is unknown", "disk", disk("ssd", block.Unknown), plan.Maybe, disk("ssd", block.Unknown), false},
		{"a nested argument replaces", "disk", disk("hdd", "x"), plan.Yes, disk("hdd", "x"), true},
		{"an unknown name replaces", "name", block.Unknown, plan.Maybe, block.Unknown, true},
		{"null keeps the rules", "rule", nil, plan.No, prior()["rule"], false},
		{"an empty list removes them", "rule", []any{}, plan.Yes, []any{}, false},
	} {
		change := planOf(test.name, test.written)
		changed, planned, replaces := change.ChangedBesides(), change.Planned()[test.name], len(change.Replaced()) > 0
		if changed != test.changed || !reflect.DeepEqual(planned, test.planned) || replaces != test.replaces {
			t.Errorf("%s: changed %d, planned %v, replaces %t", test.why, changed, planned, replaces)
		}
	}
}

func TestAdjustments(t *testing.T) {
	change := planOf("protocol", "TCP")
	if change.Recompute("zone", change.Changed("protocol")); !block.IsUnknown(change.Planned()["zone"]) {
		t.Error("what follows from a change stays known")
	}
	if change.Replace("protocol", plan.Maybe, "It may."); len(change.Replaced()) > 0 || len(change.Warnings) != 1 {
		t.Error("a replacement that is only possible must be a warning")
	}
	if change.KeepUnsupported("protocol", plan.Yes, "it has none"); change.Planned()["protocol"] != "HTTP" || len(change.Warnings) != 2 {
		t.Error("a setting that AWS lacks must stay out of the plan, with a warning")
	}
	if guard.Recover(func() error { change.Changed("typo"); return nil }) == nil {
		t.Error("an argument that the schema lacks got an answer")
	}
}

func TestABlankIsRefusedOnlyIfItWouldBeSent(t *testing.T) {
	if err := planOf("name", " ").RefuseBlanks(); err == nil || !strings.Contains(err.Error(), "name is blank") {
		t.Errorf("got %v", err)
	}
	if err := plan.New(toy(), block.Block{"name": " "}, block.Block{"name": " "}).RefuseBlanks(); err != nil {
		t.Errorf("a blank that is in state gave %v", err)
	}
}

func TestRepliesBecomeState(t *testing.T) {
	for _, test := range []struct {
		name                   string
		replied, written, want any
	}{
		{"protocol", "HTTP", "http", "http"},
		{"protocol", new("TCP"), "http", "TCP"},
		{"zone", (*string)(nil), nil, ""},
		{"retries", (*int32)(nil), 3.0, nil},
		{"disk", []block.Block{{"kind": "ssd"}}, nil, one(block.Block{"kind": "ssd", "label": ""})},
	} {
		if got := toy().Observe(test.name, test.replied, test.written); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %#v, want %#v", test.name, got, test.want)
		}
	}
}
