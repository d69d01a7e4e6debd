package provider_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func TestTagPolicyCompliance(t *testing.T) {
	const logGroup = "aws_cloudwatch_log_group"
	tagged := func(tags any) block.Block { return block.Block{"name": "web", "tags": tags} }
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Configure(func(s *fakeaws.Settings) { s.RequiredTags = map[string][]string{"logs:log-group": {"team", "cost"}} })
		old, fresh := tfsim.Applied(t, w, logGroup, tagged(nil)), &tfsim.Resource{Type: logGroup}
		plan := func(mode string, r *tfsim.Resource, config block.Block, defaults map[string]string) (*tfsim.Provider, error) {
			p := w.Provider(t, block.Block{"tag_policy_compliance": mode, "default_tags": []block.Block{{"tags": defaults}}})
			_, err := p.Plan(r, config)
			return p, err
		}
		passes := func(mode string, r *tfsim.Resource, config block.Block, defaults map[string]string) {
			t.Helper()
			if p, err := plan(mode, r, config, defaults); err != nil || p.Warned("Missing Required Tags") != (mode == "warning") {
				t.Errorf("got the error %v and the warnings %q", err, p.Warnings)
			}
		}
		team := map[string]string{"team": "shop"}

		passes("disabled", fresh, tagged(nil), nil)
		passes("error", old, tfsim.With(tagged(nil), block.Block{"retention_in_days": 1}), nil)
		passes("error", fresh, tagged(block.Unknown), nil)
		if calls := w.Fake.Requests("ListRequiredTags"); len(calls) > 0 {
			t.Error("the policy was read with nothing to check")
		}
		passes("warning", fresh, tagged(nil), nil)
		passes("error", fresh, tagged(team), map[string]string{"cost": "1"})
		_, err := plan("error", fresh, tagged(nil), nil)
		tfsim.Fails(t, err, "log group: cost, team")
		_, err = plan("error", old, tagged(team), nil)
		tfsim.Fails(t, err, "log group: cost.")
		tfsim.Deny(w, "ListRequiredTags")
		_, err = plan("error", fresh, tagged(team), nil)
		tfsim.Fails(t, err, "Allow tag:ListRequiredTags")
	})
}
