package meta

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type partitionModel struct {
	DNSSuffix        *string `tfsdk:"dns_suffix"`
	ID               *string `tfsdk:"id"`
	Partition        *string `tfsdk:"partition"`
	ReverseDNSPrefix *string `tfsdk:"reverse_dns_prefix"`
}

func partition(client func() *conns.Client) datasource.DataSource {
	return dataSource[partitionModel]{
		name: names.Partition, client: client, read: readPartition,
		schema: schema.Schema{
			MarkdownDescription: "The partition that the provider works in.",
			Attributes: map[string]schema.Attribute{
				"dns_suffix":         readOnly("Domain of the partition's endpoints, such as `amazonaws.com`."),
				"id":                 optional("The same as `partition`."),
				"partition":          readOnly("The partition as ARNs spell it, such as `aws` or `aws-cn`."),
				"reverse_dns_prefix": readOnly("`dns_suffix` with its labels reversed, such as `com.amazonaws`."),
			},
		},
	}
}

func readPartition(_ context.Context, client *conns.Client, model *partitionModel) error {
	suffix := conns.PartitionOf(client.Region).DNSSuffix
	labels := strings.Split(suffix, ".")
	slices.Reverse(labels)
	*model = partitionModel{DNSSuffix: &suffix, ID: &client.Partition, Partition: &client.Partition, ReverseDNSPrefix: new(strings.Join(labels, "."))}
	return nil
}
