package resource

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// GetMetadata adds the list resources, which the plugin SDK does not have.
func (s *Server) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.Protocol.GetMetadata(ctx, req)
	if err != nil {
		return nil, err
	}
	for name, r := range s.resources {
		if r.List != nil {
			resp.ListResources = append(resp.ListResources, tfprotov5.ListResourceMetadata{TypeName: name})
		}
	}
	return resp, nil
}

// GetProviderSchema adds the schemas of the list resources, whose arguments are all strings.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.Protocol.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	resp.ListResourceSchemas = map[string]*tfprotov5.Schema{}
	for name, r := range s.resources {
		if r.List == nil {
			continue
		}
		query := &tfprotov5.SchemaBlock{Description: fmt.Sprintf("Finds each %s, for `terraform query`.", r.Noun), DescriptionKind: tfprotov5.StringKindMarkdown}
		for _, argument := range slices.Sorted(maps.Keys(r.ListSchema)) {
			field := r.ListSchema[argument]
			query.Attributes = append(query.Attributes, &tfprotov5.SchemaAttribute{
				Name: argument, Type: tftypes.String, Required: field.Required, Optional: field.Optional,
				Description: field.Description, DescriptionKind: tfprotov5.StringKindMarkdown,
			})
		}
		resp.ListResourceSchemas[name] = &tfprotov5.Schema{Block: query}
	}
	return resp, nil
}

// ValidateListResourceConfig checks the known values of a query.
func (s *Server) ValidateListResourceConfig(_ context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	_, err := s.decodeQuery(req.TypeName, req.Config)
	return &tfprotov5.ValidateListResourceConfigResponse{Diagnostics: diagnostics(err, nil)}, nil
}

func (s *Server) decodeQuery(typeName string, config *tfprotov5.DynamicValue) (block.Block, error) {
	r := s.resources[typeName]
	if r == nil || r.List == nil {
		return nil, fmt.Errorf("this provider cannot list %q", typeName)
	}
	types := map[string]cty.Type{}
	for name := range r.ListSchema {
		types[name] = cty.String
	}
	query, err := block.Decode(config, cty.Object(types))
	if err != nil {
		return nil, err
	}
	for name, field := range r.ListSchema {
		text, known := query[name].(string)
		if field.Required && text == "" && !block.IsUnknown(query[name]) {
			return nil, block.Path{name}.Problem("Blank required argument", "%s is missing or blank. Give it a value.", name)
		}
		if known && field.ValidateFunc != nil {
			if _, problems := field.ValidateFunc(text, name); len(problems) > 0 {
				return nil, block.Path{name}.Problem("Invalid value", "%s", problems[0])
			}
		}
	}
	return query, nil
}

// ListResource finds objects lazily, page by page.
func (s *Server) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	return &tfprotov5.ListResourceServerStream{Results: func(yield func(tfprotov5.ListResourceResult) bool) {
		if err := s.list(ctx, req, yield); err != nil {
			yield(tfprotov5.ListResourceResult{Diagnostics: diagnostics(err, nil)})
		}
	}}, nil
}

func (s *Server) list(ctx context.Context, req *tfprotov5.ListResourceRequest, yield func(tfprotov5.ListResourceResult) bool) error {
	r, client, err := s.lookUp(req.TypeName)
	if err != nil {
		return err
	}
	query, err := s.decodeQuery(req.TypeName, req.Config)
	if err != nil {
		return err
	}
	if client, err = inRegion(client, query); err != nil {
		return err
	}

	var count int64
	var leftOut []*block.Problem
	for seed, err := range r.List(ctx, client, query) {
		if err != nil {
			return fmt.Errorf("listing each %s: %w", r.Noun, err)
		}
		found, err := r.listed(ctx, client, seed, req.IncludeResource)
		switch {
		case retry.IsNotFound(err):
			continue
		case err != nil:
			// One object that cannot be read should not hide the others.
			leftOut = append(leftOut, &block.Problem{Summary: "Left out of the list", Detail: err.Error()})
			continue
		case !yield(found):
			return nil
		}
		if count++; count == req.Limit {
			break
		}
	}
	// Last, because Terraform may stop reading at a result that has no identity.
	if len(leftOut) > 0 {
		yield(tfprotov5.ListResourceResult{Diagnostics: diagnostics(nil, leftOut)})
	}
	return nil
}

func (r *served) listed(ctx context.Context, client *conns.Client, seed block.Block, whole bool) (tfprotov5.ListResourceResult, error) {
	o, err := r.adopt(client, seed)
	if err == nil && (whole || r.ListGuesses) {
		err = o.refresh(ctx)
	}
	if err != nil {
		return tfprotov5.ListResourceResult{}, err
	}
	encoded, err := o.encode(o.State)
	found := tfprotov5.ListResourceResult{DisplayName: cmp.Or(block.As[string](o.State["name"]), o.ID()), Identity: encoded.identity}
	if whole {
		found.Resource = encoded.state
	}
	return found, err
}
