package record

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53"
)

func idOf(b block.Block) string {
	id := route53.ZoneID(b.String("zone_id")) + "_" + strings.ToLower(b.String("name")) + "_" + b.String("type")
	if b.String(setIdentifier) != "" {
		id += "_" + b.String(setIdentifier)
	}
	return id
}

// parseID finds the type first, because the name and the set identifier may both hold underscores.
func parseID(_ *conns.Client, id string) (block.Block, error) {
	parts := strings.Split(id, "_")
	for i := 2; i < len(parts) && parts[0] != ""; i++ {
		if slices.Contains(types.RRType("").Values(), types.RRType(parts[i])) {
			return block.Block{
				"id": id, "zone_id": parts[0], "name": storedName(strings.Join(parts[1:i], "_")), "type": parts[i], setIdentifier: strings.Join(parts[i+1:], "_"),
			}, nil
		}
	}
	return nil, errors.New("the id must be ZONE_NAME_TYPE or ZONE_NAME_TYPE_SET, such as Z4KAPRWWNC7JR_www.example.com_A, with the type in capitals")
}

// trimConfig leaves out the zero values that exclude what the record does have.
func trimConfig(state block.Block) {
	if state.Child("alias") != nil {
		state["ttl"], state["records"] = nil, nil
	}
	if !state.Bool(multivalue) {
		state[multivalue] = nil
	}
}

func list(ctx context.Context, client *conns.Client, query block.Block) iter.Seq2[block.Block, error] {
	zone, err := route53.OpenZone(ctx, client, query.String("zone_id"))
	if err != nil {
		return resource.Fetched[block.Block](nil, err)
	}
	return resource.Seeds(zone.Records(ctx), func(set types.ResourceRecordSet) block.Block {
		seed := block.Block{"zone_id": zone.ID, "name": route53.Readable(*set.Name), "type": string(set.Type), setIdentifier: aws.ToString(set.SetIdentifier)}
		seed["id"] = idOf(seed)
		return seed
	})
}

// dropFinalDot upgrades version 0.
func dropFinalDot(state map[string]any) error {
	if name, isText := state["name"].(string); isText {
		state["name"] = strings.TrimSuffix(name, ".")
	}
	return nil
}

// nestPolicies upgrades version 1, in which weight and failover were arguments, and a weight of -1 meant none.
func nestPolicies(state map[string]any) error {
	if weight := state["weight"]; weight != nil && fmt.Sprint(weight) != "-1" {
		state[weighted] = []any{map[string]any{"weight": weight}}
	}
	if role := state["failover"]; role != nil && role != "" {
		state[failover] = []any{map[string]any{"type": role}}
	}
	delete(state, "weight")
	delete(state, "failover")
	return nil
}
