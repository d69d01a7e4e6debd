package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// ValidateListResourceConfig checks the known values of a query.
func (s *Server) ValidateListResourceConfig(_ context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	_, err := s.decodeQuery(req.TypeName, req.Config)
	return &tfprotov5.ValidateListResourceConfigResponse{Diagnostics: diagnostics(err, nil)}, nil
}

func (s *Server) decodeQuery(typeName string, config *tfprotov5.DynamicValue) (block.Block, error) {
	if s.resources[typeName] == nil || s.resources[typeName]().List.Each == nil {
		return nil, fmt.Errorf("this provider cannot list %q", typeName)
	}
	r := s.resources[typeName]()
	query, err := block.Decode(config, typeWithoutID(r.listDeclaration()))
	if err != nil {
		return nil, err
	}
	for name, field := range r.List.Schema {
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
	for seed, err := range r.List.Each(ctx, client, query) {
		var found tfprotov5.ListResourceResult
		if err == nil {
			found, err = r.listed(ctx, client, seed, req.IncludeResource)
		} else if _, aboutOne := errors.AsType[unreadable](err); !aboutOne {
			return fmt.Errorf("listing each %s: %w", r.Noun, err)
		}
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
	if err == nil && whole {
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

// LeftOut marks an error in List.Each as being about one object, so that the list goes on without it.
func LeftOut(err error) error { return unreadable{err} }

type unreadable struct{ error }

func (u unreadable) Unwrap() error { return u.error }
