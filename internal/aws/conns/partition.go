package conns

import (
	"maps"
	"slices"

	"github.com/hashicorp/aws-sdk-go-base/v2/endpoints"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Partition is a group of regions with accounts of its own.
type Partition struct{ ID, DNSSuffix string }

// PartitionOf returns the partition whose pattern matches the region's name, or else the standard one.
func PartitionOf(region string) Partition {
	if partition, found := endpoints.PartitionForRegion(endpoints.DefaultPartitions(), region); found {
		return Partition{partition.ID(), partition.DNSSuffix()}
	}
	return Partition{names.StandardPartition, "amazonaws.com"}
}

// DescribeRegion returns a region's long name, such as "Europe (Ireland)".
func DescribeRegion(region string) (description string, known bool) {
	for _, partition := range endpoints.DefaultPartitions() {
		if r, found := partition.Regions()[region]; found {
			return r.Description(), true
		}
	}
	return "", false
}

// Regions lists the regions of every partition.
func Regions() []string {
	var regions []string
	for _, partition := range endpoints.DefaultPartitions() {
		regions = slices.AppendSeq(regions, maps.Keys(partition.Regions()))
	}
	return regions
}
