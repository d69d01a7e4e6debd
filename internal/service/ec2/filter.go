package ec2

import (
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// Filter makes a filter that any of the values passes.
func Filter(name string, values ...string) types.Filter {
	return types.Filter{Name: &name, Values: values}
}

// Where makes a request of one filter.
func Where(name string, values ...string) Request {
	return Request{Filters: []types.Filter{Filter(name, values...)}}
}

// LookUpTimeouts are those of every data source.
var LookUpTimeouts = resource.Timeouts{Read: retry.DefaultTimeout}

const filterDescription = "A filter of EC2's Describe call. An object must pass every filter."

func filterFields(declareValues func(string, ...arg.Option) *schema.Schema) arg.Fields {
	return arg.Fields{
		"name":   arg.String("Name of the filter, such as `vpc-id` or `tag:Name`.", arg.Required),
		"values": declareValues("Values, of which one must match. `*` and `?` are wildcards.", arg.Required),
	}
}

// LookUpSchema adds the arguments that every data source has.
func LookUpSchema(fields arg.Fields) arg.Fields {
	fields["region"] = arg.LookUpRegion()
	fields["tags"] = arg.StringMap("Tags that a match must have.", arg.Computed)
	fields["filter"] = arg.BlockSet(filterDescription, filterFields(arg.StringSet))
	return fields
}

// ListSchema declares a query, whose list of ids has the given name.
func ListSchema(ids string) arg.Fields {
	return arg.Fields{
		"region": arg.ListRegion(),
		"filter": arg.BlockList(filterDescription, filterFields(arg.StringList)),
		ids:      arg.StringList("IDs to list. If omitted, all are listed."),
	}
}

// ListRequest expands a query of ListSchema.
func ListRequest(query block.Block, ids string) Request {
	return Request{IDs: block.NilIfEmpty(query.Strings(ids)), Filters: filterBlocks(query)}
}

func filterBlocks(config block.Block) []types.Filter {
	return block.NilIfEmpty(block.Each(config, "filter", func(b block.Block) types.Filter { return Filter(b.String("name"), b.Strings("values")...) }))
}

// LookUpFilters expands a data source's filter blocks and tags, and the arguments that byArgument names a filter for.
// As in hashicorp/aws, an argument that is false does not filter.
func LookUpFilters(config block.Block, byArgument map[string]string) []types.Filter {
	filters := filterBlocks(config)
	for _, argument := range slices.Sorted(maps.Keys(byArgument)) {
		if value := config.Get(argument); value != nil && value != "" && value != false && !block.IsUnknown(value) {
			filters = append(filters, Filter(byArgument[argument], fmt.Sprint(value)))
		}
	}
	var wanted map[string]string
	if _, hasTags := config["tags"]; hasTags {
		wanted = config.Map("tags")
	}
	return append(filters, tags.Expand(wanted, func(key, value string) types.Filter { return Filter("tag:"+key, value) })...)
}
