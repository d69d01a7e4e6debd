package iam_test

import (
	"slices"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestRefreshOfARoleServesItsPoliciesOnce(t *testing.T) {
	for typeName, config := range map[string]block.Block{
		"aws_iam_role_policy":            tfsim.With(tfsim.RolePolicy("s3:GetObject"), block.Block{"role": "case"}),
		"aws_iam_role_policy_attachment": {"role": "case", "policy_arn": "arn:aws:iam::aws:policy/ReadOnlyAccess"},
	} {
		t.Run(typeName, func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				role, err := w.Provider(t, nil).Import("aws_iam_role", "case")
				tfsim.OK(t, err)
				p := w.Provider(t, nil)
				refresh := func(r *tfsim.Resource) (calls []string) {
					w.Fake.ClearRequests()
					tfsim.OK(t, p.Refresh(r))
					return tfsim.Operations(w.Fake.Requests())
				}

				refresh(role)
				policy := tfsim.Applied(t, w, typeName, config)
				if calls := refresh(policy); len(calls) == 0 || policy.State == nil {
					t.Fatalf("a policy that the role's refresh did not see: calls %v, state %v", calls, policy.State)
				}

				refresh(role)
				if calls := refresh(policy); len(calls) > 0 {
					t.Errorf("a policy that the role's refresh saw: calls %v", calls)
				}
				tfsim.OK(t, p.Settled(policy, config))

				refresh(role)
				refresh(policy)
				copied := *policy
				tfsim.OK(t, w.Provider(t, nil).Destroy(&copied))
				if refresh(policy); policy.State != nil {
					t.Error("a second refresh did not see that the policy is gone")
				}
			})
		})
	}
}

func TestSightingDoesNotAnswerTheCheckAfterAWrite(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		policy, p := tfsim.Applied(t, w, "aws_iam_role_policy", tfsim.RolePolicy("s3:GetObject")), w.Provider(t, nil)
		_, err := p.Import("aws_iam_role", "case")
		tfsim.OK(t, err)
		w.Fake.ClearRequests()
		tfsim.OK(t, p.Destroy(policy))
		if calls := tfsim.Operations(w.Fake.Requests()); !slices.Equal(calls, []string{"DeleteRolePolicy", "GetRolePolicy"}) {
			t.Errorf("calls %v", calls)
		}
	})
}
