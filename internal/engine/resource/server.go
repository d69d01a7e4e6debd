package resource

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
)

// Table lists types by name. Each is built when a call first needs it.
type Table struct {
	Resources   map[string]func() *Type
	DataSources map[string]func() *DataSource
}

// Server answers the calls about the types of a Table, and passes on the rest.
type Server struct {
	guard.Protocol
	resources   map[string]func() *served
	dataSources map[string]func() *servedDataSource
	client      func() *conns.Client
}

// NewServer wraps next, which serves the provider block. Client gives nil until next is configured.
func NewServer(next guard.Protocol, table Table, client func() *conns.Client) *Server {
	s := &Server{Protocol: next, resources: map[string]func() *served{}, dataSources: map[string]func() *servedDataSource{}, client: client}
	for name, build := range table.Resources {
		s.resources[name] = sync.OnceValue(func() *served { return serve(name, build()) })
	}
	for name, build := range table.DataSources {
		s.dataSources[name] = sync.OnceValue(func() *servedDataSource { return serveDataSource(name, build()) })
	}
	return s
}

var errNotConfigured = errors.New("the provider is not configured")

func (s *Server) lookUp(typeName string) (*served, *conns.Client, error) {
	resource, client := s.resources[typeName], s.client()
	if resource == nil {
		return nil, nil, fmt.Errorf("this provider has no resource type %q", typeName)
	}
	if client == nil {
		return nil, nil, errNotConfigured
	}
	return resource(), client, nil
}

var providerMetaType = cty.Object(map[string]cty.Type{"user_agent": cty.List(cty.String)})

func withProviderMeta(ctx context.Context, wire *tfprotov5.DynamicValue) context.Context {
	// Terraform has checked it against the schema, and a user agent is not worth failing for.
	meta, _ := block.Decode(wire, providerMetaType)
	return conns.WithUserAgent(ctx, meta.Strings("user_agent"))
}

// inRegion returns the client for the region that a state, a plan or a query names.
func inRegion(client *conns.Client, b block.Block) (*conns.Client, error) {
	regional, err := client.In(block.As[string](b["region"]))
	if err != nil {
		return nil, block.Path{"region"}.Problem("Invalid region", "%s.", err)
	}
	return regional, nil
}
