package service

import (
	"cmp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// outcome is how a deployment ended badly, as the end of a sentence about it.
type outcome string

func (o outcome) Error() string { return string(o) }

const (
	failed          outcome = "failed, and was not rolled back"
	rollingBack     outcome = "failed, and its rollback is still running"
	rolledBack      outcome = "failed and was rolled back"
	rollbackFailed  outcome = "failed, and so did its rollback"
	stoppedOutright outcome = "was stopped"
)

// failure returns how the deployment has ended badly, or nil. AWS's record has the last word, where there is one.
func failure(s types.Service, ours *types.Deployment, status types.ServiceDeploymentStatus) error {
	hasFailed := ours != nil && ours.RolloutState == types.DeploymentRolloutStateFailed
	successor := cmp.Or(ecs.PrimaryDeployment(s), &types.Deployment{})
	switch {
	case status == types.ServiceDeploymentStatusRollbackSuccessful:
		return rolledBack
	case status == types.ServiceDeploymentStatusRollbackFailed:
		return rollbackFailed
	case strings.HasPrefix(string(status), "ROLLBACK_"):
		return rollingBack
	case hasFailed && ours == successor:
		return failed
	case strings.HasPrefix(string(status), "STOP"):
		return stoppedOutright
	case !hasFailed:
		return nil
	case successor.RolloutState == types.DeploymentRolloutStateCompleted:
		return rolledBack
	case successor.RolloutState == types.DeploymentRolloutStateFailed:
		return rollbackFailed
	default:
		return rollingBack
	}
}
