package resource

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/guard"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// Action describes an action, which Terraform 1.14 and later can invoke. The engine picks the region if the schema has one.
type Action struct {
	Description string
	Schema      arg.Fields
	Rules       plan.Rules
	Run         func(context.Context, *Invocation) error
}

// Invocation is one run of an action.
type Invocation struct {
	Client *conns.Client
	// Config is the configuration with its defaults.
	Config block.Block
	// Progress shows a line to the user.
	Progress func(format string, args ...any)
}

type servedAction struct {
	*Action
	layout
}

func serveAction(name string, a *Action) *servedAction {
	declared := &schema.Resource{Description: a.Description, Schema: a.Schema}
	return &servedAction{a, newLayout(name, declared, func() *plan.Shape { return plan.NewShape(a.Schema, a.Rules) })}
}

// open decodes, completes and checks a configuration, as far as it is known.
func (a *servedAction) open(ctx context.Context, wire *tfprotov5.DynamicValue) (block.Block, []*tfprotov5.Diagnostic) {
	config, err := block.Decode(wire, typeWithoutID(a.declared))
	if err == nil {
		wire, err = block.Encode(config, a.stateType())
	}
	if err != nil {
		return nil, diagnostics(err, nil)
	}
	// The plugin SDK knows no actions, but validates a data source that has the same arguments.
	validated, err := a.sdk().ValidateDataSourceConfig(ctx, &tfprotov5.ValidateDataSourceConfigRequest{TypeName: a.name, Config: wire})
	if err != nil {
		return nil, diagnostics(err, nil)
	}
	change := plan.New(a.shape(), nil, config)
	return change.Desired, append(validated.Diagnostics, diagnostics(change.RefuseBlanks(), nil)...)
}

// ValidateActionConfig checks an action's configuration.
func (s *Server) ValidateActionConfig(ctx context.Context, req *tfprotov5.ValidateActionConfigRequest) (*tfprotov5.ValidateActionConfigResponse, error) {
	if s.actions[req.ActionType] == nil {
		return s.Protocol.ValidateActionConfig(ctx, req)
	}
	_, diags := s.actions[req.ActionType]().open(ctx, req.Config)
	return &tfprotov5.ValidateActionConfigResponse{Diagnostics: diags}, nil
}

// PlanAction checks the configuration again, now that more of it is known.
func (s *Server) PlanAction(ctx context.Context, req *tfprotov5.PlanActionRequest) (*tfprotov5.PlanActionResponse, error) {
	if s.actions[req.ActionType] == nil {
		return s.Protocol.PlanAction(ctx, req)
	}
	_, diags := s.actions[req.ActionType]().open(ctx, req.Config)
	return &tfprotov5.PlanActionResponse{Diagnostics: diags}, nil
}

// InvokeAction runs an action while Terraform reads its events.
func (s *Server) InvokeAction(ctx context.Context, req *tfprotov5.InvokeActionRequest) (*tfprotov5.InvokeActionServerStream, error) {
	if s.actions[req.ActionType] == nil {
		return s.Protocol.InvokeAction(ctx, req)
	}
	return &tfprotov5.InvokeActionServerStream{Events: func(yield func(tfprotov5.InvokeActionEvent) bool) {
		listening := true // The action goes on without a listener, so that it can tidy up.
		send := func(event tfprotov5.InvokeActionEventType) {
			listening = listening && yield(tfprotov5.InvokeActionEvent{Type: event})
		}
		a := s.actions[req.ActionType]()
		config, diags := a.open(ctx, req.Config)
		if len(diags) == 0 {
			diags = diagnostics(a.invoke(ctx, &Invocation{Client: s.client(), Config: config, Progress: func(format string, args ...any) {
				send(tfprotov5.ProgressInvokeActionEventType{Message: fmt.Sprintf(format, args...)})
			}}), nil)
		}
		send(tfprotov5.CompletedInvokeActionEventType{Diagnostics: diags})
	}}, nil
}

func (a *servedAction) invoke(ctx context.Context, i *Invocation) (err error) {
	if i.Client == nil {
		return errNotConfigured
	}
	if i.Client, err = inRegion(i.Client, i.Config); err != nil {
		return err
	}
	ctx = redact.WithSecrets(ctx, func() []string { return a.shape().Secrets(i.Config) })
	return guard.Recover(func() error { return a.Run(ctx, i) })
}
