// Package declared gives Terraform the schemas of the types that the public ECS and load balancer modules
// declare with count = 0. Terraform needs a schema even then. An instance of one is an error.
package declared

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type server struct{ guard.Protocol }

// Add declares the types beside those of next.
func Add(next guard.Protocol) guard.Protocol { return server{next} }

// Refusal follows the type in the summary of the error about an instance.
const Refusal = " needs hashicorp/aws"

func refuse(typeName string) []*tfprotov5.Diagnostic {
	return []*tfprotov5.Diagnostic{{
		Severity: tfprotov5.DiagnosticSeverityError,
		Summary:  typeName + Refusal,
		Detail: "This provider only declares the type, so that modules can hold it with count = 0. To manage one, turn delegation on: " +
			"use `terraform-provider-aws run -stock`, run `eval \"$(terraform-provider-aws setup -stock)\"` in this folder, or set " + names.StockVariable + " to the path of hashicorp/aws. Its state has not been changed.",
	}}
}

func (s server) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.Protocol.GetMetadata(ctx, req)
	if err != nil {
		return nil, err
	}
	for name := range stored() {
		resp.Resources = append(resp.Resources, tfprotov5.ResourceMetadata{TypeName: name})
	}
	return resp, nil
}

func (s server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.Protocol.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	for name := range stored() {
		resp.ResourceSchemas[name] = schemaOf(name)
	}
	return resp, nil
}

// ValidateResourceTypeConfig adds nothing to Terraform's own check against the schema.
func (s server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	if Has(req.TypeName) {
		return &tfprotov5.ValidateResourceTypeConfigResponse{}, nil
	}
	return s.Protocol.ValidateResourceTypeConfig(ctx, req)
}

// UpgradeResourceState is Terraform's first call about any instance in state, so it stands for reads and deletes too.
func (s server) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	if Has(req.TypeName) {
		return &tfprotov5.UpgradeResourceStateResponse{Diagnostics: refuse(req.TypeName)}, nil
	}
	return s.Protocol.UpgradeResourceState(ctx, req)
}

func (s server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	if Has(req.TypeName) {
		return &tfprotov5.PlanResourceChangeResponse{Diagnostics: refuse(req.TypeName)}, nil
	}
	return s.Protocol.PlanResourceChange(ctx, req)
}

// ApplyResourceChange is reached by a plan that was saved under delegation.
func (s server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	if Has(req.TypeName) {
		return &tfprotov5.ApplyResourceChangeResponse{
			Diagnostics: refuse(req.TypeName), NewState: req.PriorState, NewIdentity: req.PlannedIdentity, Private: req.PlannedPrivate,
		}, nil
	}
	return s.Protocol.ApplyResourceChange(ctx, req)
}

func (s server) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	if Has(req.TypeName) {
		return &tfprotov5.ImportResourceStateResponse{Diagnostics: refuse(req.TypeName)}, nil
	}
	return s.Protocol.ImportResourceState(ctx, req)
}
