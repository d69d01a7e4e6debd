//go:build stock && unix

package bench

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// noChanges fails the run if the plan is not empty.
var noChanges = []string{"plan", "-detailed-exitcode"}

func ours(b *testing.B) contestant { return contestant{name: "ours", binary: acctest.Provider(b)} }

func stock(b *testing.B) contestant {
	return contestant{name: "stock", binary: acctest.Stock(b, acctest.StockRelease)}
}

func allThree(b *testing.B) []contestant {
	schema, err := filepath.Abs("../e2e/testdata/schema.json")
	if err != nil {
		b.Fatal(err)
	}
	return []contestant{ours(b), stock(b), {"floor", build(b, "./idle"), map[string]string{"IDLE_SCHEMA": schema}}}
}

func BenchmarkFourResources(b *testing.B) {
	account := acctest.StartFake(b)
	t := newTrack(b, account, acctest.Read(b, "../e2e/testdata/states/main.tf"))
	maps.Copy(t.Variables, map[string]any{
		"security_group_id": account.SecurityGroupIDs[0], "cluster_arn": account.Cluster,
		"task_definition_arn": account.TaskDefinition, "role_name": account.Role, "bucket_name": account.Bucket,
	})
	t.Apply("-target=aws_s3_bucket_policy.owner") // The load balancer logs to that bucket.
	t.Apply()
	t.race("validate", *runs, allThree(b), "validate")
	t.race("No-change plan of four resources", *runs, allThree(b), noChanges...)
}

// policies plants the policies and writes their state, because Terraform takes hours to apply so many.
func policies(b *testing.B, count int) *track {
	account := acctest.StartFake(b)
	t := newTrack(b, account, fmt.Sprintf("module \"policy\" {\n  source = \"./policy\"\n  count = %d\n  number = count.index\n}\n", count))
	t.Write("policy/main.tf", acctest.Read(b, "testdata/policy/main.tf"))
	t.Init()

	resources := make([]string, count)
	for i := range resources {
		name := fmt.Sprint("policy-", i)
		document := fmt.Sprintf(`{"Version":"2012-10-17","Statement":[{"Action":["s3:PutObject","s3:GetObject"],"Effect":"Allow","Resource":"arn:aws:s3:::case/%d/*"}]}`, i)
		account.Fake.PlantRolePolicy("case", name, document)
		resources[i] = fmt.Sprintf(`{"module": "module.policy[%d]", "mode": "managed", "type": "aws_iam_role_policy", "name": "this", "provider": %q, "instances": [{
			"attributes": {"id": "case:%[3]s", "name": %[3]q, "name_prefix": "", "role": "case", "policy": %q},
			"identity_schema_version": 0, "identity": {"account_id": %q, "name": %[3]q, "role": "case"}}]}`,
			i, fmt.Sprintf("provider[%q]", names.Address), name, document, fakeaws.Account)
	}
	t.Write("terraform.tfstate", `{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "bench", "resources": [`+strings.Join(resources, ",")+"]}")
	return t
}

func BenchmarkPolicies(b *testing.B) {
	policies(b, 900).race("No-change plan of 900 role policies with their documents", *runs, allThree(b), noChanges...)
}

func BenchmarkGrowth(b *testing.B) {
	alone := []contestant{ours(b)}
	small := policies(b, 900).race("900 role policies", *runs, alone, noChanges...)
	large := policies(b, 9000).race("9,000 role policies", 1, alone, noChanges...)
	fmt.Printf("\nProvider CPU grew %.1f times\n", large[0].cpu.Seconds()/small[0].cpu.Seconds())
}

func BenchmarkFleet(b *testing.B) {
	t := newTrack(b, acctest.StartFake(b), acctest.Read(b, "testdata/fleet/main.tf"))
	t.Set("size", 50).Apply()
	t.race("No-change plan of 50 services and 50 load balancers", *runs, allThree(b), noChanges...)
	t.account.Fake.Configure(func(s *fakeaws.Settings) { s.Latency = 30 * time.Millisecond })
	t.race("The same with 30 ms of latency a call", *runs, []contestant{ours(b), stock(b)}, noChanges...)
}

func BenchmarkLoadBalancer(b *testing.B) {
	contestants := []contestant{ours(b), stock(b)}
	var creates, changes []sample
	for _, c := range contestants {
		t := newTrack(b, acctest.StartFake(b), acctest.Read(b, "testdata/fleet/main.tf"))
		apply := []string{"apply", "-auto-approve", "-target=aws_lb.web"}
		t.Set("size", 1)
		creates = append(creates, t.measure(c, apply...))
		t.Step(2)
		changes = append(changes, t.measure(c, apply...))
	}
	report("Create a load balancer (one run)", contestants, creates)
	report("Change one of its tags (one run)", contestants, changes)
}

// stacks returns copies of the demo's service, each with a log bucket of its own. None has been applied.
func stacks(b *testing.B, count int) *track {
	account := acctest.StartFake(b)
	t := newTrack(b, account, fmt.Sprintf(`variable "subnet_ids" { type = list(string) }
module "stack" {
  source     = "./stack"
  count      = %d
  name       = "shop-${count.index}"
  bucket     = "logs-${count.index}"
  subnet_ids = var.subnet_ids
}`, count))
	if err := os.CopyFS(filepath.Join(t.Dir, "stack"), os.DirFS("../../../examples/demo")); err != nil {
		b.Fatal(err)
	}
	buckets := s3.NewFromConfig(account.Config, func(o *s3.Options) { o.UsePathStyle = true })
	for i := range count {
		if _, err := buckets.CreateBucket(b.Context(), &s3.CreateBucketInput{Bucket: new(fmt.Sprint("logs-", i))}); err != nil {
			b.Fatal(err)
		}
	}
	t.Init()
	return t
}

func BenchmarkTwentyStacks(b *testing.B) {
	t := stacks(b, 20)
	t.Apply()
	t.race("No-change plan of twenty service stacks", *runs, []contestant{ours(b), stock(b)}, noChanges...)
}

// largestTypes hold three quarters of stock's schema.
const largestTypes = "aws_quicksight_*,aws_wafv2_rule_group,aws_wafv2_web_acl,aws_wafv2_web_acl_rule"

func BenchmarkMixedStack(b *testing.B) {
	t := newTrack(b, acctest.StartMixed(b), acctest.Read(b, "../e2e/testdata/delegate/mixed.tf"))
	t.Step(2)
	child, whole, omitting := stock(b), ours(b), ours(b)
	whole.env = map[string]string{names.StockVariable: child.binary}
	omitting.env = map[string]string{names.StockVariable: child.binary, names.StockOmitVariable: largestTypes}
	omitting.name = "ours, omitting"
	t.measure(whole, "apply", "-auto-approve")
	t.measure(omitting, "plan") // The two warm the cache.
	t.race("Plan of a mixed stack through delegation", *runs, []contestant{whole, child, omitting}, "plan")
}
