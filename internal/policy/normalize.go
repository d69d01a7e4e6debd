package policy

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Normalize returns the text to send and to store: compact, with sorted keys
// and every number's digits as written. It fails only for a document that it
// cannot rewrite without loss.
func (k Kind) Normalize(document string) (string, error) {
	root, err := parse(document)
	if err != nil {
		return "", err
	}
	// hashicorp/aws spells &, < and > as six-character escapes. States stay
	// alike if we do too, but not at the price of a refusal.
	if text := k.render(root, true); size(text) <= k.quota() {
		return text, nil
	}
	return k.render(root, false), nil
}

func (k Kind) render(root map[string]any, escapeHTML bool) string {
	switch k {
	case Role, Managed:
		return escapeBeyondLatin1(encodeVersionFirst(root, escapeHTML))
	case Trust:
		return escapeBeyondLatin1(encode(root, escapeHTML))
	default:
		return encode(root, escapeHTML)
	}
}

// encodeVersionFirst spares IAM's "legacy parsing", which can fail when Version
// comes after Statement.
func encodeVersionFirst(root map[string]any, escapeHTML bool) string {
	version, ok := root["Version"]
	if !ok || len(root) == 1 {
		return encode(root, escapeHTML)
	}
	rest := make(map[string]any, len(root))
	for key, value := range root {
		if key != "Version" {
			rest[key] = value
		}
	}
	return `{"Version":` + encode(version, escapeHTML) + "," + encode(rest, escapeHTML)[1:]
}

// encode takes only what parse returned, and that always encodes.
func encode(value any, escapeHTML bool) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(escapeHTML)
	if err := encoder.Encode(value); err != nil {
		panic(fmt.Sprintf("encoding a parsed policy: %v", err))
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// escapeBeyondLatin1 keeps escaped the characters that IAM does not take raw.
func escapeBeyondLatin1(text string) string {
	if !strings.ContainsFunc(text, beyondLatin1) {
		return text
	}
	var escaped strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if beyondLatin1(rune(unit)) {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		} else {
			escaped.WriteRune(rune(unit))
		}
	}
	return escaped.String()
}

func beyondLatin1(r rune) bool { return r > unicode.MaxLatin1 }

// size counts characters as IAM's quota does.
func size(text string) int {
	n := 0
	for _, r := range text {
		if !unicode.IsSpace(r) {
			n++
		}
	}
	return n
}
