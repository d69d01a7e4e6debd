// Package service holds aws_service_discovery_service.
package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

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

const noService = "ServiceNotFound"

// Resource returns aws_service_discovery_service.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:          "Cloud Map service",
		Description:   "A service in a Cloud Map namespace, under which ECS tasks or other instances are registered and found.",
		Schema:        fields(),
		Rules:         rules(),
		Local:         []string{"force_destroy"},
		Tags:          cloudmap.Tagger,
		TagPolicyType: "servicediscovery:service",
		Naming: resource.Naming{
			Key: resource.KeyOf(func(b block.Block) string { return strings.TrimPrefix(namespaceOf(b)+"/"+b.String("name"), "/") }), Find: findCreated,
		},
		Recovery: resource.Recovery{
			NotFound: []string{noService, cloudmap.NoResource},
			// The namespace may have been made a moment ago.
			Transients: []retry.Transient{retry.OnCode(retry.ReplicaLagWindow, cloudmap.NoNamespace)},
		},

		Adjust: adjust,
		Check:  check,

		Create:  create,
		Read:    read,
		Changes: []resource.Change{{Of: []string{"description", dns, healthCheck}, Send: update}},
		Delete:  remove,

		Import: resource.Import{ParseID: parseID, ID: resource.Attribute("id"), Hint: importHint, TrimConfig: trimConfig},
	}
}

func parseID(_ *conns.Client, id string) (block.Block, error) {
	if id == "" || strings.Contains(id, ":") {
		return nil, errors.New("the id must be the service's, such as srv-1234567890abcdef")
	}
	return block.Block{"id": id}, nil
}

func importHint(o *resource.Operation) string {
	return fmt.Sprintf(`"$(aws servicediscovery list-services --filters Name=NAMESPACE_ID,Values=%s --query "Services[?Name=='%s'].Id" --output text)"`,
		namespaceOf(o.Planned), o.Planned.String("name"))
}

// trimConfig leaves out the type that Cloud Map reports for a service with DNS records, and does not accept.
func trimConfig(state block.Block) {
	if state.String("type") != string(types.ServiceTypeOptionHttp) {
		state["type"] = nil
	}
}

func create(ctx context.Context, o *resource.Operation) error {
	out, err := conns.CloudMap(o.Client).CreateService(ctx, &api.CreateServiceInput{
		Name: o.Planned.StringPointer("name"), Description: o.Planned.StringPointer("description"), NamespaceId: o.Planned.StringPointer("namespace_id"),
		Type: types.ServiceTypeOption(o.Planned.String("type")), Tags: cloudmap.Tags(o.Tags), CreatorRequestId: &cloudmap.ProgressOf(o).Token,
		DnsConfig:               block.One(o.Planned, dns, expandDNS),
		HealthCheckConfig:       block.One(o.Planned, healthCheck, expandHealthCheck),
		HealthCheckCustomConfig: block.One(o.Planned, customCheck, expandCustomCheck),
	})
	switch {
	case tfawserr.ErrCodeEquals(err, "ServiceAlreadyExists"):
		return fmt.Errorf("%w\n\nIf this resource is replacing it under create_before_destroy, remove that. Otherwise choose another name, "+
			"or adopt it with:\n  terraform import ADDRESS %s", err, importHint(o))
	case err == nil && out.Service != nil:
		o.Set(block.Block{"id": out.Service.Id, "arn": out.Service.Arn, "name": out.Service.Name})
	}
	return err
}

// findCreated finds only what this create has made, by its token.
func findCreated(ctx context.Context, o *resource.Operation) error {
	if o.Memo == nil {
		return retry.ErrNotFound
	}
	all, err := cloudmap.ListServices(retry.Optional(ctx), o.Client, namespaceOf(o.Planned))
	if err != nil {
		return err
	}
	i := slices.IndexFunc(all, func(s types.ServiceSummary) bool { return aws.ToString(s.Name) == o.Planned.String("name") })
	if i < 0 {
		return retry.ErrNotFound
	}
	found, err := get(ctx, o.Client, all[i].Id)
	if err != nil {
		return err
	}
	if aws.ToString(found.CreatorRequestId) != cloudmap.ProgressOf(o).Token {
		return retry.ErrNotFound
	}
	o.Set(flatten(found, o.Planned))
	return nil
}

func get(ctx context.Context, client *conns.Client, id *string) (*types.Service, error) {
	out, err := conns.CloudMap(client).GetService(ctx, &api.GetServiceInput{Id: id})
	switch {
	case err != nil:
		return nil, err
	case out.Service == nil || out.Service.Arn == nil || out.Service.CreateDate == nil:
		return nil, retry.ErrIncomplete
	}
	return out.Service, nil
}

func read(ctx context.Context, o *resource.Operation) error {
	found, err := get(ctx, o.Client, new(o.ID()))
	if err != nil {
		return err
	}
	o.Set(flatten(found, o.Written()))
	return o.SetListedTags(cloudmap.ListTags(ctx, o.Client, found.Arn))
}

// update always sends the records and the health check, because Cloud Map deletes what is left out.
func update(ctx context.Context, o *resource.Operation) error {
	out, err := conns.CloudMap(o.Client).UpdateService(ctx, &api.UpdateServiceInput{Id: new(o.ID()), Service: &types.ServiceChange{
		Description:       new(o.Planned.String("description")),
		DnsConfig:         block.One(o.Planned, dns, func(c block.Block) types.DnsConfigChange { return types.DnsConfigChange{DnsRecords: expandRecords(c)} }),
		HealthCheckConfig: block.One(o.Planned, healthCheck, expandHealthCheck),
	}})
	operation, err := cloudmap.Started(func() *string { return out.OperationId }, err)
	if err != nil || operation == nil {
		return err // With no operation to wait for, the read that follows shows whether the change was made.
	}
	return cloudmap.Await(ctx, o.Client, operation)
}
