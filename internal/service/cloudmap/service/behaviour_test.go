package service_test

import (
	"testing"

	api "github.com/aws/aws-sdk-go-v2/service/servicediscovery"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const typeName = "aws_service_discovery_service"

func inNewNamespace(t *testing.T, w *tfsim.World) (namespace *tfsim.Resource, config func(kinds ...string) block.Block) {
	namespace = tfsim.Applied(t, w, "aws_service_discovery_private_dns_namespace", block.Block{"name": "inside", "vpc": w.VPCID})
	return namespace, func(kinds ...string) block.Block {
		records := block.Convert(kinds, func(kind string) block.Block { return block.Block{"type": kind, "ttl": 10} })
		return block.Block{"name": "web", "dns_config": []block.Block{{"namespace_id": namespace.State["id"], "dns_records": records}}}
	}
}

func TestRefusedDeleteNamesWhatHoldsIt(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		namespace, config := inNewNamespace(t, w)
		r := tfsim.Applied(t, w, typeName, config("A"))
		for id, attributes := range map[string]map[string]string{"task1": {"ECS_SERVICE_NAME": "shop", "ECS_CLUSTER_NAME": "main"}, "by-hand": {}} {
			_, err := api.NewFromConfig(w.Config).RegisterInstance(t.Context(), &api.RegisterInstanceInput{ServiceId: r.State.StringPointer("id"), InstanceId: &id, Attributes: attributes})
			tfsim.OK(t, err)
		}
		tfsim.Fails(t, w.Provider(t, nil).Destroy(r), "by-hand, task1 (of the ECS service main/shop)", "force_destroy")
		tfsim.Fails(t, w.Provider(t, nil).Destroy(namespace), "web ("+r.State.String("id")+")")

		tfsim.Converges(t, w, r, tfsim.With(config("A"), block.Block{"force_destroy": true}))
		w.Fake.Configure(func(s *fakeaws.Settings) { s.OperationPolls, s.OperationFailure = 2, "Route 53 is busy" })
		tfsim.Fails(t, w.Provider(t, nil).Destroy(r), "deregistering", "Route 53 is busy")
		w.Fake.Configure(func(s *fakeaws.Settings) { s.OperationFailure = "" })
		tfsim.OK(t, w.Provider(t, nil).Destroy(r))
		tfsim.OK(t, w.Provider(t, nil).Destroy(namespace))
	})
}

func TestFailedOperationsAreReported(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		_, config := inNewNamespace(t, w)
		r, empty := tfsim.Applied(t, w, typeName, config("A")), tfsim.Applied(t, w, "aws_service_discovery_http_namespace", block.Block{"name": "empty"})
		w.Fake.Configure(func(s *fakeaws.Settings) { s.OperationPolls, s.OperationFailure = 2, "the quota is full" })
		p, failed := w.Provider(t, nil), &tfsim.Resource{Type: empty.Type}
		tfsim.Fails(t, p.Apply(r, tfsim.With(config("A"), block.Block{"description": "new"})), "the quota is full")
		tfsim.Fails(t, p.Destroy(empty), "the quota is full")
		tfsim.Fails(t, p.Apply(failed, block.Block{"name": "other"}), "the quota is full")
		if tfsim.OK(t, p.Refresh(failed)); failed.State != nil || empty.State == nil {
			t.Errorf("the states are %v and %v", failed.State, empty.State)
		}
	})
}

func TestNamesakeIsNotTakenAfterALostReply(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		namespace, config := inNewNamespace(t, w)
		tfsim.Applied(t, w, typeName, config("A"))
		for typeName, config := range map[string]block.Block{typeName: config("A"), namespace.Type: {"name": "inside", "vpc": w.VPCID}} {
			w.Fake.Inject(fakeaws.Fault{Match: func(r fakeaws.Request) bool { return r.Write }, Effect: fakeaws.DropBefore})
			r := &tfsim.Resource{Type: typeName}
			if tfsim.Fails(t, w.Provider(t, nil).Apply(r, config), "AlreadyExists", "terraform import"); r.State != nil {
				t.Errorf("took %v", r.State)
			}
		}
	})
}

func TestSpellingsSettle(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		namespace, config := inNewNamespace(t, w)
		checked := func(check block.Block, kinds ...string) block.Block {
			return tfsim.With(config(kinds...), block.Block{"health_check_custom_config": []block.Block{check}})
		}
		r := &tfsim.Resource{Type: typeName}
		p := tfsim.Converges(t, w, r, checked(block.Block{}, "SRV", "A"))
		tfsim.OK(t, p.Settled(r, checked(block.Block{"failure_threshold": 5}, "A", "SRV")))
		tfsim.OK(t, p.Settled(r, tfsim.With(checked(block.Block{}, "SRV", "A"), block.Block{"namespace_id": namespace.State["arn"]})))
		tfsim.Fails(t, p.Settled(r, checked(block.Block{}, "A")), "replace")
		tfsim.Fails(t, p.Settled(r, config("SRV", "A")), "replace")
		tfsim.Fails(t, p.Apply(&tfsim.Resource{Type: typeName}, block.Block{"name": "web"}), "Missing namespace")
	})
}
