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

func (s *settings) endpoints() map[string]string {
	endpoints := map[string]string{}
	ignoreEnvironment, _ := strconv.ParseBool(os.Getenv("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS"))
	for _, service := range append(slices.Clip(conns.Services), conns.Service{Keys: []string{conns.SSOKey}}) {
		var urls []string
		for _, key := range service.Keys {
			urls = append(urls, block.Each(s.Block, "endpoints", func(b block.Block) string { return b.String(key) })...)
		}
		urls = slices.Compact(slices.DeleteFunc(urls, func(text string) bool { return text == "" }))
		if len(urls) > 1 {
			s.report(diag.Warning, "endpoints", "Two endpoints for one service", "endpoints gives %s more than one URL. The one under %q is used.", service.Keys[0], service.Keys[0])
		}
		if len(service.Variables) > 0 && !ignoreEnvironment {
			urls = append(urls, block.Convert(append(slices.Clip(service.Variables), "AWS_ENDPOINT_URL"), os.Getenv)...)
		}
		endpoints[service.Keys[0]] = cmp.Or(urls...)
	}
	return endpoints
}
