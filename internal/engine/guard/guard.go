// Package guard is the backstop at the protocol: a panic fails one call and not the process,
// and Ctrl-C cancels every call in flight.
package guard

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// Protocol is all of protocol 5. A wrapper that embedded less would hide list resources and actions.
type Protocol interface {
	tfprotov5.ProviderServer
	tfprotov5.ListResourceServer
	tfprotov5.ActionServer
}

type server struct {
	Protocol
	stopped context.Context
	stop    context.CancelFunc
}

// New guards each call that can reach the provider's own code.
func New(next Protocol) Protocol {
	stopped, stop := context.WithCancel(context.Background())
	return &server{next, stopped, stop}
}

type diagnostics = []*tfprotov5.Diagnostic

// ErrInterrupted is the cause of a context that Ctrl-C has ended.
var ErrInterrupted = errors.New("interrupted by Ctrl-C")

func (s *server) untilStopped(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	detach := context.AfterFunc(s.stopped, func() { cancel(ErrInterrupted) })
	return ctx, func() { detach(); cancel(nil) }
}

// run returns diagnostics only when f panics.
func (s *server) run(ctx context.Context, f func(context.Context)) diagnostics {
	ctx, cancel := s.untilStopped(ctx)
	defer cancel()

	panicked, is := errors.AsType[*Panic](Recover(func() error { f(ctx); return nil }))
	if !is {
		return nil
	}
	return diagnostics{{Severity: tfprotov5.DiagnosticSeverityError, Summary: panicked.Error(), Detail: panicked.Detail()}}
}

func call[Req, Resp any](ctx context.Context, s *server, req Req, next func(context.Context, Req) (*Resp, error), failed func(diagnostics) Resp) (resp *Resp, err error) {
	if diags := s.run(ctx, func(ctx context.Context) { resp, err = next(ctx, req) }); diags != nil {
		return new(failed(diags)), nil
	}
	return resp, err
}

func (s *server) StopProvider(ctx context.Context, req *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	s.stop()
	return s.Protocol.StopProvider(ctx, req)
}

// ListResource guards the iterator, because that is where a list does its work.
func (s *server) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	return &tfprotov5.ListResourceServerStream{Results: func(yield func(tfprotov5.ListResourceResult) bool) {
		diags := s.run(ctx, func(ctx context.Context) {
			stream, err := s.Protocol.ListResource(ctx, req)
			if err != nil {
				yield(tfprotov5.ListResourceResult{Diagnostics: diagnostics{{Severity: tfprotov5.DiagnosticSeverityError, Summary: err.Error()}}})
				return
			}
			stream.Results(yield)
		})
		if diags != nil {
			yield(tfprotov5.ListResourceResult{Diagnostics: diags})
		}
	}}, nil
}

// InvokeAction lets Ctrl-C reach the iterator, where an action does its work. The engine recovers its panics.
func (s *server) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	ctx, cancel := s.untilStopped(ctx)
	stream, err := s.Protocol.InvokeAction(ctx, req)
	if err != nil {
		cancel()
		return nil, err
	}
	return &tfprotov5.InvokeActionServerStream{Events: func(yield func(tfprotov5.InvokeActionEvent) bool) {
		defer cancel()
		stream.Events(yield)
	}}, nil
}

func (s *server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	return call(ctx, s, req, s.Protocol.ApplyResourceChange, func(d diagnostics) tfprotov5.ApplyResourceChangeResponse {
		return tfprotov5.ApplyResourceChangeResponse{Diagnostics: d, NewState: req.PriorState, NewIdentity: req.PlannedIdentity, Private: req.PlannedPrivate}
	})
}

func (s *server) ConfigureProvider(ctx context.Context, req *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	return call(ctx, s, req, s.Protocol.ConfigureProvider, func(d diagnostics) tfprotov5.ConfigureProviderResponse {
		return tfprotov5.ConfigureProviderResponse{Diagnostics: d}
	})
}

func (s *server) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	return call(ctx, s, req, s.Protocol.GenerateResourceConfig, func(d diagnostics) tfprotov5.GenerateResourceConfigResponse {
		return tfprotov5.GenerateResourceConfigResponse{Diagnostics: d}
	})
}

func (s *server) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return call(ctx, s, req, s.Protocol.ImportResourceState, func(d diagnostics) tfprotov5.ImportResourceStateResponse {
		return tfprotov5.ImportResourceStateResponse{Diagnostics: d}
	})
}

func (s *server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	return call(ctx, s, req, s.Protocol.PlanResourceChange, func(d diagnostics) tfprotov5.PlanResourceChangeResponse {
		return tfprotov5.PlanResourceChangeResponse{Diagnostics: d}
	})
}

func (s *server) PrepareProviderConfig(ctx context.Context, req *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	return call(ctx, s, req, s.Protocol.PrepareProviderConfig, func(d diagnostics) tfprotov5.PrepareProviderConfigResponse {
		return tfprotov5.PrepareProviderConfigResponse{Diagnostics: d}
	})
}

func (s *server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	return call(ctx, s, req, s.Protocol.ReadDataSource, func(d diagnostics) tfprotov5.ReadDataSourceResponse {
		return tfprotov5.ReadDataSourceResponse{Diagnostics: d}
	})
}

func (s *server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return call(ctx, s, req, s.Protocol.ReadResource, func(d diagnostics) tfprotov5.ReadResourceResponse {
		return tfprotov5.ReadResourceResponse{Diagnostics: d}
	})
}

func (s *server) UpgradeResourceIdentity(ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return call(ctx, s, req, s.Protocol.UpgradeResourceIdentity, func(d diagnostics) tfprotov5.UpgradeResourceIdentityResponse {
		return tfprotov5.UpgradeResourceIdentityResponse{Diagnostics: d}
	})
}

func (s *server) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	return call(ctx, s, req, s.Protocol.UpgradeResourceState, func(d diagnostics) tfprotov5.UpgradeResourceStateResponse {
		return tfprotov5.UpgradeResourceStateResponse{Diagnostics: d}
	})
}

func (s *server) ValidateDataSourceConfig(ctx context.Context, req *tfprotov5.ValidateDataSourceConfigRequest) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	return call(ctx, s, req, s.Protocol.ValidateDataSourceConfig, func(d diagnostics) tfprotov5.ValidateDataSourceConfigResponse {
		return tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: d}
	})
}

func (s *server) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	return call(ctx, s, req, s.Protocol.ValidateListResourceConfig, func(d diagnostics) tfprotov5.ValidateListResourceConfigResponse {
		return tfprotov5.ValidateListResourceConfigResponse{Diagnostics: d}
	})
}

func (s *server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	return call(ctx, s, req, s.Protocol.ValidateResourceTypeConfig, func(d diagnostics) tfprotov5.ValidateResourceTypeConfigResponse {
		return tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: d}
	})
}

func (s *server) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	return call(ctx, s, req, s.Protocol.PlanAction, func(d diagnostics) tfprotov5.PlanActionResponse {
		return tfprotov5.PlanActionResponse{Diagnostics: d}
	})
}

func (s *server) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	return call(ctx, s, req, s.Protocol.ValidateActionConfig, func(d diagnostics) tfprotov5.ValidateActionConfigResponse {
		return tfprotov5.ValidateActionConfigResponse{Diagnostics: d}
	})
}
