package fakeaws_test

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/aws/aws-sdk-go-v2/service/ec2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

func (w *world) allow(group, protocol string, port int32, source string) (*ec2.AuthorizeSecurityGroupIngressOutput, error) {
	p := types.IpPermission{IpProtocol: &protocol, FromPort: &port, ToPort: &port, IpRanges: []types.IpRange{{CidrIp: &source}}}
	if strings.HasPrefix(source, "sg-") {
		p.IpRanges, p.UserIdGroupPairs = nil, []types.UserIdGroupPair{{GroupId: &source}}
	}
	return w.ec2.AuthorizeSecurityGroupIngress(w.t.Context(), &ec2.AuthorizeSecurityGroupIngressInput{GroupId: &group, IpPermissions: []types.IpPermission{p}})
}

func TestSecurityGroupRules(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	id := w.fixtures.SecurityGroupIDs[0]
	must(w.allow(id, "6", 80, "10.0.0.7/24"))
	must(w.allow(id, "TCP", 80, "10.1.0.0/16"))
	wantRefusal(t, errorOf(w.allow(id, "tcp", 80, "10.0.0.0/24")), "InvalidPermission.Duplicate")
	wantRefusal(t, errorOf(w.allow(id, "tcp", 80, "sg-0")), "InvalidGroup.NotFound")

	group := must(w.ec2.DescribeSecurityGroups(ctx, &ec2.DescribeSecurityGroupsInput{GroupIds: []string{id}})).SecurityGroups[0]
	wantJSON(t, group.IpPermissions, `"IpProtocol":"tcp","IpRanges":[{"CidrIp":"10.1.0.0/16","Description":null},{"CidrIp":"10.0.0.0/24"`)
	wantJSON(t, group.IpPermissionsEgress, `"FromPort":null,"IpProtocol":"-1","IpRanges":[{"CidrIp":"0.0.0.0/0"`)

	rule := must(w.allow(id, "-1", 80, "10.2.0.0/16")).SecurityGroupRules[0]
	wantEqual(t, "port under every protocol", *rule.FromPort, -1)
	for want, change := range map[string]types.SecurityGroupRuleRequest{
		"all protocols and specific ports": {IpProtocol: new("-1"), FromPort: aws.Int32(80), ToPort: aws.Int32(80), CidrIpv4: rule.CidrIpv4},
		"Invalid rule type":                {IpProtocol: new("-1"), CidrIpv6: new("::/0")},
	} {
		wantRefusal(t, errorOf(w.ec2.ModifySecurityGroupRules(ctx, &ec2.ModifySecurityGroupRulesInput{
			GroupId: &id, SecurityGroupRules: []types.SecurityGroupRuleUpdate{{SecurityGroupRuleId: rule.SecurityGroupRuleId, SecurityGroupRule: &change}},
		})), want)
	}
	must(w.ec2.UpdateSecurityGroupRuleDescriptionsIngress(ctx, &ec2.UpdateSecurityGroupRuleDescriptionsIngressInput{
		GroupId: &id, SecurityGroupRuleDescriptions: []types.SecurityGroupRuleDescription{{SecurityGroupRuleId: rule.SecurityGroupRuleId, Description: new("new")}},
	}))
	wantJSON(t, w.Snapshot()["ec2/security-group-rule"][*rule.SecurityGroupRuleId], `"description":"new"`)
}

func TestWhatHoldsASecurityGroup(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	held, other := w.fixtures.SecurityGroupIDs[0], w.fixtures.SecurityGroupIDs[1]
	remove := func(id string) error {
		return errorOf(w.ec2.DeleteSecurityGroup(ctx, &ec2.DeleteSecurityGroupInput{GroupId: &id}))
	}
	filter := func(name string) []types.Filter { return []types.Filter{{Name: &name, Values: []string{held}}} }

	must(w.allow(other, "tcp", 80, held))
	wantRefusal(t, remove(held), "DependencyViolation")
	referring := must(w.ec2.DescribeSecurityGroups(ctx, &ec2.DescribeSecurityGroupsInput{Filters: filter("ip-permission.group-id")})).SecurityGroups
	wantEqual(t, "deleting the referring group", remove(*referring[0].GroupId), nil)
	wantRefusal(t, errorOf(w.ec2.DescribeSubnets(ctx, &ec2.DescribeSubnetsInput{Filters: filter("misspelt")})), "filter 'misspelt' is invalid")

	id, _ := w.PlantNetworkInterface(acctest.Region, fakeaws.NetworkInterface{SecurityGroups: []string{held}, AttachedBy: fakeaws.Account})
	wantRefusal(t, remove(held), "DependencyViolation")
	wantRefusal(t, errorOf(w.ec2.DeleteNetworkInterface(ctx, &ec2.DeleteNetworkInterfaceInput{NetworkInterfaceId: &id})), "InUse")
	found := must(w.ec2.DescribeNetworkInterfaces(ctx, &ec2.DescribeNetworkInterfacesInput{Filters: filter("group-id")})).NetworkInterfaces
	must(w.ec2.DetachNetworkInterface(ctx, &ec2.DetachNetworkInterfaceInput{AttachmentId: found[0].Attachment.AttachmentId}))
	must(w.ec2.DeleteNetworkInterface(ctx, &ec2.DeleteNetworkInterfaceInput{NetworkInterfaceId: &id}))
	wantEqual(t, "deleting it once free", remove(held), nil)
}

func TestPublicLoadBalancerNeedsAGateway(t *testing.T) {
	w := newWorld(t)
	gateway := must(w.ec2.DescribeInternetGateways(t.Context(), nil)).InternetGateways[0].InternetGatewayId
	must(w.ec2.DetachInternetGateway(t.Context(), &ec2.DetachInternetGatewayInput{InternetGatewayId: gateway, VpcId: &w.fixtures.VPCID}))
	wantRefusal(t, errorOf(w.tryLoadBalancer(nil)), "has no internet gateway")
}
