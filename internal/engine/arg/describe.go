package arg

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Describe returns an argument's description with its default, for which Terraform's protocol has no field.
func Describe(s *schema.Schema) string {
	if s.Default == nil || s.Default == "" {
		return s.Description
	}
	return fmt.Sprintf("%s Defaults to `%v`.", s.Description, s.Default)
}
