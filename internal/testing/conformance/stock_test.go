//go:build stock

package conformance

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// commandLimit ends a command that waits out a refusal which will never pass. Its error then names the call.
const commandLimit = 2 * time.Minute

// TestStockPlansNoChangeOnOurStates has stock plan on the state that we wrote at each step.
func TestStockPlansNoChangeOnOurStates(t *testing.T) {
	t.Parallel()
	playAll(t, acctest.StartFake(t), func(p *part.Part) int { return len(p.Versions) }, func(w *acctest.Workspace, step int, parts []*part.Part) {
		ours := w.Provider
		w.Provider = acctest.Stock(t, acctest.StockRelease)
		changes := w.Changes()
		w.Provider = ours
		for _, p := range parts {
			if address := "module." + moduleName(p) + "." + p.Subject(); p.StockReplans[fmt.Sprint("step ", min(step+1, len(p.Versions)))] != "" {
				delete(changes, address)
			}
		}
		if len(changes) > 0 {
			t.Errorf("at step %d, stock plans %v", step+1, changes)
		}
	})
}

// TestStockStepsOnBareMoto uses an emulator that was written by others. A part names the first step that it cannot play under moto_lacks.
func TestStockStepsOnBareMoto(t *testing.T) {
	t.Parallel()
	playAll(t, acctest.StartMoto(t), func(p *part.Part) int { return p.StepsBefore(p.MotoLacks) }, func(w *acctest.Workspace, _ int, _ []*part.Part) {
		w.ExpectEmptyPlan()
	})
}

func moduleName(p *part.Part) string { return strings.ReplaceAll(p.Address, ".", "_") }

// playAll applies every part at once, each as a module, so that all types share each command.
// A part that has run out of steps stays at its last.
func playAll(t *testing.T, account *acctest.AWS, steps func(*part.Part) int, check func(w *acctest.Workspace, step int, parts []*part.Part)) {
	all, err := part.InStock()
	tfsim.OK(t, err)
	parts := slices.DeleteFunc(slices.Clone(all), func(p *part.Part) bool { return steps(p) == 0 })

	var root strings.Builder
	longest := 0
	for i, p := range parts {
		fmt.Fprintf(&root, "module %q {\n  source = \"./%[1]s\"\n", moduleName(p))
		variables := part.Variables(account.Fixtures, fmt.Sprint(acctest.NamePrefix, i))
		for _, name := range slices.Sorted(maps.Keys(variables)) {
			fmt.Fprintf(&root, "  %s = %s\n", name, compact(variables[name]))
		}
		root.WriteString("}\n")
		longest = max(longest, steps(p))
	}
	w := account.Workspace(t, root.String())
	w.Limit = commandLimit
	for step := range longest {
		for _, p := range parts {
			w.Write(moduleName(p)+"/main.tf", p.Config(min(step, steps(p)-1)))
		}
		if step == 0 {
			w.Init()
		}
		w.Apply()
		check(w, step, parts)
	}
	w.Destroy()
}
