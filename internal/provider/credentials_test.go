package provider_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const (
	firstRole  = "arn:aws:iam::111111111111:role/first"
	secondRole = "arn:aws:iam::222222222222:role/second"
	readOnly   = "arn:aws:iam::aws:policy/ReadOnlyAccess"
)

func TestCredentialChain(t *testing.T) {
	credentials := writeFile(t, `
[default]
aws_access_key_id = AKIADEFAULT
aws_secret_access_key = secret
[named]
aws_access_key_id = AKIANAMED
aws_secret_access_key = secret
`)
	config := writeFile(t, `
[profile named]
region = eu-west-1
[profile process]
credential_process = cat `+writeFile(t, `{"Version": 1, "AccessKeyId": "AKIAPROCESS", "SecretAccessKey": "secret"}`))
	files := block.Block{"shared_credentials_files": []string{credentials}, "shared_config_files": []string{config}}
	keys := map[string]string{"AWS_ACCESS_KEY_ID": "AKIAENV", "AWS_SECRET_ACCESS_KEY": "secret", "AWS_SESSION_TOKEN": "env-token"}

	for name, test := range map[string]struct {
		settings block.Block
		env      map[string]string
		want     string
	}{
		"block over environment":   {withKeys(block.Block{"token": "block-token"}), keys, "AKIABLOCK us-east-1 block-token"},
		"environment over files":   {files, keys, "AKIAENV us-east-1 env-token"},
		"default profile":          {files, nil, "AKIADEFAULT us-east-1"},
		"profile over environment": {with(files, block.Block{"profile": "named"}), keys, "AKIANAMED us-east-1"},
		"profile's region":         {with(files, block.Block{"profile": "named", "region": nil}), nil, "AKIANAMED eu-west-1"},
		"credential process":       {with(files, block.Block{"profile": "process"}), nil, "AKIAPROCESS us-east-1"},
		"environment's region":     {withKeys(block.Block{"region": nil}), map[string]string{"AWS_DEFAULT_REGION": "eu-west-2"}, "AKIABLOCK eu-west-2"},
		"sts_region":               {withKeys(block.Block{"sts_region": "us-west-2"}), nil, "AKIABLOCK us-west-2"},
		"environment's profile": {nil, map[string]string{"AWS_PROFILE": "named", "AWS_SHARED_CREDENTIALS_FILE": credentials},
			"AKIANAMED us-east-1"},
	} {
		t.Run(name, func(t *testing.T) {
			setEnv(t, test.env)
			w := tfsim.NewWorld(t, acctest.Region)
			p, err := configure(t, w, test.settings)
			succeed(t, err)
			_, err = p.ReadData(names.CallerIdentity, block.Block{})
			succeed(t, err)
			expectEqual(t, "calls", len(w.Fake.Requests()), 2)
			for _, r := range w.Fake.Requests() {
				expectEqual(t, "key, region and token", strings.TrimSpace(r.AccessKey+" "+r.Region+" "+r.Header.Get("X-Amz-Security-Token")), test.want)
			}
		})
	}
}

func TestRefusedSettings(t *testing.T) {
	skipAll := block.Block{"skip_credentials_validation": true, "skip_requesting_account_id": true}
	ours, other := []string{fakeaws.Account}, []string{"111111111111"}
	for name, test := range map[string]struct {
		settings block.Block
		want     string
	}{
		"no credentials":       {block.Block{"access_key": nil, "secret_key": nil}, "No valid credential sources"},
		"missing profile":      {block.Block{"profile": "missing"}, "missing"},
		"no region":            {block.Block{"region": nil}, "No AWS region is set"},
		"unheard-of region":    {block.Block{"region": "us-middle-9"}, "skip_region_validation"},
		"unvalidated region":   {block.Block{"region": "us-middle-9", "skip_region_validation": true}, ""},
		"allowed":              {block.Block{"allowed_account_ids": ours}, ""},
		"not allowed":          {block.Block{"allowed_account_ids": other}, "not in allowed_account_ids"},
		"forbidden":            {block.Block{"forbidden_account_ids": ours}, "is in forbidden_account_ids"},
		"not forbidden":        {block.Block{"forbidden_account_ids": other}, ""},
		"allowed by role":      {block.Block{"allowed_account_ids": other, "assume_role": one(block.Block{"role_arn": firstRole})}, ""},
		"account not asked":    {with(skipAll, block.Block{"forbidden_account_ids": other}), "cannot be checked"},
		"hole in a chain":      {block.Block{"assume_role": []block.Block{{"role_arn": firstRole}, {}}}, "assume_role[1]"},
		"two default_tags":     {block.Block{"default_tags": []block.Block{{}, {}}}, "Too many default_tags"},
		"short external id":    {block.Block{"assume_role": one(block.Block{"external_id": "x"})}, "2 to 1224 characters"},
		"retry mode":           {block.Block{"retry_mode": "eager"}, "Invalid retry_mode"},
		"S3 endpoint mode":     {block.Block{"s3_us_east_1_regional_endpoint": "near"}, "Invalid s3_us_east_1_regional_endpoint"},
		"metadata mode":        {block.Block{"ec2_metadata_service_endpoint_mode": "IPv5"}, "either IPv6 or IPv4"},
		"missing certificates": {block.Block{"custom_ca_bundle": "no-such-file"}, "no-such-file"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := configure(t, tfsim.NewWorld(t, acctest.Region), withKeys(test.settings))
			expectError(t, err, test.want)
		})
	}
}

func TestSettingsWithoutEffectAreReported(t *testing.T) {
	for want, settings := range map[string]block.Block{
		"assume_role[0].role_arn is blank":       {"assume_role": one(block.Block{})},
		"win over assume_role_with_web_identity": {"assume_role_with_web_identity": one(block.Block{"role_arn": firstRole, "web_identity_token": "token"})},
		"Two endpoints for one service":          {"endpoints": one(block.Block{"s3": "http://a.invalid", "s3api": "http://b.invalid"})},
		"not known yet: assume_role":             {"assume_role": one(block.Block{"role_arn": block.Unknown})},
		"not known yet: allowed_account_ids":     {"allowed_account_ids": []any{block.Unknown}},
		"not known yet: endpoints":               {"endpoints": block.Unknown},
	} {
		if p := tfsim.NewWorld(t, acctest.Region).Provider(t, settings); len(p.Warnings) != 1 || !p.Warned(want) {
			t.Errorf("want one warning that says %q, got %q", want, p.Warnings)
		}
	}
}

func TestAnySettingMayBeUnknown(t *testing.T) {
	setEnv(t, map[string]string{"AWS_REGION": acctest.Region, "AWS_ACCESS_KEY_ID": "AKIAENV", "AWS_SECRET_ACCESS_KEY": "secret"})
	w := tfsim.NewWorld(t, acctest.Region)
	for name := range provider.BlockSchema() {
		p, err := configure(t, w, block.Block{name: block.Unknown})
		if err == nil {
			_, err = p.Plan(&tfsim.Resource{Type: names.LB}, configs(w, "aws")[names.LB])
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSkippingChecks(t *testing.T) {
	w := tfsim.NewWorld(t, acctest.Region)
	w.Fake.Inject(fakeaws.Fault{Times: fakeaws.Lasting, Effect: fakeaws.Refuse(http.StatusForbidden, "InvalidClientTokenId", "who?")})
	_, err := configure(t, w, withKeys(nil))
	expectError(t, err, "validating provider credentials")
	_, err = configure(t, w, withKeys(block.Block{"skip_credentials_validation": true}))
	expectError(t, err, "account ID not previously found")

	w.Fake.ClearRequests()
	w.Provider(t, block.Block{"skip_credentials_validation": true, "skip_requesting_account_id": true})
	expectEqual(t, "calls", len(w.Fake.Requests()), 0)
}

func expectCaller(t *testing.T, p *tfsim.Provider, want string) {
	t.Helper()
	caller, err := p.ReadData(names.CallerIdentity, block.Block{})
	succeed(t, err)
	expectEqual(t, "caller", caller.String("arn"), want)
}

func TestAssumeRoleChain(t *testing.T) {
	w := tfsim.NewWorld(t, acctest.Region)
	p := w.Provider(t, block.Block{"assume_role": []block.Block{{
		"role_arn": firstRole, "session_name": "one", "duration": "2h", "external_id": "outside", "source_identity": "someone",
		"policy": "{}", "policy_arns": []string{readOnly}, "tags": map[string]string{"Team": "edge"}, "transitive_tag_keys": []string{"Team"},
	}, {"role_arn": secondRole, "session_name": "two"}}})
	expectCaller(t, p, "arn:aws:sts::222222222222:assumed-role/second/two")

	calls := w.Fake.Requests("AssumeRole")
	expectEqual(t, "first call", calls[0].Body, fakeaws.Object{
		"RoleArn": firstRole, "RoleSessionName": "one", "DurationSeconds": "7200", "ExternalId": "outside", "SourceIdentity": "someone",
		"Policy": "{}", "PolicyArns": []any{fakeaws.Object{"arn": readOnly}},
		"Tags": []any{fakeaws.Object{"Key": "Team", "Value": "edge"}}, "TransitiveTagKeys": []any{"Team"},
	})
	for _, call := range calls {
		expectEqual(t, "signed by a session", strings.HasPrefix(call.AccessKey, "ASIA"), call.Body["RoleArn"] == secondRole)
	}
}

func TestWebIdentity(t *testing.T) {
	file := writeFile(t, "right")
	session := block.Block{"role_arn": firstRole, "session_name": "web"}
	for name, test := range map[string]struct {
		blocks []block.Block
		env    map[string]string
	}{
		"token":                 {one(with(session, block.Block{"web_identity_token": "right"})), nil},
		"file over environment": {one(with(session, block.Block{"web_identity_token_file": file})), map[string]string{"TF_AWS_WEB_IDENTITY_TOKEN": "wrong"}},
		"environment's token":   {one(session), map[string]string{"TF_AWS_WEB_IDENTITY_TOKEN": "right"}},
		"environment alone":     {nil, map[string]string{"AWS_ROLE_ARN": firstRole, "AWS_ROLE_SESSION_NAME": "web", "AWS_WEB_IDENTITY_TOKEN_FILE": file}},
	} {
		t.Run(name, func(t *testing.T) {
			setEnv(t, test.env)
			w := tfsim.NewWorld(t, acctest.Region)
			p, err := configure(t, w, block.Block{"assume_role_with_web_identity": test.blocks})
			succeed(t, err)
			expectCaller(t, p, "arn:aws:sts::111111111111:assumed-role/first/web")
			expectEqual(t, "token", w.Fake.Requests("AssumeRoleWithWebIdentity")[0].Body["WebIdentityToken"], "right")
		})
	}

	t.Run("then a role", func(t *testing.T) {
		w := tfsim.NewWorld(t, acctest.Region)
		p, err := configure(t, w, block.Block{
			"assume_role_with_web_identity": one(with(session, block.Block{
				"web_identity_token": "right", "duration": "30m", "policy": "{}", "policy_arns": []string{readOnly},
			})),
			"assume_role": one(block.Block{"role_arn": secondRole, "session_name": "two"}),
		})
		succeed(t, err)
		expectCaller(t, p, "arn:aws:sts::222222222222:assumed-role/second/two")
		expectEqual(t, "first call", w.Fake.Requests()[0].Body, fakeaws.Object{
			"RoleArn": firstRole, "RoleSessionName": "web", "WebIdentityToken": "right", "DurationSeconds": "1800",
			"Policy": "{}", "PolicyArns": []any{fakeaws.Object{"arn": readOnly}},
		})
	})
}

func TestInstanceMetadata(t *testing.T) {
	var calls atomic.Int32
	metadata := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		w.Header().Set("X-Aws-Ec2-Metadata-Token-Ttl-Seconds", "300")
		_, _ = fmt.Fprint(w, map[string]string{
			"/latest/api/token":                           "session",
			"/latest/meta-data/iam/security-credentials/": "instance",
			"/latest/meta-data/iam/security-credentials/instance": `{"Code": "Success", "AccessKeyId": "ASIAINSTANCE",
				"SecretAccessKey": "secret", "Token": "token", "Expiration": "2999-01-01T00:00:00Z"}`,
		}[r.URL.Path])
	}))
	defer metadata.Close()
	w := tfsim.NewWorld(t, acctest.Region)
	t.Setenv("AWS_ENDPOINT_URL", serve(t, w.Fake))
	settings := block.Block{"region": acctest.Region, "ec2_metadata_service_endpoint": metadata.URL}

	_, err := tfsim.Configure(t, nil, with(settings, block.Block{"skip_metadata_api_check": "true"}))
	expectError(t, err, "No valid credential sources")
	expectEqual(t, "calls while skipped", calls.Load(), 0)

	_, err = tfsim.Configure(t, nil, with(settings, block.Block{"skip_metadata_api_check": "false"}))
	succeed(t, err)
	expectEqual(t, "key", w.Fake.Requests()[0].AccessKey, "ASIAINSTANCE")
}
