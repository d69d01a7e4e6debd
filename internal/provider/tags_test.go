package provider_test

import (
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type tags = map[string]string

var tagged = []string{names.ECSService, names.LB}

func defaultTags(values any) block.Block {
	return block.Block{"default_tags": one(block.Block{"tags": values})}
}

func expectHeldTags(t *testing.T, w *tfsim.World, region, kind string, want tags) {
	t.Helper()
	service, _ := w.Fake.Service(region, "case", "web")
	lb, _ := w.Fake.LoadBalancer(region, "web")
	held := map[string]any{names.ECSService: service["tags"], names.LB: lb.Tags}[kind]
	expectEqual(t, "tags of "+kind+" in AWS", fmt.Sprint(held), fmt.Sprint(want))
}

func TestDefaultTags(t *testing.T) {
	t.Setenv("TF_AWS_DEFAULT_TAGS_Env", "variable")
	for _, kind := range tagged {
		w, r := tfsim.NewWorld(t, acctest.Region), &tfsim.Resource{Type: kind}
		own := tags{"Team": "own", "Same": "same"}
		config := with(configs(w, "aws")[kind], block.Block{"tags": own})

		converge(t, w.Provider(t, defaultTags(tags{"Team": "default", "Same": "same", "Old": "1", "Blank": ""})), r, config)
		all := tags{"Team": "own", "Same": "same", "Old": "1", "Blank": "", "Env": "variable"}
		expectHeldTags(t, w, acctest.Region, kind, all)
		expectEqual(t, "tags_all", r.State.Map("tags_all"), all)
		expectEqual(t, "tags", r.State.Map("tags"), own)

		p := w.Provider(t, defaultTags(tags{"New": "2", "Env": "block"}))
		succeed(t, p.Refresh(r))
		converge(t, p, r, config)
		expectHeldTags(t, w, acctest.Region, kind, tags{"Team": "own", "Same": "same", "New": "2", "Env": "block"})
	}
}

func TestIgnoreTags(t *testing.T) {
	t.Setenv("TF_AWS_IGNORE_TAGS_KEYS", "Other, ByVariable")
	for _, kind := range tagged {
		w := tfsim.NewWorld(t, acctest.Region)
		config := func(values tags) block.Block { return with(configs(w, "aws")[kind], block.Block{"tags": values}) }
		r := converge(t, w.Provider(t, nil), &tfsim.Resource{Type: kind}, config(tags{"Key": "1", "scan:last": "1", "ByVariable": "1", "Team": "a"}))

		p := w.Provider(t, block.Block{"ignore_tags": one(block.Block{"keys": []string{"Key"}, "key_prefixes": []string{"scan:"}})})
		succeed(t, p.Refresh(r))
		converge(t, p, r, config(tags{"Team": "b"}))
		expectHeldTags(t, w, acctest.Region, kind, tags{"Key": "1", "scan:last": "1", "ByVariable": "1", "Team": "b"})
		expectEqual(t, "tags_all", r.State.Map("tags_all"), tags{"Team": "b"})
	}
}

func TestTagSettingsUnknownAtPlan(t *testing.T) {
	for name, settings := range map[string]block.Block{
		"a value":  defaultTags(map[string]any{"Team": block.Unknown}),
		"the map":  defaultTags(block.Unknown),
		"the keys": {"ignore_tags": one(block.Block{"keys": block.Unknown})},
	} {
		for _, kind := range tagged {
			w := tfsim.NewWorld(t, acctest.Region)
			plan, err := w.Provider(t, settings).Plan(&tfsim.Resource{Type: kind}, configs(w, "aws")[kind])
			succeed(t, err)
			expectEqual(t, "tags_all is unknown with "+name, block.IsUnknown(plan.Planned["tags_all"]), true)
		}
	}
}

// inBubble runs a subtest in which waiting takes no time.
func inBubble(t *testing.T, name string, test func(*testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

func TestOtherPartitions(t *testing.T) {
	for region, partition := range map[string]string{"us-gov-west-1": "aws-us-gov", "cn-north-1": "aws-cn"} {
		start := func(t *testing.T) *tfsim.World {
			w := tfsim.NewWorld(t, region)
			w.Fake.Configure(func(s *fakeaws.Settings) {
				s.RefuseTaggedCreates, s.UnsupportedAttributes = true, []string{"waf.fail_open.enabled", "zonal_shift.config.enabled"}
			})
			return w
		}
		inRegion := block.Block{"region": region}

		inBubble(t, partition+"/attributes", func(t *testing.T) {
			w := start(t)
			p := w.Provider(t, inRegion)
			converge(t, p, &tfsim.Resource{Type: names.LB}, with(configs(w, partition)[names.LB], block.Block{"enable_waf_fail_open": true, "idle_timeout": 120}))
			lb, _ := w.Fake.LoadBalancer(region, "web")
			expectEqual(t, "idle timeout", lb.Attributes["idle_timeout.timeout_seconds"], "120")
			if !p.Warned("enable_waf_fail_open has no effect") || p.Warned("enable_zonal_shift") {
				t.Errorf("want a warning about the configured argument alone, got %q", p.Warnings)
			}
		})
		for _, kind := range tagged {
			inBubble(t, partition+"/tags after create/"+kind, func(t *testing.T) {
				w := start(t)
				converge(t, w.Provider(t, inRegion), &tfsim.Resource{Type: kind}, with(configs(w, partition)[kind], block.Block{"tags": tags{"Team": "edge"}}))
				expectHeldTags(t, w, region, kind, tags{"Team": "edge"})
			})
			for want, own := range map[string]tags{"": nil, "UnsupportedOperation": {"Team": "edge"}} {
				inBubble(t, partition+"/refused tags/"+kind, func(t *testing.T) {
					w, r := start(t), &tfsim.Resource{Type: kind}
					for _, operation := range []string{"AddTags", "TagResource"} {
						w.Fake.Inject(fakeaws.Fault{Operation: operation, Times: fakeaws.Lasting, Effect: fakeaws.Refuse(http.StatusBadRequest, "UnsupportedOperation", "no tags")})
					}
					p := w.Provider(t, with(inRegion, defaultTags(tags{"Stack": "web"})))
					expectError(t, p.Apply(r, with(configs(w, partition)[kind], block.Block{"tags": own})), want)
					expectEqual(t, "in state", r.State != nil, true)
					if own == nil && (len(p.Warnings) != 1 || !p.Warned("Default tags not applied")) {
						t.Errorf("want one warning about the default tags, got %q", p.Warnings)
					}
				})
			}
		}
	}
}
