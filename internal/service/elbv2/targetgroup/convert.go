package targetgroup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/elbv2"
)

const trafficPort = "traffic-port"

func createInput(o *resource.Operation) *api.CreateTargetGroupInput {
	group, check := o.Planned, healthCheckInput(o.Planned)
	return &api.CreateTargetGroupInput{
		Name:              group.StringPointer("name"),
		IpAddressType:     types.TargetGroupIpAddressTypeEnum(strings.ToLower(group.String("ip_address_type"))),
		Port:              group.Positive("port"),
		Protocol:          types.ProtocolEnum(protocolOf(group)),
		ProtocolVersion:   protocolVersion(group),
		Tags:              elbv2.ExpandTags(o.Tags),
		TargetControlPort: group.Positive("target_control_port"),
		TargetType:        types.TargetTypeEnum(group.String("target_type")),
		VpcId:             group.StringPointer("vpc_id"),

		HealthCheckEnabled:         check.HealthCheckEnabled,
		HealthCheckIntervalSeconds: check.HealthCheckIntervalSeconds,
		HealthCheckPath:            check.HealthCheckPath,
		HealthCheckPort:            check.HealthCheckPort,
		HealthCheckProtocol:        check.HealthCheckProtocol,
		HealthCheckTimeoutSeconds:  check.HealthCheckTimeoutSeconds,
		HealthyThresholdCount:      check.HealthyThresholdCount,
		Matcher:                    check.Matcher,
		UnhealthyThresholdCount:    check.UnhealthyThresholdCount,
	}
}

func protocolVersion(group block.Block) *string {
	if version := group.String("protocol_version"); version != "" {
		return new(strings.ToUpper(version))
	}
	return nil
}

func isGRPC(group block.Block) bool {
	return strings.EqualFold(group.String("protocol_version"), "GRPC")
}

func healthCheckInput(group block.Block) *api.ModifyTargetGroupInput {
	in, check := &api.ModifyTargetGroupInput{TargetGroupArn: group.StringPointer("arn")}, group.Child("health_check")
	if check == nil {
		return in
	}
	in.HealthCheckEnabled = new(check.Bool("enabled"))
	in.HealthCheckIntervalSeconds = check.Positive("interval")
	in.HealthCheckTimeoutSeconds = check.Positive("timeout")
	in.HealthyThresholdCount = check.Positive("healthy_threshold")
	in.UnhealthyThresholdCount = check.Positive("unhealthy_threshold")
	in.HealthCheckPath = check.StringPointer("path")
	if group.String("target_type") != lambda {
		in.HealthCheckPort, in.HealthCheckProtocol = new(cmp.Or(check.String("port"), trafficPort)), types.ProtocolEnum(protocolOf(check))
	}
	if codes := check.StringPointer("matcher"); codes != nil && isGRPC(group) {
		in.Matcher = &types.Matcher{GrpcCode: codes}
	} else if codes != nil {
		in.Matcher = &types.Matcher{HttpCode: codes}
	}
	return in
}

func flattenGroup(g types.TargetGroup) block.Block {
	matcher := cmp.Or(g.Matcher, &types.Matcher{})
	check := block.Block{
		"enabled":             cmp.Or(g.HealthCheckEnabled, new(g.TargetType != lambda)),
		"healthy_threshold":   g.HealthyThresholdCount,
		"interval":            g.HealthCheckIntervalSeconds,
		"matcher":             cmp.Or(matcher.HttpCode, matcher.GrpcCode),
		"path":                g.HealthCheckPath,
		"port":                g.HealthCheckPort,
		"protocol":            g.HealthCheckProtocol,
		"timeout":             g.HealthCheckTimeoutSeconds,
		"unhealthy_threshold": g.UnhealthyThresholdCount,
	}
	id := aws.ToString(g.TargetGroupArn)
	flat := block.Block{
		"arn":                 id,
		"arn_suffix":          id[strings.LastIndex(id, ":")+1:],
		"health_check":        []block.Block{check},
		"id":                  id,
		"ip_address_type":     g.IpAddressType,
		"load_balancer_arns":  g.LoadBalancerArns,
		"name":                g.TargetGroupName,
		"target_control_port": g.TargetControlPort,
		"target_type":         cmp.Or(g.TargetType, types.TargetTypeEnumInstance),
	}
	if g.TargetType != lambda {
		flat["port"], flat["protocol"], flat["vpc_id"] = g.Port, g.Protocol, g.VpcId
	}
	if slices.Contains(application, string(g.Protocol)) {
		flat["protocol_version"] = cmp.Or(aws.ToString(g.ProtocolVersion), "HTTP1") // Groups that are older than the setting have none.
	}
	return flat
}

// trimConfig removes the blocks and the blanks that state has only because hashicorp/aws writes them.
func trimConfig(group block.Block) {
	for name := range attributeBlocks {
		if !takes(group, name) || isBlank(group.Child(name)) {
			group[name] = []any{}
		}
	}
	dropBlanks(group, "port", "protocol", "target_control_port")
	dropBlanks(group.Child("health_check"), "port", "protocol")
}

func isBlank(b block.Block) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Values(b)), func(value any) bool {
		list, _ := value.([]any)
		text, _ := value.(string)
		return len(list) > 0 || text != "" || value == true
	}) && b[terminateUnhealthy] == nil
}

func dropBlanks(b block.Block, names ...string) {
	for _, name := range names {
		if b[name] == "" || b[name] == 0.0 {
			b[name] = nil
		}
	}
}
