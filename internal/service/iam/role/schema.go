package role

import (
	"strings"
	"unicode/utf8"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/iam"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/policydoc"
)

const (
	inline          = "inline_policy"
	managed         = "managed_policy_arns"
	shortestSession = 3600
)

func arguments() arg.Fields {
	return arg.Fields{
		"arn":         arg.String("ARN of the role.", arg.ReadOnly),
		trust.Name:    policydoc.Declare("Who may assume the role"),
		"create_date": arg.String("When the role was made, in RFC 3339.", arg.ReadOnly),
		"description": arg.String("What the role is for.", arg.Check("at most 1000 characters, with no curly quotes", func(text string) bool {
			return utf8.RuneCountInString(text) <= 1000 && !strings.ContainsAny(text, "“‘")
		})),
		"force_detach_policies": arg.Bool("Whether a delete first removes even the policies that state does not list.", arg.Default(false)),
		"id":                    arg.ID("Name of the role."),
		inline: arg.BlockSet("Inline policies of the role. If written, any others are deleted, and one empty block deletes all.", arg.Fields{
			"name":   arg.String("Name of the policy.", iam.NameOfAtMost(iam.LongestPolicyName)),
			"policy": arg.String("Policy document, as JSON.", policydoc.Syntax),
		}, arg.Computed, arg.Deprecated("Use aws_iam_role_policy instead.")),
		managed: arg.StringSet("Managed policies of the role. If written, any others are detached.",
			arg.Computed, arg.ARN, arg.Deprecated("Use aws_iam_role_policy_attachment instead.")),
		"max_session_duration": arg.Int("Longest session, in seconds.", arg.Default(shortestSession), arg.Between(shortestSession, 43200)),
		"name":                 iam.Name("role", iam.LongestRoleName),
		"name_prefix":          iam.NamePrefix(iam.LongestRoleName),
		"path":                 iam.Path(),
		"permissions_boundary": arg.String("ARN of the managed policy that limits what the role can be granted.", arg.ARN),
		"tags":                 arg.Tags(),
		"tags_all":             arg.TagsAll(),
		"unique_id":            arg.String("Unique id of the role.", arg.ReadOnly),
	}
}
