package elbv2

import (
	"fmt"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// ParseAttribute turns the text of an attribute into a value of its argument's type. It returns nil if the text is garbled.
func ParseAttribute(field *schema.Schema, text string) any {
	var value any
	var err error
	switch field.Type {
	case schema.TypeBool:
		value, err = strconv.ParseBool(text)
	case schema.TypeInt:
		value, err = strconv.Atoi(text)
	default:
		value = text
	}
	if err != nil {
		return nil
	}
	return value
}

// FormatAttribute is the inverse of ParseAttribute. It returns "" for a value that is unset.
func FormatAttribute(value any) string {
	if number, is := value.(float64); is {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	if value == nil || block.IsUnknown(value) {
		return ""
	}
	return fmt.Sprint(value)
}
