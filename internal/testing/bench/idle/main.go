// Idle is a provider that does nothing: the floor under any provider's time. It serves the schemas in
// $IDLE_SCHEMA, as `terraform providers schema -json` prints them, and finds that nothing ever changes.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

func main() {
	for _, variable := range []string{"TF_LOG_SDK", "TF_LOG_SDK_PROTO"} {
		must(0, os.Setenv(variable, "off"))
	}
	var printed tfjson.ProviderSchemas
	must(0, json.Unmarshal(must(os.ReadFile(os.Getenv("IDLE_SCHEMA"))), &printed))
	for address, s := range printed.Schemas {
		p := provider{schema: &tfprotov5.GetProviderSchemaResponse{
			Provider: convert(s.ConfigSchema), ResourceSchemas: convertAll(s.ResourceSchemas), DataSourceSchemas: convertAll(s.DataSourceSchemas),
			ServerCapabilities: &tfprotov5.ServerCapabilities{GetProviderSchemaOptional: true},
		}}
		must(0, tf5server.Serve(address, func() tfprotov5.ProviderServer { return p }))
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func convertAll(schemas map[string]*tfjson.Schema) map[string]*tfprotov5.Schema {
	converted := map[string]*tfprotov5.Schema{}
	for name, s := range schemas {
		converted[name] = convert(s)
	}
	return converted
}

func convert(s *tfjson.Schema) *tfprotov5.Schema {
	return &tfprotov5.Schema{Version: int64(s.Version), Block: convertBlock(s.Block)}
}

var nestings = map[tfjson.SchemaNestingMode]tfprotov5.SchemaNestedBlockNestingMode{
	tfjson.SchemaNestingModeSingle: tfprotov5.SchemaNestedBlockNestingModeSingle,
	tfjson.SchemaNestingModeList:   tfprotov5.SchemaNestedBlockNestingModeList,
	tfjson.SchemaNestingModeSet:    tfprotov5.SchemaNestedBlockNestingModeSet,
}

func convertBlock(b *tfjson.SchemaBlock) *tfprotov5.SchemaBlock {
	converted := &tfprotov5.SchemaBlock{}
	for name, a := range b.Attributes {
		converted.Attributes = append(converted.Attributes, &tfprotov5.SchemaAttribute{
			Name: name, Required: a.Required, Optional: a.Optional, Computed: a.Computed,
			Type: must(tftypes.ParseJSONType(must(json.Marshal(a.AttributeType)))), //nolint:staticcheck // It has no successor.
		})
	}
	for name, nested := range b.NestedBlocks {
		converted.BlockTypes = append(converted.BlockTypes, &tfprotov5.SchemaNestedBlock{TypeName: name, Nesting: nestings[nested.NestingMode], Block: convertBlock(nested.Block)})
	}
	return converted
}

// provider answers the calls of a validate and a plan. Any other is a nil dereference.
type provider struct {
	tfprotov5.ProviderServer
	schema *tfprotov5.GetProviderSchemaResponse
}

func (p provider) GetProviderSchema(context.Context, *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	return p.schema, nil
}

func (provider) GetResourceIdentitySchemas(context.Context, *tfprotov5.GetResourceIdentitySchemasRequest) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	return &tfprotov5.GetResourceIdentitySchemasResponse{}, nil
}

func (provider) PrepareProviderConfig(context.Context, *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return &tfprotov5.PrepareProviderConfigResponse{}, nil
}

func (provider) ConfigureProvider(context.Context, *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return &tfprotov5.ConfigureProviderResponse{}, nil
}

func (provider) ValidateResourceTypeConfig(context.Context, *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return &tfprotov5.ValidateResourceTypeConfigResponse{}, nil
}

func (provider) ValidateDataSourceConfig(context.Context, *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return &tfprotov5.ValidateDataSourceConfigResponse{}, nil
}

func (provider) UpgradeResourceState(_ context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return &tfprotov5.UpgradeResourceStateResponse{UpgradedState: &tfprotov5.DynamicValue{JSON: req.RawState.JSON}}, nil
}

func (provider) ReadResource(_ context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return &tfprotov5.ReadResourceResponse{NewState: req.CurrentState}, nil
}

func (provider) PlanResourceChange(_ context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return &tfprotov5.PlanResourceChangeResponse{PlannedState: req.PriorState, UnsafeToUseLegacyTypeSystem: true}, nil
}

// ReadDataSource knows only aws_iam_policy_document, whose json a resource requires.
func (provider) ReadDataSource(context.Context, *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return &tfprotov5.ReadDataSourceResponse{State: &tfprotov5.DynamicValue{JSON: []byte(`{"json": "{}", "statement": []}`)}}, nil
}
