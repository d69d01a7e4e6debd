//go:build stock

package e2e

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// TestStockAsTheChild replays the report in which an empty certificate authority
// crashed stock 5.37.0, and so lost everything else that it was creating.
func TestStockAsTheChild(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"5.37.0", acctest.StockRelease} {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			cache := t.TempDir() // shared, because stock takes seconds to give its schema
			for _, ours := range releases {
				expectReleasedStateOpens(t, ours, release, cache)
			}

			account := acctest.StartMixed(t)
			w := account.Workspace(t, acctest.Read(t, "testdata", "delegate", "mixed.tf"))
			w.Env[names.StockVariable], w.Env["XDG_CACHE_HOME"] = acctest.Stock(t, release), cache

			w.Step(1).ExpectApplyError("aws_ecs_service.web.*issuer_cert_authority")
			if calls := account.Fake.Requests("CreateService"); len(calls) > 0 {
				t.Errorf("the service was sent without an authority: %v", calls)
			}
			for _, address := range []string{
				"aws_kms_key.mesh", "aws_acmpca_certificate_authority.mesh", "aws_service_discovery_http_namespace.mesh",
				"aws_ecs_cluster.main", "aws_ecs_task_definition.web", "aws_nat_gateway.main", "aws_lb.web", "aws_iam_role_policy.mesh",
			} {
				if status := w.Instance(address).Status; status != "" {
					t.Errorf("%s is %s", address, status)
				}
			}

			w.Step(2).Apply()
			whole := w.Instance("aws_vpc.main").Identity
			scenario{Workspace: w, t: t}.editState(func(_ string, instance map[string]any) {
				if identity, ok := instance["identity"].(map[string]any); ok && identity["region"] != nil {
					identity["region"] = nil
				}
			})
			w.ExpectEmptyPlan()
			w.Step(3).Apply()
			if got := w.Instance("aws_vpc.main").Identity; !maps.Equal(got, whole) || release == acctest.StockRelease && got["region"] == nil {
				t.Errorf("the identity of the VPC is %v, want %v", got, whole)
			}
			service, _ := account.Fake.Service(acctest.Region, "mixed", "web")
			for _, want := range []any{"mixed-web:2", w.Instance("aws_acmpca_certificate_authority.mesh").Attributes["arn"]} {
				if !strings.Contains(fmt.Sprint(service), fmt.Sprint(want)) {
					t.Errorf("want %v in the service: %v", want, service)
				}
			}
			for _, address := range []string{"aws_vpc.main", "aws_lb.web"} {
				if tags := fmt.Sprint(w.Instance(address).Attributes["tags_all"]); tags != "map[Stack:mixed]" {
					t.Errorf("%s has the tags %s, want the default ones", address, tags)
				}
			}
			w.Destroy()
		})
	}
}

// expectReleasedStateOpens opens a state as its owner would, with the child that wrote it.
func expectReleasedStateOpens(t *testing.T, ours, release, cache string) {
	t.Helper()
	w := openReleased(t, ours, "with-"+release)
	w.Env[names.StockVariable], w.Env["XDG_CACHE_HOME"] = acctest.Stock(t, release), cache
	if out := w.Apply(); !strings.Contains(out, "No changes.") {
		t.Fatalf("want no change:\n%s", out)
	}
	// The apply has saved the state in our form, and the way back must still be open.
	w.Env[names.StockTypesVariable] = "aws_iam_role,aws_ecs_cluster,aws_ecs_task_definition,aws_security_group,aws_lb_target_group"
	if release == acctest.StockRelease {
		w.Env[names.StockTypesVariable] = "all"
	}
	w.ExpectEmptyPlan()
}
