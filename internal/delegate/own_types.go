package delegate

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
)

// schemaSummary is what routing needs of stock's schema. It is cached, so that only the first run decodes the whole.
type schemaSummary struct {
	Provider, ProviderMeta cty.Type
	// Types has the addresses of stock's resources and data sources.
	Types []string
	// IncompatibleTypes has those of them that we carry too, but without some argument or schema version of stock's.
	IncompatibleTypes []string
}

func (r *router) schemaSummary(ctx context.Context) (o schemaSummary, err error) {
	encoded, err := r.stock.cache.load("Outline", func() ([]byte, error) {
		fresh, err := r.compareSchemas(ctx)
		if err != nil {
			return nil, err
		}
		return json.Marshal(fresh)
	})
	if err == nil {
		err = json.Unmarshal(encoded, &o)
	}
	return o, err
}

func (r *router) compareSchemas(ctx context.Context) (o schemaSummary, err error) {
	theirs, err := r.stock.decoded(ctx, methodNamed("GetSchema"))
	if err != nil {
		return o, err
	}
	identities, err := r.stock.decoded(ctx, methodNamed("GetResourceIdentitySchemas"))
	if err != nil {
		return o, err
	}
	for _, name := range theirs.keys("resource_schemas") {
		o.Types = append(o.Types, name)
		if ours := r.own.schema.ResourceSchemas[name]; ours != nil &&
			(!schemaFits(theirs.entry("resource_schemas", name), ours) || !identityFits(identities.entry("identity_schemas", name), r.own.identities[name])) {
			o.IncompatibleTypes = append(o.IncompatibleTypes, name)
		}
	}
	for _, name := range theirs.keys("data_source_schemas") {
		o.Types = append(o.Types, ownership.DataPrefix+name)
		if ours := r.own.schema.DataSourceSchemas[name]; ours != nil && !schemaFits(theirs.entry("data_source_schemas", name), ours) {
			o.IncompatibleTypes = append(o.IncompatibleTypes, ownership.DataPrefix+name)
		}
	}
	if o.Provider, err = blockType(theirs.part("provider").part("block")); err == nil {
		o.ProviderMeta, err = blockType(theirs.part("provider_meta").part("block"))
	}
	return o, err
}

// ownTypes holds the addresses of the types that this provider serves. Stock serves all others.
type ownTypes map[string]bool

func chooseOwnTypes(own *tfprotov5.GetProviderSchemaResponse, stock schemaSummary, rules ownership.Rules) ownTypes {
	servedHere := func(address string) bool {
		switch {
		case !slices.Contains(stock.Types, address):
			return true
		case slices.Contains(stock.IncompatibleTypes, address):
			return rules.KeepsIncompatible(address)
		default:
			return rules.Of(address).ServedUnderDelegation()
		}
	}
	d := ownTypes{}
	for name := range own.ResourceSchemas {
		d[name] = servedHere(name)
	}
	for name := range own.DataSourceSchemas {
		d[ownership.DataPrefix+name] = servedHere(ownership.DataPrefix + name)
	}
	// A list gives objects and identities in the schema of its resource, so the two go together.
	for name := range own.ListResourceSchemas {
		d[ownership.ListPrefix+name] = d[name]
	}
	for name := range own.ActionSchemas {
		d[ownership.ActionPrefix+name] = true
	}
	return d
}

// owns goes by the call as well as the name, because a resource, a data source
// and a list resource may all share one. We have no functions or ephemeral resources.
func (d ownTypes) owns(m method, request message) bool {
	switch m.Name() {
	case "ValidateDataSourceConfig", "ReadDataSource":
		return d[ownership.DataPrefix+request.text("type_name")]
	case "ValidateListResourceConfig", "ListResource":
		return d[ownership.ListPrefix+request.text("type_name")]
	case "ValidateActionConfig", "PlanAction", "InvokeAction":
		return d[ownership.ActionPrefix+request.text("action_type")]
	case "CallFunction", "ValidateEphemeralResourceConfig", "OpenEphemeralResource", "RenewEphemeralResource", "CloseEphemeralResource":
		return false
	case "MoveResourceState":
		return d[request.text("target_type_name")]
	default:
		return request.field("type_name") != nil && d[request.text("type_name")]
	}
}

// describingFields gives the prefix of the types in each field that describes some.
var describingFields = map[protoreflect.Name]string{
	"resource_schemas": "", "identity_schemas": "", "resources": "",
	"data_source_schemas": ownership.DataPrefix, "data_sources": ownership.DataPrefix,
	"list_resource_schemas": ownership.ListPrefix, "list_resources": ownership.ListPrefix,
}

// removeStockTypes takes the types that stock serves out of this provider's description of itself.
func (d ownTypes) removeStockTypes(reply message) {
	keepTypes(reply, func(prefix, name string) bool { return d[prefix+name] })
}

// keepTypes takes the other resources, data sources and list resources out of a description.
func keepTypes(reply message, keep func(prefix, name string) bool) {
	for name, prefix := range describingFields {
		switch field := reply.field(name); {
		case field == nil:
		case field.IsMap():
			for _, key := range reply.keys(name) {
				if !keep(prefix, key) {
					reply.Mutable(field).Map().Clear(protoreflect.ValueOf(key).MapKey())
				}
			}
		default:
			entries := slices.Collect(reply.parts(name))
			reply.Clear(field)
			for _, entry := range entries {
				if keep(prefix, entry.text("type_name")) {
					reply.Mutable(field).List().Append(protoreflect.ValueOf(entry.Message))
				}
			}
		}
	}
}
