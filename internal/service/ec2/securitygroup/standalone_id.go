package securitygroup

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ec2"
)

// checksumID is the id that hashicorp/aws gives an aws_security_group_rule.
func checksumID(state block.Block) string {
	protocol, pieces := ec2.Protocol(state.String("protocol")), []string{state.String(ruleGroup)}
	for _, name := range []string{"from_port", "to_port"} {
		if port := state.Int(name); port > 0 && protocol != ec2.AllProtocols {
			pieces = append(pieces, fmt.Sprint(port))
		}
	}
	pieces = append(pieces, protocol, state.String("type"))
	for _, list := range peerLists[:ec2.Group] {
		pieces = append(pieces, slices.Sorted(slices.Values(state.Strings(list)))...)
	}
	for _, r := range where(rulesIn(state), func(r rule) bool { return r.kind == ec2.Group }) {
		pieces = append(pieces, r.kind.Peer(r.peer), "") // The group's name would follow its id.
	}
	return fmt.Sprint("sgrule-", crc32.ChecksumIEEE([]byte(strings.Join(pieces, "-")+"-")))
}

// withAllArguments adds null for the optional ones that a state lacks.
func withAllArguments(state block.Block) block.Block {
	for _, name := range append([]string{"description"}, peerArguments...) {
		if _, has := state[name]; !has {
			state[name] = nil
		}
	}
	return state
}

// upgradeRuleID serves both old schema versions, which differ only in how the id was made.
func upgradeRuleID(state map[string]any) error {
	var plain block.Block
	encoded, err := json.Marshal(state)
	if err == nil {
		err = json.Unmarshal(encoded, &plain)
	}
	state["id"] = checksumID(withAllArguments(plain))
	return err
}

func ruleImportID(state block.Block) string {
	pieces := []string{state.String(ruleGroup), state.String("type"), state.String("protocol"), fmt.Sprint(state.Int("from_port")), fmt.Sprint(state.Int("to_port"))}
	for _, r := range rulesIn(state) {
		if r.kind == ec2.Group && r.peer == state.String(ruleGroup) && state.Bool("self") {
			r.peer = "self"
		}
		pieces = append(pieces, r.peer)
	}
	return strings.Join(pieces, "_")
}

var errRuleID = errors.New("the id must be GROUP_TYPE_PROTOCOL_FROM_TO_PEER, with any further peers after more underscores, " +
	"such as sg-0123_ingress_tcp_443_443_10.0.0.0/16. A peer is a CIDR block, a prefix list, one security group, or self")

func parseRuleID(_ *conns.Client, id string) (block.Block, error) {
	pieces := strings.Split(id, "_")
	if len(pieces) < 6 || !strings.HasPrefix(id, "sg-") || !slices.Contains(directions, ec2.Direction(pieces[1])) || pieces[2] == "" {
		return nil, errRuleID
	}
	state := block.Block{ruleGroup: pieces[0], "type": pieces[1], "protocol": ec2.Protocol(pieces[2])}
	withAllArguments(state)["self"] = false
	for i, name := range []string{"from_port", "to_port"} {
		port, err := strconv.ParseInt(pieces[3+i], 10, 32)
		if err != nil {
			return nil, errRuleID
		}
		if state[name] = float64(port); state["protocol"] == ec2.AllProtocols {
			state[name] = 0.0
		}
	}
	for _, peer := range pieces[5:] {
		add := func(kind ec2.PeerKind) {
			state[peerLists[kind]] = append(block.As[[]any](state[peerLists[kind]]), peer)
		}
		switch prefix, err := netip.ParsePrefix(peer); {
		case peer == "self":
			state["self"] = true
		case strings.HasPrefix(ec2.Group.Peer(peer), "sg-") && state[ruleSource] == nil:
			state[ruleSource] = peer
		case strings.HasPrefix(peer, "pl-"):
			add(ec2.PrefixList)
		case err != nil:
			return nil, errRuleID
		case prefix.Addr().Is4():
			add(ec2.IPv4)
		default:
			add(ec2.IPv6)
		}
	}
	state["id"] = checksumID(state)
	return state, nil
}
