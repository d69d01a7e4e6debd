package ecs

import (
	"fmt"
	"sync"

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

// ImageReads maps each container whose image aws_ecs_deployed_image has read in this run to the revision that the service had then.
func ImageReads(client *conns.Client, cluster, service string) *sync.Map {
	return ledger.Record[sync.Map](&client.Ledger, ServiceKey(cluster, ShortName(service)).In(client.Region))
}
