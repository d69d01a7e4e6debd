package record

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53"
)

// longestString is the most bytes in one string of a TXT value.
const longestString = 255

func isText(kind types.RRType) bool { return kind == types.RRTypeTxt || kind == types.RRTypeSpf }

// toWire spells a value as Route 53 takes it. A TXT value goes between quotes, as hashicorp/aws sends it, wherever
// that gives valid strings. Otherwise it has its own quotes around it, or quotes within it, or a string that is too long.
func toWire(kind types.RRType, value string) string {
	if !isText(kind) {
		return value
	}
	for _, wire := range []string{`"` + value + `"`, value} {
		texts, valid := parseStrings(wire)
		if valid && !slices.ContainsFunc(texts, func(text string) bool { return len(text) > longestString }) {
			return wire
		} else if valid {
			return quote(texts...)
		}
	}
	return quote(value)
}

// fromWire takes the outer quotes off a TXT value, as hashicorp/aws does.
func fromWire(kind types.RRType, wire string) string {
	if isText(kind) && len(wire) >= 2 && wire[0] == '"' && wire[len(wire)-1] == '"' {
		return wire[1 : len(wire)-1]
	}
	return wire
}

// parseStrings decodes a row of quoted strings.
func parseStrings(wire string) (texts []string, valid bool) {
	for rest := wire; rest != ""; rest = strings.TrimLeft(rest[1:], " ") {
		if rest[0] != '"' {
			return nil, false
		}
		var text []byte
		for rest = rest[1:]; rest != "" && rest[0] != '"'; {
			character, length := route53.NextCharacter(rest)
			text, rest = append(text, character), rest[length:]
		}
		if rest == "" {
			return nil, false
		}
		texts = append(texts, string(text))
	}
	return texts, true
}

// quote is the inverse of parseStrings, and splits each text that is too long.
func quote(texts ...string) string {
	var wire strings.Builder
	for _, text := range texts {
		wire.WriteString(` "`)
		for i, character := range []byte(text) {
			if i > 0 && i%longestString == 0 {
				wire.WriteString(`" "`)
			}
			switch {
			case character == '"' || character == '\\':
				wire.Write([]byte{'\\', character})
			case character < ' ' || character > '~':
				fmt.Fprintf(&wire, `\%03o`, character)
			default:
				wire.WriteByte(character)
			}
		}
		wire.WriteByte('"')
	}
	return strings.TrimPrefix(wire.String(), " ")
}

// meaning gives one spelling to all those of a value that resolvers get the same answer for.
func meaning(kind types.RRType, wire string) string {
	switch kind {
	case types.RRTypeTxt, types.RRTypeSpf:
		if texts, valid := parseStrings(wire); valid {
			return quote(texts...)
		}
	case types.RRTypeAaaa:
		if address, err := netip.ParseAddr(wire); err == nil {
			return address.String()
		}
	case types.RRTypeCname, types.RRTypeMx, types.RRTypeNs, types.RRTypePtr, types.RRTypeSrv:
		return strings.Join(block.Convert(strings.Fields(wire), route53.Canonical), " ")
	default:
	}
	return wire
}

// meanings returns the meaning of each value of a configuration or a state, in order and once.
func meanings(kind types.RRType, values []string) []string {
	all := block.Convert(values, func(value string) string { return meaning(kind, toWire(kind, value)) })
	slices.Sort(all)
	return slices.Compact(all)
}

// flattenValues keeps the written spellings of each value that Route 53 holds.
func flattenValues(set types.ResourceRecordSet, written []string) (values []string) {
	spellings := map[string][]string{}
	for _, value := range written {
		key := meaning(set.Type, toWire(set.Type, value))
		spellings[key] = append(spellings[key], value)
	}
	for _, record := range set.ResourceRecords {
		wire := aws.ToString(record.Value)
		if kept := spellings[meaning(set.Type, wire)]; kept != nil {
			values = append(values, kept...)
		} else {
			values = append(values, fromWire(set.Type, wire))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}
