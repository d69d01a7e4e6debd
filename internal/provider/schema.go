package provider

import (
	"regexp"
	"strconv"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

var sessionName = regexp.MustCompile(`^[\w+=,.@-]{2,64}$`)

func providerSchema() arg.Fields {
	return arg.Fields{
		"access_key":          arg.String("Access key id. Also `AWS_ACCESS_KEY_ID`."),
		"allowed_account_ids": arg.StringSet("The only accounts that the provider may work in.", arg.Excludes("forbidden_account_ids")),
		"assume_role":         arg.BlockList("A role to assume. Several blocks form a chain, in order.", assumeRoleSchema()),
		"assume_role_with_web_identity": arg.BlockList("A role to assume with an OpenID Connect token, before any `assume_role`. At most one.",
			webIdentitySchema()),
		"custom_ca_bundle": arg.String("File of PEM certificates to trust. Also `AWS_CA_BUNDLE`."),
		"default_tags": arg.BlockList("Tags for every resource. At most one.", arg.Fields{
			"tags": arg.StringMap("The tags. Each variable `TF_AWS_DEFAULT_TAGS_<key>` adds one."),
		}),
		"ec2_metadata_service_endpoint":      arg.String("URL of the instance metadata service. Also `AWS_EC2_METADATA_SERVICE_ENDPOINT`."),
		"ec2_metadata_service_endpoint_mode": arg.String("How to reach the instance metadata service: `IPv4` or `IPv6`."),
		"endpoints":                          endpointsSchema(),
		"forbidden_account_ids":              arg.StringSet("Accounts that the provider must not work in.", arg.Excludes("allowed_account_ids")),
		"http_proxy":                         arg.String("Proxy for HTTP, and for HTTPS unless that has its own. Also `HTTP_PROXY`."),
		"https_proxy":                        arg.String("Proxy for HTTPS. Also `HTTPS_PROXY`."),
		"ignore_tags": arg.BlockList("Tags that something else manages. At most one.", arg.Fields{
			"key_prefixes": arg.StringSet("Starts of keys to ignore. `TF_AWS_IGNORE_TAGS_KEY_PREFIXES` adds more, between commas."),
			"keys":         arg.StringSet("Keys to ignore. `TF_AWS_IGNORE_TAGS_KEYS` adds more, between commas."),
		}),
		"insecure":                       arg.Bool("Whether to skip checking TLS certificates."),
		"max_retries":                    arg.Int("Most attempts at a call that is throttled or fails on the way. Defaults to 25, or to `AWS_MAX_ATTEMPTS` if that is more. 0 means the default."),
		"no_proxy":                       arg.String("Hosts to reach without a proxy, between commas. Also `NO_PROXY`."),
		"profile":                        arg.String("Profile in the shared files. Also `AWS_PROFILE`."),
		"region":                         arg.String("Region of resources that name none. Also `AWS_REGION`."),
		"retry_mode":                     arg.String("How the AWS SDK paces its retries: `standard` or `adaptive`. Also `AWS_RETRY_MODE`."),
		"s3_us_east_1_regional_endpoint": arg.String("`regional` reaches S3 in us-east-1 at its regional host, and `legacy`, the default, at the global one."),
		"s3_use_path_style":              arg.Bool("Whether a bucket's name goes in the path and not in the host."),
		"secret_key":                     arg.String("Secret access key. Also `AWS_SECRET_ACCESS_KEY`."),
		"shared_config_files":            arg.StringList("Shared configuration files. Defaults to `~/.aws/config`."),
		"shared_credentials_files":       arg.StringList("Shared credentials files. Defaults to `~/.aws/credentials`."),
		"skip_credentials_validation":    arg.Bool("Whether to skip checking the credentials with STS."),
		"skip_metadata_api_check": arg.String("Whether to leave the instance metadata service alone. Also `AWS_EC2_METADATA_DISABLED`.",
			arg.Check("true or false", func(text string) bool { _, err := strconv.ParseBool(text); return err == nil })),
		"skip_region_validation":             arg.Bool("Whether to accept a region that the provider does not know."),
		"skip_requesting_account_id":         arg.Bool("Whether to go without the account's id when credentials are not validated."),
		"sts_region":                         arg.String("Region for calls to STS. Defaults to `region`."),
		"tag_policy_compliance":              arg.String("What a plan does about a resource that is created or retagged without a tag that the organization's tag policy requires. It needs `tag:ListRequiredTags`. Defaults to `TF_AWS_TAG_POLICY_COMPLIANCE`, or else `disabled`.", arg.OneOf("error", "warning", "disabled")),
		"token":                              arg.String("Session token of temporary credentials. Also `AWS_SESSION_TOKEN`."),
		"token_bucket_rate_limiter_capacity": arg.Int("Size of the AWS SDK's budget for retries. Unlimited by default."),
		"use_dualstack_endpoint":             arg.Bool("Whether to use endpoints that speak IPv6 too. Also `AWS_USE_DUALSTACK_ENDPOINT`."),
		"use_fips_endpoint":                  arg.Bool("Whether to use FIPS endpoints. A service that has none in the region is reached at its ordinary one. Also `AWS_USE_FIPS_ENDPOINT`."),
		"user_agent":                         arg.StringList("Products to add to the user agent, as `name/version (comment)`."),
	}
}

func sessionSchema() arg.Fields {
	return arg.Fields{
		"duration":     arg.String("How long the session lasts, such as `1h`.", arg.DurationBetween(15*time.Minute, 12*time.Hour)),
		"policy":       arg.String("Policy document that narrows the session.", arg.JSON),
		"policy_arns":  arg.StringSet("Managed policies that narrow the session.", arg.ARN),
		"role_arn":     arg.String("ARN of the role.", arg.ARN),
		"session_name": arg.String("Name of the session.", arg.Matches("2 to 64 letters, digits and _+=,.@-", sessionName)),
	}
}

func assumeRoleSchema() arg.Fields {
	fields := sessionSchema()
	fields["external_id"] = arg.String("External id that the role's trust policy asks for.",
		arg.Check("2 to 1224 characters long", func(id string) bool { return len(id) >= 2 && len(id) <= 1224 }))
	fields["source_identity"] = arg.String("Who is behind the session.", arg.Matches("2 to 64 letters, digits and _+=,.@-", sessionName))
	fields["tags"] = arg.StringMap("Tags of the session.")
	fields["transitive_tag_keys"] = arg.StringSet("Keys of the tags that pass on to later sessions.")
	return fields
}

func webIdentitySchema() arg.Fields {
	fields := sessionSchema()
	fields["web_identity_token"] = arg.String("The token.")
	fields["web_identity_token_file"] = arg.String("File that holds the token. Also `AWS_WEB_IDENTITY_TOKEN_FILE`.")
	return fields
}

func endpointsSchema() *schema.Schema {
	fields, url := arg.Fields{}, arg.String("URL of the service.")
	for _, key := range names.EndpointKeys() {
		fields[key] = url
	}
	return arg.BlockSet("Custom endpoints, which win over the `AWS_ENDPOINT_URL` variables. This provider calls `appautoscaling`, `ec2`, `ecs`, `logs`, "+
		"`elbv2` (or `elasticloadbalancingv2`), `iam`, `s3` (or `s3api`), `sso` and `sts`. It accepts every other key of hashicorp/aws.", fields)
}
