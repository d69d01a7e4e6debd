package delegate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

// router gives each call to the half that serves its type, or to both.
type router struct {
	own *tfprotov5.GetProviderSchemaResponse

	// Without a usable binary there is no stock, and unusable answers every
	// call: Terraform shows a diagnostic far better than a failure to start.
	stock    *stock
	unusable error

	settings func() (settings, error)
}

func newRouter(own *tfprotov5.GetProviderSchemaResponse, path string) *router {
	b, err := locate(path)
	if err != nil {
		return &router{unusable: err}
	}
	r := &router{own: own, stock: newStock(b)}
	r.settings = sync.OnceValues(r.loadSettings)
	return r
}

func (r *router) close() {
	if r.stock != nil {
		r.stock.close()
	}
}

// owns goes by the call as well as the name, because a resource, a data source
// and a list resource may all share one.
func (r *router) owns(m method, request message) bool {
	switch m.Name() {
	case "ValidateDataSourceConfig", "ReadDataSource":
		return r.own.DataSourceSchemas[request.text("type_name")] != nil
	case "ValidateListResourceConfig", "ListResource":
		return r.own.ListResourceSchemas[request.text("type_name")] != nil
	case "ValidateEphemeralResourceConfig", "OpenEphemeralResource", "RenewEphemeralResource", "CloseEphemeralResource":
		return r.own.EphemeralResourceSchemas[request.text("type_name")] != nil
	case "ValidateActionConfig", "PlanAction", "InvokeAction":
		return r.own.ActionSchemas[request.text("action_type")] != nil
	case "CallFunction":
		return r.own.Functions[request.text("name")] != nil
	case "MoveResourceState":
		return r.own.ResourceSchemas[request.text("target_type_name")] != nil
	default:
		return request.field("type_name") != nil && r.own.ResourceSchemas[request.text("type_name")] != nil
	}
}

// ownHalf passes a request to this provider's own server.
type ownHalf func(context.Context, message) (message, error)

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

func (r *router) route(ctx context.Context, m method, request message, own ownHalf) (message, error) {
	if r.unusable != nil {
		return message{}, r.unusable
	}
	switch m.Name() {
	case "GetSchema", "GetResourceIdentitySchemas", "GetFunctions", "GetMetadata":
		return r.describe(ctx, m, request, own)
	case "PrepareProviderConfig", "Configure":
		return r.configure(ctx, m, request, own)
	case "Stop":
		reply, err := own(ctx, request)
		return reply, errors.Join(err, r.stock.stop(ctx, m, request))
	}
	if !r.owns(m, request) {
		return r.stock.call(ctx, m, request)
	}
	s, err := r.settings()
	if err != nil {
		return message{}, err
	}
	if !s.sameMeta {
		// It holds only text for the User-Agent header, which we can do without.
		request.drop("provider_meta")
	}
	return own(ctx, request)
}

// failedReply stands in for a reply that never came. Terraform stores what an
// apply returns even beside an error, so this one hands back what it was given.
func failedReply(m method, request message, err error) message {
	d := diagnosticOf(err)
	reply := m.newReply()
	if m.Name() == "ApplyResourceChange" {
		reply.take("new_state", request, "prior_state")
		reply.take("private", request, "planned_private")
		reply.take("new_identity", request, "planned_identity")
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

	err := r.unusable
	if err == nil {
		if r.owns(m, request) {
			return handler(server, &rewoundStream{terraform, request.Interface()})
		}
		err = r.stock.relay(m, request, terraform)
	}
	if err == nil {
		return nil
	}
	return terraform.SendMsg(failedReply(m, request, err).Interface())
}

// rewoundStream gives back the request that was read in order to route it.
type rewoundStream struct {
	grpc.ServerStream
	request proto.Message
}

func (s *rewoundStream) RecvMsg(into any) error {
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
