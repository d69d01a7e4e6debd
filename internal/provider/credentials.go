package provider

import (
	"cmp"
	"os"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

func (s *settings) credentials(config *conns.Config) {
	config.AccessKey, config.SecretKey, config.Token = s.String("access_key"), s.String("secret_key"), s.String("token")
	config.Profile, config.Region, config.StsRegion = s.String("profile"), s.String("region"), s.String("sts_region")
	config.SharedConfigFiles, config.SharedCredentialsFiles = s.Strings("shared_config_files"), s.Strings("shared_credentials_files")
	config.AllowedAccountIds, config.ForbiddenAccountIds = s.accounts("allowed_account_ids"), s.accounts("forbidden_account_ids")
	config.SkipCredsValidation, config.SkipRequestingAccountId = s.Bool("skip_credentials_validation"), s.Bool("skip_requesting_account_id")
	config.EC2MetadataServiceEndpoint = s.String("ec2_metadata_service_endpoint")
	config.EC2MetadataServiceEndpointMode = s.String("ec2_metadata_service_endpoint_mode")
	if skip, err := strconv.ParseBool(s.String("skip_metadata_api_check")); err == nil && skip {
		config.EC2MetadataServiceEnableState = imds.ClientDisabled
	} else if err == nil {
		config.EC2MetadataServiceEnableState = imds.ClientEnabled
	}

	roles := s.Blocks("assume_role")
	for i, role := range roles {
		switch {
		case role.String("role_arn") != "":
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
		RoleARN:           role.String("role_arn"),
		Duration:          sessionDuration(role),
		ExternalID:        role.String("external_id"),
		Policy:            jsondoc.Trim(role.String("policy")),
		PolicyARNs:        role.Strings("policy_arns"),
		SessionName:       role.String("session_name"),
		SourceIdentity:    role.String("source_identity"),
		Tags:              role.Map("tags"),
		TransitiveTagKeys: role.Strings("transitive_tag_keys"),
	}
}

func (s *settings) webIdentity(web block.Block) *conns.WebIdentity {
	token, file := web.String("web_identity_token"), web.String("web_identity_token_file")
	if token != "" && file != "" {
		s.report(diag.Error, "assume_role_with_web_identity", "Two web identity tokens", "Set either web_identity_token or web_identity_token_file.")
	}
	if token == "" && file == "" {
		token, file = os.Getenv("TF_AWS_WEB_IDENTITY_TOKEN"), os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE")
	}
	return &conns.WebIdentity{
		RoleARN:              cmp.Or(web.String("role_arn"), os.Getenv("AWS_ROLE_ARN")),
		Duration:             sessionDuration(web),
		Policy:               jsondoc.Trim(web.String("policy")),
		PolicyARNs:           web.Strings("policy_arns"),
		SessionName:          cmp.Or(web.String("session_name"), os.Getenv("AWS_ROLE_SESSION_NAME")),
		WebIdentityToken:     token,
		WebIdentityTokenFile: file,
	}
}

func sessionDuration(session block.Block) time.Duration {
	duration, _ := time.ParseDuration(session.String("duration")) // The schema has checked it; unset gives 0.
	return duration
}
