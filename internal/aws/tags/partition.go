package tags

import (
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Unsupported reports whether err may be a partition's way to say that it cannot tag this.
// The partitions do not agree on a code, so outside the standard one the net is wide.
func Unsupported(partition string, err error) bool {
	if partition == names.StandardPartition {
		return false
	}
	return tfawserr.ErrCodeEquals(err, "AccessDenied", "AccessDeniedException", "AuthorizationError", "InvalidAction",
		"InvalidParameterValue", "InvalidRequest", "OperationDisabledException", "OperationNotPermitted",
		"UnknownOperationException", "UnsupportedFeatureException", "UnsupportedOperation", "UnsupportedOperationException") ||
		tfawserr.ErrMessageContainsAny(err, "InvalidParameterException", "tag", "Tag") ||
		tfawserr.ErrMessageContainsAny(err, "ValidationError", "tag", "Tag") ||
		tfawserr.ErrMessageContainsAny(err, "ValidationException", "tag", "Tag")
}
