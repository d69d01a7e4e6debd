package resource

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// ImportResourceState takes an id, an id@region or an identity. Terraform reads the object next.
func (s *Server) ImportResourceState(_ context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	imported, err := s.importResource(req)
	if err != nil {
		return &tfprotov5.ImportResourceStateResponse{Diagnostics: diagnostics(err, nil)}, nil
	}
	return &tfprotov5.ImportResourceStateResponse{ImportedResources: []*tfprotov5.ImportedResource{
		{TypeName: req.TypeName, State: imported.state, Identity: imported.identity, Private: imported.private},
	}}, nil
}

func (s *Server) importResource(req *tfprotov5.ImportResourceStateRequest) (result, error) {
	r, client, err := s.lookUp(req.TypeName)
	if err != nil {
		return result{}, err
	}
	if r.Import.ParseID == nil {
		return result{}, fmt.Errorf("%s cannot be imported. Applying its configuration takes over an object of the same name", req.TypeName)
	}
	identity, err := r.decodeIdentity(req.Identity)
	if err != nil {
		return result{}, err
	}
	var seed block.Block
	if req.ID == "" && identity != nil {
		seed, err = r.seedFromIdentity(client, identity)
	} else {
		seed, err = r.seedFromID(client, req.ID)
	}
	if err != nil {
		return result{}, err
	}
	o, err := r.adopt(client, seed)
	if err != nil {
		return result{}, err
	}
	o.identity = identity
	return o.encode(o.State)
}

func (r *served) seedFromID(client *conns.Client, id string) (block.Block, error) {
	var region string
	if r.has("region") {
		id, region, _ = strings.Cut(id, "@")
	}
	client, err := client.In(region)
	if err != nil {
		return nil, err
	}
	seed, err := r.Import.ParseID(client, id)
	if err != nil {
		return nil, fmt.Errorf("importing %s %q: %w", r.Noun, id, err)
	}
	if seed["region"] == nil {
		seed["region"] = client.Region
	} else if region != "" && seed["region"] != region {
		return nil, fmt.Errorf("importing %s %q: it is in %s, so leave out @%s", r.Noun, id, seed["region"], region)
	}
	return seed, nil
}

func (r *served) seedFromIdentity(client *conns.Client, identity block.Block) (block.Block, error) {
	given := block.Block{}
	for _, part := range r.Identity {
		value := identity[part.Name]
		switch blank := value == nil || value == ""; {
		case part.fromProvider(), blank && part.Optional:
		case blank:
			return nil, fmt.Errorf("importing %s: the identity's %s is blank. Give it a value", r.Noun, part.Name)
		default:
			given[part.Name] = value
		}
	}
	if account := block.As[string](identity[Account.Name]); account != "" && client.AccountID != "" && account != client.AccountID {
		return nil, fmt.Errorf("importing %s: the identity's account_id is %s, but the provider's account is %s. Use a provider for that account",
			r.Noun, account, client.AccountID)
	}
	id := r.Import.ID(r.complete(given))
	if region := block.As[string](identity[Region.Name]); region != "" {
		id += "@" + region
	}
	seed, err := r.seedFromID(client, id)
	if err == nil {
		maps.Copy(seed, given) // Keeps the spelling that the identity has.
	}
	return seed, err
}

// complete returns a seed with every other attribute null.
func (r *served) complete(seed block.Block) block.Block {
	state := block.Block{}
	for name := range r.stateType().AttributeTypes() {
		state[name] = block.Plain(seed[name])
	}
	return state
}

// adopt starts an operation on an object of which only a seed is known.
func (r *served) adopt(client *conns.Client, seed block.Block) (*Operation, error) {
	state := r.complete(seed)
	for _, name := range r.Local {
		state[name] = block.Plain(r.Schema[name].Default)
	}
	r.shape().EmptyBlocks(state)
	return r.newOperation(client, state)
}

// ParseName is Import.ParseID for a type whose id and import id are its name.
func ParseName(_ *conns.Client, id string) (block.Block, error) {
	if id == "" || arn.IsARN(id) {
		return nil, errors.New("the id must be its name, not its ARN")
	}
	return block.Block{"id": id, "name": id}, nil
}

// Attribute makes Import.ID of one attribute.
func Attribute(name string) func(state block.Block) string {
	return func(state block.Block) string { return state.String(name) }
}
