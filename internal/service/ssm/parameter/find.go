package parameter

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	api "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/batch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

const notFound = "ParameterNotFound"

// get joins the look-ups of plain names. A reply to several does not say which of them asked by ARN, version or label.
func get(ctx context.Context, client *conns.Client, name string, decrypt bool) (types.Parameter, error) {
	one := func(ctx context.Context, client *conns.Client, name string) (types.Parameter, error) {
		out, err := conns.SSM(client).GetParameter(ctx, &api.GetParameterInput{Name: &name, WithDecryption: &decrypt})
		switch {
		case err != nil:
			return types.Parameter{}, retry.NotFoundOn(err, notFound)
		case out.Parameter == nil || !isWhole(*out.Parameter):
			return types.Parameter{}, retry.ErrIncomplete
		}
		return *out.Parameter, nil
	}
	many := func(ctx context.Context, client *conns.Client, names []string) map[string]types.Parameter {
		out, err := conns.SSM(client).GetParameters(retry.Optional(ctx), &api.GetParametersInput{Names: names, WithDecryption: &decrypt})
		if err != nil {
			return nil
		}
		return byName(slices.DeleteFunc(out.Parameters, func(p types.Parameter) bool { return !isWhole(p) }), func(p types.Parameter) string { return *p.Name })
	}
	if strings.Contains(name, ":") {
		return one(ctx, client, name)
	}
	return batch.Batcher[types.Parameter]{Scope: strconv.FormatBool(decrypt), Size: 10, One: one, Many: many}.Get(ctx, client, name)
}

func isWhole(p types.Parameter) bool { return p.Name != nil && p.Value != nil && p.Type != "" }

func byName[T any](items []T, name func(T) string) map[string]T {
	found := make(map[string]T, len(items))
	for _, item := range items {
		found[name(item)] = item
	}
	return found
}

// settings looks up all that GetParameter leaves out. AWS allows few of these calls a second.
var settings = batch.Batcher[types.ParameterMetadata]{
	Size: mostPerPage,
	One: func(ctx context.Context, client *conns.Client, name string) (types.ParameterMetadata, error) {
		for found, err := range describe(ctx, client, name) {
			return found, err
		}
		return types.ParameterMetadata{}, errNotDescribed
	},
	Many: func(ctx context.Context, client *conns.Client, names []string) map[string]types.ParameterMetadata {
		found := map[string]types.ParameterMetadata{}
		for p, err := range describe(retry.Optional(ctx), client, names...) {
			if err == nil {
				found[*p.Name] = p
			}
		}
		return found
	},
}

const mostPerPage = 50

// errNotDescribed is no "not found": the list lags behind GetParameter, which has just seen the parameter.
var errNotDescribed = fmt.Errorf("%w: DescribeParameters does not list the parameter", retry.ErrIncomplete)

// describe yields the named parameters, or all.
func describe(ctx context.Context, client *conns.Client, names ...string) iter.Seq2[types.ParameterMetadata, error] {
	in := &api.DescribeParametersInput{MaxResults: new(int32(mostPerPage))}
	if len(names) > 0 {
		in.ParameterFilters = []types.ParameterStringFilter{{Key: new("Name"), Option: new("Equals"), Values: names}}
	}
	return resource.Pages(func(token *string) ([]types.ParameterMetadata, *string, error) {
		in.NextToken = token
		out, err := conns.SSM(client).DescribeParameters(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		if out.Parameters == nil || slices.ContainsFunc(out.Parameters, func(p types.ParameterMetadata) bool { return p.Name == nil || p.Type == "" }) {
			return nil, nil, retry.ErrIncomplete
		}
		return out.Parameters, out.NextToken, nil
	})
}

// stored is all that AWS holds of a parameter, but for its tags.
type stored struct {
	types.Parameter
	settings types.ParameterMetadata
}

func load(ctx context.Context, o *resource.Operation, decrypt bool) (s stored, err error) {
	if s.Parameter, err = get(ctx, o.Client, o.State.String("name"), decrypt); err != nil {
		return s, err
	}
	window := retry.RecheckWindow
	if o.Planned != nil {
		window = retry.ReadAfterWriteWindow
	}
	err = retry.Call(ctx, func() (err error) {
		s.settings, err = settings.Get(ctx, o.Client, *s.Name)
		return err
	}, retry.On(errNotDescribed, window))
	return s, err
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Seeds(describe(ctx, client), func(p types.ParameterMetadata) block.Block { return block.Block{"id": p.Name, "name": p.Name} })
}
