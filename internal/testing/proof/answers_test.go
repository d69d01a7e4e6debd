package proof

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// These are answers that AWS is reported to give, and that the fake gives only on request.

func TestADeleteEndsWhenTheReadAfterItIsDenied(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		role := madeRole(t, w)
		w.Fake.Inject(fakeaws.Fault{Operation: "DeleteRole", After: func(fakeaws.Request) { tfsim.Deny(w, "GetRole") }})
		tfsim.OK(t, w.Provider(t, nil).Destroy(role.Resource))
	})
}

func TestAManagedInstancesProviderStaysInItsCluster(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeClusters", Times: fakeaws.Lasting, Effect: fakeaws.Rewrite(func(reply fakeaws.Object) {
			cluster := block.As[fakeaws.Object](block.As[[]any](reply["clusters"])[0])
			held, _ := cluster["capacityProviders"].([]any)
			cluster["capacityProviders"] = append(slices.Clone(held), "managed")
		})})
		w.Fake.Inject(fakeaws.Fault{
			Operation: "DescribeCapacityProviders", Times: fakeaws.Lasting, Effect: fakeaws.Reply(200, `{"capacityProviders": [{"name": "managed", "type": "MANAGED_INSTANCES"}]}`),
		})
		w.Fake.Inject(fakeaws.Fault{Operation: "PutClusterCapacityProviders", Times: 3, Effect: fakeaws.Refuse(400, "InvalidParameterException", "Unable to assume the service linked role.")})
		r, start := &tfsim.Resource{Type: "aws_ecs_cluster_capacity_providers"}, time.Now()
		tfsim.Converges(t, w, r, block.Block{"cluster_name": "case", "capacity_providers": []string{"FARGATE"}})
		tfsim.Deny(w, "DescribeCapacityProviders")
		if tfsim.OK(t, w.Provider(t, nil).Destroy(r)); time.Since(start) > 5*time.Second {
			t.Errorf("took %s", time.Since(start))
		}
	})
}

func TestAStaleDefaultEgressRuleIsNoObstacle(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		group := w.Made(t, "aws_security_group", block.Block{"name": "app", "vpc_id": w.VPCID})
		w.Fake.Inject(fakeaws.Fault{Operation: "DescribeSecurityGroupRules", Effect: fakeaws.Reply(200, `<DescribeSecurityGroupRulesResponse><securityGroupRuleSet><item>
			<securityGroupRuleId>sgr-revoked</securityGroupRuleId><groupId>`+group.State.String("id")+`</groupId><isEgress>true</isEgress>
			<ipProtocol>-1</ipProtocol><cidrIpv4>0.0.0.0/0</cidrIpv4></item></securityGroupRuleSet></DescribeSecurityGroupRulesResponse>`)})
		tfsim.Converges(t, w, &tfsim.Resource{Type: "aws_vpc_security_group_egress_rule"},
			block.Block{"security_group_id": group.State["id"], "ip_protocol": "-1", "cidr_ipv4": "0.0.0.0/0"})
	})
}

func TestAnInlineRuleThatNamesAMissingGroupFailsInSeconds(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		start := time.Now()
		err := w.Provider(t, nil).Apply(&tfsim.Resource{Type: "aws_security_group"}, block.Block{
			"name": "app", "vpc_id": w.VPCID, "ingress": []block.Block{{"protocol": "tcp", "from_port": 1, "to_port": 1, "security_groups": []string{"sg-0123456789abcdef0"}}},
		})
		if tfsim.Fails(t, err, "sg-0123456789abcdef0", "security_groups"); time.Since(start) > 10*time.Second {
			t.Errorf("took %s", time.Since(start))
		}
	})
}

func TestARefusedRegistrationQuotesNoValue(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Fake.Inject(fakeaws.Fault{Operation: "RegisterTaskDefinition", Effect: fakeaws.Refuse(400, "ClientException", "Invalid hunter2 in --token=abcdef")})
		err := w.Provider(t, nil).Apply(&tfsim.Resource{Type: "aws_ecs_task_definition"}, block.Block{"family": "app", "memory": "256", "container_definitions": `[{
			"name": "app", "image": "app", "command": ["--token=abcdef"], "environment": [{"name": "A", "value": "hunter2"}]}]`})
		tfsim.Fails(t, err, "Invalid (sensitive) in (sensitive)")
	})
}

func TestContainersPastALimitAreRefused(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		for want, extra := range map[string]string{
			"over the limit":   `"x": "` + strings.Repeat("x", 1<<20) + `"`,
			"levels deep":      `"name": "twice", "x": ` + strings.Repeat("[", 40) + strings.Repeat("]", 40),
			"missing or blank": `"image": ""`, // A duplicate key only warns, and the other checks still run.
		} {
			_, err := w.Provider(t, nil).Plan(&tfsim.Resource{Type: "aws_ecs_task_definition"},
				block.Block{"family": "app", "memory": "256", "container_definitions": `[{"name": "app", "image": "app", ` + extra + `}]`})
			tfsim.Fails(t, err, want)
		}
	})
}

func TestAReplacementUnderOneNameIsNotToldToImport(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		old := made(t, w, "aws_lb_target_group", tfsim.TargetGroup(w, "app"))
		err := w.Provider(t, nil).Apply(&tfsim.Resource{Type: old.Type}, changed(old, block.Block{"port": 81}).Config)
		if tfsim.Fails(t, err, "with another port", "create_before_destroy", "name_prefix"); strings.Contains(err.Error(), "import") {
			t.Error(err)
		}
	})
}
