package secretversion_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const (
	secret, version = "aws_secretsmanager_secret", "aws_secretsmanager_secret_version"
	value           = "hunter2-hunter2"
)

func parent() block.Block { return block.Block{"name": "web", "recovery_window_in_days": 0} }

func plain(value string) block.Block { return block.Block{"secret_id": "web", "secret_string": value} }

func writeOnly(value string, number int) block.Block {
	return block.Block{"secret_id": "web", "secret_string_wo": value, "secret_string_wo_version": number}
}

func withSecret(t *testing.T, test func(*testing.T, *tfsim.World)) {
	t.Helper()
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Made(t, secret, parent())
		test(t, w)
	})
}

// expectHeld checks the current value, and how many versions have ever been asked for.
func expectHeld(t *testing.T, w *tfsim.World, want string, count int) {
	t.Helper()
	ids := map[any]bool{}
	for _, put := range w.Fake.Requests("PutSecretValue") {
		ids[put.Body["ClientRequestToken"]] = true
	}
	held, err := w.Provider(t, nil).ReadData(version, block.Block{"secret_id": "web"})
	if err != nil || held["secret_string"] != want || len(ids) != count {
		t.Errorf("AWS has %v (%v) after %d versions, want %q after %d", held, err, len(ids), want, count)
	}
}

func TestAWriteOnlyValueIsSentOnlyWithANewVersionAndNeverFetched(t *testing.T) {
	withSecret(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, version, writeOnly("first", 1))
		tfsim.OK(t, w.Provider(t, nil).Settled(r, writeOnly(value, 1)))
		tfsim.Converges(t, w, r, writeOnly(value, 2))
		if fetches := w.Fake.Requests("GetSecretValue"); len(fetches) > 0 {
			t.Errorf("fetched the value: %v", fetches)
		}
		tfsim.Deny(w, "ListSecretVersionIds")
		tfsim.OK(t, w.Provider(t, nil).Refresh(r))
		tfsim.Lacks(t, value, r)
		expectHeld(t, w, value, 2)
	})
}

func TestOnlyAnotherValueMakesANewVersion(t *testing.T) {
	starts := map[string]block.Block{"import": plain(value), "secret_string": plain(value), "secret_string_wo": writeOnly(value, 1)}
	for from, start := range starts {
		for _, next := range []string{value, "another value"} {
			for to, config := range map[string]block.Block{"secret_string": plain(next), "secret_string_wo": writeOnly(next, 1)} {
				if from == to {
					continue
				}
				t.Run(fmt.Sprint(from, " to ", to, " with ", next), func(t *testing.T) {
					withSecret(t, func(t *testing.T, w *tfsim.World) {
						r := w.Made(t, version, start)
						if from == "import" {
							imported, err := w.Provider(t, nil).Import(version, r.State.String("id"))
							r = imported
							tfsim.OK(t, errors.Join(err, w.Provider(t, nil).Refresh(r)))
							tfsim.Lacks(t, value, r)
						}
						tfsim.Converges(t, w, r, config)
						expectHeld(t, w, next, map[bool]int{true: 1, false: 2}[next == value])
						if to == "secret_string_wo" {
							tfsim.Lacks(t, value, r)
							tfsim.Lacks(t, next, r)
						} else if r.State[to] != next {
							t.Errorf("the state is %v", r.State)
						}
					})
				})
			}
		}
	}
}

func TestAValueThatCannotBeComparedFailsThePlan(t *testing.T) {
	withSecret(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, version, writeOnly(value, 1))
		tfsim.Deny(w, "GetSecretValue")
		_, err := w.Provider(t, nil).Plan(r, plain(value))
		tfsim.Fails(t, err, "comparing the configured value", "AccessDenied")
	})
}

func TestALostReplyMakesNoSecondVersion(t *testing.T) {
	for _, times := range []int{1, fakeaws.Lasting} {
		withSecret(t, func(t *testing.T, w *tfsim.World) {
			w.Fake.Inject(fakeaws.Fault{Operation: "PutSecretValue", Effect: fakeaws.DropAfter, Times: times})
			r := &tfsim.Resource{Type: version}
			tfsim.Converges(t, w, r, writeOnly(value, 1))
			tfsim.Lacks(t, value, r)
			expectHeld(t, w, value, 1)
		})
	}
}

func TestNoMessageQuotesAValue(t *testing.T) {
	withSecret(t, func(t *testing.T, w *tfsim.World) {
		var log strings.Builder
		p := w.Provider(t, nil)
		p.LogTo(&log)
		w.Fake.Inject(fakeaws.Fault{Operation: "PutSecretValue", Times: fakeaws.Lasting, Effect: fakeaws.Refuse(400, "ValidationException", "Value '"+value+"' is refused")})
		for _, config := range []block.Block{
			plain(value), writeOnly(value, 1), plain(strings.Repeat(value, 5000)), tfsim.With(plain(value), writeOnly(value, 1)), {"secret_id": "web", "secret_binary": value},
		} {
			err := p.Apply(&tfsim.Resource{Type: version}, config)
			tfsim.Fails(t, err)
			tfsim.Lacks(t, value, err, p.Warnings, log.String())
		}
	})
}

func TestAVersionThatRotationHasPassedIsNotPutBack(t *testing.T) {
	for _, config := range []block.Block{plain(value), writeOnly(value, 1)} {
		withSecret(t, func(t *testing.T, w *tfsim.World) {
			r := w.Made(t, version, config)
			w.Made(t, version, plain("rotated"))
			w.Made(t, version, plain("rotated again"))
			tfsim.AllSettled(t, w, tfsim.Change{Resource: r, Config: config})
		})
	}
}

func TestLabels(t *testing.T) {
	withSecret(t, func(t *testing.T, w *tfsim.World) {
		labelled := func(value string, labels ...string) block.Block {
			return tfsim.With(plain(value), block.Block{"version_stages": labels})
		}
		first := &tfsim.Resource{Type: version}
		if p := tfsim.Converges(t, w, first, labelled("first", "blue")); len(p.Warnings) > 0 { // AWS adds AWSCURRENT.
			t.Errorf("warned %q", p.Warnings)
		}
		second := w.Made(t, version, labelled("second", "green"))
		tfsim.Converges(t, w, second, labelled("second", "AWSCURRENT", "blue"))
		expectHeld(t, w, "second", 2)
		tfsim.OK(t, w.Provider(t, nil).Destroy(first)) // Its state still has the label blue.
		tfsim.AllSettled(t, w, tfsim.Change{Resource: second, Config: labelled("second", "AWSCURRENT", "blue")})
	})
}

func TestAVersionComesBackWithItsSecret(t *testing.T) {
	for name, c := range map[string]struct {
		config              block.Block
		plannedFirst, waits bool
	}{
		"plain": {config: plain(value)}, "write-only": {config: writeOnly(value, 1)},
		"plain, planned first": {plain(value), true, false}, "write-only, planned first": {writeOnly(value, 1), true, true},
	} {
		t.Run(name, func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				s := tfsim.Change{Resource: w.Made(t, secret, parent()), Config: parent()}
				v := tfsim.Change{Resource: w.Made(t, version, c.config), Config: c.config}
				changes := []tfsim.Change{s, v}
				if s.Tainted = true; c.plannedFirst {
					slices.Reverse(changes)
				}
				if tfsim.ApplyAll(t, w, changes...); c.waits {
					tfsim.ApplyAll(t, w, changes...)
				}
				tfsim.AllSettled(t, w, s, v)
				expectHeld(t, w, value, map[bool]int{true: 1, false: 2}[c.plannedFirst && !c.waits])
			})
		})
	}
}
