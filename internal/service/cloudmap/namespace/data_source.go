package namespace

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/servicediscovery"
	"github.com/aws/aws-sdk-go-v2/service/servicediscovery/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/cloudmap"
)

// HTTPDataSource returns the data source aws_service_discovery_http_namespace.
func HTTPDataSource() *resource.DataSource {
	return &resource.DataSource{
		Noun:        "Cloud Map HTTP namespace",
		Description: "Looks up a Cloud Map HTTP namespace by its name.",
		Schema:      arg.WithAttributes(lookUpFields(), HTTP().Schema, "arn", "description", "http_name"),
		Read:        func(ctx context.Context, q *resource.Query) error { return lookUp(ctx, q, types.NamespaceTypeHttp) },
	}
}

// DNSDataSource returns the data source aws_service_discovery_dns_namespace.
func DNSDataSource() *resource.DataSource {
	fields := lookUpFields()
	fields["type"] = arg.String("Type of the namespace.", arg.Required, arg.OneOf(types.NamespaceTypeDnsPrivate, types.NamespaceTypeDnsPublic))
	return &resource.DataSource{
		Noun:        "Cloud Map DNS namespace",
		Description: "Looks up a public or private Cloud Map DNS namespace by its name.",
		Schema:      arg.WithAttributes(fields, PrivateDNS().Schema, "arn", "description", "hosted_zone"),
		Read: func(ctx context.Context, q *resource.Query) error {
			return lookUp(ctx, q, types.NamespaceType(q.Config.String("type")))
		},
	}
}

func lookUpFields() arg.Fields {
	return arg.Fields{
		"id":     arg.ID("ID of the namespace."),
		"name":   arg.String("Name of the namespace.", arg.Required),
		"region": arg.LookUpRegion(),
		"tags":   arg.StringMap("Tags of the namespace. Setting it does not narrow the search.", arg.Computed),
	}
}

func lookUp(ctx context.Context, q *resource.Query, kind types.NamespaceType) error {
	namesakes, err := listNamed(ctx, q.Client, kind, q.Config.String("name"))
	if err != nil {
		return err
	}
	if len(namesakes) > 1 {
		return fmt.Errorf("several have the name: %s. Use the id of the one that is meant in place of this data source",
			cloudmap.Some(block.Convert(namesakes, func(n types.NamespaceSummary) string { return *n.Id })))
	}
	summary, err := resource.OnlyMatch(namesakes)
	if err != nil {
		return err
	}
	id := *summary.Id
	if owner := aws.ToString(summary.ResourceOwner); owner != "" && owner != q.Client.AccountID {
		id = aws.ToString(summary.Arn) // A shared namespace is known by its ARN.
	}
	found, err := cloudmap.GetNamespace(ctx, q.Client, id)
	if err != nil {
		return err
	}
	q.Set(block.Block{
		"id": found.Id, "arn": found.Arn, "description": found.Description, "http_name": cloudmap.HTTPName(found.Properties), "hosted_zone": hostedZone(found.Properties),
	})
	held, err := cloudmap.ListTags(ctx, q.Client, found.Arn)
	if err == nil && held == nil {
		held, err = cloudmap.ListTags(ctx, q.Client, found.Arn) // Nothing tells an empty reply from a namespace that has no tags, so it is asked once more.
	}
	q.SetTags(held)
	return err
}

func listNamed(ctx context.Context, client *conns.Client, kind types.NamespaceType, name string) ([]types.NamespaceSummary, error) {
	in := &api.ListNamespacesInput{Filters: []types.NamespaceFilter{{Name: types.NamespaceFilterNameType, Values: []string{string(kind)}, Condition: types.FilterConditionEq}}}
	all, err := resource.AllPages(func(token *string) ([]types.NamespaceSummary, *string, error) {
		in.NextToken = token
		out, err := conns.CloudMap(client).ListNamespaces(ctx, in)
		if err != nil {
			return nil, nil, err
		}
		if out.Namespaces == nil || slices.ContainsFunc(out.Namespaces, func(n types.NamespaceSummary) bool { return n.Id == nil || n.Type == "" }) {
			return nil, nil, retry.ErrIncomplete
		}
		return out.Namespaces, out.NextToken, nil
	})
	return slices.DeleteFunc(all, func(n types.NamespaceSummary) bool { return n.Type != kind || aws.ToString(n.Name) != name }), err
}
