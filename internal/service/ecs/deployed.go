package ecs

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

// DeployedRevision returns the revision that runs or is rolling out. A failed deployment does not count while an older one still serves.
func DeployedRevision(s types.Service) (string, error) {
	for _, set := range s.TaskSets {
		if aws.ToString(set.Status) == "PRIMARY" && set.TaskDefinition != nil {
			return *set.TaskDefinition, nil
		}
	}
	primary := PrimaryDeployment(s)
	failed := primary != nil && primary.RolloutState == types.DeploymentRolloutStateFailed
	for _, d := range s.Deployments {
		if failed && d.RolloutState != types.DeploymentRolloutStateFailed && d.RunningCount > 0 && d.TaskDefinition != nil {
			return *d.TaskDefinition, nil
		}
	}
	if s.TaskDefinition == nil {
		return "", fmt.Errorf("%w: it has no primary task set yet", retry.ErrNotFound)
	}
	return *s.TaskDefinition, nil
}

// PassedOver follows a revision in ImageReads if the service had never started, so that default was given in place of its image.
const PassedOver = "!"

// ImageReads maps each container whose image aws_ecs_deployed_image has read in this run to the revision that the service had then.
func ImageReads(client *conns.Client, cluster, service string) *sync.Map {
	return ledger.Record[sync.Map](&client.Ledger, ServiceKey(cluster, ShortName(service)).In(client.Region))
}

// keptEvents is how many of a service's events AWS shows.
const keptEvents = 100

// NeverStarted reports whether a service's tasks fail, and none of its deployments ever became steady. A service that once
// ran must never go back to default, so its whole history has to be in view: all of its events, or its first deployment.
func NeverStarted(s types.Service) bool {
	said := func(phrase string) bool {
		return slices.ContainsFunc(s.Events, func(e types.ServiceEvent) bool { return strings.Contains(aws.ToString(e.Message), phrase) })
	}
	failing, wholeHistory := said("deployment failed"), len(s.Events) > 0 && len(s.Events) < keptEvents
	if primary := PrimaryDeployment(s); primary != nil {
		failing = primary.RolloutState == types.DeploymentRolloutStateFailed || primary.FailedTasks > 0
	}
	for _, d := range s.Deployments {
		if d.RolloutState == types.DeploymentRolloutStateCompleted {
			return false
		}
		isFirst := d.CreatedAt != nil && s.CreatedAt != nil && d.CreatedAt.Sub(*s.CreatedAt).Abs() < time.Second
		wholeHistory = wholeHistory || isFirst && d.RolloutState != ""
	}
	return failing && wholeHistory && !said("steady state") && !said("deployment completed")
}
