// Package autoscaling holds what the types of Application Auto Scaling share.
package autoscaling

import (
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/applicationautoscaling/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// NotFound lists the codes with which AWS says that a target, or a part of one, does not exist.
var NotFound = []string{"ObjectNotFoundException", "ResourceNotFoundException"}

// Target names a scalable target.
type Target struct {
	Namespace  types.ServiceNamespace
	ResourceID string
	Dimension  types.ScalableDimension
}

// TargetOf reads the arguments that WithTarget declares.
func TargetOf(b block.Block) Target {
	return Target{types.ServiceNamespace(b.String("service_namespace")), b.String("resource_id"), types.ScalableDimension(b.String("scalable_dimension"))}
}

// Flatten is the inverse of TargetOf. It adds to b.
func (t Target) Flatten(b block.Block) block.Block {
	b["service_namespace"], b["resource_id"], b["scalable_dimension"] = t.Namespace, t.ResourceID, t.Dimension
	return b
}

// String returns the target's import id.
func (t Target) String() string {
	return fmt.Sprintf("%s/%s/%s", t.Namespace, t.ResourceID, t.Dimension)
}

// PartID returns all that identifies a policy or a scheduled action.
func PartID(state block.Block) string { return TargetOf(state).String() + "/" + state.String("name") }

// ParseID cuts "namespace/resource_id/dimension" off an import id, and returns what follows it.
// The resource id and the rest may both hold slashes, but only a dimension starts with its namespace and a colon.
func ParseID(id string) (target Target, rest string, ok bool) {
	parts := strings.Split(id, "/")
	for i := 2; i < len(parts); i++ {
		if strings.HasPrefix(parts[i], parts[0]+":") {
			target = Target{types.ServiceNamespace(parts[0]), strings.Join(parts[1:i], "/"), types.ScalableDimension(parts[i])}
			return target, strings.Join(parts[i+1:], "/"), target.ResourceID != ""
		}
	}
	return Target{}, "", false
}

// WithTarget adds the region, and the arguments that name a target.
func WithTarget(fields arg.Fields) arg.Fields {
	fields["service_namespace"] = arg.String("Namespace of the AWS service, such as `ecs`.", arg.Required, arg.ForceNew)
	fields["resource_id"] = arg.String("What is scaled, such as `service/CLUSTER/SERVICE`.", arg.Required, arg.ForceNew)
	fields["scalable_dimension"] = arg.String("Quantity that is scaled, such as `ecs:service:DesiredCount`.", arg.Required, arg.ForceNew)
	fields["region"] = arg.Region()
	return fields
}
