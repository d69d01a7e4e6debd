package service

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// noteServiceConnect takes the namespace from the reply to a write, because a read may still show the old one.
func noteServiceConnect(o *resource.Operation, reply types.Service) {
	o.Notes[noteNamespace] = ""
	if d := ecs.PrimaryDeployment(reply); d != nil && d.ServiceConnectConfiguration != nil {
		o.Notes[noteNamespace] = aws.ToString(d.ServiceConnectConfiguration.Namespace)
	}
}

// respellServiceConnect keeps in a flattened block what the user wrote, where AWS means the same.
func respellServiceConnect(ctx context.Context, o *resource.Operation, flattened block.Block) {
	blocks := block.As[[]block.Block](flattened[connect])
	if len(blocks) == 0 {
		return
	}
	written, replied := o.Written().Child(connect), aws.ToString(block.As[*string](blocks[0]["namespace"]))
	noted, hasNote := o.Notes[noteNamespace]
	justSent := o.Planned != nil && o.Changed(connect)
	if justSent && !arn.IsARN(noted) && arn.IsARN(replied) {
		o.Notes[noteNamespace] = replied // The reply to the write only echoed the name.
	}
	stillNames := func() bool {
		same, err := isOneNamespace(ctx, o.Client, written.String("namespace"), replied)
		return same || retry.IsDenied(err)
	}
	if oneIsARN(written.String("namespace"), replied) && (justSent || noted == replied || !hasNote && stillNames()) {
		blocks[0]["namespace"] = written.String("namespace")
	}
	if !hasNote {
		keepZeroPorts(block.As[[]block.Block](blocks[0]["service"]), written.Blocks("service"))
	}
}

// keepZeroPorts keeps the 0 that hashicorp/aws writes for no port, and does not send even when it is written.
func keepZeroPorts(flattened, written []block.Block) {
	const port = "ingress_port_override"
	for i, service := range flattened[:min(len(flattened), len(written))] {
		if block.As[*int32](service[port]) == nil && written[i][port] == 0.0 {
			service[port] = 0
		}
	}
}
