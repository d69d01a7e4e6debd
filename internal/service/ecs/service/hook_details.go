package service

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/ecs/document"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"

	smithydocument "github.com/aws/smithy-go/document"
)

// parseDetails turns hook_details into a value for the AWS SDK, keeping the digits of its numbers.
// It gives nil for no details. The schema has refused what is not JSON.
func parseDetails(text string) any {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var details any
	if decoder.Decode(&details) != nil {
		return nil
	}
	return withDocumentNumbers(details)
}

// withDocumentNumbers is needed because the AWS SDK would send a json.Number as a string.
func withDocumentNumbers(value any) any {
	switch v := value.(type) {
	case json.Number:
		return smithydocument.Number(v)
	case []any:
		return block.Convert(v, withDocumentNumbers)
	case map[string]any:
		for key, member := range v {
			v[key] = withDocumentNumbers(member)
		}
	}
	return value
}

func flattenDetails(details document.Interface) string {
	if details == nil {
		return ""
	}
	text, err := details.MarshalSmithyDocument()
	if err != nil {
		return ""
	}
	return string(text)
}

// sameDetails compares numbers by value, because AWS may give 1.0 back as 1.
func sameDetails(prior, next any) bool {
	var a, b any
	_ = json.Unmarshal([]byte(block.As[string](prior)), &a) // No details, like null, leaves nil.
	_ = json.Unmarshal([]byte(block.As[string](next)), &b)
	return reflect.DeepEqual(a, b)
}
