package provider

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/tags"
)

const defaultMaxAttempts = 25

// settings reads the provider block, and collects what is wrong with it.
type settings struct {
	block.Block
	diags diag.Diagnostics
}

func configure(ctx context.Context, providerBlock block.Block, options Options, terraformVersion string) (*conns.Client, diag.Diagnostics) {
	s := &settings{Block: providerBlock}
	config := conns.Config{
		Endpoints:            s.endpoints(),
		S3PathStyle:          s.Bool("s3_use_path_style"),
		S3RegionalInUSEast1:  s.s3Regional(),
		SkipRegionValidation: s.Bool("skip_region_validation"),
		RegionUnknown:        block.IsUnknown(s.Get("region")),
		Tags:                 s.tags(),
		Products:             append([]string{"Terraform/" + terraformVersion, "terraform-provider-aws/" + options.Version + " (slim)"}, s.Strings("user_agent")...),
	}
	config.HTTPClient = options.HTTPClient
	s.credentials(&config)
	s.transport(&config)
	s.warnOfUnknowns()

	if mode := cmp.Or(s.Text("tag_policy_compliance"), os.Getenv("TF_AWS_TAG_POLICY_COMPLIANCE")); mode != "" && mode != "disabled" {
		s.report(diag.Warning, "tag_policy_compliance", "tag_policy_compliance is not enforced",
			"This provider does not check its own resources against the organization's tag policy. AWS still enforces what the policy enforces.")
	}
	if s.diags.HasError() {
		return nil, s.diags
	}
	client, diags := conns.Connect(ctx, config)
	return client, append(s.diags, diags...)
}

func (s *settings) report(severity diag.Severity, argument, summary, format string, args ...any) {
	s.diags = append(s.diags, diag.Diagnostic{Severity: severity, Summary: summary, Detail: fmt.Sprintf(format, args...), AttributePath: cty.GetAttrPath(argument)})
}

// warnOfUnknowns names the settings that a plan has to do without. Unknown tags make tags_all unknown, so nothing is lost.
func (s *settings) warnOfUnknowns() {
	for _, name := range slices.Sorted(maps.Keys(s.Block)) {
		if name != "default_tags" && name != "ignore_tags" && block.HasUnknown(s.Get(name)) {
			// Not attached to the argument, whose line may hold a secret.
			s.diags = append(s.diags, diag.Diagnostic{
				Severity: diag.Warning,
				Summary:  "Provider setting not known yet: " + name,
				Detail: "The plan is made as if the unknown value were left out, and the apply uses it. If that changes the account or the region, " +
					"apply what the setting depends on first, with -target.",
			})
		}
	}
}

// single returns a block of which the schema, like that of hashicorp/aws, does not limit the number.
func (s *settings) single(name string) block.Block {
	if len(s.Blocks(name)) > 1 {
		s.report(diag.Error, name, "Too many "+name+" blocks", "Write at most one %s block.", name)
	}
	return s.Child(name)
}

func (s *settings) credentials(config *conns.Config) {
	config.AccessKey, config.SecretKey, config.Token = s.Text("access_key"), s.Text("secret_key"), s.Text("token")
	config.Profile, config.Region, config.StsRegion = s.Text("profile"), s.Text("region"), s.Text("sts_region")
	config.SharedConfigFiles, config.SharedCredentialsFiles = s.Strings("shared_config_files"), s.Strings("shared_credentials_files")
	config.AllowedAccountIds, config.ForbiddenAccountIds = s.accounts("allowed_account_ids"), s.accounts("forbidden_account_ids")
	config.SkipCredsValidation, config.SkipRequestingAccountId = s.Bool("skip_credentials_validation"), s.Bool("skip_requesting_account_id")
	config.EC2MetadataServiceEndpoint = s.Text("ec2_metadata_service_endpoint")
	config.EC2MetadataServiceEndpointMode = s.Text("ec2_metadata_service_endpoint_mode")
	if skip, err := strconv.ParseBool(s.Text("skip_metadata_api_check")); err == nil && skip {
		config.EC2MetadataServiceEnableState = imds.ClientDisabled
	} else if err == nil {
		config.EC2MetadataServiceEnableState = imds.ClientEnabled
	}

	roles := s.Blocks("assume_role")
	for i, role := range roles {
		switch {
		case role.Text("role_arn") != "":
			config.AssumeRole = append(config.AssumeRole, expandRole(role))
		case block.IsUnknown(role["role_arn"]):
		case len(roles) > 1:
			s.report(diag.Error, "assume_role", "Missing role_arn", "assume_role[%d] is part of a chain and has no role_arn. Set it, or remove the block.", i)
		default:
			s.report(diag.Warning, "assume_role", "No role is assumed", "assume_role[%d].role_arn is blank, so the block has no effect.", i)
		}
	}
	if web := s.single("assume_role_with_web_identity"); web != nil && !block.HasUnknown(web) {
		config.AssumeRoleWithWebIdentity = s.webIdentity(web)
		if config.AccessKey+config.SecretKey+config.Token != "" {
			s.report(diag.Warning, "assume_role_with_web_identity", "No role is assumed",
				"access_key and secret_key win over assume_role_with_web_identity, so the block has no effect. Remove one or the other.")
		}
	}
}

// accounts is empty while any of the ids is unknown. The apply, which does the writing, knows them all.
func (s *settings) accounts(name string) []string {
	if block.HasUnknown(s.Get(name)) {
		return nil
	}
	return s.Strings(name)
}

func expandRole(role block.Block) conns.Role {
	return conns.Role{
		RoleARN:           role.Text("role_arn"),
		Duration:          sessionDuration(role),
		ExternalID:        role.Text("external_id"),
		Policy:            role.Text("policy"),
		PolicyARNs:        role.Strings("policy_arns"),
		SessionName:       role.Text("session_name"),
		SourceIdentity:    role.Text("source_identity"),
		Tags:              role.Map("tags"),
		TransitiveTagKeys: role.Strings("transitive_tag_keys"),
	}
}

func (s *settings) webIdentity(web block.Block) *conns.WebIdentity {
	token, file := web.Text("web_identity_token"), web.Text("web_identity_token_file")
	if token != "" && file != "" {
		s.report(diag.Error, "assume_role_with_web_identity", "Two web identity tokens", "Set either web_identity_token or web_identity_token_file.")
	}
	if token == "" && file == "" {
		token, file = os.Getenv("TF_AWS_WEB_IDENTITY_TOKEN"), os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE")
	}
	return &conns.WebIdentity{
		RoleARN:              cmp.Or(web.Text("role_arn"), os.Getenv("AWS_ROLE_ARN")),
		Duration:             sessionDuration(web),
		Policy:               web.Text("policy"),
		PolicyARNs:           web.Strings("policy_arns"),
		SessionName:          cmp.Or(web.Text("session_name"), os.Getenv("AWS_ROLE_SESSION_NAME")),
		WebIdentityToken:     token,
		WebIdentityTokenFile: file,
	}
}

func sessionDuration(session block.Block) time.Duration {
	duration, _ := time.ParseDuration(session.Text("duration")) // The schema has checked it; unset gives 0.
	return duration
}

func (s *settings) transport(config *conns.Config) {
	config.CustomCABundle, config.Insecure, config.NoProxy = s.Text("custom_ca_bundle"), s.Bool("insecure"), s.Text("no_proxy")
	config.UseDualStackEndpoint, config.UseFIPSEndpoint = s.Bool("use_dualstack_endpoint"), s.Bool("use_fips_endpoint")
	config.TokenBucketRateLimiterCapacity = int(s.Int("token_bucket_rate_limiter_capacity"))
	s.proxies(config)

	if attempts := s.Int32("max_retries"); attempts != nil {
		config.MaxRetries = max(1, int(*attempts))
	} else if os.Getenv("AWS_MAX_ATTEMPTS") == "" {
		config.MaxRetries = defaultMaxAttempts
	}
	if text := s.Text("retry_mode"); text != "" {
		var err error
		if config.RetryMode, err = aws.ParseRetryMode(text); err != nil {
			s.report(diag.Error, "retry_mode", "Invalid retry_mode", `retry_mode is %q. Write "standard" or "adaptive".`, text)
		}
	}
}

// proxies leaves aws-sdk-go-base nothing to report, because it would quote a proxy's password.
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

func (s *settings) s3Regional() bool {
	const name = "s3_us_east_1_regional_endpoint"
	mode := strings.ToLower(cmp.Or(s.Text(name), os.Getenv("AWS_S3_US_EAST_1_REGIONAL_ENDPOINT"), "legacy"))
	if mode != "legacy" && mode != "regional" {
		s.report(diag.Error, name, "Invalid "+name, `%s is %q. Write "regional" or "legacy".`, name, mode)
	}
	return mode == "regional"
}

// endpointSpellings lists each service's keys in the endpoints block, and the variables that
// hashicorp/aws reads beside those of the AWS SDK.
var endpointSpellings = map[string]struct{ keys, variables []string }{
	conns.EC2:   {keys: []string{"ec2"}},
	conns.ECS:   {keys: []string{"ecs"}},
	conns.ELBv2: {keys: []string{"elbv2", "elasticloadbalancingv2"}},
	conns.IAM:   {[]string{"iam"}, []string{"AWS_ENDPOINT_URL_IAM", "TF_AWS_IAM_ENDPOINT", "AWS_IAM_ENDPOINT"}},
	conns.S3:    {[]string{"s3", "s3api"}, []string{"AWS_ENDPOINT_URL_S3", "TF_AWS_S3_ENDPOINT", "AWS_S3_ENDPOINT"}},
	conns.SSO:   {keys: []string{"sso"}},
	conns.STS:   {[]string{"sts"}, []string{"AWS_ENDPOINT_URL_STS", "TF_AWS_STS_ENDPOINT", "AWS_STS_ENDPOINT"}},
}

func (s *settings) endpoints() map[string]string {
	endpoints := map[string]string{}
	ignoreEnvironment, _ := strconv.ParseBool(os.Getenv("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS"))
	for service, spellings := range endpointSpellings {
		var urls []string
		for _, key := range spellings.keys {
			urls = append(urls, block.Each(s.Block, "endpoints", func(b block.Block) string { return b.Text(key) })...)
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

func (s *settings) tags() tags.Config {
	ignored := s.single("ignore_tags")
	config := tags.Config{
		Defaults:       map[string]string{},
		IgnoreKeys:     withEnvironment(ignored.Strings("keys"), "TF_AWS_IGNORE_TAGS_KEYS"),
		IgnorePrefixes: withEnvironment(ignored.Strings("key_prefixes"), "TF_AWS_IGNORE_TAGS_KEY_PREFIXES"),
		Unknown:        block.HasUnknown(s.Get("default_tags")) || block.HasUnknown(s.Get("ignore_tags")),
	}
	for _, variable := range os.Environ() {
		if tag, found := strings.CutPrefix(variable, "TF_AWS_DEFAULT_TAGS_"); found {
			key, value, _ := strings.Cut(tag, "=")
			config.Defaults[key] = value
		}
	}
	maps.Copy(config.Defaults, s.single("default_tags").Map("tags"))
	return config
}

// withEnvironment drops blank entries: as a prefix, one would match every tag.
func withEnvironment(written []string, variable string) []string {
	all := append(written, block.Convert(strings.Split(os.Getenv(variable), ","), strings.TrimSpace)...)
	return slices.DeleteFunc(all, func(entry string) bool { return entry == "" })
}
