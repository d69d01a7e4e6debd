package service

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func update(ctx context.Context, o *resource.Operation) error {
	keys, values := o.Client.Tags.Diff(o.Prior, o.Planned)
	if err := retag(ctx, o, keys, values); err != nil {
		return err
	}
	in, wait := updateInput(o), o.Planned.Bool("wait_for_steady_state")
	_, unfinished := o.Notes[noteRollout]
	var err error
	switch {
	case wait && (in != nil || unfinished):
		err = updateAndWait(ctx, o, in)
	case in != nil:
		_, err = updateService(ctx, o, in)
	case !o.Changed("tags", "tags_all"):
		return nil
	}
	if err != nil {
		return err
	}
	delete(o.Notes, noteRollout)
	return o.ReadBack(ctx)
}

// updateAndWait only waits, for an earlier apply's rollout, when there is nothing to send.
func updateAndWait(ctx context.Context, o *resource.Operation, in *ecs.UpdateServiceInput) error {
	var s types.Service
	err := retry.Call(ctx, func() (err error) { s, err = active(describe(ctx, o)); return err }, retry.NotFoundFor(retry.Lag))
	if err != nil {
		return err
	}
	earlier := primaryID(s)

	watched, doubt := retry.Watch(ctx)
	finished := false
	defer func() { // Deferred, so that it covers a panic too.
		if !finished && doubt.MayHaveTakenEffect() {
			// A refresh will show the new settings, so the flag is what makes the next plan wait again.
			o.Notes[noteRollout] = "true"
			o.SetOnFailure("wait_for_steady_state", false)
		}
	}()
	if in != nil {
		s, err = updateService(watched, o, in)
	}
	if err == nil {
		err = waitUntilSteady(ctx, o, s, earlier)
	}
	finished = err == nil
	return err
}

func updateService(ctx context.Context, o *resource.Operation, in *ecs.UpdateServiceInput) (s types.Service, err error) {
	err = retry.Call(ctx, func() error {
		out, err := o.Client.ECS().UpdateService(ctx, in)
		if err == nil {
			s, err = wholeForWait(o, out.Service)
		}
		return markNotFound(err)
	}, propagating, retry.NotFoundFor(retry.Lag))
	if err == nil && in.ServiceConnectConfiguration != nil {
		noteServiceConnect(o, s)
	}
	return s, err
}
