package meta

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type regionModel struct {
	Description *string `tfsdk:"description"`
	Endpoint    *string `tfsdk:"endpoint"`
	ID          *string `tfsdk:"id"`
	Name        *string `tfsdk:"name"`
	Region      *string `tfsdk:"region"`
}

func region(client func() *conns.Client) datasource.DataSource {
	name := optional("The same as `region`.")
	name.DeprecationMessage = "name is deprecated. Use region instead."
	return dataSource[regionModel]{
		name: names.Region, client: client, read: readRegion,
		schema: schema.Schema{
			MarkdownDescription: "A region: the provider's, unless an argument picks another.",
			Attributes: map[string]schema.Attribute{
				"description": readOnly("Long name of the region, such as `Europe (Ireland)`."),
				"endpoint":    optional("Host name of EC2 in the region."),
				"id":          optional("The same as `region`."),
				"name":        name,
				"region":      optional("Name of the region, such as `eu-west-1`."),
			},
		},
	}
}

func readRegion(_ context.Context, client *conns.Client, model *regionModel) error {
	picked := []string{aws.ToString(model.Name), aws.ToString(model.Region)}
	if endpoint := aws.ToString(model.Endpoint); endpoint != "" {
		regions := conns.Regions()
		i := slices.IndexFunc(regions, func(region string) bool { return ec2Host(region) == endpoint })
		if i < 0 {
			return fmt.Errorf("no region has the endpoint %q. Write it like %q", endpoint, ec2Host(client.Region))
		}
		picked = append(picked, regions[i])
	}
	picked = slices.Compact(slices.DeleteFunc(picked, func(region string) bool { return region == "" }))
	if len(picked) > 1 {
		return fmt.Errorf("region, name and endpoint pick different regions: %q. Set only one of them", picked)
	}

	region := append(picked, client.Region)[0]
	description, known := conns.DescribeRegion(region)
	if !known && region != client.Region {
		return fmt.Errorf("there is no region %q. Write it like %q", region, client.Region)
	}
	*model = regionModel{Description: &description, Endpoint: new(ec2Host(region)), ID: &region, Name: &region, Region: &region}
	return nil
}

func ec2Host(region string) string {
	return "ec2." + region + "." + conns.PartitionOf(region).DNSSuffix
}
