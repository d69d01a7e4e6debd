package taskdefinition

import "github.com/aws/aws-sdk-go-v2/service/ecs/types"

// Meaning returns container_definitions as the provider compares it: JSON without AWS's defaults, and with
// the lists whose order means nothing sorted. A document that cannot be read is returned as it is.
func Meaning(document, networkMode string) string {
	definitions, err := decodeContainers(document)
	if err != nil {
		return document
	}
	return meaning(definitions, types.NetworkMode(networkMode))
}
