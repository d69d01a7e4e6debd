package conformance

import (
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// TestSteps checks that each step settles and can be imported, and that a destroy leaves nothing.
func TestSteps(t *testing.T) {
	eachResource(t, func(t *testing.T, p *part.Part) {
		if len(p.Versions) < 2 {
			t.Fatal("write the block named test at least twice: a step that creates, and one that changes")
		}
		onStage(t, p, func(s *stage) {
			s.play(func(step int, _ []fakeaws.Request) {
				switch left := s.footprint(); {
				case step == len(s.steps) && len(left) > 0:
					s.Errorf("the destroy left %v", left)
				case step == len(s.steps):
				case len(left) == 0:
					s.Errorf("step %d does not show in the fake's Snapshot: list the new kind of object there", step+1)
				default:
					s.ok(s.importPlansEmpty(s.steps[step]))
				}
			})
		})
	})
}

func TestDeletedOutsideTerraform(t *testing.T) {
	eachResource(t, func(t *testing.T, p *part.Part) {
		onStage(t, p, func(s *stage) {
			s.converge(s.steps[0])
			elsewhere, stale := *s.r, *s.r
			s.restart()
			s.ok(s.p.Destroy(&elsewhere))

			s.restart()
			s.ok(s.p.Destroy(&stale))
			if s.ok(s.p.Refresh(s.r)); (s.r.State != nil) != (p.Stays != "") {
				s.Fatalf("the state is %v", s.r.State)
			}
			tfsim.Fails(s.T, s.p.Settled(s.r, s.steps[0]), "not empty")
			s.converge(s.steps[0])
		})
	})
}

// TestLostCreateIsNamed loses the reply to a create and every read after it. The user must be told how to get the object back.
func TestLostCreateIsNamed(t *testing.T) {
	eachResource(t, func(t *testing.T, p *part.Part) {
		onStage(t, p, func(s *stage) {
			s.w.Fake.Inject(fakeaws.Fault{Match: isWrite, Effect: fakeaws.DropAfter, Times: fakeaws.Lasting, After: func(fakeaws.Request) {
				s.w.Fake.Inject(fakeaws.Fault{Match: func(r fakeaws.Request) bool { return !r.Write }, Effect: fakeaws.DropBefore, Times: fakeaws.Lasting})
			}})
			err := s.p.Apply(s.r, s.steps[0])
			if tfsim.Fails(s.T, err, "creating"); s.r.State != nil || resources[s.r.Type].Import.ID == nil {
				return
			}
			tfsim.Fails(s.T, err, "terraform import ADDRESS ")

			s.w.Fake.ClearFaults()
			s.restart()
			_, advice, _ := strings.Cut(strings.TrimSuffix(err.Error(), ": "), "terraform import ADDRESS ")
			if imported, err := s.p.Import(s.r.Type, advice); err == nil && imported.State != nil {
				return
			}
			// AWS makes up this type's id, so the advice is a look-up, which must be by something that the object has.
			held := s.w.Fake.Snapshot()
			for _, added := range held.Added(s.empty) {
				kind, id, _ := strings.Cut(added, " ")
				for _, word := range strings.FieldsFunc(advice, func(r rune) bool { return strings.ContainsRune(` ,='"()`, r) }) {
					if strings.Contains(compact(held[kind][id]), `:"`+word+`"`) {
						return
					}
				}
			}
			s.Errorf("the advice neither imports the object nor names it: %v", err)
		})
	})
}

func isWrite(r fakeaws.Request) bool { return r.Write }
