package fakeaws_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

type balancerEdit = func(*elb.CreateLoadBalancerInput)

func (w *world) tryLoadBalancer(edit balancerEdit) (*elb.CreateLoadBalancerOutput, error) {
	in := &elb.CreateLoadBalancerInput{Name: new("web"), Subnets: w.fixtures.SubnetIDs[:2]}
	if edit != nil {
		edit(in)
	}
	return w.elb.CreateLoadBalancer(w.t.Context(), in)
}

func (w *world) createLoadBalancer(edit balancerEdit) (arn *string) {
	return must(w.tryLoadBalancer(edit)).LoadBalancers[0].LoadBalancerArn
}

// modify takes attributes as key=value.
func (w *world) modify(arn *string, attributes ...string) error {
	in := &elb.ModifyLoadBalancerAttributesInput{LoadBalancerArn: arn}
	for _, attribute := range attributes {
		key, value, _ := strings.Cut(attribute, "=")
		in.Attributes = append(in.Attributes, types.LoadBalancerAttribute{Key: &key, Value: &value})
	}
	return errorOf(w.elb.ModifyLoadBalancerAttributes(w.t.Context(), in))
}

func ofType(kind types.LoadBalancerTypeEnum) balancerEdit {
	return func(in *elb.CreateLoadBalancerInput) { in.Name, in.Type = new(string(kind)), kind }
}

func TestCreateLoadBalancer(t *testing.T) {
	w := newWorld(t)
	wantEqual(t, "ARN of a repeat", *w.createLoadBalancer(nil), *w.createLoadBalancer(nil))

	w.Configure(func(s *fakeaws.Settings) { s.RefuseTaggedCreates = true })
	for want, edit := range map[string]balancerEdit{
		"DuplicateLoadBalancerName": func(in *elb.CreateLoadBalancerInput) { in.Scheme = "internal" },
		"name 'internal-web'":       func(in *elb.CreateLoadBalancerInput) { in.Name = new("internal-web") },
		"At least two subnets":      func(in *elb.CreateLoadBalancerInput) { in.Subnets = in.Subnets[:1] },
		"SubnetNotFound":            func(in *elb.CreateLoadBalancerInput) { in.Subnets = []string{"subnet-0"} },
		"not both":                  func(in *elb.CreateLoadBalancerInput) { in.SubnetMappings = []types.SubnetMapping{{SubnetId: new("s")}} },
		"type 'gateway'":            func(in *elb.CreateLoadBalancerInput) { in.Type, in.SecurityGroups = "gateway", []string{"sg-0"} },
		"Tagging on create":         func(in *elb.CreateLoadBalancerInput) { in.Tags = []types.Tag{{Key: new("k")}} },
	} {
		wantRefusal(t, errorOf(w.tryLoadBalancer(edit)), want)
	}
	wantEqual(t, "load balancers", len(w.LoadBalancers(acctest.Region)), 1)
}

func TestAttributes(t *testing.T) {
	w := newWorld(t)
	arn := w.createLoadBalancer(nil)
	w.Configure(func(s *fakeaws.Settings) { s.UnsupportedAttributes = []string{"waf.fail_open.enabled"} })
	logs := []string{"access_logs.s3.enabled=true", "access_logs.s3.bucket=case"}
	for want, attributes := range map[string][]string{
		"'dns_record.client_routing_policy' is not recognized": {"idle_timeout.timeout_seconds=5", "dns_record.client_routing_policy=x"},
		"'waf.fail_open.enabled' is not recognized":            {"waf.fail_open.enabled=true"},
		"'4001' is not valid":                                  {"idle_timeout.timeout_seconds=4001"},
		"20 attributes":                                        slices.Repeat([]string{"routing.http2.enabled=true"}, 21),
		"cannot be empty":                                      logs[:1],
		"does not exist":                                       {logs[0], "access_logs.s3.bucket=none"},
		"Access Denied for bucket":                             logs,
	} {
		wantRefusal(t, w.modify(arn, attributes...), want)
	}
	w.PlantBucketPolicy("case", "{}")
	wantEqual(t, "turning logs on", w.modify(arn, logs...), nil)
	wantEqual(t, "turning logs off", w.modify(arn, "access_logs.s3.enabled=false"), nil)

	lb, _ := w.LoadBalancer(acctest.Region, "web")
	wantEqual(t, "bucket of disabled logs", lb.Attributes["access_logs.s3.bucket"], "case")
	wantEqual(t, "part of a refused call", lb.Attributes["idle_timeout.timeout_seconds"], "60")
}

func TestNetworkChanges(t *testing.T) {
	w := newWorld(t)
	network, gateway := w.createLoadBalancer(ofType("network")), w.createLoadBalancer(ofType("gateway"))
	setSubnets := func(arn *string, ids []string) error {
		return errorOf(w.elb.SetSubnets(t.Context(), &elb.SetSubnetsInput{LoadBalancerArn: arn, Subnets: ids}))
	}
	wantEqual(t, "swapping a network balancer's subnets", setSubnets(network, w.fixtures.SubnetIDs[2:]), nil)
	wantRefusal(t, setSubnets(gateway, w.fixtures.SubnetIDs[1:]), "Subnet removal")
	wantEqual(t, "growing a gateway", setSubnets(gateway, w.fixtures.SubnetIDs), nil)
	wantRefusal(t, errorOf(w.elb.SetSecurityGroups(t.Context(), &elb.SetSecurityGroupsInput{
		LoadBalancerArn: network, SecurityGroups: w.fixtures.SecurityGroupIDs,
	})), "created without any")
}

func TestLoadBalancerLifetime(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	w.Configure(func(s *fakeaws.Settings) {
		s.ProvisioningPolls, s.ProvisionedState, s.CapacityPolls, s.InterfacePolls = 1, "failed", 1, 1
	})
	arn := w.createLoadBalancer(nil)
	describe := &elb.DescribeLoadBalancersInput{LoadBalancerArns: []string{*arn}}
	for _, want := range []types.LoadBalancerStateEnum{"provisioning", "failed"} {
		wantEqual(t, "state", must(w.elb.DescribeLoadBalancers(ctx, describe)).LoadBalancers[0].State.Code, want)
	}

	must(w.elb.ModifyCapacityReservation(ctx, &elb.ModifyCapacityReservationInput{
		LoadBalancerArn: arn, MinimumLoadBalancerCapacity: &types.MinimumLoadBalancerCapacity{CapacityUnits: aws.Int32(100)},
	}))
	for _, want := range []types.CapacityReservationStateEnum{"pending", "provisioned"} {
		out := must(w.elb.DescribeCapacityReservation(ctx, &elb.DescribeCapacityReservationInput{LoadBalancerArn: arn}))
		wantEqual(t, "capacity", out.CapacityReservationState[0].State.Code, want)
	}

	remove := func() error {
		return errorOf(w.elb.DeleteLoadBalancer(ctx, &elb.DeleteLoadBalancerInput{LoadBalancerArn: arn}))
	}
	wantEqual(t, "protecting", w.modify(arn, "deletion_protection.enabled=true"), nil)
	wantRefusal(t, remove(), "OperationNotPermitted")
	wantEqual(t, "unprotecting", w.modify(arn, "deletion_protection.enabled=false"), nil)
	wantEqual(t, "deleting twice", []error{remove(), remove()}, []error{nil, nil})
	wantRefusal(t, errorOf(w.elb.DescribeLoadBalancers(ctx, describe)), "LoadBalancerNotFound")
	for _, want := range []int{2, 0} {
		out := must(w.ec2.DescribeNetworkInterfaces(ctx, &ec2.DescribeNetworkInterfacesInput{
			Filters: []ec2types.Filter{{Name: new("description"), Values: []string{"ELB app/web/*"}}},
		}))
		wantEqual(t, "interfaces", len(out.NetworkInterfaces), want)
	}
}

func TestDescribeLoadBalancersPages(t *testing.T) {
	w := newWorld(t)
	for _, kind := range types.LoadBalancerTypeEnum("").Values() {
		w.createLoadBalancer(ofType(kind))
	}
	var sizes []int
	for pages := elb.NewDescribeLoadBalancersPaginator(w.elb, &elb.DescribeLoadBalancersInput{PageSize: aws.Int32(2)}); pages.HasMorePages(); {
		sizes = append(sizes, len(must(pages.NextPage(t.Context())).LoadBalancers))
	}
	wantEqual(t, "pages", sizes, []int{2, 1})
}
