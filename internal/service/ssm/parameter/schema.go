package parameter

import (
	"math"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

const (
	insecureValue    = "insecure_value"
	writeOnly        = "value_wo"
	writeOnlyVersion = "value_wo_version"
	hasWriteOnly     = "has_value_wo"

	secureString = string(types.ParameterTypeSecureString)
	intelligent  = string(types.ParameterTierIntelligentTiering)

	// longestValue is the limit of the advanced tier, in bytes.
	longestValue = 8192
)

func arguments() arg.Fields {
	oneValue := arg.ExactlyOneOf("value", insecureValue, writeOnly)
	return arg.Fields{
		"id":   arg.ID("Name of the parameter."),
		"arn":  arg.String("ARN of the parameter. Setting it has no effect.", arg.Computed),
		"name": arg.String("Name of the parameter. One in a hierarchy starts with `/`.", arg.Required, arg.ForceNew),
		"type": arg.String("Type of the parameter.", arg.Required, arg.OneOf(types.ParameterType("").Values()...)),

		"value":          arg.String("The value. Plans hide it, and state holds it in the clear.", arg.Computed, arg.Sensitive, oneValue),
		insecureValue:    arg.String("The value, where it is no secret. Plans show it.", arg.Computed, oneValue),
		writeOnly:        arg.String("The value, kept out of plans and state. It is sent only when `value_wo_version` changes.", arg.WriteOnly, arg.Sensitive, oneValue, arg.Needs(writeOnlyVersion)),
		writeOnlyVersion: arg.Int("A number to change whenever `value_wo` is to be sent.", arg.Between(math.MinInt, math.MaxInt), arg.Needs(writeOnly)),
		hasWriteOnly:     arg.Bool("Whether the value is given as `value_wo`.", arg.ReadOnly),
		"version":        arg.Int("Number of the parameter's current version.", arg.ReadOnly),

		"allowed_pattern": arg.String("A regular expression that AWS holds each value against."),
		"data_type":       arg.String("What AWS checks the value to be, such as `aws:ec2:image`. AWS's default is `text`.", arg.Computed, arg.ForceNew),
		"description":     arg.String("Description of the parameter."),
		"key_id":          arg.String("Id, ARN or alias of the KMS key that encrypts a `SecureString`. AWS's default is `alias/aws/ssm`.", arg.Computed),
		"tier": arg.String("Storage tier. Defaults to the account's setting. A change from `Advanced` to `Standard` replaces the resource.",
			arg.Computed, arg.OneOf(types.ParameterTier("").Values()...)),
		"overwrite": arg.Bool("Whether a parameter that exists may be written over. If omitted, a create may not and an update may."),
		"region":    arg.Region(),
		"tags":      arg.Tags(),
		"tags_all":  arg.TagsAll(),
	}
}

func rules() plan.Rules {
	return plan.Rules{
		"name": {KeepSpelling: true, Same: func(prior, next any) bool { return bare(block.As[string](prior)) == bare(block.As[string](next)) }},
		// Intelligent-Tiering is a way to choose a tier. AWS reports the one that it chose.
		"tier": {Same: func(prior, next any) bool { return next == intelligent && block.As[string](prior) != "" }},
	}
}

// bare drops the first slash of a name, with or without which AWS means the same parameter.
func bare(name string) string { return strings.TrimPrefix(name, "/") }
