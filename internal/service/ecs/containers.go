package ecs

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

// DecodeContainers reads container_definitions as hashicorp/aws does: keys match in any case, unknown
// keys are dropped, and so are the null or empty elements of a list of objects.
func DecodeContainers(document string) (definitions []types.ContainerDefinition, readable bool) {
	if len(document) > jsondoc.MaxBytes || json.Unmarshal([]byte(jsondoc.Trim(document)), &definitions) != nil {
		return nil, false
	}
	for i := range definitions {
		for _, field := range reflect.ValueOf(&definitions[i]).Elem().Fields() {
			if field.Kind() == reflect.Slice && field.Type().Elem().Kind() == reflect.Struct {
				dropZeroElements(field)
			}
		}
	}
	return definitions, true
}

func dropZeroElements(list reflect.Value) {
	kept := list.Slice(0, 0)
	for _, element := range list.Seq2() {
		if !element.IsZero() {
			kept = reflect.Append(kept, element)
		}
	}
	list.Set(kept)
}

// CPUUnits reads a task's cpu, which may be written as "1 vCPU".
func CPUUnits(written string) (units float64, readable bool) { return amount(written, "vcpu") }

// MemoryMiB reads a task's memory, which may be written as "2 GB".
func MemoryMiB(written string) (mebibytes float64, readable bool) { return amount(written, "gb") }

func amount(written, unit string) (float64, bool) {
	digits, inUnits := strings.CutSuffix(strings.ToLower(strings.TrimSpace(written)), unit)
	number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if inUnits {
		number *= 1024
	}
	return number, err == nil
}

// ImageOf returns the image of a container, and whether the revision has that container.
func ImageOf(definition types.TaskDefinition, container string) (image string, found bool) {
	for _, c := range definition.ContainerDefinitions {
		if aws.ToString(c.Name) == container {
			return aws.ToString(c.Image), true
		}
	}
	return "", false
}
