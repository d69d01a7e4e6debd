package resource

import (
	"context"
	"fmt"
	"maps"
	"strings"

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
	seed, err := r.ParseID(client, id)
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
		if part.optional() {
			continue
		}
		if given[part.Name] = identity[part.Name]; identity.String(part.Name) == "" {
			return nil, fmt.Errorf("importing %s: the identity's %s is blank. Give it a value", r.Noun, part.Name)
		}
	}
	if account := block.As[string](identity[Account.Name]); account != "" && client.AccountID != "" && account != client.AccountID {
		return nil, fmt.Errorf("importing %s: the identity's account_id is %s, but the provider's account is %s. Use a provider for that account",
			r.Noun, account, client.AccountID)
	}
	id := r.ImportID(given)
	if region := block.As[string](identity[Region.Name]); region != "" {
		id += "@" + region
	}
	seed, err := r.seedFromID(client, id)
	if err == nil {
		maps.Copy(seed, given) // Keeps the spelling that the identity has.
	}
	return seed, err
}

// adopt starts an operation on an object of which only a seed is known.
func (r *served) adopt(client *conns.Client, seed block.Block) (*Operation, error) {
	state := block.Block{}
	for name := range r.stateType().AttributeTypes() {
		state[name] = block.Plain(seed[name])
	}
	for _, name := range r.Local {
		state[name] = block.Plain(r.Schema.Schema[name].Default)
	}
	r.shape().EmptyBlocks(state)
	return r.newOperation(client, state)
}
