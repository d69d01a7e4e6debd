package loggroup_test

import (
	"errors"
	"fmt"
	"maps"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const logGroup = "aws_cloudwatch_log_group"

func TestProtectionAndSkipDestroy(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: logGroup}
		tfsim.OK(t, p.Apply(r, block.Block{"name": "web", "deletion_protection_enabled": true}))
		tfsim.Fails(t, p.Destroy(r), "deletion protection")
		tfsim.OK(t, p.Apply(r, block.Block{"name": "web", "deletion_protection_enabled": false, "skip_destroy": true}))
		tfsim.OK(t, p.Destroy(r))
		kept, err := p.Import(logGroup, "web")
		tfsim.OK(t, err)
		tfsim.OK(t, p.Destroy(kept))
	})
}

func TestDeliveryClassIgnoresRetention(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, r := w.Provider(t, nil), &tfsim.Resource{Type: logGroup}
		config := block.Block{"name": "web", "log_group_class": "DELIVERY", "retention_in_days": 30}
		tfsim.OK(t, p.Apply(r, config))
		tfsim.OK(t, p.Settled(r, config))
	})
}

func TestRefreshesAreJoinedWherePermitted(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p, all := w.Provider(t, nil), []*tfsim.Resource{}
		for i := range 20 { // A smaller run does not wait to join calls.
			all = append(all, &tfsim.Resource{Type: logGroup})
			tfsim.OK(t, p.Apply(all[i], block.Block{"name": fmt.Sprint("web", i)}))
		}
		for _, want := range []int{1, 1 + len(all)} {
			w.Fake.ClearRequests()
			tfsim.OK(t, errors.Join(tfsim.Concurrently(all, p.Refresh)...))
			if got := len(w.Fake.Requests("DescribeLogGroups")); got != want {
				t.Errorf("%d calls, want %d", got, want)
			}
			w.Fake.Inject(fakeaws.Fault{Operation: "DescribeLogGroups", Effect: fakeaws.Refuse(400, "AccessDeniedException", "no")})
		}
	})
}

func TestAnAccountWideRetentionPolicySettles(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeLogGroups", Times: fakeaws.Lasting, Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			reply["logGroups"] = block.Convert(block.As[[]any](reply["logGroups"]), func(held any) any {
				group := maps.Clone(block.As[fakeaws.Object](held))
				group["retentionInDays"], group["retentionPolicyName"] = 90, "everything"
				return group
			})
		})})
		r, start := &tfsim.Resource{Type: logGroup}, time.Now()
		for _, days := range []int{0, 7, 90} {
			p := tfsim.Converges(t, w, r, block.Block{"name": "web", "retention_in_days": days})
			if p.Warned(`"everything" decides`) != (days == 7) || time.Since(start) > time.Second {
				t.Errorf("%d days, after %s: %q", days, time.Since(start), p.Warnings)
			}
		}
	})
}
