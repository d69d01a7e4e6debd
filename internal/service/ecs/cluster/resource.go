// Package cluster holds aws_ecs_cluster.
package cluster

import (
	"cmp"
	"context"

	api "github.com/aws/aws-sdk-go-v2/service/ecs"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// Resource returns aws_ecs_cluster.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:          "ECS cluster",
		Description:   "An ECS cluster, in which services and tasks run. Its capacity providers are set by `aws_ecs_cluster_capacity_providers`.",
		Schema:        arguments(),
		Rules:         rules,
		Tags:          ecs.Tagger,
		TagPolicyType: "ecs:cluster",
		Naming:        resource.Naming{Key: func(b block.Block) ledger.Key { return ecs.ClusterKey(b.String("name")) }, Find: read, IfExists: resource.Overwrite},
		Recovery: resource.Recovery{
			NotFound: ecs.ClusterNotFound,
			Transients: []retry.Transient{
				ecs.LinkedRoleIsNew,
				retry.OnCode(retry.ClusterWindow, append(occupied, "UpdateInProgressException")...),
				retry.OnMessage(retry.ClusterWindow, "ClientException", "Capacity Providers are attached"),
			},
		},

		Create:      create,
		AfterCreate: []resource.Change{{Send: ecs.WaitForCluster}},
		Read:        read,
		Changes:     []resource.Change{{Of: []string{"configuration", "service_connect_defaults", "setting"}, Send: update}, {Send: ecs.WaitForCluster}},
		Delete:      remove,
		Exists:      waitWhileDeprovisioning,

		Import: resource.Import{ParseID: resource.ParseName, ID: resource.Attribute("name")},
	}
}

func create(ctx context.Context, o *resource.Operation) error {
	out, err := conns.ECS(o.Client).CreateCluster(ctx, &api.CreateClusterInput{
		ClusterName:            o.Planned.StringPointer("name"),
		Configuration:          block.One(o.Planned, "configuration", expandConfiguration),
		ServiceConnectDefaults: block.One(o.Planned, "service_connect_defaults", expandConnectDefaults),
		Settings:               block.NilIfEmpty(block.Each(o.Planned, "setting", expandSetting)),
		Tags:                   ecs.ExpandTags(o.Tags),
	})
	if err == nil && out.Cluster != nil {
		o.Set(block.Block{"id": out.Cluster.ClusterArn, "arn": out.Cluster.ClusterArn, "name": o.Planned["name"]})
	}
	return err
}

func read(ctx context.Context, o *resource.Operation) error {
	cluster, err := ecs.FindCluster(ctx, o.Client, cmp.Or(o.ID(), o.State.String("name")))
	if err == nil {
		o.Set(flatten(cluster))
		o.SetTags(ecs.FlattenTags(cluster.Tags))
	}
	return err
}

// update sends what changed. A removed block expands to what clears it.
func update(ctx context.Context, o *resource.Operation) error {
	in := &api.UpdateClusterInput{Cluster: new(o.ID())}
	if o.Changed("configuration") {
		in.Configuration = new(expandConfiguration(o.Planned.Child("configuration")))
	}
	if o.Changed("service_connect_defaults") {
		in.ServiceConnectDefaults = new(expandConnectDefaults(o.Planned.Child("service_connect_defaults")))
	}
	if o.Changed("setting") {
		in.Settings = block.Each(o.Planned, "setting", expandSetting)
	}
	_, err := conns.ECS(o.Client).UpdateCluster(ctx, in)
	return err
}
