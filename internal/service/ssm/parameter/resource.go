// Package parameter holds aws_ssm_parameter and its data source.
package parameter

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Resource returns aws_ssm_parameter.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "SSM parameter",
		Description: "A parameter in Systems Manager Parameter Store.",
		Schema:      arguments(),
		Rules:       rules(),
		Local:       []string{"overwrite"},
		Identity: []resource.IdentityPart{
			{Name: "name", Description: "Name of the parameter.", Same: rules()["name"].Same}, resource.Account, resource.Region,
		},
		TagPolicyType: "ssm:parameter",
		Tags:          &resource.Tagger{Add: addTags, Remove: removeTags, RefusedOnCreate: func(err error) bool { return errors.Is(err, errTagsWithOverwrite) }},
		Naming:        resource.Naming{Key: resource.KeyOf(func(b block.Block) string { return bare(b.String("name")) }), Find: find, OverwriteIf: "overwrite"},
		Recovery: resource.Recovery{
			NotFound:   []string{notFound, "InvalidResourceId"},
			Transients: []retry.Transient{retry.OnCode(retry.PropagationWindow, "TooManyUpdates")},
		},
		Adjust: adjust,
		Check:  check,

		Create:  create,
		Read:    read,
		Changes: []resource.Change{{Of: versioned, Send: update}},
		Delete:  remove,
		Exists: func(ctx context.Context, o *resource.Operation) error {
			_, err := get(ctx, o.Client, o.State.String("name"), false)
			return err
		},

		Import: resource.Import{ParseID: parseID, ID: resource.Attribute("name")},
		List:   resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	}
}

func read(ctx context.Context, o *resource.Operation) error {
	s, err := load(ctx, o, slices.Contains(holders(o), "value"))
	if err != nil {
		return err
	}
	if written, _ := o.Memo.(int64); s.Version < written {
		// AWS checks an image's id after it has answered, and stores nothing if there is no such image.
		return fmt.Errorf("version %d is %w, though AWS accepted it. If data_type is set, check that the value fits it", written, retry.ErrNotFound)
	}
	if err := o.SetListedTags(listTags(ctx, o)); err != nil {
		return err
	}
	s.set(o)
	return nil
}

func (s stored) set(o *resource.Operation) {
	o.Set(block.Block{
		"id": o.State["name"], "name": o.State["name"], "arn": s.ARN, "type": s.Type, "version": s.Version, "data_type": s.settings.DataType,
		"allowed_pattern": s.settings.AllowedPattern, "description": s.settings.Description, "key_id": s.settings.KeyId, "tier": s.settings.Tier,
	})
	if setValue(o, s.Parameter); s.Type != types.ParameterTypeSecureString {
		o.ExpectDifference("key_id")
	}
}

// find tells someone else's parameter from that of a lost create by the value too. A write-only one shows as another value_wo_version.
func find(ctx context.Context, o *resource.Operation) error {
	s, err := load(ctx, o, true)
	if err != nil {
		return err
	}
	if s.set(o); isWriteOnly(o) && *s.Value != newValue(o) {
		o.Set(block.Block{writeOnlyVersion: int(o.Planned.Int(writeOnlyVersion)) + 1})
	}
	return nil
}

func remove(ctx context.Context, o *resource.Operation) error {
	_, err := conns.SSM(o.Client).DeleteParameter(ctx, &api.DeleteParameterInput{Name: o.State.StringPointer("name")})
	return err
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	seed := block.Block{}
	if parsed, err := arn.Parse(id); err == nil && strings.HasPrefix(parsed.Resource, "parameter/") {
		if id, seed["region"] = strings.TrimPrefix(parsed.Resource, "parameter"), parsed.Region; strings.Count(id, "/") == 1 {
			id = bare(id)
		}
	}
	if id == "" || strings.Contains(id, ":") {
		return nil, errors.New("the id must be the parameter's name or ARN, with no version or label")
	}
	seed["id"], seed["name"] = id, id
	return seed, nil
}
