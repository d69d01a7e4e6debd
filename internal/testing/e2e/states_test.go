package e2e

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	ecstypes "github.com/aws/aws-sdk-go-v2/service/ecs/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// TestAccStates starts from the state that each release of stock wrote for one stack.
func TestAccStates(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("testdata/states/*.tfvars.json")
	if err != nil || len(files) == 0 {
		t.Fatalf("no states: %v", err)
	}
	for _, file := range files {
		release := strings.TrimSuffix(filepath.Base(file), ".tfvars.json")
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			account := acctest.StartFake(t)
			w := account.Workspace(t, acctest.Read(t, "testdata/states/main.tf")).Hurry()
			w.Write("terraform.tfvars.json", acctest.Read(t, file))
			// Terraform 0.12 wrote no source addresses, and today's CLI leaves adding them to 0.13.
			w.Write("terraform.tfstate", strings.ReplaceAll(acctest.Read(t, "testdata/states", release+".tfstate"),
				`"provider.aws"`, `"provider[\"registry.terraform.io/hashicorp/aws\"]"`))
			old := w.State()
			createOldStack(t, account, old["aws_lb.web"].Attributes, fromJSON[oldVariables](t, acctest.Read(t, file)))

			upgraded := w.Plan(tfexec.Refresh(false)).PriorState.Values.RootModule.Resources
			if len(upgraded) != len(old) {
				t.Fatalf("%d resources after the upgrade, want %d", len(upgraded), len(old))
			}
			for _, resource := range upgraded {
				want := maps.Clone(old[resource.Address].Attributes)
				delete(want, "placement_strategy") // stock removed it in 3.0.0
				if diff := cmp.Diff(any(want), onlyMembersOf(want, resource.AttributeValues)); diff != "" {
					t.Errorf("the upgrade changed %s (-old +new):\n%s", resource.Address, diff)
				}
			}
			w.ExpectEmptyPlan()

			// A setting that neither the state nor AWS mentions is at its default.
			account.Fake.Configure(func(s *fakeaws.Settings) { s.UnsupportedAttributes = laterAttributes })
			w.ExpectEmptyPlan()

			w.Apply()
			for address, instance := range w.State() {
				if len(instance.Identity) == 0 || strings.Contains(compactJSON(instance.Identity), "null") {
					t.Errorf("the identity of %s is %v after a refresh", address, instance.Identity)
				}
			}
			if writes := account.Fake.Writes(); len(writes) > 0 {
				t.Errorf("taking the stack over called %s", writes[0].Operation)
			}
		})
	}
}

// laterAttributes are those that the oldest of the states does not have.
var laterAttributes = []string{
	"client_keep_alive.seconds", "waf.fail_open.enabled", "zonal_shift.config.enabled",
	"routing.http.desync_mitigation_mode", "routing.http.xff_header_processing.mode",
	"routing.http.drop_invalid_header_fields.enabled", "routing.http.preserve_host_header.enabled",
	"routing.http.x_amzn_tls_version_and_cipher_suite.enabled", "routing.http.xff_client_port.enabled",
	"connection_logs.s3.enabled", "connection_logs.s3.bucket", "connection_logs.s3.prefix",
	"health_check_logs.s3.enabled", "health_check_logs.s3.bucket", "health_check_logs.s3.prefix",
}

// TestAccStatesWithBrokenIdentity starts from what stock 6.11.0 wrote after a failed update.
func TestAccStatesWithBrokenIdentity(t *testing.T) {
	t.Parallel()
	for _, state := range []string{"6.11.0-null-identity", "6.11.0-partly-null-identity"} {
		t.Run(state, func(t *testing.T) {
			t.Parallel()
			account := acctest.StartFake(t)
			putOwnerPolicy(t, account)
			w := account.Workspace(t, acctest.Read(t, "testdata/cases/reports/bucket-policy-null-identity.tf")).Hurry()
			w.Write("terraform.tfstate", acctest.Read(t, "testdata/states", state+".tfstate"))

			w.ExpectEmptyPlan()
			w.Apply()
			want := map[string]any{"account_id": fakeaws.Account, "bucket": account.Bucket, "region": acctest.Region}
			if diff := cmp.Diff(want, w.Instance("aws_s3_bucket_policy.owner").Identity); diff != "" {
				t.Errorf("identity (-want +got):\n%s", diff)
			}
		})
	}
}

// onlyMembersOf leaves out of value the attributes that are newer than old.
func onlyMembersOf(old, value any) any {
	switch v := value.(type) {
	case map[string]any:
		members, _ := old.(map[string]any)
		kept := map[string]any{}
		for key, member := range members {
			kept[key] = onlyMembersOf(member, v[key])
		}
		return kept
	case []any:
		elements, _ := old.([]any)
		if old == nil && len(v) == 0 {
			return nil // Terraform has no null list of blocks
		}
		for i := range min(len(v), len(elements)) {
			v[i] = onlyMembersOf(elements[i], v[i])
		}
	}
	return value
}

type oldVariables struct {
	SubnetIDs       []string `json:"subnet_ids"`
	SecurityGroupID string   `json:"security_group_id"`
}

// createOldStack makes what states/main.tf describes, without the provider, under the ids in an old state.
func createOldStack(t *testing.T, account *acctest.AWS, oldLoadBalancer map[string]any, old oldVariables) {
	t.Helper()
	if _, err := ecs.NewFromConfig(account.Config).CreateService(t.Context(), &ecs.CreateServiceInput{
		ServiceName:    new("web"),
		Cluster:        &account.Cluster,
		TaskDefinition: &account.TaskDefinition,
		DesiredCount:   aws.Int32(2),
		Tags:           []ecstypes.Tag{{Key: new("Team"), Value: new("edge")}},
		NetworkConfiguration: &ecstypes.NetworkConfiguration{
			AwsvpcConfiguration: &ecstypes.AwsVpcConfiguration{Subnets: old.SubnetIDs, SecurityGroups: []string{old.SecurityGroupID}},
		},
	}); err != nil {
		t.Fatal(err)
	}

	if _, err := elb.NewFromConfig(account.Config).CreateLoadBalancer(t.Context(), &elb.CreateLoadBalancerInput{
		Name: new("web"), Scheme: elbtypes.LoadBalancerSchemeEnumInternal, Subnets: account.SubnetIDs[:2],
	}); err != nil {
		t.Fatal(err)
	}
	account.Fake.MutateLoadBalancer(acctest.Region, "web", func(lb *fakeaws.LoadBalancer) {
		lb.ARN, _ = oldLoadBalancer["arn"].(string)
		lb.Zones[0].SubnetID, lb.Zones[1].SubnetID = old.SubnetIDs[0], old.SubnetIDs[1]
		lb.SecurityGroups, lb.Tags["Team"] = []string{old.SecurityGroupID}, "edge"
		maps.Copy(lb.Attributes, map[string]string{
			"idle_timeout.timeout_seconds": "120",
			"access_logs.s3.enabled":       "true",
			"access_logs.s3.bucket":        account.Bucket,
			"access_logs.s3.prefix":        "web",
		})
	})

	account.Fake.PlantRolePolicy(account.Role, "invoke",
		`{"Version":"2012-10-17","Statement":[{"Action":["lambda:InvokeFunction"],"Effect":"Allow","Resource":["*"]}]}`)
	putOwnerPolicy(t, account)
	account.Fake.ClearRequests()
}

func putOwnerPolicy(t *testing.T, account *acctest.AWS) {
	t.Helper()
	if _, err := s3.NewFromConfig(account.Config).PutBucketPolicy(t.Context(), &s3.PutBucketPolicyInput{
		Bucket: &account.Bucket,
		Policy: new(`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:*","Resource":"arn:aws:s3:::case/*","Principal":{"AWS":"123456789012"}}]}`),
	}); err != nil {
		t.Fatal(err)
	}
}
