package resource

import (
	"cmp"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// IdentityPart is one attribute of a resource's identity. Its value is the argument of the same
// name, except for Account and Region.
type IdentityPart struct {
	Name, Description string
	// Same reports whether two different spellings name one thing. It may be nil.
	Same func(a, b any) bool
}

// The parts that the provider supplies, and that an import may leave out.
var (
	Account = IdentityPart{Name: "account_id", Description: "Account that owns the resource."}
	Region  = IdentityPart{Name: "region", Description: "Region of the resource."}
)

func (p IdentityPart) optional() bool { return p.Name == Account.Name || p.Name == Region.Name }

func (p IdentityPart) value(client *conns.Client, state block.Block) string {
	switch p.Name {
	case Account.Name:
		return client.AccountID
	case Region.Name:
		return client.Region
	default:
		return block.As[string](state[p.Name])
	}
}

func identityType(parts []IdentityPart) cty.Type {
	types := map[string]cty.Type{}
	for _, part := range parts {
		types[part.Name] = cty.String
	}
	return cty.Object(types)
}

func identitySchema(parts []IdentityPart) *schema.ResourceIdentity {
	return &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
		fields := map[string]*schema.Schema{}
		for _, part := range parts {
			fields[part.Name] = &schema.Schema{
				Type: schema.TypeString, Description: part.Description,
				OptionalForImport: part.optional(), RequiredForImport: !part.optional(),
			}
		}
		return fields
	}}
}

func (r *served) decodeIdentity(wire *tfprotov5.ResourceIdentityData) (block.Block, error) {
	if wire == nil {
		return nil, nil
	}
	return block.Decode(wire.IdentityData, r.identityType)
}

// checkIdentity fails only when a part is known on both sides and differs. It runs before any
// call: in another account the object would seem gone, or a namesake would be overwritten.
func (r *served) checkIdentity(client *conns.Client, state, stored block.Block) error {
	for _, part := range r.Identity {
		was, is := stored.String(part.Name), part.value(client, state)
		if was != "" && is != "" && was != is && (part.Same == nil || !part.Same(was, is)) {
			return block.Path{}.Problem("Unexpected Identity Change",
				"The identity of this %s has %s %q, but it would now be looked for under %q. Use the credentials and region "+
					"that it belongs to. If the change is meant, remove the resource from state and import it again.", r.Noun, part.Name, was, is)
		}
	}
	return nil
}

// identity fills every part that can be known. An account that cannot is "", as hashicorp/aws
// writes it and insists on finding it.
func (r *served) identity(client *conns.Client, state, stored block.Block) (*tfprotov5.ResourceIdentityData, error) {
	identity := block.Block{}
	for _, part := range r.Identity {
		identity[part.Name] = cmp.Or(part.value(client, state), stored.String(part.Name))
	}
	if id, err := arn.Parse(block.As[string](state["id"])); err == nil && identity[Account.Name] == "" {
		identity[Account.Name] = id.AccountID
	}
	data, err := block.Encode(identity, r.identityType)
	return &tfprotov5.ResourceIdentityData{IdentityData: data}, err
}
