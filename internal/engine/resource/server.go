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
	Actions     map[string]func() *Action
}

// Server answers the calls about the types of a Table, and passes on the rest.
type Server struct {
	guard.Protocol
	resources   map[string]func() *served
	dataSources map[string]func() *servedDataSource
	actions     map[string]func() *servedAction
	client      func() *conns.Client
	activity    activity
}

// NewServer wraps next, which serves the provider block. Client gives nil until next is configured.
func NewServer(next guard.Protocol, table Table, client func() *conns.Client) *Server {
	return &Server{
		Protocol: next, client: client,
		resources: lazily(table.Resources, serve), dataSources: lazily(table.DataSources, serveDataSource), actions: lazily(table.Actions, serveAction),
	}
}

func lazily[Described, Served any](builders map[string]func() Described, prepare func(string, Described) Served) map[string]func() Served {
	prepared := make(map[string]func() Served, len(builders))
	for name, build := range builders {
		prepared[name] = sync.OnceValue(func() Served { return prepare(name, build()) })
	}
	return prepared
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
