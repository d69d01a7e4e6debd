package conformance

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

var (
	cases     = flag.Int("cases", 0, "number of cases of a property test for each type, if not the usual")
	firstSeed = flag.Int("seed", 0, "seed of the first case")
)

// eachSeed runs a trial for each seed. Rerun a failure with -seed=N -cases=1.
func eachSeed(t *testing.T, p *part.Part, usual int, run func(*trial)) {
	if *cases > 0 {
		usual = *cases
	}
	for seed := *firstSeed; seed < *firstSeed+usual; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			onStage(t, p, func(s *stage) {
				run(&trial{stage: s, g: generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}, fields: resources[p.Type()].Fields()})
			})
		})
	}
}

// TestPlansHold takes each type through two of its steps in any order, and then a mix of them, with
// random parts unknown at plan. Then it imports the result, and blanks one part.
func TestPlansHold(t *testing.T) {
	eachResource(t, func(t *testing.T, p *part.Part) {
		eachSeed(t, p, 15, func(t *trial) {
			config := t.anyStep()
			t.converge(config)
			t.converge(config) // Unknown values that turn out unchanged.
			if next := t.anyStep(); t.plannable(next) {
				config = next
				t.converge(config)
			}
			config, _ = t.try(t.mix(), config, config)
			t.require(t.importPlansEmpty(config), "import", config)
			t.blankSettlesOrIsNamed(config)
		})
	})
}

// TestGeneratedPlansHold does the same with values that it generates from the schema. Each case starts
// from a step and changes a few arguments at a time, so that AWS accepts many of the results.
func TestGeneratedPlansHold(t *testing.T) {
	eachResource(t, func(t *testing.T, p *part.Part) {
		applied := 0
		eachSeed(t, p, 12, func(t *trial) {
			step := t.anyStep()
			t.converge(step)
			config, inSteps := step, valuesByPath(t.fields, t.steps)
			for range 4 {
				var accepted bool
				if config, accepted = t.try(t.g.vary(fieldsOf(p), config, inSteps), config, step); accepted {
					applied++
				}
			}
			t.importChangesNothing(config)
		})
		if applied == 0 && *cases == 0 {
			t.Errorf("every generated configuration was refused. Give the steps in %s.tf more values that can be combined", p.Address)
		}
	})
}

// TestWhollyGeneratedPlansHold generates every argument at once, for the types with the most arguments,
// and checks what AWS holds without the provider's help.
func TestWhollyGeneratedPlansHold(t *testing.T) {
	each(t, slices.Sorted(maps.Keys(subjects)), func(t *testing.T, p *part.Part) {
		eachSeed(t, p, 100, func(t *trial) {
			s := subjects[p.Type()]
			t.g.choices = s.choices(t.w)
			t.holds = func(config object) error { return holds(t.fields, config, s.held(t.w), s.unsent(config)...) }
			first := t.generate(s, nil)
			t.converge(first)
			t.converge(first)
			second := t.generate(s, first)
			t.converge(second)
			t.require(t.importPlansEmpty(second), "import", second)
			t.blankSettlesOrIsNamed(second)
		})
	})
}

type trial struct {
	*stage
	g      generator
	fields map[string]*schema.Schema
	// holds, if set, checks that AWS has a configuration.
	holds func(config object) error
}

func (t *trial) anyStep() object { return t.steps[t.g.IntN(len(t.steps))] }

// mix takes each argument from a step of its own. AWS need not accept the result.
func (t *trial) mix() object {
	mix := object{}
	for _, name := range slices.Sorted(maps.Keys(t.fields)) {
		mix[name] = t.anyStep()[name]
	}
	return tfsim.With(mix, nil)
}

// try applies a configuration that the plan or AWS may refuse, and returns the one that is then in effect.
// After AWS has refused, it goes back to the step, as current may rest on values that a replaced object had.
func (t *trial) try(config, current, step object) (inEffect object, accepted bool) {
	if !t.plannable(config) {
		return current, false
	}
	err := t.applyLate(config)
	// A generated name may be that of a fixture.
	if isRefusal(err) || err != nil && strings.Contains(err.Error(), "it already exists") {
		t.recoverFromRefusal(config, step)
		return step, false
	}
	t.require(err, "apply", config)
	t.settled(config)
	return config, true
}

// importChangesNothing imports the object and applies its configuration, which would send any value that an
// update had dropped. The plan need not be empty, as a generated configuration can hold settings with no effect.
func (t *trial) importChangesNothing(config object) {
	served := resources[t.r.Type]
	if served.Import.ID == nil {
		return
	}
	t.restart()
	before := t.footprint()
	imported, err := t.p.Import(t.r.Type, served.Import.ID(t.r.State))
	t.require(err, "import", config)
	t.require(t.p.Apply(imported, t.withoutLocal(config)), "apply after an import", config)
	if diff := cmp.Diff(before, t.footprint()); diff != "" {
		t.require(errors.New(diff), "the apply after an import changed AWS", config)
	}
}

// plannable is false for a change that the plan refuses, which it must do by name. It plans a create
// too, because an unknown value can turn the change into a replacement.
func (t *trial) plannable(config object) bool {
	_, err := t.p.Plan(t.r, config)
	if err == nil {
		_, err = t.p.Plan(&tfsim.Resource{Type: t.r.Type}, config)
	}
	if err != nil && !slices.ContainsFunc(slices.Collect(maps.Keys(t.fields)), func(name string) bool { return refusesByName(err, name) }) {
		t.require(err, "a refused plan must name an argument", config)
	}
	return err == nil
}

// errorPath matches the path with which tfsim starts a diagnostic.
var errorPath = regexp.MustCompile(`(?m)^at AttributeName\(.*?\): `)

// refusesByName reports whether an error points at the argument. It may also point at the block around it, or
// at an argument that conflicts with it, and name it in the text. Without a path the name must be in quotes,
// because names such as id, name and policy are also words of any sentence.
func refusesByName(err error, name string) bool {
	text := err.Error()
	pattern := `["` + "`" + `.]` + name + `["` + "`" + `]`
	if errorPath.MatchString(text) {
		pattern = `\b` + name + `\b`
	}
	return !strings.Contains(text, "panicked") && regexp.MustCompile(pattern).MatchString(text)
}

func TestRefusesByName(t *testing.T) {
	for text, want := range map[string]bool{
		`at AttributeName("id"): Invalid value: It is empty.`:                 true,
		`at AttributeName("rule").ElementKeyInt(0): Invalid value: Set id.`:   true,
		`Missing argument: "rule.0.id" is required.`:                          true,
		`at AttributeName("vpc_id"): Invalid value: The provider refuses it.`: false,
		`at AttributeName("id"): The provider panicked: nil`:                  false,
		`creating rule: the reply has no id: `:                                false,
	} {
		if got := refusesByName(errors.New(text), "id"); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}

// isRefusal reports whether AWS itself refused a request.
func isRefusal(err error) bool { return err != nil && strings.Contains(err.Error(), "StatusCode: 4") }

func (t *trial) generate(s subject, like object) object {
	config := t.g.block("", t.fields, like)
	s.legalize(t.g, t.w, config, t.r.State)
	if t.g.chance(30) {
		config["timeouts"] = object{"create": t.g.pick(list{"30m", nil}), "update": t.g.pick(list{"1h", nil})}
	}
	return config
}

func (t *trial) converge(config object) {
	t.require(t.applyLate(config), "apply", config)
	t.settled(config)
}

func (t *trial) applyLate(config object) error {
	t.restart() // Each apply has a provider of its own, which has written nothing yet.
	early := t.g.hide(t.fields, config, []int{0, 5, 30}[t.g.IntN(3)])
	for _, name := range resources[t.r.Type].Safeguards { // An unknown one makes a delete so careful that the create may have to wait.
		early[name] = config[name]
	}
	if timeouts := block.As[object](early["timeouts"]); timeouts != nil && t.g.chance(30) {
		timeouts["create"] = block.Unknown
	}

	t.p.Warnings = nil
	t.w.Fake.ClearRequests()
	err := t.p.ApplyLate(t.r, early, config)
	// No plan can get this case right both ways. The first must have warned of it, at an argument that is not yet known or that changes.
	if errors.Is(err, tfsim.ErrTurnedIntoReplacement) && len(t.w.Fake.Writes()) == 0 && block.HasUnknown(early) {
		for name := range t.fields {
			atArgument := func(warning string) bool {
				return strings.HasPrefix(warning, fmt.Sprintf("at AttributeName(%q)", name)) && strings.Contains(warning, "may turn out to need a replacement")
			}
			if slices.ContainsFunc(t.p.Warnings, atArgument) && (block.HasUnknown(early[name]) || compact(config[name]) != compact(t.r.State[name])) {
				return t.p.Apply(t.r, config)
			}
		}
	}
	if err != nil {
		return fmt.Errorf("%w\nfirst planned as: %v", err, early)
	}
	return nil
}

func (t *trial) settled(config object) {
	if t.holds != nil {
		t.require(t.holds(config), "what AWS holds", config)
	}
	if t.p.Warned("does not show") {
		t.require(errors.New(strings.Join(t.p.Warnings, "\n")), "read back", config)
	}
	t.require(t.p.Settled(t.r, config), "plan without refresh", config)
	t.require(t.p.Refresh(t.r), "refresh", config)
	t.require(t.p.Settled(t.r, config), "plan after refresh", config)
}

// recoverFromRefusal checks that what AWS refused is not in state, and that the last good configuration can be planned and had again.
func (t *trial) recoverFromRefusal(refused, good object) {
	if t.p.Settled(t.r, refused) == nil {
		t.require(errors.New("the next plan is empty"), "after AWS refused", refused)
	}
	t.require(t.p.Refresh(t.r), "refresh after AWS refused", refused)
	t.restart()
	t.require(t.p.Apply(t.r, good), "going back after AWS refused", refused, good)
	t.settled(good)
}

// blankSettlesOrIsNamed lets AWS refuse a blank too, as long as nothing is dropped in silence.
func (t *trial) blankSettlesOrIsNamed(good object) {
	config := tfsim.With(good, nil)
	edits := blanks(t.fields, config)
	name := edits[t.g.IntN(len(edits))]()
	t.restart()

	switch err := t.p.Apply(t.r, config); {
	case err == nil:
		t.settled(config)
	case isRefusal(err):
		t.recoverFromRefusal(config, good)
	case !refusesByName(err, name), len(t.w.Fake.Writes()) > 0:
		t.require(err, "blank "+name+" must be refused by name, before any write", config)
	}
}

func (t *trial) require(err error, stage string, configs ...object) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v\nconfigurations: %v\nstate: %v", stage, err, configs, t.r.State)
	}
}
