package provider

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

func (s *settings) s3Regional() bool {
	const name = "s3_us_east_1_regional_endpoint"
	mode := strings.ToLower(cmp.Or(s.String(name), os.Getenv("AWS_S3_US_EAST_1_REGIONAL_ENDPOINT"), "legacy"))
	if mode != "legacy" && mode != "regional" {
		s.report(diag.Error, name, "Invalid "+name, `%s is %q. Write "regional" or "legacy".`, name, mode)
	}
	return mode == "regional"
}

// endpointSpellings lists each service's keys in the endpoints block, and the variables that
// hashicorp/aws reads beside those of the AWS SDK.
var endpointSpellings = map[string]struct{ keys, variables []string }{
	conns.AutoScalingKey: {keys: []string{"appautoscaling", "applicationautoscaling"}},
	conns.LogsKey:        {keys: []string{"logs", "cloudwatchlog", "cloudwatchlogs"}},
	conns.EC2Key:         {keys: []string{"ec2"}},
	conns.ECSKey:         {keys: []string{"ecs"}},
	conns.ELBv2Key:       {keys: []string{"elbv2", "elasticloadbalancingv2"}},
	conns.IAMKey:         {[]string{"iam"}, []string{"AWS_ENDPOINT_URL_IAM", "TF_AWS_IAM_ENDPOINT", "AWS_IAM_ENDPOINT"}},
	conns.S3Key:          {[]string{"s3", "s3api"}, []string{"AWS_ENDPOINT_URL_S3", "TF_AWS_S3_ENDPOINT", "AWS_S3_ENDPOINT"}},
	conns.SSOKey:         {keys: []string{"sso"}},
	conns.STSKey:         {[]string{"sts"}, []string{"AWS_ENDPOINT_URL_STS", "TF_AWS_STS_ENDPOINT", "AWS_STS_ENDPOINT"}},
}

func (s *settings) endpoints() map[string]string {
	endpoints := map[string]string{}
	ignoreEnvironment, _ := strconv.ParseBool(os.Getenv("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS"))
	for service, spellings := range endpointSpellings {
		var urls []string
		for _, key := range spellings.keys {
			urls = append(urls, block.Each(s.Block, "endpoints", func(b block.Block) string { return b.String(key) })...)
		}
		urls = slices.Compact(slices.DeleteFunc(urls, func(text string) bool { return text == "" }))
		if len(urls) > 1 {
			s.report(diag.Warning, "endpoints", "Two endpoints for one service", "endpoints gives %s more than one URL. The one under %q is used.", service, spellings.keys[0])
		}
		if len(spellings.variables) > 0 && !ignoreEnvironment {
			urls = append(urls, block.Convert(append(slices.Clip(spellings.variables), "AWS_ENDPOINT_URL"), os.Getenv)...)
		}
		endpoints[service] = cmp.Or(urls...)
	}
	return endpoints
}
