package fakeaws_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/iam"
)

func TestTrustPolicies(t *testing.T) {
	w := newWorld(t)
	trust := func(rest string) error {
		return errorOf(w.iam.UpdateAssumeRolePolicy(t.Context(), &iam.UpdateAssumeRolePolicyInput{
			RoleName: new("case"), PolicyDocument: new(`{"Statement":{"Effect":"Allow","Action":["sts:AssumeRole"],` + rest + `}}`),
		}))
	}
	for want, rest := range map[string]string{
		"Invalid principal in policy":      `"Principal":{"AWS":"arn:aws:iam::123456789012:role/none"}`,
		"prohibited field":                 `"Principal":{"AWS":"*"},"Resource":"*"`,
		"Missing required field Principal": `"Sid":"none"`,
		"ACLSizePerRole":                   `"Principal":{"Service":"` + strings.Repeat("s", 2048) + `"}`,
	} {
		wantRefusal(t, trust(rest), want)
	}
	wantEqual(t, "a good one", trust(`"Principal":{"AWS":["111122223333"]}`), nil)
	stored := must(w.iam.GetRole(t.Context(), &iam.GetRoleInput{RoleName: new("case")})).Role.AssumeRolePolicyDocument
	wantEqual(t, "rewritten", must(url.QueryUnescape(*stored)),
		`{"Version":"2008-10-17","Statement":[{"Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:root"},"Action":"sts:AssumeRole"}]}`)
}

func TestManagedPolicies(t *testing.T) {
	w, ctx, role := newWorld(t), t.Context(), new("case")
	document := func(size int) *string {
		return new(`{"Statement":{"Effect":"Allow","Resource":"*","Action":"s3:` + strings.Repeat("a", size) + `"}}`)
	}
	arn := must(w.iam.CreatePolicy(ctx, &iam.CreatePolicyInput{PolicyName: new("p"), PolicyDocument: document(1)})).Policy.Arn
	addVersion := func(size int) error {
		return errorOf(w.iam.CreatePolicyVersion(ctx, &iam.CreatePolicyVersionInput{PolicyArn: arn, PolicyDocument: document(size), SetAsDefault: true}))
	}
	wantRefusal(t, addVersion(6144), "PolicySize")
	for range 4 {
		wantEqual(t, "a new version", addVersion(2), nil)
	}
	wantRefusal(t, addVersion(2), "up to 5 versions")
	wantRefusal(t, errorOf(w.iam.DeletePolicyVersion(ctx, &iam.DeletePolicyVersionInput{PolicyArn: arn, VersionId: new("v5")})), "default version")

	for range 2 {
		must(w.iam.AttachRolePolicy(ctx, &iam.AttachRolePolicyInput{RoleName: role, PolicyArn: arn}))
	}
	wantRefusal(t, errorOf(w.iam.DeleteRole(ctx, &iam.DeleteRoleInput{RoleName: role})), "must detach all policies")
	wantRefusal(t, errorOf(w.iam.DeletePolicy(ctx, &iam.DeletePolicyInput{PolicyArn: arn})), "attached to entities")
	must(w.iam.DetachRolePolicy(ctx, &iam.DetachRolePolicyInput{RoleName: role, PolicyArn: arn}))
	wantRefusal(t, errorOf(w.iam.DeletePolicy(ctx, &iam.DeletePolicyInput{PolicyArn: arn})), "more than one version")

	must(w.iam.CreateInstanceProfile(ctx, &iam.CreateInstanceProfileInput{InstanceProfileName: role}))
	must(w.iam.AddRoleToInstanceProfile(ctx, &iam.AddRoleToInstanceProfileInput{InstanceProfileName: role, RoleName: role}))
	wantRefusal(t, errorOf(w.iam.DeleteRole(ctx, &iam.DeleteRoleInput{RoleName: role})), "instance profile")
}
