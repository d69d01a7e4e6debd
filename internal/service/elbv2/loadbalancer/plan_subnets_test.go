package loadbalancer_test

import (
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ec2"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func newSubnet(t *testing.T, w *tfsim.World, vpc, zone, cidr string) string {
	t.Helper()
	out, err := ec2.NewFromConfig(w.Config).CreateSubnet(t.Context(), &ec2.CreateSubnetInput{VpcId: &vpc, AvailabilityZone: new(acctest.Region + zone), CidrBlock: &cidr})
	tfsim.OK(t, err)
	return *out.Subnet.SubnetId
}

func TestSubnetChangesThatAWSRefusesAreReplacements(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		other, err := ec2.NewFromConfig(w.Config).CreateVpc(t.Context(), &ec2.CreateVpcInput{CidrBlock: new("10.1.0.0/16")})
		tfsim.OK(t, err)
		a, b, c, twin := w.SubnetIDs[0], w.SubnetIDs[1], w.SubnetIDs[2], newSubnet(t, w, w.VPCID, "a", "10.0.9.0/24")
		abroad := []string{newSubnet(t, w, *other.Vpc.VpcId, "a", "10.1.0.0/24"), newSubnet(t, w, *other.Vpc.VpcId, "b", "10.1.1.0/24")}
		in := func(kind string, subnets ...string) block.Block {
			return block.Block{"load_balancer_type": kind, "internal": true, "subnets": subnets}
		}
		at := func(address string) block.Block {
			return block.Block{"load_balancer_type": "network", "internal": true, "subnet_mapping": []block.Block{{"subnet_id": a, "private_ipv4_address": address}}}
		}
		for name, test := range map[string]struct {
			before, after block.Block
			want          tfsim.Action
		}{
			"network, same zone":     {in("network", a, b), in("network", twin, b), tfsim.Replace},
			"network, other zone":    {in("network", a, b), in("network", c, b), tfsim.Update},
			"network, other address": {at("10.0.0.10"), at("10.0.0.11"), tfsim.Replace},
			"application, same zone": {in("application", a, b), in("application", twin, b), tfsim.Update},
			"other VPC":              {in("application", a, b), in("application", abroad...), tfsim.Replace},
		} {
			r := tfsim.Applied(t, w, names.LB, test.before)
			if planned, err := w.Provider(t, nil).Plan(r, test.after); err != nil || planned.Action != test.want {
				t.Errorf("%s: got %s and the error %v, want %s", name, planned.Action, err, test.want)
			}
			tfsim.Converges(t, w, r, test.after)
		}

		r := tfsim.Applied(t, w, names.LB, in("application", a, b))
		tfsim.Deny(w, "DescribeSubnets")
		tfsim.Fails(t, w.Provider(t, nil).Apply(r, in("application", abroad...)), "same VPC", "-replace")
	})
}

func TestImportSeesAnIPv6AddressInAnEntryOfItsOwn(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		config := block.Block{"load_balancer_type": "network", "ip_address_type": "dualstack", "subnet_mapping": []block.Block{
			{"subnet_id": w.SubnetIDs[0], "allocation_id": "eipalloc-1", "ipv6_address": "2001:db8::10"},
		}}
		p := w.Provider(t, nil)
		r, err := p.Import(names.LB, tfsim.Applied(t, w, names.LB, config).State.String("arn"))
		tfsim.OK(t, err)
		tfsim.OK(t, p.Settled(r, config))
	})
}
