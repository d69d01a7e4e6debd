package delegate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// router gives each call to the provider that serves its type, this one or stock, or to both.
type router struct {
	own     ownProvider
	omitted omissions

	// Without a usable binary there is no stock, and unusable answers every
	// call: Terraform shows a diagnostic far better than a failure to start.
	stock    *stock
	unusable error

	mu     sync.Mutex
	cached *routing
}

// ownProvider is what the router knows of this provider.
type ownProvider struct {
	schema     *tfprotov5.GetProviderSchemaResponse
	identities map[string]*tfprotov5.ResourceIdentitySchema
	rules      ownership.Rules
	observer   StockObserver
}

// routing says how the provider block is translated for this provider, and which types it serves.
type routing struct {
	settings settings
	ownTypes ownTypes
}

func newRouter(own ownProvider, path string, omitted omissions) *router {
	if path == "" {
		return &router{unusable: fmt.Errorf("%s hands types to hashicorp/aws, but %s does not say where that is. "+
			"Run `terraform-provider-aws setup -stock`, or unset %[1]s", names.StockTypesVariable, names.StockVariable)}
	}
	b, err := locate(path)
	if err != nil {
		return &router{unusable: err}
	}
	// Terraform reads logs from this os.Stderr, which go-plugin is about to replace.
	return &router{own: own, omitted: omitted, stock: newStock(b, newCache(b), os.Stderr)}
}

func (r *router) close() {
	if r.stock != nil {
		r.stock.close()
	}
}

// routing is worked out on first use. A failure is not kept, because a new child may succeed where one crashed.
func (r *router) routing() (*routing, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cached != nil || r.unusable != nil {
		return r.cached, r.unusable
	}
	stock, err := r.schemaSummary(r.stock.running)
	if err != nil {
		return nil, err
	}
	s, err := newSettings(r.own.schema, stock)
	if err = errors.Join(err, r.own.rules.Check(stock.Types), r.omitted.check(stock.Types)); err != nil {
		return nil, err
	}
	r.cached = &routing{s, chooseOwnTypes(r.own.schema, stock, r.own.rules)}
	return r.cached, nil
}

// ownHandler passes a request to this provider's own server.
type ownHandler func(context.Context, message) (message, error)

func (r *router) unary(ctx context.Context, req any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
	m, ok := findMethod(info.FullMethod)
	if !ok {
		return handler(ctx, req)
	}
	request, err := asMessage(req)
	if err != nil {
		return nil, err
	}
	own := func(ctx context.Context, request message) (message, error) {
		reply, err := handler(ctx, request.Interface())
		if err != nil {
			return message{}, err
		}
		return asMessage(reply)
	}

	reply, err := r.route(ctx, m, request, own)
	switch {
	case err == nil:
		return reply.Interface(), nil
	case m.Name() == "Stop", status.Code(err) == codes.Unimplemented:
		return nil, err
	default:
		return failedReply(m, request, err).Interface(), nil
	}
}

func (r *router) route(ctx context.Context, m method, request message, own ownHandler) (message, error) {
	if m.Name() == "Stop" && r.stock != nil {
		reply, err := own(ctx, request)
		return reply, errors.Join(err, r.stock.stop(ctx, m, request))
	}
	t, err := r.routing()
	if err != nil {
		return message{}, err
	}
	switch m.Name() {
	case "GetSchema", "GetResourceIdentitySchemas", "GetFunctions", "GetMetadata":
		return r.describe(ctx, t, m, request, own)
	case "PrepareProviderConfig", "Configure":
		return r.configure(ctx, t.settings, m, request, own)
	}
	if !t.ownTypes.owns(m, request) {
		return r.callStock(ctx, m, request)
	}
	if !t.settings.sameMeta {
		// It holds only text for the User-Agent header, which we can do without.
		request.drop("provider_meta")
	}
	return own(ctx, request)
}

func (r *router) callStock(ctx context.Context, m method, request message) (message, error) {
	defer r.own.observer.BeginCallToStock()()
	reply, err := r.stock.call(ctx, m, request)
	if err != nil || m.Name() != "PlanResourceChange" {
		return reply, err
	}
	prior, config, after := request.part("prior_state"), request.part("config"), reply.part("planned_state")
	// The plugin SDK lists id as a cause of replacement in a create too.
	replaces := !prior.isNull() && !config.isNull() && reply.get("requires_replace").List().Len() > 0
	r.own.observer.NotePlanByStock(request.text("type_name"), prior.isNull(), replaces, func() (_, _, _ block.Block) {
		return prior.values(), config.values(), after.values()
	})
	return reply, nil
}

// failedReply stands in for a reply that never came. Terraform stores what an
// apply returns even beside an error, so this one hands back what it was given.
func failedReply(m method, request message, err error) message {
	d := diagnosticOf(err)
	reply := m.newReply()
	if m.Name() == "ApplyResourceChange" {
		reply.copyField("new_state", request, "prior_state")
		reply.copyField("private", request, "planned_private")
		reply.copyField("new_identity", request, "planned_identity")
		d.detail = fmt.Sprintf("The state of this %s is kept as it was, but AWS may have made the change. "+
			"Plan again; if it was being created, look for it in AWS and import it.\n\n%s", request.text("type_name"), d.detail)
	}
	reply.report(d)
	return reply
}

func (r *router) stream(server any, terraform grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
	m, ok := findMethod(info.FullMethod)
	if !ok {
		return handler(server, terraform)
	}
	request := m.newRequest()
	if err := terraform.RecvMsg(request.Interface()); err != nil {
		return err
	}

	t, err := r.routing()
	if err == nil {
		if t.ownTypes.owns(m, request) {
			return handler(server, &replayedStream{terraform, request.Interface()})
		}
		err = r.stock.relay(m, request, terraform)
	}
	if err == nil {
		return nil
	}
	return terraform.SendMsg(failedReply(m, request, err).Interface())
}

// replayedStream gives back the request that was read in order to route it.
type replayedStream struct {
	grpc.ServerStream
	request proto.Message
}

func (s *replayedStream) RecvMsg(into any) error {
	if s.request == nil {
		return io.EOF
	}
	target, err := asMessage(into)
	if err != nil {
		return err
	}
	proto.Merge(target.Interface(), s.request)
	s.request = nil
	return nil
}
