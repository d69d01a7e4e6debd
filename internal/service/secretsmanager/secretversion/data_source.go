package secretversion

import (
	"cmp"
	"context"
	"fmt"
	"unicode/utf8"

	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// DataSource returns the data source aws_secretsmanager_secret_version.
func DataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "secret version",
		Description: "A value of a secret in Secrets Manager. State holds it in the clear.",
		Schema: arg.Fields{
			"id":            arg.ID("`secret_id` and the version's id or label, joined by `|`."),
			"secret_id":     arg.String("Name or ARN of the secret.", arg.Required),
			"version_id":    arg.String("Id of the version. It wins over `version_stage`.", arg.Computed),
			"version_stage": arg.String("Label of the version.", arg.Default(current)),
			"region":        arg.LookUpRegion(),
			"arn":           arg.String("ARN of the secret.", arg.ReadOnly),
			"created_date":  arg.String("When the version was made, in RFC 3339.", arg.ReadOnly),
			text:            arg.String("The value, if it was stored as text.", arg.ReadOnly, arg.Sensitive),
			binary:          arg.String("The value, if it was stored as bytes. They are read as UTF-8, not encoded as base64.", arg.ReadOnly, arg.Sensitive),
			stages:          arg.StringSet("Labels of the version.", arg.ReadOnly),
		},
		Read: lookUp,
	}
}

func lookUp(ctx context.Context, q *resource.Query) error {
	in := &api.GetSecretValueInput{SecretId: new(q.Config.String("secret_id")), VersionId: q.Config.StringPointer("version_id")}
	if in.VersionId == nil {
		in.VersionStage = new(cmp.Or(q.Config.String("version_stage"), current))
	}
	id := place(*in.SecretId, *cmp.Or(in.VersionId, in.VersionStage)).String("id")
	found, err := getValue(ctx, q.Client, in)
	if err != nil {
		return fmt.Errorf("%q: %w", id, err)
	}
	if !utf8.Valid(found.SecretBinary) {
		q.Warnings = append(q.Warnings, block.Path{"secret_id"}.Problem("Binary secret is not text",
			"The version holds bytes that are not UTF-8, which a Terraform string cannot, so secret_binary has U+FFFD in their place. Store the value as base64 text."))
	}
	q.Set(block.Block{
		"id": id, "arn": found.ARN, "version_id": found.VersionId, stages: found.VersionStages, "created_date": block.Time(found.CreatedDate),
		text: found.SecretString, binary: string([]rune(string(found.SecretBinary))),
	})
	return nil
}
