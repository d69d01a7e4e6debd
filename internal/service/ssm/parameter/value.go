package parameter

import (
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// State holds the value only once a configuration has given it as value or insecure_value. An import cannot see the
// configuration, so it reads no value: that may be given as value_wo.

var (
	valueArguments = []string{"value", insecureValue, writeOnly}
	inState        = valueArguments[:2]
)

// noteWriteOnly says that a write-only value may have reached AWS in an update that failed. The state from before that
// update has the old value, and a refresh would put the new one in its place.
const noteWriteOnly = "write_only_sent"

func isWriteOnly(o *resource.Operation) bool {
	return o.Config.String(writeOnly) != "" || o.Written().Bool(hasWriteOnly)
}

// holders returns the arguments into which a read puts the value.
func holders(o *resource.Operation) []string {
	if isWriteOnly(o) || o.Planned == nil && o.Notes[noteWriteOnly] != "" {
		return nil
	}
	held := slices.DeleteFunc(slices.Clone(inState), func(name string) bool { return o.Written().String(name) == "" })
	if len(held) == 0 && o.Prior != nil && block.IsUnknown(o.Planned[hasWriteOnly]) { // See planValue on ignore_changes.
		return []string{"value"}
	}
	return held
}

func setValue(o *resource.Operation, found types.Parameter) {
	held := holders(o)
	for _, name := range inState {
		switch {
		case !slices.Contains(held, name):
			if o.Prior.String(name) != "" || name == "value" && isWriteOnly(o) { // The second is as in hashicorp/aws.
				o.Set(block.Block{name: ""})
			}
		case name == "value" || found.Type != types.ParameterTypeSecureString: // A plan would show the secret in insecure_value.
			o.Set(block.Block{name: found.Value})
		}
	}
	if o.Planned != nil {
		o.Set(block.Block{hasWriteOnly: isWriteOnly(o)})
	}
	if o.Planned == nil || !isWriteOnly(o) { // An update to value_wo may yet fail, and leave the state from before.
		delete(o.Notes, noteWriteOnly)
	}
}

// newValue returns the value that the operation is to write, or "" to keep the one that AWS holds.
// A change to another argument must not undo a rotation, nor send a write-only value that was made up for this run.
func newValue(o *resource.Operation) string {
	switch {
	case isWriteOnly(o):
		if o.Prior == nil || o.Changed(writeOnlyVersion, hasWriteOnly) {
			return o.Config.String(writeOnly)
		}
	case o.Config.String(insecureValue) != "":
		return o.Planned.String(insecureValue)
	case o.Prior == nil || o.Changed("value"):
		return o.Planned.String("value")
	}
	return ""
}
