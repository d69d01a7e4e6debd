package e2e

import (
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecs"
	ecstypes "github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// TestAccPlanCases checks the right result that heads each file.
func TestAccPlanCases(t *testing.T) {
	t.Parallel()
	runCases(t, "plan", map[string]func(scenario){
		"lb-alb-unknown-sg-change": func(s scenario) {
			s.toStep2().Converge()
			s.expectCalls("SetSecurityGroups")
			s.expectAt(s.sent("SetSecurityGroups"), "SecurityGroups", s.account.SecurityGroupIDs[1:])
		},
		"lb-health-logs-unknown-enabled": func(s scenario) {
			pathStyle := func(o *s3.Options) { o.UsePathStyle = true }
			if _, err := s3.NewFromConfig(s.account.Config, pathStyle).CreateBucket(s.t.Context(), &s3.CreateBucketInput{Bucket: new("logs")}); err != nil {
				s.t.Fatal(err)
			}
			s.account.Bucket = "logs"
			s.account.AllowLogs(s.t)
			s.Converge()
			sent := map[any]any{}
			for _, request := range s.fake.Requests("ModifyLoadBalancerAttributes") {
				for _, attribute := range objectsIn(request.Body["Attributes"]) {
					sent[attribute["Key"]] = attribute["Value"]
				}
			}
			s.expectAt([]any{sent["health_check_logs.s3.enabled"], sent["health_check_logs.s3.bucket"], sent["health_check_logs.s3.prefix"]},
				"", []string{"true", "logs", ""})
		},
		"lb-mapping-one-unknown":     func(s scenario) { expectSubnetsSetInPlace(s, "lb-mapping-one-unknown", 0, 2) },
		"lb-nlb-drop-subnet":         func(s scenario) { expectSubnetsSetInPlace(s, "lb-nlb-drop-subnet", 0, 1) },
		"lb-nlb-unknown-subnet-swap": func(s scenario) { expectSubnetsSetInPlace(s, "lb-nlb-unknown-subnet-swap", 0, 2) },
		"lb-timeouts-unknown": func(s scenario) {
			s.Converge()
			s.expectAt(s.Instance(theBalancer).Attributes, "timeouts.create", "30m")

			// Only a timeout that runs out shows that the late value is the one in force.
			s.fake.Configure(func(s *fakeaws.Settings) { s.ProvisioningPolls = 1000 })
			s.Write("short_override.tf", `resource "terraform_data" "late" { input = "1s" }`)
			s.ExpectApplyError(`\b1s\b`, "-replace="+theBalancer)
		},
		"lb-unknown-type": func(s scenario) {
			s.Converge()
			s.expectAt(s.balancer("lb-unknown-type").Attributes["idle_timeout.timeout_seconds"], "", "120")
		},
		"svc-capacity-unknown-same": expectStep2WritesNothing,
		"svc-cluster-name-to-arn":   expectStep2WritesNothing,
		"svc-default-capacity": func(s scenario) {
			if _, err := ecs.NewFromConfig(s.account.Config).PutClusterCapacityProviders(s.t.Context(), &ecs.PutClusterCapacityProvidersInput{
				Cluster:                         &s.account.Cluster,
				CapacityProviders:               []string{"FARGATE"},
				DefaultCapacityProviderStrategy: []ecstypes.CapacityProviderStrategyItem{{CapacityProvider: new("FARGATE"), Weight: 1}},
			}); err != nil {
				s.t.Fatal(err)
			}
			s.Converge()
			s.expectAt(s.service("svc-default-capacity"), "capacityProviderStrategy.0.capacityProvider", "FARGATE")
			expectImportPlansEmpty(s, "case/svc-default-capacity")
		},
		"svc-hook-blanked": func(s scenario) {
			s.expectText(s.toStep2().ExpectPlanError("lifecycle_hook"), "hook_target_arn", "role_arn", "lifecycle_stages")
			s.expectCalls()
		},
		"svc-idle-timeout-only": func(s scenario) {
			s.Converge()
			s.expectAt(s.sent("CreateService"), "serviceConnectConfiguration.services.0.timeout", rawJSON(`{"idleTimeoutSeconds": 600}`))

			s.Write("zero_override.tf", `resource "aws_ecs_service" "this" {
  service_connect_configuration {
    enabled = true
    service {
      port_name = "tcp"
      timeout { idle_timeout_seconds = 0 }
    }
  }
}`)
			s.Converge()
			s.expectAt(s.sent("UpdateService"), "serviceConnectConfiguration.services.0.timeout", rawJSON(`{"idleTimeoutSeconds": 0}`))
		},
		"svc-import-cluster-name": func(s scenario) {
			s.Apply()
			expectImportPlansEmpty(s, "case/svc-import-cluster-name")
		},
		"svc-registry-blank": func(s scenario) { s.ExpectPlanError(`service_registries\[0\]\.registry_arn`) },
		"svc-remove-hook": func(s scenario) {
			s.toStep2().Converge()
			s.expectAt(s.sent("UpdateService"), "deploymentConfiguration.lifecycleHooks", []any{})
		},
		"svc-remove-network": func(s scenario) { s.toStep2().ExpectPlanError("Cannot remove network_configuration") },
		"svc-remove-volume": func(s scenario) {
			s.toStep2().Converge()
			s.expectAt(s.sent("UpdateService"), "volumeConfigurations", []any{})
		},
		"svc-role-path": func(s scenario) {
			_, err := ecs.NewFromConfig(s.account.Config).RegisterTaskDefinition(s.t.Context(), &ecs.RegisterTaskDefinitionInput{
				Family: new("app"), ContainerDefinitions: []ecstypes.ContainerDefinition{{
					Name: new("app"), Image: new("app"), Memory: new(int32(128)), PortMappings: []ecstypes.PortMapping{{ContainerPort: new(int32(80))}},
				}},
			})
			tfsim.OK(s.t, err)
			s.Set("task_definition", "app:1")
			s.Apply()
			expectImportPlansEmpty(s, "case/svc-role-path")
		},
		"svc-timeout-empty": func(s scenario) { s.Converge() },
		"svc-triggers-timestamp-with-change": func(s scenario) {
			s.expectAt(s.toStep2().Plan().ResourceChanges, "0.change.after_unknown.triggers", true)
			s.Apply("tfplan")
			s.expectAt(s.sent("UpdateService"), "forceNewDeployment", true)
		},
		"svc-triggers-unknown": func(s scenario) {
			s.toStep2().Converge()
			s.expectAt(s.sent("UpdateService"), "forceNewDeployment", true)
		},
	})
}

func expectSubnetsSetInPlace(s scenario, name string, first, second int) {
	s.toStep2().Converge()
	s.expectCalls("SetSubnets")
	var held []string
	for _, zone := range s.balancer(name).Zones {
		held = append(held, zone.SubnetID)
	}
	slices.Sort(held)
	s.expectAt(held, "", []string{s.account.SubnetIDs[first], s.account.SubnetIDs[second]})
}

func expectStep2WritesNothing(s scenario) {
	s.toStep2().Converge()
	s.expectCalls()
}

func expectImportPlansEmpty(s scenario, id string) {
	s.forgetState()
	s.Import(theService, id)
	s.ExpectEmptyPlan()
}
