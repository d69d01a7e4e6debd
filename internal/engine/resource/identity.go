package resource

import (
	"fmt"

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
	// Number says that the argument is a number, and Optional that it may be unset.
	Number, Optional bool
	// Changes says that a refresh or an update may give the part another value.
	Changes bool
	// Same reports whether two different spellings name one thing. It may be nil.
	Same func(a, b any) bool
}

// The parts that the provider supplies, and that an import may leave out.
var (
	Account = IdentityPart{Name: "account_id", Description: "Account that owns the resource."}
	Region  = IdentityPart{Name: "region", Description: "Region of the resource."}
)

func (p IdentityPart) fromProvider() bool { return p.Name == Account.Name || p.Name == Region.Name }

// value returns "" for a part that is unset or cannot be known.
func (p IdentityPart) value(client *conns.Client, state block.Block) any {
	switch p.Name {
	case Account.Name:
		return client.AccountID
	case Region.Name:
		return client.Region
	default:
		return blankIfUnset(state[p.Name])
	}
}

func blankIfUnset(value any) any {
	if value == nil || value == 0.0 {
		return ""
	}
	return value
}

func identityType(parts []IdentityPart) cty.Type {
	types := map[string]cty.Type{}
	for _, part := range parts {
		if types[part.Name] = cty.String; part.Number {
			types[part.Name] = cty.Number
		}
	}
	return cty.Object(types)
}

func identitySchema(parts []IdentityPart) *schema.ResourceIdentity {
	if len(parts) == 0 {
		return nil
	}
	return &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
		fields := map[string]*schema.Schema{}
		for _, part := range parts {
			optional := part.Optional || part.fromProvider()
			fields[part.Name] = &schema.Schema{
				Type: schema.TypeString, Description: part.Description,
				OptionalForImport: optional, RequiredForImport: !optional,
			}
			if part.Number {
				fields[part.Name].Type = schema.TypeInt
			}
		}
		return fields
	}}
}

func (r *served) decodeIdentity(wire *tfprotov5.ResourceIdentityData) (block.Block, error) {
	if wire == nil || len(r.Identity) == 0 {
		return nil, nil
	}
	return block.Decode(wire.IdentityData, r.identityType)
}

// checkIdentity fails only when a part is known on both sides and differs. It runs before any
// call: in another account the object would seem gone, or a namesake would be overwritten.
func (r *served) checkIdentity(client *conns.Client, state, stored block.Block) error {
	for _, part := range r.Identity {
		was, is := blankIfUnset(stored[part.Name]), part.value(client, state)
		if was != "" && is != "" && was != is && !part.Changes && (part.Same == nil || !part.Same(was, is)) {
			return block.Path{}.Problem("Unexpected Identity Change",
				"The identity of this %s has %s %q, but it would now be looked for under %q. Use the credentials and region "+
					"that it belongs to. If the change is meant, remove the resource from state and import it again.", r.Noun, part.Name, fmt.Sprint(was), fmt.Sprint(is))
		}
	}
	return nil
}

// identity fills every part that can be known. An account that cannot is "", as hashicorp/aws
// writes it and insists on finding it.
func (r *served) identity(client *conns.Client, state, stored block.Block) (*tfprotov5.ResourceIdentityData, error) {
	if len(r.Identity) == 0 {
		return nil, nil
	}
	identity := block.Block{}
	for _, part := range r.Identity {
		value := part.value(client, state)
		if value == "" && !part.Optional {
			value = blankIfUnset(stored[part.Name])
		}
		if value != "" || !part.Optional && !part.Number {
			identity[part.Name] = value
		}
	}
	if id, err := arn.Parse(block.As[string](state["id"])); err == nil && identity[Account.Name] == "" {
		identity[Account.Name] = id.AccountID
	}
	data, err := block.Encode(identity, r.identityType)
	return &tfprotov5.ResourceIdentityData{IdentityData: data}, err
}
