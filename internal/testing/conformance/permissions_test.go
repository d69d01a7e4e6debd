package conformance

import (
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

var denied = fakeaws.Refuse(http.StatusForbidden, "AccessDenied", "injected")

func action(r fakeaws.Request) string { return part.Action(r.Service, r.Operation) }

func TestEveryCallIsDeclared(t *testing.T) {
	eachType(t, func(t *testing.T, p *part.Part) {
		onStage(t, p, func(s *stage) {
			s.play(func(_ int, requests []fakeaws.Request) {
				for _, r := range requests {
					if !p.Declares(action(r)) {
						s.Errorf("add %q to %s.hcl: under read if a plan needs it, write if only an apply does, or optional if stock does without it", action(r), p.Address)
					}
				}
			})
		})
	})
}

// TestNeededPermissionsSuffice plays the steps in a role that lacks the optional actions, and plans each in one that can only read.
func TestNeededPermissionsSuffice(t *testing.T) {
	eachType(t, func(t *testing.T, p *part.Part) {
		onStage(t, p, func(s *stage) {
			allowOnly := func(actions []string) (undo func()) {
				return s.w.Fake.Inject(fakeaws.Fault{Effect: denied, Times: fakeaws.Lasting, Match: func(r fakeaws.Request) bool {
					return r.Service != fakeaws.STS && !slices.Contains(actions, action(r))
				}})
			}
			allowOnly(slices.Concat(p.Read, p.Write))
			s.play(func(step int, _ []fakeaws.Request) {
				if !p.IsData() && step < len(s.steps) {
					defer allowOnly(p.Read)()
					s.ok(s.p.Refresh(s.r))
					s.ok(s.p.Settled(s.r, s.steps[step]))
				}
			})
		})
	})
}

var sdkInput = regexp.MustCompile(`\b[a-z]\w*\.([A-Z]\w+)Input\b`)

// TestEveryCallInTheSourceIsDeclared finds the calls that no step reaches.
func TestEveryCallInTheSourceIsDeclared(t *testing.T) {
	parts, err := part.All()
	tfsim.OK(t, err)
	declared := map[string][]string{} // by folder, which several types may share
	for _, p := range parts {
		folder := filepath.Dir(p.Folder)
		declared[folder] = append(declared[folder], p.Actions()...)
	}
	calls := 0
	for folder, actions := range declared {
		files, err := filepath.Glob(filepath.Join(folder, "*.go"))
		tfsim.OK(t, err)
		for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
			for _, call := range sdkInput.FindAllStringSubmatch(acctest.Read(t, file), -1) {
				calls++
				if !slices.ContainsFunc(actions, func(action string) bool { return strings.HasSuffix(action, part.Action("", call[1])) }) {
					t.Errorf("%s calls %s: add its IAM action to the type's .hcl file, under read, write, list or optional", file, call[1])
				}
			}
		}
	}
	if calls == 0 {
		t.Fatal("found no calls")
	}
}
