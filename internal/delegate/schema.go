package delegate

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

// blockType is the type of the values that a Schema.Block message describes.
func blockType(block message) (cty.Type, error) {
	attributes := map[string]cty.Type{}
	for attribute := range block.parts("attributes") {
		var t cty.Type
		if err := json.Unmarshal(attribute.get("type").Bytes(), &t); err != nil {
			return cty.NilType, fmt.Errorf("type of %s: %w", attribute.text("name"), err)
		}
		attributes[attribute.text("name")] = t
	}
	for nested := range block.parts("block_types") {
		t, err := blockType(nested.part("block"))
		if err != nil {
			return cty.NilType, err
		}
		switch tfprotov5.SchemaNestedBlockNestingMode(nested.get("nesting").Enum()) {
		case tfprotov5.SchemaNestedBlockNestingModeList:
			t = cty.List(t)
		case tfprotov5.SchemaNestedBlockNestingModeSet:
			t = cty.Set(t)
		case tfprotov5.SchemaNestedBlockNestingModeMap:
			t = cty.Map(t)
		}
		attributes[nested.text("type_name")] = t
	}
	return cty.Object(attributes), nil
}

func schemaType(schema *tfprotov5.Schema) (cty.Type, error) {
	var t cty.Type
	encoded, err := json.Marshal(schema.ValueType())
	if err == nil {
		err = json.Unmarshal(encoded, &t)
	}
	return t, err
}

// fits reports whether ours has, at every depth, each attribute that theirs has, and of the same type.
func fits(theirs, ours cty.Type) bool {
	switch {
	case theirs.IsObjectType() && ours.IsObjectType():
		for name, t := range theirs.AttributeTypes() {
			if !ours.HasAttribute(name) || !fits(t, ours.AttributeType(name)) {
				return false
			}
		}
		return true
	case theirs.IsListType() && ours.IsListType(), theirs.IsSetType() && ours.IsSetType(), theirs.IsMapType() && ours.IsMapType():
		return fits(theirs.ElementType(), ours.ElementType())
	default:
		return theirs.Equals(ours)
	}
}

// schemaFits reports whether ours takes every configuration and state of a Schema message.
func schemaFits(theirs message, ours *tfprotov5.Schema) bool {
	theirType, err1 := blockType(theirs.part("block"))
	ourType, err2 := schemaType(ours)
	return err1 == nil && err2 == nil && theirs.get("version").Int() <= ours.Version && fits(theirType, ourType)
}

// identityFits is schemaFits for a ResourceIdentitySchema message. Ours is nil for a type without an identity.
func identityFits(theirs message, ours *tfprotov5.ResourceIdentitySchema) bool {
	if ours == nil {
		ours = &tfprotov5.ResourceIdentitySchema{}
	}
	if version := theirs.get("version").Int(); version != ours.Version {
		return version < ours.Version
	}
	for part := range theirs.parts("identity_attributes") {
		if !slices.ContainsFunc(ours.IdentityAttributes, func(a *tfprotov5.ResourceIdentitySchemaAttribute) bool { return a.Name == part.text("name") }) {
			return false
		}
	}
	return true
}
