package service

import (
	"context"
	"crypto/rand"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func create(ctx context.Context, o *resource.Operation) error {
	created, untagged, err := createService(ctx, o)
	if err != nil {
		return err
	}
	if err := retag(ctx, o, nil, untagged); err != nil {
		return err
	}
	if o.Planned.Bool("wait_for_steady_state") {
		if err := waitUntilSteady(ctx, o, created, ""); err != nil {
			return err
		}
	}
	return o.ReadBack(ctx)
}

func createService(ctx context.Context, o *resource.Operation) (created types.Service, untagged map[string]string, err error) {
	var namesake types.Service
	release, err := o.Claim(ctx, importID(o.Planned), func() (_ string, err error) {
		namesake, err = active(describe(ctx, o))
		return importID(o.Planned), err
	})
	if err != nil {
		return created, nil, err
	}
	defer release()

	transients := []retry.Transient{propagating, retry.NotFoundFor(retry.Lag), {Is: invalidParameter("still Draining"), For: untilTimeout}}
	if namesake.Status != nil {
		// The name of a deleted service stays taken for a while.
		transients = append(transients, retry.Transient{Is: invalidParameter("not idempotent"), For: retry.Propagation})
	}
	record := func(s types.Service, err error) error {
		if err == nil {
			created = s
			noteServiceConnect(o, s)
			o.Set(flattenService(s, o.Planned))
		}
		return err
	}
	err = o.Make(ctx, importID(o.Planned), func(ctx context.Context) (err error) {
		untagged, err = o.WithTags(func(values map[string]string) error {
			in := createInput(o.Planned)
			in.ClientToken, in.Tags = new(rand.Text()), expandTags(values)
			return retry.Call(ctx, func() error {
				out, err := o.Client.ECS().CreateService(ctx, in)
				if err != nil {
					return markNotFound(err)
				}
				return record(wholeForWait(o, out.Service))
			}, transients...)
		})
		return err
	}, func(ctx context.Context) error { return record(active(describe(ctx, o))) })
	return created, untagged, err
}
