package record_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const typeName = "aws_route53_record"

func record(w *tfsim.World, name, kind string, values ...string) block.Block {
	return block.Block{"zone_id": w.ZoneID, "name": name, "type": kind, "ttl": 60, "records": values}
}

func routed(config block.Block, set, policy string, settings block.Block) block.Block {
	return tfsim.With(config, block.Block{"set_identifier": set, policy + "_routing_policy": []block.Block{settings}})
}

// held describes the records that tests have made, as "NAME TYPE VALUE", in order.
func held(w *tfsim.World) (all []string) {
	for _, stored := range w.Fake.Snapshot()["route53/record"] {
		r := block.As[map[string]any](stored)
		for _, value := range block.As[[]any](r["ResourceRecords"]) {
			if name := strings.TrimSuffix(fmt.Sprint(r["Name"]), acctest.Domain+"."); name != "" {
				all = append(all, fmt.Sprint(name, " ", r["Type"], " ", block.As[map[string]any](value)["Value"]))
			}
		}
	}
	slices.Sort(all)
	return all
}

func expectHeld(t *testing.T, w *tfsim.World, want ...string) {
	t.Helper()
	if got := held(w); !slices.Equal(got, want) {
		t.Fatalf("the zone holds %q, want %q", got, want)
	}
}

func expectCalls(t *testing.T, w *tfsim.World, operation string, most int) {
	t.Helper()
	if calls := len(w.Fake.Requests(operation)); calls == 0 || calls > most {
		t.Errorf("%d calls to %s, want from 1 to %d", calls, operation, most)
	}
}

// applyTogether applies the configurations side by side in one run.
func applyTogether(t *testing.T, w *tfsim.World, all []*tfsim.Resource, config func(i int) block.Block) []error {
	p := w.Provider(t, nil)
	return tfsim.Concurrently(all, func(r *tfsim.Resource) error { return p.Apply(r, config(slices.Index(all, r))) })
}

func resources(count int) []*tfsim.Resource {
	return block.Convert(make([]int, count), func(int) *tfsim.Resource { return &tfsim.Resource{Type: typeName} })
}

func numbered(w *tfsim.World) func(int) block.Block {
	return func(i int) block.Block { return record(w, fmt.Sprintf("host%04d", i), "A", "192.0.2.1") }
}

func TestSpellingsSettle(t *testing.T) {
	long := strings.Repeat("k", 255)
	for _, c := range []struct{ name, kind, value, otherName, otherValue, want string }{
		{"WWW.Example.COM.", "CNAME", "Web.example.net.", "www", "web.example.net", "www. CNAME Web.example.net."},
		{"*.app", "A", "192.0.2.1", `\052.app.example.com`, "192.0.2.1", `\052.app. A 192.0.2.1`},
		{"a@b", "AAAA", "2001:DB8:0::1", `a\100b`, "2001:db8::1", `a\100b. AAAA 2001:DB8:0::1`},
		{"_dkim", "TXT", long + "rest", "_DKIM.", long + `""rest`, `_dkim. TXT "` + long + `" "rest"`},
		{"quoted", "TXT", `"v=spf1 -all"`, "quoted", "v=spf1 -all", `quoted. TXT "v=spf1 -all"`},
		{"json", "TXT", `{"a":"é"}`, "json", `{\"a\":\"\303\251\"}`, `json. TXT "{\"a\":\"\303\251\"}"`},
		{"empty", "TXT", "", "empty", "", `empty. TXT ""`},
	} {
		t.Run(c.name, func(t *testing.T) {
			tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
				r, config := &tfsim.Resource{Type: typeName}, record(w, c.name, c.kind, c.value)
				tfsim.Converges(t, w, r, config)
				expectHeld(t, w, c.want)
				p := w.Provider(t, nil)
				tfsim.OK(t, p.Settled(r, record(w, c.otherName, c.kind, c.otherValue)))
				tfsim.Fails(t, p.Settled(r, record(w, "x"+c.name, c.kind, c.value)), "replace")
				tfsim.Fails(t, p.Settled(r, record(w, c.name, c.kind, "1"+c.value)), "records")

				imported, err := p.Import(typeName, w.ZoneID+"_"+r.State.String("fqdn")+"_"+c.kind)
				tfsim.OK(t, err)
				tfsim.OK(t, p.Settled(imported, config))
				tfsim.OK(t, p.Destroy(imported))
				expectHeld(t, w)
			})
		})
	}
}

func TestImportIDWithUnderscores(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := routed(record(w, "_sip._tcp", "SRV", "1 1 5060 sip.example.net"), "blue_A_1", "weighted", block.Block{"weight": 0})
		r, p := tfsim.Applied(t, w, typeName, config), w.Provider(t, nil)
		imported, err := p.Import(typeName, r.State.String("id"))
		tfsim.OK(t, err)
		tfsim.OK(t, p.Settled(imported, config))
		_, err = p.Import(typeName, w.ZoneID+"_www_a")
		tfsim.Fails(t, err, "ZONE_NAME_TYPE")
	})
}

func TestChangeOfTypeOrRoutingIsOneRequest(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r, address := tfsim.Applied(t, w, typeName, record(w, "www", "CNAME", "web.example.net")), record(w, "www", "A", "192.0.2.1")
		for _, config := range []block.Block{
			address, routed(address, "one", "weighted", block.Block{"weight": 1}), routed(address, "one", "latency", block.Block{"region": "us-east-2"}),
		} {
			w.Fake.ClearRequests()
			tfsim.Converges(t, w, r, config)
			expectCalls(t, w, "ChangeResourceRecordSets", 1)
			expectHeld(t, w, "www. A 192.0.2.1")
		}
	})
}

func TestSiblingsChangeRoutingTogether(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		pair, roles, address := resources(2), []string{"PRIMARY", "SECONDARY"}, record(w, "www", "A", "192.0.2.1")
		tfsim.OK(t, errors.Join(applyTogether(t, w, pair, func(i int) block.Block { return routed(address, roles[i], "weighted", block.Block{"weight": 1}) })...))
		tfsim.OK(t, errors.Join(applyTogether(t, w, pair, func(i int) block.Block { return routed(address, roles[i], "failover", block.Block{"type": roles[i]}) })...))
	})
}

func TestInterruptedChangeOfTypeKeepsTheRecord(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r, config := tfsim.Applied(t, w, typeName, record(w, "www", "CNAME", "web.example.net")), record(w, "www", "A", "192.0.2.1")
		tfsim.Deny(w, "GetChange")
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, config), "name servers")
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Refresh(r))
		tfsim.OK(t, p.Settled(r, config))
	})
}

func TestExistingRecordIsOverwrittenOnlyOnRequest(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		tfsim.Applied(t, w, typeName, record(w, "www", "A", "192.0.2.1"))
		r, mine := &tfsim.Resource{Type: typeName}, record(w, "www.example.com", "A", "192.0.2.2")
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, mine), "already exists", "allow_overwrite = true", "terraform import")

		tfsim.Converges(t, w, r, tfsim.With(record(w, "www.example.com", "TXT", "mine"), block.Block{"allow_overwrite": true}))
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, mine), "already exists")
		expectHeld(t, w, "www. A 192.0.2.1", `www. TXT "mine"`)

		tfsim.Converges(t, w, r, tfsim.With(mine, block.Block{"allow_overwrite": true}))
		expectHeld(t, w, "www. A 192.0.2.2")
	})
}

func TestDeleteRemovesOnlyWhatStateHolds(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		old, overwriting := tfsim.Applied(t, w, typeName, record(w, "www", "A", "192.0.2.1")), block.Block{"allow_overwrite": true}
		tfsim.Applied(t, w, typeName, tfsim.With(record(w, "www", "A", "192.0.2.2"), overwriting))
		tfsim.Fails(t, w.Provider(t, nil).Destroy(old), "has been changed", "records", "state rm")

		// Another resource of the same apply takes it over, with the same values and another spelling.
		p := w.Provider(t, nil)
		tfsim.OK(t, p.Refresh(old))
		tfsim.OK(t, p.Apply(&tfsim.Resource{Type: typeName}, tfsim.With(record(w, "www.example.com", "A", "192.0.2.2"), overwriting)))
		tfsim.OK(t, p.Destroy(old))
		expectHeld(t, w, "www. A 192.0.2.2")
	})
}

func TestZonesOwnRecordLeavesOnlyState(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r, p := tfsim.Applied(t, w, typeName, tfsim.With(record(w, "", "NS", "ns.example.net"), block.Block{"allow_overwrite": true})), w.Provider(t, nil)
		if tfsim.OK(t, p.Destroy(r)); r.State != nil || !p.Warned("stays in its zone") {
			t.Errorf("the state is %v, or there is no warning", r.State)
		}
	})
}

func TestChangesAreJoinedAndABadOneFailsAlone(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Configure(func(s *fakeaws.Settings) { s.ChangePolls = 3 })
		all := resources(10)
		tfsim.OK(t, errors.Join(applyTogether(t, w, all, numbered(w))...))
		expectCalls(t, w, "ChangeResourceRecordSets", 1)
		expectCalls(t, w, "GetChange", 4)
		expectCalls(t, w, "ListResourceRecordSets", 2)

		errs := applyTogether(t, w, resources(3), func(i int) block.Block { return record(w, []string{"a", "", "b"}[i], "CNAME", "web.example.net") })
		tfsim.OK(t, errors.Join(errs[0], errs[2]))
		tfsim.Fails(t, errs[1], "not permitted")
	})
}

func TestLostReplyToAJoinedRequestLosesNoRecord(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Inject(fakeaws.Fault{Operation: "ChangeResourceRecordSets", Effect: fakeaws.DropAfter})
		all := resources(3)
		tfsim.OK(t, errors.Join(applyTogether(t, w, all, numbered(w))...))
		w.Fake.Inject(fakeaws.Fault{Operation: "ChangeResourceRecordSets", Effect: fakeaws.DropAfter})
		tfsim.OK(t, errors.Join(tfsim.Concurrently(all, w.Provider(t, nil).Destroy)...))
		expectHeld(t, w)
	})
}

// hashicorp/aws makes two calls for each record.
func TestRefreshOf200RecordsTakesTwoCalls(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		all := resources(200)
		tfsim.OK(t, errors.Join(applyTogether(t, w, all, numbered(w))...))
		p := w.Provider(t, nil)
		w.Fake.ClearRequests()
		for i, r := range slices.Backward(all) {
			tfsim.OK(t, p.Refresh(r))
			tfsim.OK(t, p.Settled(r, numbered(w)(i)))
		}
		if calls := tfsim.Operations(w.Fake.Requests()); len(calls) != 2 {
			t.Errorf("the refresh made the calls %v", calls)
		}
	})
}

func TestLargeZoneIsListedOnlyWhenThatIsCheaper(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		all := resources(3)
		config := func(i int) block.Block {
			return routed(record(w, "www", "A", "192.0.2.1"), fmt.Sprint(i), "weighted", block.Block{"weight": i})
		}
		tfsim.OK(t, errors.Join(applyTogether(t, w, all, config)...))
		w.Fake.Configure(func(s *fakeaws.Settings) { s.LongestPage = 2 })
		w.Fake.Inject(fakeaws.Fault{Operation: "GetHostedZone", Times: fakeaws.Lasting, Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			block.As[fakeaws.Object](reply["HostedZone"])["ResourceRecordSetCount"] = 700
		})})
		p := w.Provider(t, nil)
		for i, r := range slices.Backward(all) {
			w.Fake.ClearRequests()
			tfsim.OK(t, p.Refresh(r))
			tfsim.OK(t, p.Settled(r, config(i)))
			if whole := w.Fake.Requests("ListResourceRecordSets")[0].Body["name"] == nil; whole != (i == 0) {
				t.Errorf("record %d: listed the whole zone: %t", i, whole)
			}
		}
	})
}

func TestOldStatesOpen(t *testing.T) {
	r, err := tfsim.Unconfigured(t).Open(typeName, acctest.Instance{Attributes: map[string]any{
		"id": "Z1_www_A_one", "zone_id": "Z1", "name": "www.", "type": "A", "set_identifier": "one", "weight": 5, "failover": "",
	}})
	if tfsim.OK(t, err); r.State["name"] != "www" || r.State.Child("weighted_routing_policy").Int("weight") != 5 || r.State.Child("failover_routing_policy") != nil {
		t.Errorf("the state is %v", r.State)
	}
}
