package provider_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// TestHosts holds every row of conns.Services to the same rules. It resolves host names, and dials none.
func TestHosts(t *testing.T) {
	hostOf := func(t *testing.T, service conns.Service, settings block.Block) string {
		host, err := service.Host(connect(t, settings))
		succeed(t, err)
		return host
	}
	everyKey, noKey := block.Block{}, block.Block{}
	for _, key := range names.EndpointKeys() {
		everyKey[key], noKey[key] = "http://"+key+".invalid", nil
	}
	usual := map[string]string{}
	for _, service := range conns.Services {
		t.Run(service.Name(), func(t *testing.T) {
			host := hostOf(t, service, nil)
			if other := usual[host]; other != "" || !strings.HasSuffix(host, ".amazonaws.com") {
				t.Errorf("its host is %s, which is not AWS's or is also that of %q", host, other)
			}
			usual[host] = service.Name()
			if fips := hostOf(t, service, block.Block{"use_fips_endpoint": true}); !strings.Contains(fips, "-fips.") {
				t.Errorf("its FIPS host is %s", fips)
			}
			if !slices.Contains(service.Keys, service.Name()) {
				t.Errorf("its keys %q lack the name of its SDK package, which hashicorp/aws takes for every service", service.Keys)
			}
			expectEqual(t, "host with every key set", hostOf(t, service, block.Block{"endpoints": one(everyKey)}), service.Keys[0]+".invalid")

			t.Setenv("AWS_ENDPOINT_URL", "http://all.invalid")
			expectEqual(t, "host by AWS_ENDPOINT_URL", hostOf(t, service, nil), "all.invalid")
			for _, key := range service.Keys {
				settings := block.Block{"use_fips_endpoint": true, "use_dualstack_endpoint": true, "endpoints": one(with(noKey, block.Block{key: everyKey[key]}))}
				expectEqual(t, "host by "+key, hostOf(t, service, settings), key+".invalid")
			}
			for _, variable := range slices.Backward(service.Variables) {
				t.Setenv(variable, "http://"+variable+".invalid")
				expectEqual(t, "host by "+variable, hostOf(t, service, nil), variable+".invalid")
			}
		})
	}
}

// TestHostsThatAreCalled reads host names off the in-memory transport, so none is looked up or dialled.
func TestHostsThatAreCalled(t *testing.T) {
	type hosts struct{ EC2, ECS, ELB, IAM, S3, STS string }
	custom := hosts{"ec2.invalid", "ecs.invalid", "elb.invalid", "iam.invalid", "s3.invalid", "sts.invalid"}
	byBlock := block.Block{"s3_use_path_style": true, "endpoints": one(block.Block{
		"ec2": "http://ec2.invalid", "ecs": "http://ecs.invalid", "elbv2": "http://elb.invalid", "iam": "http://iam.invalid",
		"s3": "http://s3.invalid", "sts": "http://sts.invalid", "lambda": "http://lambda.invalid",
	})}
	everything := map[string]string{"AWS_ENDPOINT_URL": "http://all.invalid"}
	standard := hosts{"ec2.us-east-1.amazonaws.com", "ecs.us-east-1.amazonaws.com", "elasticloadbalancing.us-east-1.amazonaws.com",
		"iam.amazonaws.com", "case.s3.amazonaws.com", "sts.us-east-1.amazonaws.com"}
	withS3 := func(host string) hosts { changed := standard; changed.S3 = host; return changed }
	fips := hosts{"ec2-fips.us-east-1.amazonaws.com", "ecs-fips.us-east-1.amazonaws.com", "elasticloadbalancing-fips.us-east-1.amazonaws.com",
		"iam-fips.amazonaws.com", "case.s3-fips.us-east-1.amazonaws.com", "sts-fips.us-east-1.amazonaws.com"}

	for name, test := range map[string]struct {
		settings  block.Block
		env       map[string]string
		partition string
		want      hosts
	}{
		"standard":            {nil, nil, "aws", standard},
		"regional S3":         {block.Block{"s3_us_east_1_regional_endpoint": "regional"}, nil, "aws", withS3("case.s3.us-east-1.amazonaws.com")},
		"path style":          {block.Block{"s3_use_path_style": true}, nil, "aws", withS3("s3.amazonaws.com")},
		"FIPS":                {block.Block{"use_fips_endpoint": true}, nil, "aws", fips},
		"FIPS by environment": {nil, map[string]string{"AWS_USE_FIPS_ENDPOINT": "true"}, "aws", fips},
		"dual stack": {block.Block{"use_dualstack_endpoint": true}, nil, "aws", hosts{"ec2.us-east-1.api.aws", "ecs.us-east-1.api.aws",
			"elasticloadbalancing.us-east-1.api.aws", "iam.global.api.aws", "case.s3.dualstack.us-east-1.amazonaws.com", "sts.us-east-1.api.aws"}},
		"GovCloud": {block.Block{"region": "us-gov-west-1"}, nil, "aws-us-gov", hosts{"ec2.us-gov-west-1.amazonaws.com", "ecs.us-gov-west-1.amazonaws.com",
			"elasticloadbalancing.us-gov-west-1.amazonaws.com", "iam.us-gov.amazonaws.com", "case.s3.us-gov-west-1.amazonaws.com", "sts.us-gov-west-1.amazonaws.com"}},
		"China": {block.Block{"region": "cn-north-1"}, nil, "aws-cn", hosts{"ec2.cn-north-1.amazonaws.com.cn", "ecs.cn-north-1.amazonaws.com.cn",
			"elasticloadbalancing.cn-north-1.amazonaws.com.cn", "iam.cn-north-1.amazonaws.com.cn", "case.s3.cn-north-1.amazonaws.com.cn", "sts.cn-north-1.amazonaws.com.cn"}},
		"block over environment": {byBlock, everything, "aws", custom},
		"block over FIPS":        {with(byBlock, block.Block{"use_fips_endpoint": true, "use_dualstack_endpoint": true}), nil, "aws", custom},
		"one variable": {block.Block{"s3_use_path_style": true}, everything, "aws",
			hosts{"all.invalid", "all.invalid", "all.invalid", "all.invalid", "all.invalid", "all.invalid"}},
		"a variable each": {block.Block{"s3_use_path_style": true}, map[string]string{
			"AWS_ENDPOINT_URL": "http://all.invalid", "AWS_ENDPOINT_URL_EC2": "http://ec2.invalid", "AWS_ENDPOINT_URL_ECS": "http://ecs.invalid",
			"AWS_ENDPOINT_URL_ELASTIC_LOAD_BALANCING_V2": "http://elb.invalid", "TF_AWS_IAM_ENDPOINT": "http://iam.invalid",
			"AWS_ENDPOINT_URL_S3": "http://s3.invalid", "AWS_ENDPOINT_URL_STS": "http://sts.invalid",
		}, "aws", custom},
		"variables ignored": {nil, map[string]string{"AWS_ENDPOINT_URL": "http://all.invalid", "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "true"}, "aws", standard},
	} {
		t.Run(name, func(t *testing.T) {
			setEnv(t, test.env)
			w := tfsim.NewWorld(t, withKeys(test.settings).String("region"))
			callEveryService(t, w.Provider(t, test.settings), w, test.partition)
			seen := map[string]string{}
			for _, r := range w.Fake.Requests() {
				if earlier := seen[r.Service]; earlier != "" && earlier != r.Host {
					t.Errorf("%s was called at %s and at %s", r.Service, earlier, r.Host)
				}
				seen[r.Service] = r.Host
			}
			expectEqual(t, "hosts", hosts{seen[fakeaws.EC2], seen[fakeaws.ECS], seen[fakeaws.ELB], seen[fakeaws.IAM], seen[fakeaws.S3], seen[fakeaws.STS]}, test.want)
		})
	}
}

func TestSTSEndpointServesAssumeRole(t *testing.T) {
	w := tfsim.NewWorld(t, acctest.Region)
	w.Provider(t, block.Block{"assume_role": one(block.Block{"role_arn": firstRole}), "endpoints": one(block.Block{"sts": "http://sts.invalid"})})
	expectEqual(t, "host", w.Fake.Requests("AssumeRole")[0].Host, "sts.invalid")
}

func TestFIPSGivesWayOnlyWhereItDoesNotExist(t *testing.T) {
	for unknown, want := range map[string]string{"ecs-fips.": "ecs.us-east-1.amazonaws.com", "ecs": "ecs-fips.us-east-1.amazonaws.com"} {
		w := tfsim.NewWorld(t, acctest.Region)
		w.UnknownHosts = unknown
		callEveryService(t, w.Provider(t, block.Block{"use_fips_endpoint": true}), w, "aws")
		expectEqual(t, "ECS's host", w.Fake.Requests("CreateService")[0].Host, want)
		expectEqual(t, "IAM's host", w.Fake.Requests("PutRolePolicy")[0].Host, "iam-fips.amazonaws.com")
	}
}
