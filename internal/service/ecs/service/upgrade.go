package service

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// upgradeThroughput reads states of hashicorp/aws up to 5.58.0, where a volume's throughput was a string.
func upgradeThroughput(state map[string]any) error {
	for _, volume := range objects(state["volume_configuration"]) {
		for _, ebs := range objects(volume["managed_ebs_volume"]) {
			text, isText := ebs["throughput"].(string)
			if !isText {
				continue
			}
			throughput, err := strconv.Atoi(cmp.Or(text, "0"))
			if err != nil {
				return fmt.Errorf("upgrading the state of an ECS service: managed_ebs_volume.throughput is %q, and must be a whole number", text)
			}
			ebs["throughput"] = throughput
		}
	}
	return nil
}

func objects(list any) []map[string]any {
	elements, _ := list.([]any)
	return block.Convert(elements, func(element any) map[string]any {
		object, _ := element.(map[string]any)
		return object
	})
}
