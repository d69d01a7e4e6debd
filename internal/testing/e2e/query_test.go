package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecs"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

const listEverything = `
list "aws_lb" "all" {
  provider = aws
}

list "aws_s3_bucket_policy" "all" {
  provider = aws
}

list "aws_ecs_service" "all" {
  provider = aws
  config { cluster = "case" }
}

list "aws_iam_role_policy" "all" {
  provider = aws
  config { role_name = "case" }
}`

func TestAccQueryAcrossPages(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `provider "aws" {}`)
	s.Write("main.tfquery.hcl", listEverything)
	s.fake.Configure(func(s *fakeaws.Settings) { s.LongestPage = 2 })
	const each = 5
	for i := range each {
		name, config := fmt.Sprint("listed-", i), s.account.Config
		_, serviceErr := ecs.NewFromConfig(config).CreateService(t.Context(),
			&ecs.CreateServiceInput{ServiceName: &name, Cluster: &s.account.Cluster, TaskDefinition: &s.account.TaskDefinition, DesiredCount: new(int32(0))})
		_, balancerErr := elb.NewFromConfig(config).CreateLoadBalancer(t.Context(), &elb.CreateLoadBalancerInput{Name: &name, Subnets: s.account.SubnetIDs})
		_, bucketErr := s3.NewFromConfig(config, func(o *s3.Options) { o.UsePathStyle = true }).CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: &name})
		if serviceErr != nil || balancerErr != nil || bucketErr != nil {
			t.Fatal(serviceErr, balancerErr, bucketErr)
		}
		s.fake.PlantBucketPolicy(name, "{}")
		s.fake.PlantRolePolicy(s.account.Role, name, "{}")
	}

	found := map[string]map[string]bool{}
	for line := range strings.Lines(s.Run("query", "-json")) {
		if result := memberOf(fromJSON[map[string]any](t, line), "list_resource_found"); result != nil {
			kind := fmt.Sprint(result["resource_type"])
			if found[kind] == nil {
				found[kind] = map[string]bool{}
			}
			found[kind][compactJSON(result["identity"])] = true
		}
	}
	for kind, operation := range map[string]string{
		"aws_lb": "DescribeLoadBalancers", "aws_ecs_service": "ListServices", "aws_iam_role_policy": "ListRolePolicies", "aws_s3_bucket_policy": "ListBuckets",
	} {
		want := each
		if kind == "aws_s3_bucket_policy" {
			want += len(acctest.LogBuckets) // These fixtures have policies too.
		}
		if pages := len(s.fake.Requests(operation)); len(found[kind]) != want || pages < 3 {
			t.Errorf("%s: found %v on %d pages, want %d on several", kind, found[kind], pages, want)
		}
	}
}

func TestAccQueryGeneratesAConfiguration(t *testing.T) {
	t.Parallel()
	s := newScenario(t, stackConfig(t))
	s.Apply()
	s.forgetState()
	s.Write("main.tf", `provider "aws" {}`)
	s.Write("main.tfquery.hcl", listEverything)
	s.Run("query", "-generate-config-out=generated.tf")
	expectOnlyImports(s, 4+len(acctest.LogBuckets))
}

func TestAccQueryGoesOnPastAnUnreadableObject(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `provider "aws" {}`)
	s.Write("main.tfquery.hcl", `list "aws_s3_bucket_policy" "all" { provider = aws }`)
	s.fake.PlantBucketPolicy("contract-policy", "{}")
	s.fake.Inject(fakeaws.Fault{
		Match: func(r fakeaws.Request) bool { return r.Bucket == "case" }, Times: fakeaws.Lasting, Effect: fakeaws.Refuse(403, "AccessDenied", "not yours"),
	})
	output := s.Run("query")
	s.expectText(output, "bucket=contract-policy")
	s.expectText(output, "Left out of the list")
}
