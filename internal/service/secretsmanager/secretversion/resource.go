// Package secretversion holds aws_secretsmanager_secret_version and its data source.
package secretversion

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"math"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/secretsmanager"
)

const (
	text             = "secret_string"
	binary           = "secret_binary"
	writeOnly        = "secret_string_wo"
	writeOnlyVersion = "secret_string_wo_version"
	hasWriteOnly     = "has_secret_string_wo"
	stages           = "version_stages"
)

// Resource returns aws_secretsmanager_secret_version.
func Resource() *resource.Type {
	const replaces = " Another value makes a new version."
	return &resource.Type{
		Noun:        "secret version",
		Description: "A value of a secret in Secrets Manager. A destroy takes its labels off, but for `AWSCURRENT`, which AWS lets only move.",
		Schema: arg.Fields{
			"id":         arg.ID("`secret_id` and `version_id`, joined by `|`."),
			"arn":        arg.String("ARN of the secret.", arg.ReadOnly),
			"secret_id":  arg.String("Name or ARN of the secret.", arg.Required, arg.ForceNew),
			"version_id": arg.String("Id of the version.", arg.ReadOnly),
			text:         arg.String("The value, as text. Plans hide it, and state holds it in the clear."+replaces, arg.Sensitive, arg.Excludes(binary, writeOnly)),
			binary: arg.String("The value, as bytes in base64. Plans hide it, and state holds it in the clear."+replaces, arg.Sensitive, arg.Excludes(text, writeOnly),
				arg.Check("base64, as filebase64() and base64encode() make it", isBase64)),
			writeOnly: arg.String("The value, as text that is kept out of plans and state. It is sent only when `secret_string_wo_version` changes.",
				arg.WriteOnly, arg.Sensitive, arg.Excludes(text, binary), arg.Needs(writeOnlyVersion)),
			writeOnlyVersion: arg.Int("A number to change whenever `secret_string_wo` is to be sent as a new version.",
				arg.Between(math.MinInt, math.MaxInt), arg.Needs(writeOnly)),
			hasWriteOnly: arg.Bool("Whether the value is given as `secret_string_wo`.", arg.ReadOnly),
			stages:       arg.StringSet("Labels of the version. Each moves here from the version that has it. AWS's default is `AWSCURRENT`.", arg.Computed),
			"region":     arg.Region(),
		},
		Rules: plan.Rules{binary: {KeepSpelling: true, Same: func(prior, next any) bool { return bytes.Equal(decode(prior), decode(next)) }}},
		Identity: []resource.IdentityPart{
			{Name: "secret_id", Description: "Name or ARN of the secret."}, {Name: "version_id", Description: "Id of the version."}, resource.Account, resource.Region,
		},
		Naming:    resource.Naming{Key: resource.KeyOf(importID), Find: find},
		Relations: resource.Relations{Parents: parents},
		Recovery: resource.Recovery{
			NotFound: []string{"ResourceNotFoundException"},
			// The secret may have been made a moment ago.
			Transients: []retry.Transient{retry.OnCode(retry.ReplicaLagWindow, "ResourceNotFoundException")},
		},
		Adjust:    adjust,
		Check:     check,
		Preflight: confirmSameValue,

		Create:  create,
		Read:    read,
		Changes: []resource.Change{{Of: []string{stages, hasWriteOnly}, Send: setStages}},
		Delete:  remove,
		Exists:  stillLabelled,

		Import: resource.Import{ParseID: parseID, ID: importID},
		List: resource.List{
			Schema: arg.Fields{"secret_id": arg.String("Name or ARN of the secret whose versions are listed.", arg.Required), "region": arg.ListRegion()},
			Each:   list,
		},
	}
}

func isBase64(value string) bool {
	_, err := base64.StdEncoding.DecodeString(value)
	return err == nil
}

func decode(value any) []byte {
	decoded, _ := base64.StdEncoding.DecodeString(block.As[string](value)) // The schema has checked it.
	return decoded
}

// parents has none for an ARN, which changes when the secret is replaced, so that Terraform sees it.
func parents(state block.Block) []ledger.Key {
	if secret := state.String("secret_id"); !arn.IsARN(secret) {
		return []ledger.Key{secretsmanager.SecretKey(secret)}
	}
	return nil
}

func place(secret, version string) block.Block {
	return block.Block{"id": secret + "|" + version, "secret_id": secret, "version_id": version}
}

func importID(state block.Block) string {
	return place(state.String("secret_id"), state.String("version_id")).String("id")
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	secret, version, _ := strings.Cut(id, "|")
	if secret == "" || version == "" {
		return nil, errors.New("the id must be SECRET_ID|VERSION_ID")
	}
	return place(secret, version), nil
}

// create chooses the version's id before the first request, and AWS makes no second version with one id.
func create(ctx context.Context, o *resource.Operation) error {
	if o.Config == nil && !hasValue(o.Planned) {
		return resource.ErrNeedsConfig
	}
	if o.State.String("version_id") == "" {
		o.State["version_id"] = *secretsmanager.NewToken()
	}
	in := &api.PutSecretValueInput{
		SecretId: o.Planned.StringPointer("secret_id"), ClientRequestToken: o.State.StringPointer("version_id"),
		SecretString: cmp.Or(o.Config.StringPointer(writeOnly), o.Planned.StringPointer(text)), SecretBinary: block.NilIfEmpty(decode(o.Planned[binary])),
		VersionStages: block.NilIfEmpty(o.Planned.Strings(stages)),
	}
	_, err := conns.SecretsManager(o.Client).PutSecretValue(ctx, in)
	if err == nil {
		o.Set(place(*in.SecretId, *in.ClientRequestToken))
	}
	return err
}

// find has nothing to look for before create has chosen an id.
func find(ctx context.Context, o *resource.Operation) error {
	if o.State.String("version_id") == "" {
		return retry.ErrNotFound
	}
	return read(ctx, o)
}

func hasValue(b block.Block) bool { return b.String(text) != "" || b.String(binary) != "" }

// keepsValue reports whether state holds the value, as it does once a configuration has given it as secret_string or secret_binary.
// An import cannot see the configuration, so it reads no value: that may be given as secret_string_wo.
func keepsValue(o *resource.Operation) bool {
	return o.Config.String(writeOnly) == "" && !o.Written().Bool(hasWriteOnly) &&
		(hasValue(o.Written()) || o.Prior != nil && block.IsUnknown(o.Planned[hasWriteOnly])) // See planValue on ignore_changes.
}

func read(ctx context.Context, o *resource.Operation) error {
	found, err := describe(ctx, o)
	if err != nil {
		return err
	}
	if !keepsValue(o) {
		found.SecretString, found.SecretBinary = nil, nil
	}
	o.Set(place(o.State.String("secret_id"), o.State.String("version_id")))
	o.Set(block.Block{"arn": found.ARN, text: found.SecretString, binary: base64.StdEncoding.EncodeToString(found.SecretBinary), stages: found.VersionStages})
	if o.Config.String(writeOnly) != "" {
		o.Set(block.Block{hasWriteOnly: true})
	}
	if o.Planned != nil && settles(o.Planned.Strings(stages), found.VersionStages) {
		o.ExpectDifference(stages)
	}
	return nil
}
