package delegate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/convert"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// settings relates stock's provider block, which Terraform sends, to our own.
type settings struct {
	theirs, ours cty.Type
	sameMeta     bool
}

func newSettings(own *tfprotov5.GetProviderSchemaResponse, stock schemaSummary) (settings, error) {
	ours, err1 := schemaType(own.Provider)
	ourMeta, err2 := schemaType(own.ProviderMeta)
	if err := errors.Join(err1, err2); err != nil {
		return settings{}, fmt.Errorf("reading the schema of the provider block: %w", err)
	}
	return settings{theirs: stock.Provider, ours: ours, sameMeta: stock.ProviderMeta.Equals(ourMeta)}, nil
}

// configure gives the provider block to this provider now, and to stock when a call
// first needs it.
func (r *router) configure(ctx context.Context, s settings, m method, request message, own ownHandler) (message, error) {
	final := m.Name() == "Configure"
	config, err := s.translate(request.part("config").get("msgpack").Bytes(), final)
	if err != nil {
		return message{}, err
	}
	r.stock.remember(m, request)

	translated := request.clone()
	translated.edit("config").set("msgpack", config)
	reply, err := own(ctx, translated)
	if err != nil {
		return message{}, err
	}
	if !final {
		// Terraform decodes this by stock's schema, which this provider's answer may not fit.
		reply.copyField("prepared_config", request, "config")
		return reply, nil
	}
	if warning, newer := r.stock.binary.newerWarning(); newer {
		reply.report(warning)
	}
	if reply.failure() == nil {
		r.stock.noteConfigured(usesWebIdentity(ctx, config, s.ours))
	}
	return reply, nil
}

// translate re-encodes a provider block for this provider. Until the block is final,
// an unknown value may yet turn out to be null.
func (s settings) translate(encoded []byte, final bool) ([]byte, error) {
	value, err := msgpack.Unmarshal(encoded, s.theirs)
	if err != nil {
		return nil, fmt.Errorf("decoding the provider block: %w", err)
	}
	t := translation{final: final}
	value = t.conform("", value, s.ours)
	if len(t.unsupported) > 0 {
		slices.Sort(t.unsupported)
		return nil, diagnostic{
			summary: "Unsupported provider setting",
			detail: fmt.Sprintf("The provider block sets %s. The stock provider in %s takes that, but this provider, which matches release %s, "+
				"does not, so its own resources would ignore it. Remove the setting, or use stock alone for this configuration.",
				strings.Join(slices.Compact(t.unsupported), ", "), names.StockVariable, names.StockRelease),
		}
	}
	return msgpack.Marshal(value, s.ours)
}

type translation struct {
	final       bool
	unsupported []string // settings that are set and have no place in our block
}

func (t *translation) conform(path string, value cty.Value, want cty.Type) cty.Value {
	have := value.Type()
	switch {
	case have.Equals(want):
		return value
	case !value.IsKnown():
		return cty.UnknownVal(want)
	case value.IsNull():
		return cty.NullVal(want)
	case have.IsObjectType() && want.IsObjectType():
		return t.conformObject(path, value, want)
	case isSequence(have) && isSequence(want):
		var elements []cty.Value
		for _, element := range value.AsValueSlice() {
			elements = append(elements, t.conform(path, element, want.ElementType()))
		}
		value = cty.TupleVal(elements)
	}
	converted, err := convert.Convert(value, want)
	if err != nil {
		t.unsupported = append(t.unsupported, path)
		return cty.NullVal(want)
	}
	return converted
}

func (t *translation) conformObject(path string, object cty.Value, want cty.Type) cty.Value {
	attributes := map[string]cty.Value{}
	for name, attributeType := range want.AttributeTypes() {
		attributes[name] = cty.NullVal(attributeType)
	}
	given := object.AsValueMap()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		at := strings.TrimPrefix(path+"."+name, ".")
		switch {
		case want.HasAttribute(name):
			attributes[name] = t.conform(at, given[name], want.AttributeType(name))
		case path == "endpoints":
			// A service that we have not heard of is one that we never call.
		case t.isSet(given[name]):
			t.unsupported = append(t.unsupported, at)
		}
	}
	return cty.ObjectVal(attributes)
}

func (t *translation) isSet(value cty.Value) bool {
	switch {
	case !value.IsKnown():
		return t.final
	case value.IsNull():
		return false
	default:
		// A block that was not written arrives as an empty sequence of objects.
		isBlock := isSequence(value.Type()) && value.Type().ElementType().IsObjectType()
		return !isBlock || value.LengthInt() > 0
	}
}

func isSequence(t cty.Type) bool { return t.IsListType() || t.IsSetType() }
