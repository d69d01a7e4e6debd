package targetattachment_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestOldAttachmentGoesOnlyIfItIsAnotherTarget(t *testing.T) {
	const attachment = "aws_lb_target_group_attachment"
	for _, c := range []struct {
		from, to     any
		deregistered int
	}{{nil, 80, 0}, {80, nil, 0}, {nil, 81, 1}, {81, nil, 1}, {80, 81, 1}} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			group := w.Made(t, "aws_lb_target_group", tfsim.With(tfsim.TargetGroup(w, "web"), block.Block{"port": 80, "target_type": "ip"}))
			on := func(port any) block.Block {
				return block.Block{"target_group_arn": group.State["arn"], "target_id": "10.0.1.5", "port": port}
			}
			old, created, p := w.Made(t, attachment, on(c.from)), &tfsim.Resource{Type: attachment}, w.Provider(t, nil)
			tfsim.OK(t, p.Apply(created, on(c.to)))
			tfsim.OK(t, p.Destroy(old))
			tfsim.OK(t, p.Refresh(created))
			if got := len(w.Fake.Requests("DeregisterTargets")); got != c.deregistered || created.State == nil {
				t.Errorf("from port %v to %v: %d deregistrations, and the new state is %v", c.from, c.to, got, created.State)
			}
		})
	}
}
