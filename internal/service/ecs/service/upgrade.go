package service

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// upgraderFromV0 reads states of hashicorp/aws up to 5.58.0, where a volume's throughput was a string.
func upgraderFromV0(fields arg.Fields) schema.StateUpgrader {
	return schema.StateUpgrader{
		Version: 0,
		// Only states from before Terraform 0.12 are read by this type, and they have no volumes.
		Type:    (&schema.Resource{Schema: fields}).CoreConfigSchema().ImpliedType(),
		Upgrade: upgradeThroughput,
	}
}

func upgradeThroughput(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	for _, volume := range objects(state["volume_configuration"]) {
		for _, ebs := range objects(volume["managed_ebs_volume"]) {
			text, isText := ebs["throughput"].(string)
			if !isText {
				continue
			}
			throughput, err := strconv.Atoi(cmp.Or(text, "0"))
			if err != nil {
				return nil, fmt.Errorf("upgrading the state of an ECS service: managed_ebs_volume.throughput is %q, and must be a whole number", text)
			}
			ebs["throughput"] = throughput
		}
	}
	return state, nil
}

func objects(list any) []map[string]any {
	elements, _ := list.([]any)
	return block.Convert(elements, func(element any) map[string]any {
		object, _ := element.(map[string]any)
		return object
	})
}
