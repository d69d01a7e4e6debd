package parameter

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// errTagsWithOverwrite makes the engine create without tags and add them afterwards.
var errTagsWithOverwrite = errors.New("AWS takes no tags in a call that may overwrite")

func request(o *resource.Operation) *api.PutParameterInput {
	in := &api.PutParameterInput{
		Name: o.Planned.StringPointer("name"), Type: types.ParameterType(o.Planned.String("type")), Value: new(newValue(o)),
		AllowedPattern: new(o.Planned.String("allowed_pattern")), Description: o.Planned.StringPointer("description"),
		Tier: types.ParameterTier(o.Planned.String("tier")), Overwrite: new(false),
	}
	if o.Config["tier"] == intelligent { // The plan has the tier that AWS chose last time.
		in.Tier = types.ParameterTierIntelligentTiering
	}
	if in.Type == types.ParameterTypeSecureString {
		in.KeyId = o.Planned.StringPointer("key_id")
	}
	if o.Prior == nil {
		in.DataType = o.Planned.StringPointer("data_type")
	} else if o.Prior.String("data_type") != "text" { // AWS takes a call without it to mean text.
		in.DataType = o.Prior.StringPointer("data_type")
	}
	return in
}

func create(ctx context.Context, o *resource.Operation) (err error) {
	in := request(o)
	switch {
	case !o.Planned.Bool("overwrite"):
		in.Tags = expandTags(o.Tags)
		err = put(ctx, o, in)
	case len(o.Tags) > 0:
		return errTagsWithOverwrite
	default:
		err = overwrite(ctx, o, in)
	}
	if err == nil {
		o.Set(block.Block{"id": in.Name, "name": in.Name})
	} else if tfawserr.ErrCodeEquals(err, "ParameterAlreadyExists") {
		return fmt.Errorf("%w\n\nChoose another name, import the parameter, or set overwrite = true to write over it", err)
	}
	return err
}

func update(ctx context.Context, o *resource.Operation) error {
	if o.Config.String(writeOnly) != "" && !o.Prior.Bool(hasWriteOnly) {
		o.Notes[noteWriteOnly] = "true"
	}
	return overwrite(ctx, o, request(o))
}

// overwrite makes one new version, or none if AWS holds all that is wanted. PutParameter takes no token,
// so a request that got no clear answer is sent again only if the parameter does not show it.
func overwrite(ctx context.Context, o *resource.Operation, in *api.PutParameterInput) error {
	reading := retry.Untracked(ctx)
	before, err := load(reading, o, true)
	switch {
	case err == nil:
		before.complete(in)
		if before.holds(in) {
			return nil
		}
	case o.Prior != nil, !retry.IsNotFound(err) && !retry.IsDenied(err):
		return err
	}
	if o.Config["overwrite"] == false {
		return block.Path{"overwrite"}.Problem("Parameter not overwritten",
			"The change makes a new version of the parameter, which overwrite = false forbids. Remove the argument, or set it to true.")
	}
	in.Overwrite = new(true)
	ctx = redact.WithSecrets(ctx, func() []string { return []string{*in.Value} }) // It may come from AWS.
	return retry.Write{
		AtMostOnce: true, Attempts: o.Client.MaxAttempts(),
		Send: func(ctx context.Context) error { return put(ctx, o, in) },
		Verify: func() error {
			return retry.Call(reading, func() error {
				after, err := get(reading, o.Client, *in.Name, true)
				if err != nil {
					return err
				}
				if after.Version == before.Version || *after.Value != *in.Value {
					return retry.ErrNotFound
				}
				o.Memo = after.Version
				return nil
			}, retry.NotFoundFor(retry.ReplicaLagWindow))
		},
	}.Do(ctx)
}

// put leaves the number of the new version in Memo.
func put(ctx context.Context, o *resource.Operation, in *api.PutParameterInput) error {
	out, err := conns.SSM(o.Client).PutParameter(ctx, in)
	if in.Tier != "" && tfawserr.ErrMessageContains(err, "ValidationException", "Tier is not supported") { // Some partitions have no tiers.
		in.Tier = ""
		return put(ctx, o, in)
	}
	if err != nil {
		return err
	}
	if out.Version == 0 {
		return retry.ErrIncomplete
	}
	o.Memo = out.Version
	return nil
}

// complete adds to a request what keeps the value and its key as they are, and what clears a description.
func (s stored) complete(in *api.PutParameterInput) {
	if *in.Value == "" {
		in.Value = s.Value
	}
	if in.KeyId == nil && in.Type == types.ParameterTypeSecureString {
		in.KeyId = s.settings.KeyId
	}
	if in.Description == nil && s.settings.Description != nil {
		in.Description = new("")
	}
}

func (s stored) holds(in *api.PutParameterInput) bool {
	same := func(a, b *string) bool { return aws.ToString(a) == aws.ToString(b) }
	return s.settings.Version == s.Version && same(s.Value, in.Value) && s.Type == in.Type &&
		same(s.settings.AllowedPattern, in.AllowedPattern) && same(s.settings.Description, in.Description) &&
		same(s.settings.KeyId, in.KeyId) && (in.DataType == nil || same(s.settings.DataType, in.DataType)) &&
		slices.Contains([]types.ParameterTier{"", s.settings.Tier, types.ParameterTierIntelligentTiering}, in.Tier)
}
