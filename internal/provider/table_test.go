package provider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/declared"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// servedByDefault are the types of stock's that a release has served under delegation. The list never grows.
const servedByDefault = `
aws_appautoscaling_policy aws_appautoscaling_scheduled_action aws_appautoscaling_target aws_cloudwatch_log_group
aws_ecs_cluster aws_ecs_cluster_capacity_providers aws_ecs_service aws_ecs_task_definition aws_iam_policy aws_iam_role
aws_iam_role_policy aws_iam_role_policy_attachment aws_lb aws_lb_listener aws_lb_listener_certificate aws_lb_listener_rule
aws_lb_target_group aws_lb_target_group_attachment aws_s3_bucket_policy aws_security_group
aws_vpc_security_group_egress_rule aws_vpc_security_group_ingress_rule
data.aws_caller_identity data.aws_ecs_cluster data.aws_ecs_task_definition data.aws_iam_policy_document data.aws_iam_role
data.aws_lb data.aws_lb_listener data.aws_lb_target_group data.aws_partition data.aws_region data.aws_security_group
data.aws_subnet data.aws_subnets data.aws_vpc`

func TestNoUpgradeChangesWhoServesAType(t *testing.T) {
	schemas, _ := tfsim.Schemas()
	var addresses []string
	for name := range provider.Resources() {
		if addresses = append(addresses, name); declared.Has(name) {
			t.Errorf("%s is carried now, so take it out of declared/schemas.json", name)
		}
	}
	for name := range schemas.DataSourceSchemas {
		addresses = append(addresses, ownership.DataPrefix+name)
	}
	rules := provider.Ownership()
	for _, address := range addresses {
		p, err := part.Find(address)
		want, mark := ownership.NotRequested, "OnRequest"
		if err == nil && p.Own || slices.Contains(strings.Fields(servedByDefault), part.Canonical(address)) {
			want, mark = ownership.Default, "a mark other than OnRequest"
		}
		if rules.Of(address) != want {
			t.Errorf("%s needs a row in table.go with %s", address, mark)
		}
	}
}
