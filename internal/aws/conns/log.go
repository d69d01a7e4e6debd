package conns

import (
	"context"
	"time"

	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/smithy-go/middleware"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
)

// logCalls sets a time limit on each attempt at a call, and logs the attempt. It never sees a header or a body,
// so no credential can reach the log.
func logCalls(stack *middleware.Stack) error {
	return stack.Deserialize.Add(middleware.DeserializeMiddlewareFunc("LogCalls", logCall), middleware.Before)
}

func logCall(ctx context.Context, in middleware.DeserializeInput, next middleware.DeserializeHandler) (middleware.DeserializeOutput, middleware.Metadata, error) {
	ctx, cancel := context.WithTimeout(ctx, retry.RequestLimit)
	defer cancel()
	start := time.Now()
	out, metadata, err := next.HandleDeserialize(ctx, in)
	requestID, _ := awsmiddleware.GetRequestIDMetadata(metadata)
	fields := map[string]any{
		"aws_operation":  awsmiddleware.GetOperationName(ctx),
		"aws_region":     awsmiddleware.GetRegion(ctx),
		"aws_request_id": requestID,
		"duration_ms":    time.Since(start).Milliseconds(),
	}
	if err != nil {
		fields["error"] = err.Error()
	}
	tflog.Debug(ctx, "Called AWS", fields)
	return out, metadata, err
}
