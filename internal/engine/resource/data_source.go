package resource

import (
	"context"
	"fmt"
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// DataSource describes a data source. The engine sets the argument region if the schema has it.
type DataSource struct {
	// Noun names the object in errors. It is empty for a data source that calls nothing.
	Noun        string
	Description string
	Schema      arg.Fields
	Rules       plan.Rules
	Timeouts    Timeouts
	// Read is repeated on an incomplete reply, and for a moment on retry.ErrNotFound.
	Read func(context.Context, *Query) error
}

// Query is one read of a data source.
type Query struct {
	// Client is in the data source's region.
	Client *conns.Client
	// Config is the configuration with its defaults. An attribute that AWS is to fill in reads as unset.
	Config   block.Block
	Warnings []*block.Problem

	source *servedDataSource
	found  block.Block
}

// Set records attributes. It drops those that the data source lacks, so a resource's flattener can serve it.
func (q *Query) Set(flattened block.Block) {
	for name, value := range flattened {
		if q.source.Schema[name] != nil {
			q.found[name] = q.source.shape().Observe(name, value, q.Config[name])
		}
	}
}

// SetTags records the tags that AWS holds, without the ignored ones.
func (q *Query) SetTags(held map[string]string) {
	q.Set(block.Block{"tags": q.Client.Tags.Managed(held)})
}

// SetListedTags is SetTags for the outcome of a call that lists tags. A partition that has no tags leaves them null.
func (q *Query) SetListedTags(held map[string]string, err error) error {
	switch {
	case tags.Unsupported(q.Client.Partition, err):
		return nil
	case err != nil:
		return fmt.Errorf("reading tags: %w", err)
	case held == nil:
		return fmt.Errorf("reading tags: %w", retry.ErrIncomplete)
	}
	q.SetTags(held)
	return nil
}

// ReadResource sets the attributes from a resource type's read. The seed is like what its Import.ParseID returns.
func (q *Query) ReadResource(ctx context.Context, t *Type, seed block.Block) error {
	o, err := serve(t.Noun, t).adopt(q.Client, seed)
	if err == nil {
		err = o.read(ctx)
	}
	if err != nil {
		return err
	}
	delete(o.State, "region")
	maps.DeleteFunc(o.State, func(_ string, value any) bool { return value == nil }) // What the read did not set stays null.
	if t.has("tags_all") {
		o.State["tags"] = o.State["tags_all"]
	}
	q.Set(o.State)
	return nil
}

// OnlyMatch returns the one object that a data source's arguments must pick out.
func OnlyMatch[T any](matches []T) (only T, err error) {
	switch len(matches) {
	case 0:
		return only, fmt.Errorf("%w: nothing matches the arguments. Check them, and the account and region", retry.ErrNotFound)
	case 1:
		return matches[0], nil
	default:
		return only, fmt.Errorf("%d objects match. Add arguments until only one does", len(matches))
	}
}

type servedDataSource struct {
	*DataSource
	layout
}

// Declaration returns the data source as the plugin SDK has to know it.
func (d *DataSource) Declaration() *schema.Resource {
	return &schema.Resource{Description: d.Description, Schema: d.Schema, Timeouts: d.Timeouts.declaration()}
}

func serveDataSource(name string, d *DataSource) *servedDataSource {
	return &servedDataSource{d, newLayout(name, d.Declaration(), func() *plan.Shape { return plan.NewShape(d.Schema, d.Rules) })}
}

// ReadDataSource reads a DataSource, or passes the call on with the module's user agent.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	defer s.BeginCall()()
	ctx = withProviderMeta(ctx, req.ProviderMeta)
	source := s.dataSources[req.TypeName]
	if source == nil {
		return s.Protocol.ReadDataSource(ctx, req)
	}
	q := &Query{Client: s.client(), source: source(), found: block.Block{}}
	state, err := q.run(ctx, req.Config)
	return &tfprotov5.ReadDataSourceResponse{State: state, Diagnostics: diagnostics(err, q.Warnings)}, nil
}

func (q *Query) run(ctx context.Context, wire *tfprotov5.DynamicValue) (*tfprotov5.DynamicValue, error) {
	d := q.source
	config, err := block.Decode(wire, d.stateType())
	if err != nil {
		return nil, err
	}
	q.Config = plan.New(d.shape(), nil, config).Desired
	if d.Noun == "" {
		err = d.Read(ctx, q)
	} else {
		err = q.callAWS(ctx, config)
	}
	if err != nil {
		return nil, err
	}
	state := block.Block{schema.TimeoutsConfigKey: config[schema.TimeoutsConfigKey]}
	for name, value := range q.Config {
		// As in hashicorp/aws, an argument that holds nothing is null, and one inside a block is a zero value.
		if elements, isList := value.([]any); value != nil && value != "" && !block.IsUnknown(value) && (!isList || len(elements) > 0) {
			state[name] = d.shape().Observe(name, value, nil)
		}
	}
	maps.Copy(state, q.found)
	return block.Encode(state, d.stateType())
}

func (q *Query) callAWS(ctx context.Context, config block.Block) error {
	if q.Client == nil {
		return errNotConfigured
	}
	timeout, err := q.source.Timeouts.of(config, schema.TimeoutRead)
	if err == nil {
		q.Client, err = inRegion(q.Client, config)
	}
	if err != nil {
		return err
	}
	q.Set(block.Block{"region": q.Client.Region})
	err = retry.Poll(retry.WithTimeout(ctx, timeout), func(ctx context.Context) (bool, error) { return true, q.source.Read(ctx, q) }, retry.NotFoundFor(retry.RecheckWindow))
	if err != nil {
		return fmt.Errorf("reading %s: %w", q.source.Noun, err)
	}
	return nil
}
