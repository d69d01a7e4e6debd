package provider

import (
	"cmp"
	"net/url"
	"os"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
)

const defaultMaxAttempts = 25

func (s *settings) transport(config *conns.Config) {
	config.CustomCABundle, config.Insecure, config.NoProxy = s.String("custom_ca_bundle"), s.Bool("insecure"), s.String("no_proxy")
	config.UseDualStackEndpoint, config.UseFIPSEndpoint = s.Bool("use_dualstack_endpoint"), s.Bool("use_fips_endpoint")
	config.TokenBucketRateLimiterCapacity = int(s.Int("token_bucket_rate_limiter_capacity"))
	s.proxies(config)

	// hashicorp/aws takes 0 for unset and then makes 25 attempts, whatever AWS_MAX_ATTEMPTS says. Here the variable can only add to them.
	byEnvironment, _ := strconv.Atoi(os.Getenv("AWS_MAX_ATTEMPTS")) // The AWS SDK reports a malformed one.
	config.MaxRetries = cmp.Or(int(s.Int("max_retries")), max(defaultMaxAttempts, byEnvironment))
	if text := s.String("retry_mode"); text != "" {
		var err error
		if config.RetryMode, err = aws.ParseRetryMode(text); err != nil {
			s.report(diag.Error, "retry_mode", "Invalid retry_mode", `retry_mode is %q. Write "standard" or "adaptive".`, text)
		}
	}
}

// proxies checks the proxy settings before aws-sdk-go-base does, because its messages would quote a proxy's password.
func (s *settings) proxies(config *conns.Config) {
	config.HTTPProxy, config.HTTPSProxy = s.proxy("http_proxy"), s.proxy("https_proxy")
	if aws.ToString(config.HTTPProxy) != "" && config.HTTPSProxy == nil && os.Getenv("HTTPS_PROXY")+os.Getenv("https_proxy") == "" {
		config.HTTPSProxy = config.HTTPProxy
		s.report(diag.Warning, "https_proxy", "Missing HTTPS Proxy",
			`http_proxy is used for HTTPS too, because https_proxy is not set. Set https_proxy to end this warning, or to "" for no proxy.`)
	}
}

// proxy tells nil from "": an empty proxy overrides the environment's.
func (s *settings) proxy(name string) *string {
	proxy, written := s.Get(name).(string)
	if !written {
		return nil
	}
	if _, err := url.Parse(proxy); err != nil {
		// Attached to the argument, the error would show the line that holds the password.
		s.diags = append(s.diags, diag.Errorf(`%s is not a URL. Write it like "http://user:password@host:3128", with the password percent-encoded.`, name)...)
	}
	return &proxy
}
