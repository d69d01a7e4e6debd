// Package service holds aws_ecs_service.
package service

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/preflight"
)

// flags only steer the provider.
var flags = []string{"force_delete", "force_new_deployment", "sigint_rollback", "wait_for_steady_state"}

const invalidParameter = "InvalidParameterException"

// Resource returns aws_ecs_service.
func Resource() *resource.Type {
	const timeout = 20 * time.Minute
	return &resource.Type{
		Noun:        "ECS service",
		Description: "An ECS service, which keeps a number of tasks running.",
		Schema:      serviceSchema(),
		Rules:       serviceRules,
		Local:       append([]string{"triggers"}, flags...),
		Upgraders:   []func(map[string]any) error{upgradeThroughput},
		Timeouts:    resource.Timeouts{Create: timeout, Update: timeout, Delete: timeout},
		Identity: []resource.IdentityPart{
			{Name: "cluster", Description: "Name or ARN of the cluster.", Same: sameName},
			{Name: "name", Description: "Name of the service."},
			resource.Account, resource.Region,
		},
		Tags:          ecs.Tagger,
		TagPolicyType: "ecs:service",
		Naming:        resource.Naming{Key: key, Find: findPlanned, IfExists: resource.CheckFirst},
		Recovery: resource.Recovery{
			NotFound: ecs.ServiceNotFound,
			Transients: []retry.Transient{
				// Another resource's change has yet to reach ECS.
				ecs.LinkedRoleIsNew,
				retry.OnMessage(retry.ServiceDependencyWindow, invalidParameter,
					"verify that the ECS service role being passed has the proper permissions", "does not have an associated load balancer"),
				// Draining and deployments take as long as the tasks do.
				retry.OnMessage(retry.UntilTimeout, invalidParameter, "still Draining", "cannot be stopped while deployments are active"),
				retry.OnMessage(retry.UntilTimeout, "DependencyViolation", "has a dependent object"),
			},
		},
		Adjust:    adjust,
		Check:     check,
		Preflight: preflight.Service,

		Create:      create,
		AfterCreate: []resource.Change{{Of: []string{"wait_for_steady_state"}, Send: waitForCreated}},
		Read:        read,
		Changes:     []resource.Change{{Of: []string{"task_definition"}, Send: guardImage, BeforeTags: true}, {If: needsUpdate, Send: update}},
		Delete:      remove,
		Exists:      waitWhileDraining,

		Import: resource.Import{ParseID: parseID, ID: importID},
		List: resource.List{
			Schema: arg.Fields{
				"cluster":     arg.String("Name or ARN of the cluster.", arg.Required),
				"launch_type": arg.String("Lists only the services of one launch type.", arg.OneOf(types.LaunchType("").Values()...)),
				"region":      arg.ListRegion(),
			},
			Each: list,
		},
	}
}

func key(b block.Block) ledger.Key { return ecs.ServiceKey(b.String("cluster"), b.String("name")) }

// countBeforeDelete is the desired count of the service that this apply has deleted under the same name, or 0.
// A replacement that leaves desired_count out starts with it.
func countBeforeDelete(o *resource.Operation) *atomic.Int32 {
	return ledger.Record[atomic.Int32](&o.Client.Ledger, key(o.Written()).In(o.Client.Region))
}

// create keeps one token across its retries, so that AWS takes a repeat for the same request.
func create(ctx context.Context, o *resource.Operation) error {
	in := createInput(o.Planned)
	in.ClientToken, in.Tags = new(rand.Text()), ecs.ExpandTags(o.Tags)
	if in.DesiredCount != nil && o.Planned["desired_count"] == nil {
		in.DesiredCount = new(countBeforeDelete(o).Load())
	}
	replacesDeleted := o.Client.Ledger.Facts(key(o.Planned).In(o.Client.Region)).Deleted
	nameStillTaken := retry.Transient{For: retry.PropagationWindow, Is: func(err error) bool {
		return tfawserr.ErrMessageContains(err, invalidParameter, "not idempotent") && (replacesDeleted || nameIsDraining(ctx, o))
	}}
	return retry.Call(ctx, func() error {
		out, err := conns.ECS(o.Client).CreateService(ctx, in)
		if err != nil {
			return err
		}
		created, err := wholeForWait(o, out.Service)
		if err == nil {
			recordCreated(o, created)
		}
		return err
	}, retry.OnCode(retry.ServiceDependencyWindow, "ClusterNotFoundException"), nameStillTaken)
}

// nameIsDraining reports whether the name is that of a deleted service, which keeps it for a while.
func nameIsDraining(ctx context.Context, o *resource.Operation) bool {
	s, err := describe(retry.Optional(retry.Untracked(ctx)), o)
	return err == nil && aws.ToString(s.Status) != "ACTIVE"
}

func findPlanned(ctx context.Context, o *resource.Operation) error {
	s, err := ecs.Active(describe(ctx, o))
	if err == nil {
		recordCreated(o, s)
		record(ctx, o, s)
	}
	for _, name := range []string{"desired_count", "deployment_maximum_percent", "deployment_minimum_healthy_percent"} {
		if o.Planned[name] == nil {
			o.ExpectDifference(name) // AWS has chosen it.
		}
	}
	return err
}

func recordCreated(o *resource.Operation, s types.Service) {
	o.Memo = s
	noteServiceConnect(o, s)
	o.Set(flattenService(s, o.Planned))
}

func waitForCreated(ctx context.Context, o *resource.Operation) error {
	if err := waitUntilSteady(ctx, o, block.As[types.Service](o.Memo), types.Service{}); err != nil {
		return fmt.Errorf("%w\n\nThe service exists, and Terraform now marks it as tainted. To keep it and deploy the correction as an update, run:\n"+
			"  terraform untaint ADDRESS\nOtherwise the next apply replaces it, which with an action_trigger and a new revision ends in \"Error: Cycle\"", err)
	}
	return nil
}

func read(ctx context.Context, o *resource.Operation) error {
	s, err := ecs.FindService(ctx, o.Client, o.State.String("cluster"), o.ID())
	if err == nil {
		record(ctx, o, s)
	}
	return err
}

func record(ctx context.Context, o *resource.Operation, s types.Service) {
	written := o.Written()
	flattened := flattenService(s, written)
	respellServiceConnect(ctx, o, flattened)
	noteImage(o, s)
	flattened["triggers"] = written["triggers"]
	if isBareFamily(written.String("task_definition")) {
		o.ExpectDifference("task_definition") // State holds the revision that it came to.
	}
	if o.Planned != nil && o.Changed(capacity) {
		delete(o.Notes, noteInherited)
		if o.Planned.Child(capacity) == nil && len(s.CapacityProviderStrategy) > 0 {
			o.Notes[noteInherited] = describeStrategy(s.CapacityProviderStrategy)
			o.ExpectDifference(capacity)
		}
	}
	o.Set(flattened)
	o.SetTags(ecs.FlattenTags(s.Tags))
}

func remove(ctx context.Context, o *resource.Operation) error {
	if _, replacing := o.Notes[noteReplacing]; replacing {
		delete(o.Notes, noteReplacing)
		if err := guardImage(ctx, o); err != nil {
			return err
		}
	}
	countBeforeDelete(o).Store(o.Prior.Int("desired_count"))
	force, cluster := o.State.Bool("force_delete"), o.State.StringPointer("cluster")
	if !force && !isDaemon(o.State) {
		_, err := updateService(ctx, o, &api.UpdateServiceInput{Cluster: cluster, Service: new(o.ID()), DesiredCount: new(int32(0))})
		if err != nil && !tfawserr.ErrCodeEquals(err, "ServiceNotActiveException") {
			return fmt.Errorf("scaling it to zero: %w", err)
		}
	}
	_, err := conns.ECS(o.Client).DeleteService(ctx, &api.DeleteServiceInput{Cluster: cluster, Service: new(o.ID()), Force: &force})
	return retry.NotFoundOn(err, "ServiceNotActiveException")
}
