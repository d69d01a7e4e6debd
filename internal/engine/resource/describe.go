package resource

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// GetMetadata adds the names of the table's types.
func (s *Server) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.Protocol.GetMetadata(ctx, req)
	if err != nil {
		return nil, err
	}
	for name, r := range s.resources {
		resp.Resources = append(resp.Resources, tfprotov5.ResourceMetadata{TypeName: name})
		if r().List.Each != nil {
			resp.ListResources = append(resp.ListResources, tfprotov5.ListResourceMetadata{TypeName: name})
		}
	}
	for name := range s.actions {
		resp.Actions = append(resp.Actions, tfprotov5.ActionMetadata{TypeName: name})
	}
	for name := range s.dataSources {
		resp.DataSources = append(resp.DataSources, tfprotov5.DataSourceMetadata{TypeName: name})
	}
	return resp, nil
}

// GetProviderSchema adds the schemas of the table's types.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.Protocol.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	for name, r := range s.resources {
		resp.ResourceSchemas[name] = r().declared.ProtoSchema(ctx)()
		if r().List.Each != nil {
			resp.ListResourceSchemas[name] = schemaWithoutID(ctx, r().listDeclaration())
		}
	}
	for name, a := range s.actions {
		resp.ActionSchemas[name] = &tfprotov5.ActionSchema{Schema: schemaWithoutID(ctx, a().declared)}
	}
	for name, source := range s.dataSources {
		resp.DataSourceSchemas[name] = source().declared.ProtoSchema(ctx)()
	}
	return resp, nil
}

// GetResourceIdentitySchemas describes the identity of each type that has one.
func (s *Server) GetResourceIdentitySchemas(ctx context.Context, _ *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	schemas := map[string]*tfprotov5.ResourceIdentitySchema{}
	for name, r := range s.resources {
		if describe := r().declared.ProtoIdentitySchema(ctx); describe != nil {
			schemas[name] = describe()
		}
	}
	return &tfprotov5.GetResourceIdentitySchemasResponse{IdentitySchemas: schemas}, nil
}
