package cluster_test

import (
	"errors"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestRefusedDeleteNamesWhatHoldsTheCluster(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := tfsim.Applied(t, w, "aws_ecs_cluster", block.Block{"name": "shop"})
		service := tfsim.Applied(t, w, names.ECSService, tfsim.With(tfsim.Service(w), block.Block{"cluster": "shop", "desired_count": 1}))
		start := time.Now()
		if tfsim.Fails(t, w.Provider(t, nil).Destroy(r), "services: web."); time.Since(start) < 10*time.Minute {
			t.Errorf("gave up after %s", time.Since(start))
		}

		tfsim.OK(t, w.Provider(t, nil).Destroy(service))
		w.Fake.PlantContainerInstances(acctest.Region, "shop", 2)
		tfsim.Fails(t, w.Provider(t, nil).Destroy(r), "container instances: ", "scale-in protection")
		tfsim.Deny(w, "ListServices", "ListTasks", "ListContainerInstances")
		tfsim.Fails(t, w.Provider(t, nil).Destroy(r), "ClusterContainsContainerInstancesException")
	})
}

func TestSlowClusterWithProvidersComesAndGoes(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Configure(func(s *fakeaws.Settings) { s.ClusterPolls = 4 })
		before := w.Fake.Snapshot()
		r := tfsim.Applied(t, w, "aws_ecs_cluster", block.Block{"name": "shop"})
		providers := tfsim.Applied(t, w, "aws_ecs_cluster_capacity_providers", block.Block{"cluster_name": "shop", "capacity_providers": []string{"FARGATE"}})
		w.Fake.Inject(fakeaws.Fault{Operation: "DeleteCluster", Effect: fakeaws.Refuse(400, "ClientException", "Cluster Scoped Capacity Providers are attached")})
		p := w.Provider(t, nil)
		tfsim.OK(t, errors.Join(p.Destroy(providers), p.Destroy(r)))
		if left := w.Fake.Snapshot().Added(before); len(left) > 0 {
			t.Errorf("left %v", left)
		}
	})
}
