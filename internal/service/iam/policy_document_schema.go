package iam

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

const (
	policyVersion2012 = "2012-10-17"
	policyVersion2008 = "2008-10-17"
	defaultEffect     = "Allow"
)

// PolicyDocument is the aws_iam_policy_document data source.
func PolicyDocument() *schema.Resource {
	return &schema.Resource{
		Description:        "Builds a policy in JSON from `statement` blocks and from other documents. It makes no call to AWS.",
		ReadWithoutTimeout: readPolicyDocument,
		Schema: map[string]*schema.Schema{
			"id": {
				Type:        schema.TypeString,
				Optional:    true,
				Computed:    true,
				Description: "Checksum of `json`.",
			},
			"json": {
				Type:        schema.TypeString,
				Computed:    true,
				Description: "The finished policy, indented.",
			},
			"minified_json": {
				Type:        schema.TypeString,
				Computed:    true,
				Description: "The finished policy, on one line.",
			},
			"override_json": retiredDocumentSchema("override_policy_documents"),
			"override_policy_documents": {
				Type:        schema.TypeList,
				Optional:    true,
				Elem:        &schema.Schema{Type: schema.TypeString},
				Description: "Documents merged last, in order. A statement replaces any earlier one with the same `Sid`, and is added otherwise.",
			},
			"policy_id": {
				Type:        schema.TypeString,
				Optional:    true,
				Description: "The policy's `Id`.",
			},
			"source_json": retiredDocumentSchema("source_policy_documents"),
			"source_policy_documents": {
				Type:        schema.TypeList,
				Optional:    true,
				Elem:        &schema.Schema{Type: schema.TypeString},
				Description: "Documents whose statements come first. No `Sid` may occur twice among them.",
			},
			"statement": {
				Type:        schema.TypeList,
				Optional:    true,
				Elem:        policyStatementSchema(),
				Description: "One statement of the policy. In resources, principals and condition values, `&{...}` stands for the policy variable `${...}`.",
			},
			"version": {
				Type:         schema.TypeString,
				Optional:     true,
				Default:      policyVersion2012,
				ValidateFunc: validation.StringInSlice([]string{policyVersion2008, policyVersion2012}, false),
				Description:  "Version of the policy language: `2012-10-17` (the default) or `2008-10-17`, which has no policy variables.",
			},
		},
	}
}

func policyStatementSchema() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{
		"actions": policyValuesSchema("Actions that the statement covers, such as `s3:GetObject`."),
		"condition": {
			Type:        schema.TypeSet,
			Optional:    true,
			Description: "A test that a request must pass for the statement to apply. Blocks with the same `test` and `variable` pool their values.",
			Elem:        policyConditionSchema,
		},
		"effect": {
			Type:         schema.TypeString,
			Optional:     true,
			Default:      defaultEffect,
			ValidateFunc: validation.StringInSlice([]string{"Allow", "Deny"}, false),
			Description:  "`Allow` (the default) or `Deny`.",
		},
		"not_actions":    policyValuesSchema("The statement covers every action but these."),
		"not_principals": principalBlocksSchema("The statement covers every principal but these."),
		"not_resources":  policyValuesSchema("The statement covers every resource but these."),
		"principals":     principalBlocksSchema("Principals that the statement covers."),
		"resources":      policyValuesSchema("ARNs of the resources that the statement covers."),
		"sid": {
			Type:        schema.TypeString,
			Optional:    true,
			Description: "Name of the statement. It replaces a source statement of the same name.",
		},
	}}
}

var policyConditionSchema = &schema.Resource{Schema: map[string]*schema.Schema{
	"test": {
		Type:        schema.TypeString,
		Required:    true,
		Description: "Condition operator, such as `StringEquals`.",
	},
	"values": {
		Type:        schema.TypeList,
		Required:    true,
		Elem:        &schema.Schema{Type: schema.TypeString},
		Description: "Values to compare with.",
	},
	"variable": {
		Type:        schema.TypeString,
		Required:    true,
		Description: "Condition key, such as `aws:SourceVpc`.",
	},
}}

var policyPrincipalSchema = &schema.Resource{Schema: map[string]*schema.Schema{
	"identifiers": {
		Type:        schema.TypeSet,
		Required:    true,
		Elem:        &schema.Schema{Type: schema.TypeString},
		Description: "ARNs, account ids, service names or `*`, according to `type`.",
	},
	"type": {
		Type:        schema.TypeString,
		Required:    true,
		Description: "`AWS`, `Service`, `Federated`, `CanonicalUser` or `*`.",
	},
}}

func policyValuesSchema(description string) *schema.Schema {
	return &schema.Schema{
		Type:        schema.TypeSet,
		Optional:    true,
		Elem:        &schema.Schema{Type: schema.TypeString},
		Description: description,
	}
}

func principalBlocksSchema(description string) *schema.Schema {
	return &schema.Schema{
		Type:        schema.TypeSet,
		Optional:    true,
		Description: description,
		Elem:        policyPrincipalSchema,
	}
}

// retiredDocumentSchema is an argument that hashicorp/aws still declares, but
// takes only when empty.
func retiredDocumentSchema(successor string) *schema.Schema {
	return &schema.Schema{
		Type:         schema.TypeString,
		Optional:     true,
		Deprecated:   "Use " + successor + " instead.",
		ValidateFunc: validation.StringIsEmpty,
		Description:  "Must be empty. Use `" + successor + "` instead.",
	}
}
