package policy_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

func TestMayAllowSaysNoOnlyWhenSure(t *testing.T) {
	for statement, want := range map[string]bool{
		`{"Effect": "Allow", "Action": "SSM:get*", "Resource": "arn:aws:ssm:*:parameter/sho?"}`:    true,
		`[{"Effect": "Allow", "NotAction": "iam:*", "NotResource": "x"}]`:                          true,
		`{"Effect": "Allow", "Action": ["s3:*", "*"], "Resource": "${aws:PrincipalTag/resource}"}`: true,
		`not JSON`: true,
		`{"Effect": "Deny", "Action": "*", "Resource": "*"}`:                             false,
		`{"Effect": "Allow", "Action": "ssm:GetParameter", "Resource": "*"}`:             false,
		`{"Effect": "Allow", "Action": "*", "Resource": "arn:aws:ssm:*:parameter/Shop"}`: false,
		`{"Effect": "Allow", "Action": "*", "Resource": "arn:aws:ssm:.+"}`:               false,
	} {
		if got := policy.MayAllow(`{"Statement": `+statement+`}`, "ssm:GetParameters", "arn:aws:ssm:us-east-1:123456789012:parameter/shop"); got != want {
			t.Errorf("%s: got %v", statement, got)
		}
	}
}

func TestMayTrustSaysNoOnlyWhenSure(t *testing.T) {
	for principal, want := range map[string]bool{
		`"*"`: true, `{"AWS": "*"}`: true, `{"Service": ["ec2.amazonaws.com", "ecs-tasks.amazonaws.com.cn"]}`: true,
		`{"Service": "ecs.amazonaws.com"}`: false, `{"AWS": "123456789012"}`: false,
	} {
		if got := policy.MayTrust(`{"Statement": {"Effect": "Allow", "Action": "sts:*", "Principal": `+principal+`}}`, "ecs-tasks"); got != want {
			t.Errorf("%s: got %v", principal, got)
		}
	}
}
