package provider_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestResourceInAnotherRegion(t *testing.T) {
	const region = "eu-west-1"
	for _, kind := range []string{names.ECSService, names.LB, names.S3BucketPolicy} {
		w := tfsim.NewWorld(t, region)
		p, config := w.Provider(t, nil), configs(w, "aws")[kind]
		r := converge(t, p, &tfsim.Resource{Type: kind}, with(config, block.Block{"region": region}))
		succeed(t, w.Provider(t, block.Block{"region": region}).Settled(r, config))

		inRegion := w.Fake.Requests()
		plan, err := p.Plan(r, config) // It checks the replacement in the provider's region.
		succeed(t, err)
		expectEqual(t, kind+" without its region", plan.Action, tfsim.Replace)
		_, err = p.Plan(&tfsim.Resource{Type: kind}, with(config, block.Block{"region": "cn-north-1"}))
		expectError(t, err, "partition")

		w.Fake.ClearRequests()
		succeed(t, p.Destroy(r))
		for _, request := range append(inRegion, w.Fake.Requests()...) {
			if request.Service != fakeaws.STS && request.Region != region {
				t.Errorf("%s went to %s", request.Operation, request.Region)
			}
		}
	}
}

func TestRegionAndPartitionDataSources(t *testing.T) {
	p := tfsim.NewWorld(t, acctest.Region).Provider(t, block.Block{"region": "cn-north-1"})
	partition, err := p.ReadData(names.Partition, block.Block{})
	succeed(t, err)
	expectEqual(t, "partition", partition, block.Block{"id": "aws-cn", "partition": "aws-cn", "dns_suffix": "amazonaws.com.cn", "reverse_dns_prefix": "cn.com.amazonaws"})

	region, err := p.ReadData(names.Region, block.Block{})
	succeed(t, err)
	expectEqual(t, "endpoint", region.String("endpoint"), "ec2.cn-north-1.amazonaws.com.cn")
	for want, config := range map[string]block.Block{
		"there is no region":         {"region": "cn-middle-9"},
		"no region has the endpoint": {"endpoint": "ec2.invalid"},
		"pick different regions":     {"region": "cn-north-1", "name": "cn-northwest-1"},
	} {
		_, err := p.ReadData(names.Region, config)
		expectError(t, err, want)
	}
}
