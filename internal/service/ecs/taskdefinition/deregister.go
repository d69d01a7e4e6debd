package taskdefinition

import (
	"context"
	"slices"
	"strings"
	"sync"

	api "github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// Terraform deletes the old revision before it plans the new one for the last time. If the new one could not be checked at plan,
// a mistake in it would then leave the service on an inactive revision. So the old one is deregistered after the new one is registered.

// noteSuccessor holds the family of the revision that is to be registered first. It is only ever in a plan.
const noteSuccessor = "deregister_after"

func planLateDeregistration(p *resource.Planning) {
	unchecked := slices.ContainsFunc([]string{containers, "cpu", "memory", "network_mode", "volume"}, func(name string) bool { return block.HasUnknown(p.Config[name]) })
	if family := p.Desired.String("family"); unchecked && family != "" {
		p.Notes[noteSuccessor] = p.Client.Region + " " + family
	}
}

// predecessors has as its keys the ARNs of the revisions that wait for one of a family to be registered.
func predecessors(client *conns.Client, family string) *sync.Map {
	return ledger.Record[sync.Map](&client.Ledger, ecs.FamilyKey(family).In(client.Region))
}

func remove(ctx context.Context, o *resource.Operation) error {
	if region, family, _ := strings.Cut(o.Notes[noteSuccessor], " "); region == o.Client.Region {
		predecessors(o.Client, family).Store(o.State.String("arn"), true)
		return resource.ErrKept
	}
	return deregister(ctx, o.Client, o.State.String("arn"))
}

// deregisterPredecessors only warns of a failure. An error would taint the new revision, which is as planned.
func deregisterPredecessors(ctx context.Context, o *resource.Operation) error {
	waiting := predecessors(o.Client, o.Planned.String("family"))
	for key := range waiting.Range {
		id := block.As[string](key)
		waiting.Delete(id)
		if err := retry.Call(ctx, func() error { return deregister(ctx, o.Client, id) }); err != nil && !retry.IsNotFound(err) {
			o.Warn("", "The old revision is still active", "%s has left the state, but could not be deregistered: %s\n\nDeregister it with:\n  %s",
				ecs.ShortName(id), err, ecs.DeregisterCommand(o.Client, id))
		}
	}
	return nil
}

func deregister(ctx context.Context, client *conns.Client, id string) error {
	_, err := conns.ECS(client).DeregisterTaskDefinition(ctx, &api.DeregisterTaskDefinitionInput{TaskDefinition: &id})
	return ecs.MarkMissingTaskDefinition(err)
}
