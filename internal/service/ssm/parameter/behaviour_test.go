package parameter_test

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
	parameter = "aws_ssm_parameter"
	secret    = "hunter2-hunter2"
)

func secure(arguments block.Block) block.Block {
	return tfsim.With(block.Block{"name": "/web/password", "type": "SecureString"}, arguments)
}

func writeOnly(value string, version int) block.Block {
	return secure(block.Block{"value_wo": value, "value_wo_version": version})
}

func expectHeld(t *testing.T, w *tfsim.World, value string, version float64) {
	t.Helper()
	held, err := w.Provider(t, nil).ReadData(parameter, block.Block{"name": "/web/password"})
	if err != nil || held["value"] != value || held["version"] != version {
		t.Errorf("AWS has %v (%v), want %q as version %g", held, err, value, version)
	}
}

func TestAWriteOnlyValueIsSentOnlyWithANewVersion(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, parameter, tfsim.With(writeOnly(secret, 1), block.Block{"key_id": "alias/own"}))
		tfsim.OK(t, w.Provider(t, nil).Settled(r, writeOnly("made up for this run", 1)))
		tfsim.Converges(t, w, r, tfsim.With(writeOnly("made up for this run", 1), block.Block{"description": "New"}))
		expectHeld(t, w, secret, 2)
		if tfsim.Lacks(t, secret, r); r.State["key_id"] != "alias/own" {
			t.Errorf("the key became %v", r.State["key_id"])
		}
		tfsim.Converges(t, w, r, writeOnly("next", 2))
		expectHeld(t, w, "next", 3)
	})
}

// A null would fail a string template that works with hashicorp/aws.
func TestAValueThatIsWithheldIsEmptyAndNotNull(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, parameter, writeOnly(secret, 1))
		found, err := w.Provider(t, nil).ReadData(parameter, block.Block{"name": r.State["name"]})
		if tfsim.OK(t, err); r.State["value"] != "" || found["insecure_value"] != "" {
			t.Errorf("value is %#v, and the data source's insecure_value %#v", r.State["value"], found["insecure_value"])
		}
	})
}

func TestAnImportReadsNoValueAndItsApplyWritesNone(t *testing.T) {
	for name, config := range map[string]block.Block{"value_wo": writeOnly(secret, 1), "value": secure(block.Block{"value": secret})} {
		t.Run(name, func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				p := w.Provider(t, nil)
				r, err := p.Import(parameter, w.Made(t, parameter, config).State.String("arn"))
				tfsim.OK(t, errors.Join(err, p.Refresh(r)))
				tfsim.Lacks(t, secret, r)
				tfsim.Converges(t, w, r, config)
				if expectHeld(t, w, secret, 1); (r.State["value"] == secret) != (name == "value") {
					t.Errorf("the state is %v", r.State)
				}
			})
		})
	}
}

func TestMovingToAWriteOnlyValueLeavesNoneInState(t *testing.T) {
	for _, from := range []string{"value", "insecure_value"} {
		for _, fails := range []bool{false, true} {
			t.Run(fmt.Sprint(from, " ", fails), func(t *testing.T) {
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					r, config := w.Made(t, parameter, secure(block.Block{from: "the old one", "type": "String"})), tfsim.With(writeOnly(secret, 1), block.Block{"type": "String"})
					if fails {
						tfsim.Deny(w, "ListTagsForResource")
						tfsim.Fails(t, w.Provider(t, nil).Apply(r, config), "reading it back")
						w.Fake.ClearFaults()
						for range 2 {
							tfsim.OK(t, w.Provider(t, nil).Refresh(r))
							tfsim.Lacks(t, secret, r)
						}
					}
					tfsim.Converges(t, w, r, config)
					tfsim.Lacks(t, secret, r)
					tfsim.Lacks(t, "the old one", r)
					expectHeld(t, w, secret, 2)
				})
			})
		}
	}
}

func TestNoMessageQuotesAValue(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		var log strings.Builder
		p, existing := w.Provider(t, nil), w.Made(t, parameter, writeOnly(secret, 1))
		p.LogTo(&log)
		digits := block.Block{"allowed_pattern": `^\d+$`}
		// The value that AWS quotes here comes from AWS, and is in no argument.
		failures := []error{p.Apply(existing, tfsim.With(writeOnly("another", 1), digits))}
		for _, config := range []block.Block{
			tfsim.With(writeOnly(secret, 1), digits), tfsim.With(secure(block.Block{"value": secret}), digits), secure(block.Block{"value_wo": secret}),
			writeOnly(strings.Repeat(secret, 300), 1), writeOnly(strings.Repeat(secret, 600), 1), tfsim.With(writeOnly(secret, 1), block.Block{"value": secret}),
		} {
			failures = append(failures, p.Apply(&tfsim.Resource{Type: parameter}, tfsim.With(config, block.Block{"name": "other"})))
		}
		if slices.Contains(failures, nil) || !strings.Contains(log.String(), "ParameterPatternMismatch") {
			t.Errorf("each must fail, and be logged: %v", failures)
		}
		tfsim.Lacks(t, secret, failures, p.Warnings, log.String())
	})
}

func TestOnlyOverwriteWritesOverAParameter(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		theirs, r, config := w.Made(t, parameter, secure(block.Block{"value": "theirs"})), &tfsim.Resource{Type: parameter}, writeOnly(secret, 1)
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, config), "already exists", "overwrite = true", "terraform import")
		tfsim.Deny(w, "GetParameter")
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, config), "ParameterAlreadyExists", "overwrite = true")
		w.Fake.ClearFaults()
		tfsim.Fails(t, w.Provider(t, nil).Apply(theirs, secure(block.Block{"value": "changed", "overwrite": false})), "overwrite = false forbids")
		expectHeld(t, w, "theirs", 1)
		tfsim.Converges(t, w, r, tfsim.With(config, block.Block{"overwrite": true, "tags": map[string]any{"team": "web"}}))
		expectHeld(t, w, secret, 2)
	})
}

func TestALostCreateTakesNoParameterWithAnotherValue(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Inject(fakeaws.Fault{Operation: "PutParameter", Effect: fakeaws.DropBefore, After: func(fakeaws.Request) { w.Made(t, parameter, writeOnly("theirs", 1)) }})
		r := &tfsim.Resource{Type: parameter}
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, writeOnly(secret, 1)), "Nothing was taken into state")
		expectHeld(t, w, "theirs", 1)
	})
}

func TestALostReplyMakesNoSecondVersion(t *testing.T) {
	for name, effect := range map[string]fakeaws.Effect{"before": fakeaws.DropBefore, "after": fakeaws.DropAfter, "empty": fakeaws.Empty} {
		for _, overwrite := range []any{nil, true} {
			t.Run(fmt.Sprint(name, " ", overwrite), func(t *testing.T) {
				tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
					r := &tfsim.Resource{Type: parameter}
					for version := 1; version <= 2; version++ {
						w.Fake.Inject(fakeaws.Fault{Operation: "PutParameter", Effect: effect})
						value := fmt.Sprint(secret, version)
						tfsim.Converges(t, w, r, tfsim.With(writeOnly(value, version), block.Block{"overwrite": overwrite}))
						expectHeld(t, w, value, float64(version))
					}
				})
			})
		}
	}
}

func TestASecretNeverReachesInsecureValue(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := secure(block.Block{"insecure_value": "public", "type": "String"})
		r := w.Made(t, parameter, config)
		w.Made(t, parameter, secure(block.Block{"value": secret, "overwrite": true}))
		tfsim.OK(t, w.Provider(t, nil).Refresh(r))
		tfsim.Lacks(t, secret, r)
		tfsim.Converges(t, w, r, config)
		expectHeld(t, w, "public", 3)
	})
}

func TestRefreshesAreJoinedWherePermitted(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, all := w.Provider(t, nil), []*tfsim.Resource{}
		for i := range 20 { // A smaller run does not wait to join calls.
			all = append(all, &tfsim.Resource{Type: parameter})
			tfsim.OK(t, p.Apply(all[i], secure(block.Block{"name": fmt.Sprint("web", i), "value": fmt.Sprint("value", i)})))
		}
		for _, want := range []int{3, 3 + len(all)} {
			w.Fake.ClearRequests()
			tfsim.OK(t, errors.Join(tfsim.Concurrently(all, p.Refresh)...))
			if got := w.Fake.Requests("GetParameter", "GetParameters", "DescribeParameters"); len(got) != want || all[7].State["value"] != "value7" {
				t.Errorf("want %d calls, got %v and the state %v", want, tfsim.Operations(got), all[7].State)
			}
			tfsim.Deny(w, "GetParameters")
		}
	})
}
