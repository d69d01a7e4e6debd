package fakeaws

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

var (
	nameCharacter = regexp.MustCompile(`(?s)\\[0-3][0-7]{2}|.`)
	plainInName   = regexp.MustCompile(`^[a-z0-9_.-]$`)
	quotedString  = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	textEscape    = regexp.MustCompile(`\\([0-3][0-7]{2}|.)`)
)

// storedName is a name as Route 53 returns it: in lower case, with a final dot, and with octal codes for special characters.
func storedName(name string) string {
	return nameCharacter.ReplaceAllStringFunc(strings.ToLower(strings.TrimSuffix(name, ".")), func(character string) string {
		if len(character) > 1 || plainInName.MatchString(character) {
			return character
		}
		return fmt.Sprintf(`\%03o`, character[0])
	}) + "."
}

// recordOrder sorts by the name with its labels reversed, then by type and set identifier.
func recordOrder(record Object) string {
	labels := strings.Split(strings.TrimSuffix(text(record, "Name"), "."), ".")
	slices.Reverse(labels)
	return strings.Join(labels, ".") + ". " + text(record, "Type") + " " + text(record, "SetIdentifier")
}

func listRecordSets(c *call, z *hostedZone) (Object, error) {
	size, ok := pageSize(c.in, "maxitems", 300, math.MaxInt32)
	if !ok || c.in["name"] == nil && c.in["type"] != nil {
		return nil, refuse("InvalidInput", "The input is not valid.")
	}
	var start string
	if c.in["name"] != nil {
		start = recordOrder(Object{"Name": storedName(text(c.in, "name")), "Type": c.in["type"], "SetIdentifier": c.in["identifier"]})
	}
	keys, next := c.page(sortedKeys(z.records), start, min(size, 300))
	following := z.records[next]
	return withoutBlanks(Object{
		"ResourceRecordSets": listOf(keys, func(key string) Object { return z.records[key] }), "IsTruncated": next != "", "MaxItems": size,
		"NextRecordName": text(following, "Name"), "NextRecordType": text(following, "Type"), "NextRecordIdentifier": text(following, "SetIdentifier"),
	}), nil
}

// changeRecordSets makes all of the changes or none.
func changeRecordSets(c *call, z *hostedZone) (Object, error) {
	records, values, characters := maps.Clone(z.records), 0, 0
	for _, change := range objects(c.in, "ChangeBatch", "Changes") {
		record, action := object(change, "ResourceRecordSet"), text(change, "Action")
		record["Name"] = storedName(text(record, "Name"))
		if alias := object(record, "AliasTarget"); alias != nil {
			alias["DNSName"] = storedName(text(alias, "DNSName"))
		}
		for _, value := range objects(record, "ResourceRecords") {
			times := map[bool]int{false: 1, true: 2}[action == "UPSERT"]
			values, characters = values+times, characters+times*len(text(value, "Value"))
		}
		if err := cmp.Or(z.checkRecord(record), z.apply(records, action, record)); err != nil {
			return nil, refuse("InvalidChangeBatch", "[%v]", err)
		}
	}
	if values > 1000 || characters > 32000 {
		return nil, refuse("InvalidChangeBatch", "[Number of records limit of 1000 or RDATA character limit of 32000 exceeded.]")
	}
	z.records = records
	return Object{"ChangeInfo": c.startChange()}, nil
}

func routingOf(record Object) []string {
	return sortedKeys(pick(record, "Weight", "Region", "Failover", "GeoLocation", "GeoProximityLocation", "CidrRoutingConfig", "MultiValueAnswer"))
}

func (z *hostedZone) checkRecord(record Object) error {
	name, kind, routing := text(record, "Name"), text(record, "Type"), routingOf(record)
	switch isAlias := record["AliasTarget"] != nil; {
	case !strings.HasSuffix("."+name, "."+z.name), kind == "CNAME" && name == z.name:
		return fmt.Errorf("RRSet of type %s with DNS name %s is not permitted in zone %s", kind, name, z.name)
	case isAlias == (record["TTL"] != nil), isAlias == (len(objects(record, "ResourceRecords")) > 0):
		return errors.New("expected exactly one of [AliasTarget, all of [TTL, and ResourceRecords]]")
	case len(routing) > 1, (len(routing) == 1) != (record["SetIdentifier"] != nil):
		return errors.New("expected a SetIdentifier with exactly one routing policy, or neither")
	case kind != "TXT" && kind != "SPF":
		return nil
	}
	for _, value := range objects(record, "ResourceRecords") {
		if strings.TrimSpace(quotedString.ReplaceAllString(text(value, "Value"), "")) != "" {
			return errors.New("InvalidCharacterString (Value should be enclosed in quotation marks)")
		}
		for _, quoted := range quotedString.FindAllString(text(value, "Value"), -1) {
			if len(textEscape.ReplaceAllString(quoted, "x")) > 255+len(`""`) {
				return errors.New("CharacterStringTooLong (Value is too long)")
			}
		}
	}
	return nil
}

func (z *hostedZone) apply(records map[string]Object, action string, record Object) error {
	key, name, kind := recordOrder(record), text(record, "Name"), text(record, "Type")
	switch held := records[key]; {
	case action == "CREATE" && held != nil:
		return fmt.Errorf("tried to create resource record set [name='%s', type='%s'] but it already exists", name, kind)
	case action != "DELETE":
	case held == nil:
		return fmt.Errorf("tried to delete resource record set [name='%s', type='%s'] but it was not found", name, kind)
	case !reflect.DeepEqual(held, record):
		return fmt.Errorf("tried to delete resource record set [name='%s', type='%s'] but the values provided do not match the current values", name, kind)
	case name == z.name && (kind == "NS" || kind == "SOA"):
		return fmt.Errorf("a HostedZone must contain an %s record for the zone itself", kind)
	default:
		delete(records, key)
		return nil
	}
	for _, other := range records {
		if other["Name"] == name && (other["Type"] == kind && !slices.Equal(routingOf(other), routingOf(record)) ||
			other["Type"] != kind && (other["Type"] == "CNAME" || kind == "CNAME")) {
			return fmt.Errorf("RRSet of type %s with DNS name %s is not permitted as it conflicts with other records with the same DNS name in zone %s", kind, name, z.name)
		}
	}
	records[key] = record
	return nil
}
