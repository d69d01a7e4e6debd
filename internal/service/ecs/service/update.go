package service

import (
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

func needsUpdate(o *resource.Operation) bool {
	_, unfinished := o.Notes[noteRollout]
	return updateInput(o) != nil || unfinished && o.Planned.Bool("wait_for_steady_state")
}

func update(ctx context.Context, o *resource.Operation) (err error) {
	if in := updateInput(o); o.Planned.Bool("wait_for_steady_state") {
		err = updateAndWait(ctx, o, in)
	} else {
		_, err = updateService(ctx, o, in)
	}
	if err == nil {
		delete(o.Notes, noteRollout)
	}
	return err
}

// updateAndWait only waits, for an earlier apply's rollout, when there is nothing to send.
func updateAndWait(ctx context.Context, o *resource.Operation, in *api.UpdateServiceInput) error {
	var s types.Service
	err := retry.Call(ctx, func() (err error) { s, err = ecs.Active(describe(ctx, o)); return err }, retry.NotFoundFor(retry.ReplicaLagWindow))
	if err != nil {
		return err
	}
	before := s

	tracked, writes := retry.TrackWrites(ctx)
	finished := false
	defer func() { // Deferred, so that it covers a panic too.
		if !finished && writes.MayHaveTakenEffect() {
			// A refresh will show the new settings, so the flag is what makes the next plan wait again.
			o.Notes[noteRollout] = "true"
			o.Prior["wait_for_steady_state"] = false
		}
	}()
	if in != nil {
		s, err = updateService(tracked, o, in)
	}
	if err == nil {
		err = waitUntilSteady(ctx, o, s, before)
	}
	finished = err == nil
	return err
}

func updateService(ctx context.Context, o *resource.Operation, in *api.UpdateServiceInput) (s types.Service, err error) {
	err = retry.Call(ctx, func() error {
		out, err := conns.ECS(o.Client).UpdateService(ctx, in)
		if err == nil {
			s, err = wholeForWait(o, out.Service)
		}
		return retry.NotFoundOn(err, ecs.ServiceNotFound...)
	}, retry.NotFoundFor(retry.ReplicaLagWindow))
	if err == nil && in.ServiceConnectConfiguration != nil {
		noteServiceConnect(o, s)
	}
	return s, err
}
