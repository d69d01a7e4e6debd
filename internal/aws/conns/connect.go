// Package conns finds credentials and hands out AWS clients.
package conns

import (
	"context"
	"fmt"
	"net"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsbase "github.com/hashicorp/aws-sdk-go-base/v2"
	basediag "github.com/hashicorp/aws-sdk-go-base/v2/diag"
	"github.com/hashicorp/aws-sdk-go-base/v2/useragent"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
)

// Config is the provider block, decoded.
type Config struct {
	awsbase.Config
	// Endpoints are keyed by each service's first key, and by SSOKey.
	Endpoints            map[string]string
	S3PathStyle          bool
	S3RegionalInUSEast1  bool
	SkipRegionValidation bool
	// RegionUnknown says that the region is known only after apply, so the one in use is a stand-in.
	RegionUnknown bool
	Tags          tags.Config
	// Products go in the user agent, each as "name/version (comment)".
	Products []string
	// LookupHost, if set, replaces DNS in the search for FIPS endpoints.
	LookupHost func(host string) ([]string, error)
}

// Role is an assume_role block.
type Role = awsbase.AssumeRole

// WebIdentity is an assume_role_with_web_identity block.
type WebIdentity = awsbase.AssumeRoleWithWebIdentity

// SSOKey is the key in Config.Endpoints of the one service that only the credential chain calls, so it has no row in Services.
const SSOKey = "sso"

// Connect resolves credentials, learns the account, and checks that it is allowed.
func Connect(ctx context.Context, config Config) (*Client, diag.Diagnostics) {
	if config.LookupHost == nil {
		config.LookupHost = net.LookupHost
	}
	base := config.Config
	base.IamEndpoint, base.SsoEndpoint, base.StsEndpoint = config.Endpoints["iam"], config.Endpoints[SSOKey], config.Endpoints["sts"]
	base.Backoff, base.UserAgent = retry.Backoff{}, useragent.FromSlice(config.Products)
	base.CallerName = "The Terraform AWS provider"
	base.CallerDocumentationURL = "https://docs.aws.amazon.com/sdkref/latest/guide/standardized-credentials.html"
	// The library's own log holds request bodies and external ids. logCalls takes its place.
	base.SuppressDebugLog = true

	// Looking up the account validates the credentials too, so one call to STS does for both.
	unvalidated := base
	unvalidated.SkipCredsValidation = true
	ctx, awsConfig, problems := awsbase.GetAwsConfig(ctx, &unvalidated)
	diags := diagnostics(problems)
	if diags.HasError() {
		return nil, diags
	}
	if awsConfig.Region == "" {
		return nil, append(diags, diag.Errorf("No AWS region is set. Set region in the provider block, AWS_REGION, or the profile's region.")...)
	}
	if err := config.checkRegion(awsConfig.Region); err != nil {
		return nil, append(diags, diag.FromErr(err)...)
	}
	awsConfig.APIOptions = append(awsConfig.APIOptions, retry.CountWrites, retry.NameCauses, redact.Errors, logCalls, PlainBodies)
	newRetryer := awsConfig.Retryer
	awsConfig.Retryer = func() aws.Retryer { return retry.Limit(newRetryer()) }

	accountID, partition, problems := awsbase.GetAwsAccountIDAndPartition(ctx, awsConfig, &base)
	if diags = append(diags, diagnostics(problems)...); diags.HasError() {
		return nil, diags
	}
	if diags = append(diags, config.checkAccount(accountID)...); diags.HasError() {
		return nil, diags
	}
	account := &Account{AccountID: accountID, Partition: partition, Tags: config.Tags, config: config, aws: awsConfig, clients: map[string]*Client{}}
	if account.Partition == "" {
		account.Partition = PartitionOf(awsConfig.Region).ID
	}
	return account.client(awsConfig.Region), diags
}

func (c Config) checkAccount(accountID string) diag.Diagnostics {
	if accountID == "" && len(c.AllowedAccountIds)+len(c.ForbiddenAccountIds) > 0 {
		return diag.Errorf("AWS account ID not allowed: it is unknown, so allowed_account_ids and forbidden_account_ids " +
			"cannot be checked. Remove skip_requesting_account_id, or remove them.")
	}
	if err := c.VerifyAccountIDAllowed(accountID); err != nil {
		if len(c.ForbiddenAccountIds) > 0 {
			return diag.Errorf("%s is in forbidden_account_ids. Use other credentials.", err)
		}
		return diag.Errorf("%s is not in allowed_account_ids. Use other credentials, or add it.", err)
	}
	return nil
}

func (c Config) checkRegion(region string) error {
	if _, known := DescribeRegion(region); !known && !c.SkipRegionValidation {
		return fmt.Errorf("invalid AWS Region: %s. If the region is newer than this provider, set skip_region_validation", region)
	}
	return nil
}

// WithUserAgent adds products, such as a module's provider_meta, to the calls made under ctx.
func WithUserAgent(ctx context.Context, products []string) context.Context {
	if len(products) == 0 {
		return ctx
	}
	return useragent.Context(ctx, useragent.FromSlice(products))
}

func diagnostics(problems basediag.Diagnostics) diag.Diagnostics {
	var diags diag.Diagnostics
	for _, problem := range problems {
		severity := diag.Error
		if problem.Severity() == basediag.SeverityWarning {
			severity = diag.Warning
		}
		diags = append(diags, diag.Diagnostic{Severity: severity, Summary: problem.Summary(), Detail: problem.Detail()})
	}
	return diags
}
