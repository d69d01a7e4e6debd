package tags

import (
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Unsupported reports whether err may be a partition's way to say that it cannot tag this.
// The partitions do not agree on a code, so outside the standard one the net is wide.
func Unsupported(partition string, err error) bool {
	if partition == names.StandardPartition {
		return false
	}
	return retry.HasCode(err, "AccessDenied", "AccessDeniedException", "AuthorizationError", "InvalidAction",
		"InvalidParameterValue", "InvalidRequest", "OperationDisabledException", "OperationNotPermitted",
		"UnknownOperationException", "UnsupportedFeatureException", "UnsupportedOperation", "UnsupportedOperationException") ||
		retry.Says("InvalidParameterException", "tag")(err) ||
		retry.Says("ValidationError", "tag")(err) ||
		retry.Says("ValidationException", "tag")(err)
}
