package declared

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// schemasJSON is what `terraform providers schema -json` gives for these types under hashicorp/aws 6.46.0, without descriptions.
//
//go:embed schemas.json
var schemasJSON []byte

// stored is decoded only as far as the names, because every start needs those and few need more.
var stored = sync.OnceValue(func() (byName map[string]json.RawMessage) {
	must(json.Unmarshal(schemasJSON, &byName))
	return byName
})

// must is for the embedded file, which a test reads whole.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Names lists the resource types that are only declared.
func Names() []string { return slices.Sorted(maps.Keys(stored())) }

// Has reports whether a resource type is only declared.
func Has(typeName string) bool { return stored()[typeName] != nil }

func schemaOf(typeName string) *tfprotov5.Schema {
	var s tfjson.Schema
	must(json.Unmarshal(stored()[typeName], &s))
	return &tfprotov5.Schema{Version: int64(s.Version), Block: convertBlock(s.Block)}
}

var nestings = map[tfjson.SchemaNestingMode]tfprotov5.SchemaNestedBlockNestingMode{
	tfjson.SchemaNestingModeList:   tfprotov5.SchemaNestedBlockNestingModeList,
	tfjson.SchemaNestingModeSet:    tfprotov5.SchemaNestedBlockNestingModeSet,
	tfjson.SchemaNestingModeSingle: tfprotov5.SchemaNestedBlockNestingModeSingle,
}

func convertBlock(b *tfjson.SchemaBlock) *tfprotov5.SchemaBlock {
	converted := &tfprotov5.SchemaBlock{}
	for name, a := range b.Attributes {
		typeJSON, err := a.AttributeType.MarshalJSON()
		must(err)
		valueType, err := tftypes.ParseJSONType(typeJSON) //nolint:staticcheck // It is the only way from this form to tftypes.
		must(err)
		converted.Attributes = append(converted.Attributes, &tfprotov5.SchemaAttribute{
			Name: name, Type: valueType, Required: a.Required, Optional: a.Optional, Computed: a.Computed,
		})
	}
	for name, nested := range b.NestedBlocks {
		converted.BlockTypes = append(converted.BlockTypes, &tfprotov5.SchemaNestedBlock{
			TypeName: name, Block: convertBlock(nested.Block), Nesting: nestings[nested.NestingMode], MinItems: int64(nested.MinItems), MaxItems: int64(nested.MaxItems),
		})
	}
	return converted
}
