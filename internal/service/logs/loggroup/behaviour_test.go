package loggroup_test

import (
	"errors"
	"fmt"
	"testing"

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
		for i := range 5 {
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
