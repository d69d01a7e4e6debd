// Package route53 holds what the Route 53 types share: names, and the calls that are joined for each hosted zone.
package route53

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/route53/types"
)

// ZoneID takes the path off a hosted zone's id.
func ZoneID(id string) string { return strings.TrimPrefix(id, "/hostedzone/") }

// Canonical spells a domain name as Route 53 returns it, without the final dot: in lower case,
// and with an octal code such as \052 for each character besides letters, digits, "-" and "_".
func Canonical(name string) string {
	var spelt strings.Builder
	for rest := strings.TrimSuffix(name, "."); rest != ""; {
		character, length := NextCharacter(rest)
		if rest = rest[length:]; 'A' <= character && character <= 'Z' {
			character += 'a' - 'A'
		}
		if character == '.' && length == 1 || strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789-_", character) >= 0 {
			spelt.WriteByte(character)
		} else {
			fmt.Fprintf(&spelt, `\%03o`, character)
		}
	}
	return spelt.String()
}

// NextCharacter decodes the first character of a name or a text, which may be an octal code or follow a backslash.
func NextCharacter(text string) (character byte, length int) {
	if text[0] != '\\' || len(text) == 1 {
		return text[0], 1
	}
	if code, err := strconv.ParseUint(text[1:min(4, len(text))], 8, 8); err == nil && len(text) >= 4 {
		return byte(code), 4
	}
	return text[1], 2
}

// Readable is Canonical with a wildcard written as "*".
func Readable(name string) string {
	if rest, isWildcard := strings.CutPrefix(Canonical(name), `\052.`); isWildcard {
		return "*." + rest
	}
	return Canonical(name)
}

// RecordKey tells a zone's record sets apart. Its Name is canonical.
type RecordKey struct {
	Name          string
	Type          types.RRType
	SetIdentifier string
}

// KeyOf returns the key of a record set.
func KeyOf(set types.ResourceRecordSet) RecordKey {
	return RecordKey{Canonical(aws.ToString(set.Name)), set.Type, aws.ToString(set.SetIdentifier)}
}

func (k RecordKey) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s %s %s", Readable(k.Name), k.Type, k.SetIdentifier))
}
