package conformance

import (
	"errors"
	"flag"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

var (
	cases     = flag.Int("cases", 300, "number of cases of the property test, for each resource")
	firstSeed = flag.Int("seed", 0, "seed of the first case")
	resources = provider.Resources()
)

// TestPlansHold takes each resource through two generated configurations, with random parts unknown
// at plan, then imports it, then blanks one part. Rerun a failure with -seed=N -cases=1.
func TestPlansHold(t *testing.T) {
	for typeName, s := range subjects {
		t.Run(typeName, func(t *testing.T) {
			t.Parallel()
			for seed := *firstSeed; seed < *firstSeed+*cases; seed++ {
				t.Run(strconv.Itoa(seed), func(t *testing.T) {
					tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
						g := generator{rand.New(rand.NewPCG(uint64(seed), 0)), s.choices(w)}
						(&trial{T: t, subject: s, w: w, g: g, r: &tfsim.Resource{Type: typeName}, fields: resources[typeName].Fields()}).run()
					})
				})
			}
		})
	}
}

type trial struct {
	*testing.T
	subject
	w      *tfsim.World
	g      generator
	p      *tfsim.Provider
	r      *tfsim.Resource
	fields map[string]*schema.Schema
}

func (t *trial) run() {
	t.p = t.w.Provider(t, nil)
	first := t.generate(nil)
	t.converge(first)
	t.converge(first) // Unknown values that turn out unchanged.
	second := t.generate(first)
	t.converge(second)
	t.importPlansEmpty(second)
	t.blankSettlesOrIsNamed(second)
}

func (t *trial) generate(like object) object {
	config := t.g.block("", t.fields, like)
	t.legalize(t.g, t.w, config, t.r.State)
	if t.g.chance(30) {
		config["timeouts"] = object{"create": t.g.pick(list{"30m", nil}), "update": t.g.pick(list{"1h", nil})}
	}
	return config
}

func (t *trial) converge(config object) {
	early := t.g.hide(t.fields, config, []int{0, 5, 30}[t.g.IntN(3)])
	if timeouts := block.As[object](early["timeouts"]); timeouts != nil && t.g.chance(30) {
		timeouts["create"] = block.Unknown
	}

	t.p.Warnings = nil
	err := t.p.ApplyLate(t.r, early, config)
	// The one case that no plan can get right both ways. The first plan must have said so.
	if errors.Is(err, tfsim.ErrTurnedIntoReplacement) && t.p.Warned("may turn out to need a replacement") {
		err = t.p.Apply(t.r, config)
	}
	t.require(err, "apply", early, config)
	t.settled(config)
}

func (t *trial) settled(config object) {
	t.require(holds(t.fields, config, t.held(t.w), t.unsent(config)...), "what AWS holds", config)
	if t.p.Warned("does not show") {
		t.require(errors.New(strings.Join(t.p.Warnings, "\n")), "read back", config)
	}
	t.require(t.p.Settled(t.r, config), "plan without refresh", config)
	t.require(t.p.Refresh(t.r), "refresh", config)
	t.require(t.p.Settled(t.r, config), "plan after refresh", config)
}

func (t *trial) importPlansEmpty(config object) {
	resource := resources[t.r.Type]
	imported, err := t.p.Import(t.r.Type, resource.ImportID(t.r.State))
	t.require(err, "import", config)
	config = tfsim.With(config, nil)
	for _, name := range resource.Local {
		delete(config, name)
	}
	t.require(t.p.Settled(imported, config), "plan after import", config)
}

// blankSettlesOrIsNamed lets AWS refuse a blank too, as long as nothing is dropped in silence.
func (t *trial) blankSettlesOrIsNamed(config object) {
	config = tfsim.With(config, nil)
	edits := blanks(t.fields, config)
	name := edits[t.g.IntN(len(edits))]()
	t.w.Fake.ClearRequests()

	switch err := t.p.Apply(t.r, config); {
	case err == nil:
		t.settled(config)
	case strings.Contains(err.Error(), "panicked"):
		t.require(err, "blank "+name, config)
	case strings.Contains(err.Error(), "StatusCode: 400"):
	case !strings.Contains(err.Error(), "AttributeName(") && !strings.Contains(err.Error(), name), len(t.w.Fake.Writes()) > 0:
		t.require(err, "blank "+name+" must be refused by name, before any write", config)
	}
}

func (t *trial) require(err error, stage string, configs ...object) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v\nconfigurations: %v\nstate: %v", stage, err, configs, t.r.State)
	}
}
