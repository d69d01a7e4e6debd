package policydocument

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const (
	policyVersion2012 = "2012-10-17"
	policyVersion2008 = "2008-10-17"
)

// DataSource returns aws_iam_policy_document.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Description: "Builds a policy in JSON from `statement` blocks and from other documents. It makes no call to AWS.",
		Schema: arg.Fields{
			"id":            arg.ID("Checksum of `json`."),
			"json":          arg.String("The finished policy, indented.", arg.ReadOnly),
			"minified_json": arg.String("The finished policy, on one line.", arg.ReadOnly),
			"override_json": retiredFor("override_policy_documents"),
			"override_policy_documents": arg.StringList(
				"Documents merged last, in order. A statement replaces any earlier one with the same `Sid`, and is added otherwise."),
			"policy_id":               arg.String("The policy's `Id`."),
			"source_json":             retiredFor("source_policy_documents"),
			"source_policy_documents": arg.StringList("Documents whose statements come first. No `Sid` may occur twice among them."),
			"statement": arg.BlockList("One statement of the policy. In resources, principals and condition values, "+
				"`&{...}` stands for the policy variable `${...}`.", statementSchema()),
			"version": arg.String("Version of the policy language. The older one has no policy variables.",
				arg.Default(policyVersion2012), arg.OneOf(policyVersion2008, policyVersion2012)),
		},
		Read: read,
	}
}

func statementSchema() arg.Fields {
	return arg.Fields{
		"actions": arg.StringSet("Actions that the statement covers, such as `s3:GetObject`."),
		"condition": arg.BlockSet("A test that a request must pass for the statement to apply. "+
			"Blocks with the same `test` and `variable` pool their values.", conditionSchema),
		"effect":         arg.String("Whether the statement grants or forbids.", arg.Default("Allow"), arg.OneOf("Allow", "Deny")),
		"not_actions":    arg.StringSet("The statement covers every action but these."),
		"not_principals": arg.BlockSet("The statement covers every principal but these.", principalSchema),
		"not_resources":  arg.StringSet("The statement covers every resource but these."),
		"principals":     arg.BlockSet("Principals that the statement covers.", principalSchema),
		"resources":      arg.StringSet("ARNs of the resources that the statement covers."),
		"sid":            arg.String("Name of the statement. It replaces a source statement of the same name."),
	}
}

var conditionSchema = arg.Fields{
	"test":     arg.String("Condition operator, such as `StringEquals`.", arg.Required),
	"values":   arg.StringList("Values to compare with.", arg.Required),
	"variable": arg.String("Condition key, such as `aws:SourceVpc`.", arg.Required),
}

var principalSchema = arg.Fields{
	"identifiers": arg.StringSet("ARNs, account ids, service names or `*`, according to `type`.", arg.Required),
	"type":        arg.String("`AWS`, `Service`, `Federated`, `CanonicalUser` or `*`.", arg.Required),
}

// retiredFor is an argument that hashicorp/aws still declares, but takes only when empty.
func retiredFor(successor string) *schema.Schema {
	return arg.String("Must be empty. Use `"+successor+"` instead.",
		arg.Check("empty (use "+successor+")", func(string) bool { return false }), arg.Deprecated("Use "+successor+" instead."))
}
