// Package service holds aws_ecs_service.
package service

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// flags only steer the provider.
var flags = []string{"force_delete", "force_new_deployment", "sigint_rollback", "wait_for_steady_state"}

// Resource returns aws_ecs_service.
func Resource() *resource.Type {
	timeout := 20 * time.Minute
	fields := serviceSchema()
	return &resource.Type{
		Noun: "ECS service",
		Schema: &schema.Resource{
			Description:    "An ECS service, which keeps a number of tasks running.",
			Schema:         fields,
			SchemaVersion:  1,
			StateUpgraders: []schema.StateUpgrader{upgraderFromV0(fields)},
			Timeouts:       &schema.ResourceTimeout{Create: &timeout, Update: &timeout, Delete: &timeout},
		},
		Rules: serviceRules,
		Local: append([]string{"triggers"}, flags...),
		Identity: []resource.IdentityPart{
			{Name: "cluster", Description: "Name or ARN of the cluster.", Same: sameName},
			{Name: "name", Description: "Name of the service."},
			resource.Account, resource.Region,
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

func read(ctx context.Context, o *resource.Operation) error {
	s, err := active(services.Get(ctx, clusterOf(o), o.ID()))
	if err != nil {
		return err
	}
	written := o.Written()
	flattened := flattenService(s, written)
	respellServiceConnect(o, flattened)
	flattened["triggers"] = written["triggers"]

	// A bare family stays in state for as long as its newest revision runs.
	if bare, running := written.String("task_definition"), aws.ToString(s.TaskDefinition); isBareFamily(bare) && family(bare) == family(running) {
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

func retag(ctx context.Context, o *resource.Operation, keys []string, values map[string]string) error {
	return o.Retag(ctx, keys, values, func() error {
		_, err := o.Client.ECS().UntagResource(ctx, &ecs.UntagResourceInput{ResourceArn: new(o.ID()), TagKeys: keys})
		return retry.NotFoundOn(markNotFound(err), "ResourceNotFoundException")
	}, func() error {
		_, err := o.Client.ECS().TagResource(ctx, &ecs.TagResourceInput{ResourceArn: new(o.ID()), Tags: expandTags(values)})
		return retry.NotFoundOn(markNotFound(err), "ResourceNotFoundException")
	})
}

func remove(ctx context.Context, o *resource.Operation) error {
	force, cluster := o.State.Bool("force_delete"), o.State.StringPointer("cluster")
	err := retry.Remove(ctx, func() error {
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
	if err == nil {
		o.Unclaim(ctx, importID(o.State))
	}
	return err
}
