package attachment_test

import (
	"errors"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestRekeyedAttachmentStaysAttached(t *testing.T) {
	const typeName = "aws_iam_role_policy_attachment"
	config := block.Block{"role": "case", "policy_arn": "arn:aws:iam::aws:policy/ReadOnlyAccess"}
	for _, lead := range []time.Duration{-time.Second, 0, time.Second} {
		tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
			old, successor, p := tfsim.Applied(t, w, typeName, config), &tfsim.Resource{Type: typeName}, w.Provider(t, nil)
			tfsim.OK(t, errors.Join(tfsim.Concurrently([]*tfsim.Resource{old, successor}, func(r *tfsim.Resource) error {
				if r == old {
					time.Sleep(lead)
					return p.Destroy(r)
				}
				time.Sleep(-lead)
				return p.Apply(r, config)
			})...))
			if tfsim.OK(t, p.Refresh(successor)); successor.State == nil {
				t.Errorf("with a lead of %s, the policy is detached", lead)
			}
		})
	}
}
