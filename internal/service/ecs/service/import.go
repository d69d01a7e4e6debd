package service

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

func importID(state block.Block) string {
	return cmp.Or(ecs.ShortName(state.String("cluster")), "default") + "/" + state.String("name")
}

func parseID(client *conns.Client, id string) (block.Block, error) {
	cluster, name, _ := strings.Cut(id, "/")
	if cluster == "" || name == "" || strings.Contains(name, "/") || arn.IsARN(id) {
		return nil, errors.New("the id must be CLUSTER_NAME/SERVICE_NAME")
	}
	// State gets the cluster's ARN, as in hashicorp/aws. The read turns the id into one.
	if client.AccountID != "" {
		cluster = arn.ARN{Partition: client.Partition, Service: "ecs", Region: client.Region, AccountID: client.AccountID, Resource: "cluster/" + cluster}.String()
	}
	return block.Block{"id": name, "cluster": cluster, "name": name}, nil
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(token *string) ([]block.Block, *string, error) {
		out, err := conns.ECS(client).ListServices(ctx, &api.ListServicesInput{
			Cluster: query.StringPointer("cluster"), LaunchType: types.LaunchType(query.String("launch_type")), MaxResults: new(int32(100)), NextToken: token,
		})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.ServiceArns, func(id string) block.Block {
			return block.Block{"id": id, "cluster": query.String("cluster"), "name": ecs.ShortName(id)}
		}), out.NextToken, nil
	})
}
