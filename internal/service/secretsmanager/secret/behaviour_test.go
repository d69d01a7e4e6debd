package secret_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const secret, window = "aws_secretsmanager_secret", "recovery_window_in_days"

func expectWindow(t *testing.T, w *tfsim.World, days any) {
	t.Helper()
	deletes := w.Fake.Requests("DeleteSecret")
	if len(deletes) != 1 || deletes[0].Body["RecoveryWindowInDays"] != days || (deletes[0].Body["ForceDeleteWithoutRecovery"] == true) != (days == nil) {
		t.Errorf("want one delete with a window of %v days, got %v", days, deletes)
	}
}

func TestAReplacementTakesTheLongerWindow(t *testing.T) {
	for _, c := range []struct{ before, after, want any }{{0, 0, nil}, {0, 7, 7.0}, {14, 0, 14.0}, {7, nil, 30.0}, {0, block.Unknown, 30.0}} {
		t.Run(fmt.Sprint(c.before, " to ", c.after), func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				r := w.Made(t, secret, block.Block{"name": "old", window: c.before})
				plan, err := w.Provider(t, nil).Plan(r, block.Block{"name": "new", window: c.after})
				tfsim.OK(t, errors.Join(err, w.Provider(t, nil).ApplyDelete(r, plan)))
				expectWindow(t, w, c.want)
			})
		})
	}
}

func TestAStateWithoutAWindowGetsTheLongest(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, secret, block.Block{"name": "web"})
		r.State[window] = nil
		tfsim.OK(t, w.Provider(t, nil).Destroy(r))
		expectWindow(t, w, 30.0)
	})
}

func TestADestroyDoesNotEndAWindowThatHasBegun(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := w.Made(t, secret, block.Block{"name": "web", window: 0})
		elsewhere, err := w.Provider(t, nil).Import(secret, r.State.String("arn"))
		tfsim.OK(t, errors.Join(err, w.Provider(t, nil).Destroy(elsewhere), w.Provider(t, nil).Destroy(r)))
		expectWindow(t, w, 30.0)
	})
}

func TestANameThatIsScheduledForDeletionGetsTheCures(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := block.Block{"name": "web"}
		r, p := w.Made(t, secret, config), w.Provider(t, nil)
		tfsim.OK(t, p.Destroy(r))
		start := time.Now()
		tfsim.Fails(t, p.Apply(r, config), "scheduled for deletion", "name_prefix", "restore-secret --region us-east-1 --secret-id 'web'",
			"terraform import", "--force-delete-without-recovery")
		if waited := time.Since(start); r.State != nil || waited < 2*time.Minute {
			t.Errorf("gave up after %s, with the state %v", waited, r.State)
		}
		_, err := p.ReadData(secret, config)
		tfsim.Fails(t, err, "scheduled for deletion")
	})
}

func TestOnlyTheReplicaThatChangesIsMadeAgain(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := func(key any) block.Block {
			return block.Block{"name": "web", "replica": []block.Block{{"region": "eu-west-1"}, {"region": "us-west-2", "kms_key_id": key}}}
		}
		w.Made(t, secret, block.Block{"name": "web", "region": "us-west-2"})
		r := tfsim.Applied(t, w, secret, config(nil))
		p := tfsim.Converges(t, w, r, config("alias/own"))
		if writes := w.Fake.Writes(); len(writes) != 2 || strings.Contains(fmt.Sprint(writes[0].Body, writes[1].Body), "eu-west-1") {
			t.Errorf("sent %v", writes)
		}
		if !p.Warned("could not copy the secret to us-west-2") {
			t.Errorf("the warnings are %q", p.Warnings)
		}
	})
}

func TestReplicasStayWhenNoBlockIsWritten(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := tfsim.Applied(t, w, secret, block.Block{"name": "web", "replica": []block.Block{{"region": "eu-west-1"}}})
		tfsim.Converges(t, w, r, block.Block{"name": "web", "description": "New"})
		if len(r.State.Blocks("replica")) != 1 {
			t.Errorf("no replica is left after %v", tfsim.Operations(w.Fake.Writes()))
		}
	})
}
