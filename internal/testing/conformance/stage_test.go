package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// A stage is a new account that has all that a part's steps need, and not yet the resource under test.
type stage struct {
	*testing.T
	part *part.Part
	w    *tfsim.World
	p    *tfsim.Provider
	r    *tfsim.Resource
	// steps are the configurations of r.
	steps []object
	ids   part.Placeholders
	// empty is what the account holds without r.
	empty fakeaws.Snapshot
}

func onStage(t *testing.T, p *part.Part, test func(*stage)) {
	t.Helper()
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		variables := part.Variables(w.Fixtures, part.Name)
		s := &stage{T: t, part: p, w: w, r: &tfsim.Resource{Type: p.Type()}, ids: part.NewPlaceholders(variables)}
		module := tfsim.NewModule(variables)
		if s.restart(); len(p.Prerequisites) > 0 {
			for _, b := range p.Prerequisites {
				s.provide(module, b)
			}
			s.restart()
		}
		for _, b := range p.Versions {
			config, err := module.Config(b)
			s.ok(err)
			s.steps = append(s.steps, config)
		}
		s.empty = w.Fake.Snapshot()
		test(s)
	})
}

func (s *stage) provide(module *tfsim.Module, b *hclsyntax.Block) {
	if b.Type == "locals" {
		s.ok(module.DefineLocals(b))
		return
	}
	config, err := module.Config(b)
	s.ok(err)
	r := &tfsim.Resource{Type: b.Labels[0]}
	if b.Type == "data" {
		r.State, err = s.p.ReadData(r.Type, config)
	} else {
		err = s.p.Apply(r, config)
	}
	if err != nil {
		s.Fatalf("%s: %v", b.DefRange(), err)
	}
	module.Define(part.Address(b), r.State)
	s.ids.Learn(b, r.State)
}

func (s *stage) ok(err error) {
	s.Helper()
	tfsim.OK(s.T, err)
}

// restart begins another Terraform command: a new provider, and an empty log of requests.
func (s *stage) restart() {
	s.p = s.w.Provider(s, nil)
	s.w.Fake.ClearRequests()
}

// hiddenState returns the state with placeholders for the prerequisites' ids, which differ from one stage to the next.
func (s *stage) hiddenState() object {
	hidden, err := part.Hide(s.ids, s.r.State)
	s.ok(err)
	return hidden
}

// converge applies a configuration, and checks that the next plan is empty.
func (s *stage) converge(config object) {
	s.Helper()
	s.ok(s.p.Apply(s.r, config))
	s.ok(s.p.Refresh(s.r))
	s.ok(s.p.Settled(s.r, config))
}

// play takes the type through its whole life: each step and a destroy, or a data source's read.
// It calls after with the requests of each apply.
func (s *stage) play(after func(step int, requests []fakeaws.Request)) {
	s.Helper()
	for step, config := range s.steps {
		s.restart()
		if s.part.IsData() {
			state, err := s.p.ReadData(s.r.Type, config)
			s.ok(err)
			s.r.State = state
		} else {
			s.converge(config)
		}
		s.ids.Learn(s.part.Versions[step], s.r.State)
		after(step, s.w.Fake.Requests())
	}
	if s.restart(); !s.part.IsData() {
		s.ok(s.p.Destroy(s.r))
		after(len(s.steps), s.w.Fake.Requests())
	}
}

var (
	timeMember = regexp.MustCompile(`(?i)^(last_?)?(chang|creat|updat|modifi|register)(ed|ion|ration|e)?_?(at|time|date)?$`)
	// uniqueID matches IAM's ids of roles and policies.
	uniqueID = regexp.MustCompile(`\bA[A-Z]{2}A[0-9A-Za-z]{17}\b`)
)

// footprint describes how the account differs from the empty stage, in words that do not depend on when or in which order it came about.
func (s *stage) footprint() (lines []string) {
	for kind, objects := range s.w.Fake.Snapshot() {
		for id, held := range objects {
			before, existed := s.empty[kind][id]
			if !existed || !reflect.DeepEqual(held, before) && s.describe(held) != s.describe(before) {
				lines = append(lines, kind+" "+s.describe(held))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func (s *stage) describe(held any) string {
	text, err := json.Marshal(s.timeless(held))
	s.ok(err)
	return part.Generated.ReplaceAllStringFunc(uniqueID.ReplaceAllString(string(text), "*"), s.maskNew)
}

// maskNew keeps the ids of the fixtures and the prerequisites, so that a wrong subnet shows.
func (s *stage) maskNew(id string) string {
	if hidden, err := part.Hide(s.ids, id); err == nil && hidden != id && !strings.Contains(hidden, s.part.Subject()) {
		return hidden
	}
	return "*"
}

func (s *stage) timeless(value any) any {
	switch v := value.(type) {
	case list:
		return block.Convert(v, s.timeless)
	case map[string]any:
		kept := map[string]any{}
		for key, member := range v {
			if !timeMember.MatchString(key) && !slices.Contains(s.part.Varies, key) {
				kept[key] = s.timeless(member)
			}
		}
		return kept
	}
	return value
}

// importPlansEmpty imports r by id and by identity, and plans config on each.
func (s *stage) importPlansEmpty(config object) error {
	served := resources[s.r.Type]
	if served.Import.ID == nil {
		return nil
	}
	config = s.withoutLocal(config)
	ways := map[string]func() (*tfsim.Resource, error){
		"id": func() (*tfsim.Resource, error) { return s.p.Import(s.r.Type, served.Import.ID(s.r.State)) },
	}
	if len(served.Identity) > 0 {
		ways["identity"] = func() (*tfsim.Resource, error) { return s.p.ImportIdentity(s.r.Type, s.r.Identity) }
	}
	for way, run := range ways {
		imported, err := run()
		if err == nil {
			for _, path := range s.part.Unread {
				copyPath(imported.State, s.r.State, path)
			}
			err = s.p.Settled(imported, config)
		}
		if err != nil {
			return fmt.Errorf("after an import by %s: %w", way, err)
		}
	}
	return nil
}

// withoutLocal drops the arguments that exist only in Terraform, which an import cannot know.
func (s *stage) withoutLocal(config object) object {
	config = tfsim.With(config, nil)
	maps.DeleteFunc(config, func(name string, _ any) bool { return slices.Contains(resources[s.r.Type].Local, name) })
	return config
}

func copyPath(to, from object, path string) {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		to[name] = from[name]
		return
	}
	targets, sources := children(to, name), children(from, name)
	for i := range min(len(targets), len(sources)) {
		copyPath(targets[i], sources[i], rest)
	}
}
