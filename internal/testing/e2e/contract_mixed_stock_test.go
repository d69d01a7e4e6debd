//go:build stock

package e2e

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// TestStockOnFakeAndMoto proves the fallback: stock builds a stack in which the four
// resources are the fake's, and everything that they need or that needs them is moto's.
func TestStockOnFakeAndMoto(t *testing.T) {
	t.Parallel()
	account := acctest.StartMixed(t)
	w := account.Workspace(t, acctest.Read(t, "testdata/mixed/main.tf"))
	w.Provider = acctest.Stock(t, acctest.StockRelease)
	w.Converge()

	fake := account.Fake
	_, hasService := fake.Service(acctest.Region, "mixed", "mixed")
	_, hasBucketPolicy := fake.BucketPolicy("mixed")
	_, hasRolePolicy := fake.RolePolicy("mixed", "mixed")
	if !hasService || !hasBucketPolicy || !hasRolePolicy {
		t.Errorf("in the fake: service %t, bucket policy %t, role policy %t", hasService, hasBucketPolicy, hasRolePolicy)
	}
	if lb, _ := fake.LoadBalancer(acctest.Region, "mixed"); lb.VPC != w.Instance("aws_vpc.this").Attributes["id"] {
		t.Errorf("the load balancer is not in moto's VPC: %+v", lb)
	}
	w.Destroy()
	expectNothingLeft(t, account)
}
