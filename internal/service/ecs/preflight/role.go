package preflight

import (
	"context"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	iamapi "github.com/aws/aws-sdk-go-v2/service/iam"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
)

// roleName is "" unless the execution role is known and in this account, where IAM can be asked about it.
func (s start) roleName() string {
	if id, err := arn.Parse(s.executionRole); err == nil && id.AccountID == s.Client.AccountID {
		return ecs.ShortName(id.Resource)
	}
	return ""
}

// roleAt is where findings about the role are shown.
func (s start) roleAt() block.Path {
	if s.config != nil {
		return block.Path{"execution_role_arn"}
	}
	return s.at
}

func (s start) isRole(name string) bool { return strings.EqualFold(name, s.roleName()) }

// trust is the execution role's existence and trust policy.
type trust struct {
	exists   existence
	document string
}

func (s start) trust() []requirement {
	if s.roleName() == "" {
		return nil
	}
	return []requirement{&trust{}}
}

func (t *trust) lookUp(ctx context.Context, s start) error {
	out, err := conns.IAM(s.Client).GetRole(ctx, &iamapi.GetRoleInput{RoleName: new(s.roleName())})
	switch {
	case tfawserr.ErrCodeEquals(err, iam.NotFound...):
		t.exists, err = missing, nil
	case err == nil && out.Role != nil:
		t.exists = exists
		t.document, err = iam.Decode(out.Role.AssumeRolePolicyDocument)
	}
	return err
}

func (t *trust) judge(s start) []finding {
	const summary = "ECS cannot assume the execution role"
	if s.willBeMissing(t.exists, "aws_iam_role", s.isRole) {
		return []finding{likely(s.roleAt(), summary, "The execution_role_arn of %s names the role %q, which will not exist. Correct it, or create the role. %s", s.name, s.roleName(), dependsOn)}
	}
	document := t.document
	for _, c := range s.Others("aws_iam_role") {
		if s.isRole(text(c.After, "name")) {
			document = text(c.After, "assume_role_policy")
		}
	}
	if document == "" || policy.MayTrust(document, "ecs-tasks") {
		return nil
	}
	return []finding{likely(s.roleAt(), summary, "The execution_role_arn of %s names the role %q, whose trust policy does not let ECS tasks assume it. "+
		"Allow sts:AssumeRole for the service ecs-tasks.amazonaws.com in its assume_role_policy.", s.name, s.roleName())}
}
