package taskdefinition

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// object is a container, or a part of one, under the API's names. A map that the user fills, such as
// dockerLabels, is a map[string]string instead, so that its keys and empty values are left alone.
type object = map[string]any

func decodeContainers(document string) ([]types.ContainerDefinition, error) {
	definitions, readable := ecs.DecodeContainers(document)
	if !readable {
		_, faults := checkContainers(document)
		return nil, block.Path{containers}.Problem("Invalid container definitions", "%s", strings.Join(faults, "\n"))
	}
	return definitions, nil
}

// encodeContainers gives the text that hashicorp/aws stores: compact, with containers, variables and secrets sorted by name.
func encodeContainers(definitions []types.ContainerDefinition) string {
	list := block.As[[]any](toJSON(reflect.ValueOf(definitions)))
	sortBy("name", list)
	for _, container := range block.Convert(list, block.As[object]) {
		sortBy("name", block.As[[]any](container["environment"]))
		sortBy("name", block.As[[]any](container["secrets"]))
		if container["cpu"] == 0.0 {
			delete(container, "cpu")
		}
	}
	return compact(list)
}

// toJSON turns one of the AWS SDK's values into what the API writes for it, or nil for what it leaves out.
func toJSON(v reflect.Value) any {
	switch v.Kind() {
	case reflect.Struct:
		members := object{}
		for field, value := range v.Fields() {
			if !field.IsExported() || value.Kind() == reflect.String && value.IsZero() {
				continue
			}
			if member := toJSON(value); member != nil {
				members[apiName(field)] = member
			}
		}
		return members
	case reflect.Pointer, reflect.Slice, reflect.Map:
		if v.IsNil() {
			return nil
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		return toJSON(v.Elem())
	case reflect.Slice:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = toJSON(v.Index(i))
		}
		return list
	case reflect.Map:
		return v.Interface()
	default:
		return block.Plain(v.Interface())
	}
}

func apiName(field reflect.StructField) string {
	return strings.ToLower(field.Name[:1]) + field.Name[1:]
}

// sortBy keeps the order of objects that share the key's value, because the later one wins.
func sortBy(key string, list []any) {
	slices.SortStableFunc(list, func(a, b any) int {
		return cmp.Compare(block.As[string](block.As[object](a)[key]), block.As[string](block.As[object](b)[key]))
	})
}

func compact(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It holds only what toJSON returns.
	return strings.TrimSuffix(text.String(), "\n")
}
