package resource

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// DataSource is a data source that works its attributes out from its arguments alone.
type DataSource struct {
	Schema *schema.Resource
	// Read gets the configuration with its defaults, and returns the computed attributes.
	Read func(config block.Block) (computed block.Block, warnings []*block.Problem, err error)
}

type servedDataSource struct {
	*DataSource
	layout
}

// ReadDataSource reads a DataSource, or passes the call on with the module's user agent.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	source, found := s.dataSources[req.TypeName]
	if !found {
		return s.Protocol.ReadDataSource(withProviderMeta(ctx, req.ProviderMeta), req)
	}
	state, warnings, err := source.read(req.Config)
	return &tfprotov5.ReadDataSourceResponse{State: state, Diagnostics: diagnostics(err, warnings)}, nil
}

func (d servedDataSource) read(wire *tfprotov5.DynamicValue) (*tfprotov5.DynamicValue, []*block.Problem, error) {
	config, err := block.Decode(wire, d.stateType())
	if err != nil {
		return nil, nil, err
	}
	state := plan.New(d.shape(), nil, config).Desired
	computed, warnings, err := d.Read(state)
	if err != nil {
		return nil, warnings, err
	}
	maps.Copy(state, computed)
	for name, value := range state {
		// As in hashicorp/aws, an argument that holds nothing is null, and one inside a block is a zero value.
		if elements, isList := value.([]any); value == nil || value == "" || isList && len(elements) == 0 {
			state[name] = nil
		} else {
			state[name] = d.shape().Observe(name, value, nil)
		}
	}
	encoded, err := block.Encode(state, d.stateType())
	return encoded, warnings, err
}
