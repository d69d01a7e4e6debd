package service

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/servicediscovery"
	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/cloudmap"
)

const inUse = "ResourceInUse"

func remove(ctx context.Context, o *resource.Operation) error {
	err := retry.Call(ctx, func() error {
		if o.State.Bool("force_destroy") {
			if err := deregisterAll(ctx, o); err != nil {
				return err
			}
		}
		_, err := conns.CloudMap(o.Client).DeleteService(ctx, &api.DeleteServiceInput{Id: new(o.ID())})
		return err
	}, retry.OnCode(retry.DeregistrationWindow, inUse))
	if !tfawserr.ErrCodeEquals(err, inUse) {
		return err
	}
	holders := "instances"
	if instances, _ := listInstances(retry.Optional(ctx), o); len(instances) > 0 { // The cure is the same without their names.
		holders = "the instances " + cloudmap.Some(block.Convert(instances, describeInstance))
	}
	return fmt.Errorf("%w\n\nIt holds %s. Stop the ECS service or whatever else registers them. To deregister them all, apply force_destroy = true first", err, holders)
}

func describeInstance(instance types.InstanceSummary) string {
	if owner := instance.Attributes["ECS_SERVICE_NAME"]; owner != "" {
		return fmt.Sprintf("%s (of the ECS service %s/%s)", aws.ToString(instance.Id), instance.Attributes["ECS_CLUSTER_NAME"], owner)
	}
	return aws.ToString(instance.Id)
}

func listInstances(ctx context.Context, o *resource.Operation) ([]types.InstanceSummary, error) {
	return resource.AllPages(func(token *string) ([]types.InstanceSummary, *string, error) {
		out, err := conns.CloudMap(o.Client).ListInstances(ctx, &api.ListInstancesInput{ServiceId: new(o.ID()), NextToken: token})
		if err != nil {
			return nil, nil, err
		}
		return out.Instances, out.NextToken, nil
	})
}

// deregisterAll starts every operation before it waits for the first.
func deregisterAll(ctx context.Context, o *resource.Operation) error {
	instances, err := listInstances(ctx, o)
	if err != nil {
		return err
	}
	var operations []*string
	for _, instance := range instances {
		out, err := conns.CloudMap(o.Client).DeregisterInstance(ctx, &api.DeregisterInstanceInput{ServiceId: new(o.ID()), InstanceId: instance.Id})
		switch operation, err := cloudmap.Started(func() *string { return out.OperationId }, err); {
		case err == nil:
			operations = append(operations, operation)
		case !tfawserr.ErrCodeEquals(err, "InstanceNotFound"):
			return fmt.Errorf("deregistering the instance %s: %w", aws.ToString(instance.Id), err)
		}
	}
	for _, operation := range operations {
		if err := cloudmap.Await(ctx, o.Client, operation); err != nil {
			return fmt.Errorf("deregistering an instance: %w", err)
		}
	}
	return nil
}
