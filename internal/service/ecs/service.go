// Package ecs holds aws_ecs_service.
package ecs

import (
	"context"
	"crypto/rand"
	"fmt"
	"math"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/intercept"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/retry"
)

// Service returns aws_ecs_service.
func Service() *intercept.Resource {
	timeout := 20 * time.Minute
	fields := serviceSchema()
	return &intercept.Resource{
		Noun: "ECS service",
		Schema: &schema.Resource{
			Description:    "An ECS service, which keeps a number of tasks running.",
			Schema:         fields,
			SchemaVersion:  1,
			StateUpgraders: []schema.StateUpgrader{upgraderFromV0(fields)},
			Timeouts:       &schema.ResourceTimeout{Create: &timeout, Update: &timeout, Delete: &timeout},
		},
		Rules: serviceRules,
		Local: []string{"force_delete", "force_new_deployment", "sigint_rollback", "triggers", "wait_for_steady_state"},
		Identity: []intercept.IdentityPart{
			{Name: "cluster", Description: "Name or ARN of the cluster.", Same: sameName},
			{Name: "name", Description: "Name of the service."},
			intercept.Account, intercept.Region,
		},
		Adjust: adjust, Check: check,
		Create: create, Read: read, Update: update, Delete: remove,
		ParseID: parseID, ImportID: importID,
		ListSchema: arg.Fields{
			"cluster":     arg.String("Name or ARN of the cluster.", arg.Required),
			"launch_type": arg.String("Lists only the services of one launch type.", arg.OneOf(types.LaunchType("").Values()...)),
			"region":      arg.ListRegion(),
		},
		List: list,
	}
}

func invalidParameter(phrases ...string) func(error) bool {
	return retry.Says("InvalidParameterException", phrases...)
}

// Errors of a create or update that pass once another resource's change has reached ECS.
var propagating = retry.Transient{For: retry.Propagation, Is: invalidParameter(
	"Unable to assume the service linked role",
	"verify that the ECS service role being passed has the proper permissions",
	"does not have an associated load balancer",
)}

// untilTimeout leaves the bound to the resource's timeout: draining takes as long as the tasks do.
const untilTimeout = time.Duration(math.MaxInt64)

func create(ctx context.Context, o *intercept.Operation) error {
	created, untagged, err := createService(ctx, o)
	if err != nil {
		return err
	}
	if err := retag(ctx, o, nil, untagged); err != nil {
		return err
	}
	if o.Planned.Bool("wait_for_steady_state") {
		if err := waitUntilSteady(ctx, o, created); err != nil {
			return err
		}
	}
	return o.ReadBack(ctx)
}

// createService looks first, because only a name that was free can be claimed after a lost reply.
func createService(ctx context.Context, o *intercept.Operation) (created types.Service, untagged map[string]string, err error) {
	entry, err := o.Client.Ledger.Hold(ctx, "service "+o.Client.Region+" "+importID(o.Planned))
	if err != nil {
		return created, nil, err
	}
	defer entry.Release()

	var namesake types.Service
	err = retry.Call(ctx, func() (err error) { namesake, err = active(describe(ctx, o)); return err })
	if err == nil {
		return created, nil, o.RefuseExisting(o.Planned.Text("name"), importID(o.Planned))
	} else if !retry.IsNotFound(err) {
		return created, nil, fmt.Errorf("checking that the name is free: %w", err)
	}

	transients := []retry.Transient{propagating, retry.NotFoundFor(retry.Lag), {Is: invalidParameter("still Draining"), For: untilTimeout}}
	if namesake.Status != nil {
		// The name of a deleted service stays taken for a while.
		transients = append(transients, retry.Transient{Is: invalidParameter("not idempotent"), For: retry.Propagation})
	}
	record := func(s types.Service, err error) error {
		if err == nil {
			created = s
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
				return record(whole(out.Service))
			}, transients...)
		})
		return err
	}, func(ctx context.Context) error { return record(active(describe(ctx, o))) })
	return created, untagged, err
}

func read(ctx context.Context, o *intercept.Operation) error {
	s, err := active(services.Get(ctx, clusterOf(o), o.ID()))
	if err != nil {
		return err
	}
	written := o.Written()
	flattened := flattenService(s, written)
	respellServiceConnect(o, flattened)
	flattened["triggers"] = written["triggers"]

	// A bare family stays in state for as long as its newest revision runs.
	if bare, running := written.Text("task_definition"), aws.ToString(s.TaskDefinition); isBareFamily(bare) && family(bare) == family(running) {
		if justSent := o.Planned != nil && o.Changed("task_definition"); justSent || isNewest(ctx, o.Client, running) {
			flattened["task_definition"] = bare
		}
	}
	if o.Planned != nil && o.Changed(capacity) {
		delete(o.Notes, noteInherited)
		if o.Planned.Child(capacity) == nil && len(s.CapacityProviderStrategy) > 0 {
			o.Notes[noteInherited] = describeStrategy(s.CapacityProviderStrategy)
			o.Expect(capacity)
		}
	}
	o.Set(flattened)
	o.Set(o.Client.Tags.Flatten(flattenTags(s.Tags), written))
	return nil
}

func update(ctx context.Context, o *intercept.Operation) error {
	keys, values := o.Client.Tags.Diff(o.Prior, o.Planned)
	if err := retag(ctx, o, keys, values); err != nil {
		return err
	}
	in, wait := updateInput(o), o.Planned.Bool("wait_for_steady_state")
	_, unfinished := o.Notes[noteRollout]
	if in == nil && !(wait && unfinished) {
		if len(keys)+len(values) == 0 {
			return nil
		}
		return o.ReadBack(ctx)
	}

	watched, doubt := retry.Watch(ctx)
	finished := !wait
	defer func() { // Deferred, so that it covers a panic too.
		if finished {
			delete(o.Notes, noteRollout)
		} else if doubt.MayHaveTakenEffect() {
			// A refresh will show the new settings, so the flag is what makes the next plan wait again.
			o.Notes[noteRollout] = "true"
			o.SetOnFailure("wait_for_steady_state", false)
		}
	}()
	updated, err := updateService(watched, o, in)
	if err != nil {
		return err
	}
	if wait {
		if err := waitUntilSteady(ctx, o, updated); err != nil {
			return err
		}
		finished = true
	}
	return o.ReadBack(ctx)
}

// updateService only describes the service when there is nothing to send.
func updateService(ctx context.Context, o *intercept.Operation, in *ecs.UpdateServiceInput) (s types.Service, err error) {
	err = retry.Call(ctx, func() (err error) {
		if in == nil {
			s, err = active(describe(ctx, o))
			return err
		}
		out, err := o.Client.ECS().UpdateService(ctx, in)
		if err == nil {
			s, err = whole(out.Service)
		}
		return markNotFound(err)
	}, propagating, retry.NotFoundFor(retry.Lag))
	return s, err
}

func retag(ctx context.Context, o *intercept.Operation, keys []string, values map[string]string) error {
	return o.Retag(ctx, keys, values, func() error {
		_, err := o.Client.ECS().UntagResource(ctx, &ecs.UntagResourceInput{ResourceArn: new(o.ID()), TagKeys: keys})
		return retry.NotFoundOn(markNotFound(err), "ResourceNotFoundException")
	}, func() error {
		_, err := o.Client.ECS().TagResource(ctx, &ecs.TagResourceInput{ResourceArn: new(o.ID()), Tags: expandTags(values)})
		return retry.NotFoundOn(markNotFound(err), "ResourceNotFoundException")
	})
}

func remove(ctx context.Context, o *intercept.Operation) error {
	force, cluster := o.State.Bool("force_delete"), o.State.String("cluster")
	return retry.Remove(ctx, func() error {
		if !force && !isDaemon(o.State) {
			_, err := updateService(ctx, o, &ecs.UpdateServiceInput{Cluster: cluster, Service: new(o.ID()), DesiredCount: new(int32(0))})
			if err != nil && !retry.HasCode(err, "ServiceNotActiveException") {
				return fmt.Errorf("scaling it to zero: %w", err)
			}
		}
		_, err := o.Client.ECS().DeleteService(ctx, &ecs.DeleteServiceInput{Cluster: cluster, Service: new(o.ID()), Force: &force})
		return retry.NotFoundOn(markNotFound(err), "ServiceNotActiveException")
	}, func() error { return waitWhileDraining(ctx, o) },
		retry.Transient{Is: invalidParameter("cannot be stopped while deployments are active"), For: untilTimeout},
		retry.Transient{Is: retry.Says("DependencyViolation", "has a dependent object"), For: untilTimeout})
}
