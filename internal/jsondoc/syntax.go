package jsondoc

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const curlyQuotes = "“”„‘’"

var (
	fileName = regexp.MustCompile(`^(file://\S+|[^{}\[\]"\n]+\.(json|tpl|tftpl|txt))$`)
	yamlKey  = regexp.MustCompile(`^(---|(Version|Id|Statement):)`)
)

// syntaxError says where the text stops being JSON, and why. It reads the text
// again because a streaming decoder's offsets are not exact.
func (p *parser) syntaxError() error {
	// The extra space tells a fault in the last character from a text that ends too soon.
	err := json.Unmarshal([]byte(p.text+" "), new(json.RawMessage))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok || int(syntax.Offset) > len(p.text) {
		return fmt.Errorf("%s: the document ends too soon; close every quote, bracket and brace", p.position(len(p.text)))
	}
	offset := int(syntax.Offset) - 1
	if cause := wrongFormat(p.text); cause != "" {
		return fmt.Errorf("%s: %s", p.position(0), cause)
	}
	before := strings.TrimRight(p.text[:offset], padding)
	if strings.HasSuffix(before, ",") && strings.ContainsAny(p.text[offset:offset+1], "}]") {
		return fmt.Errorf("%s: JSON allows no trailing comma; remove it", p.position(len(before)-1))
	}
	return fmt.Errorf("%s: %s", p.position(offset), wrongCharacter(p.text, offset, syntax))
}

// wrongFormat recognises text that is something other than JSON altogether.
func wrongFormat(text string) string {
	switch {
	case strings.HasPrefix(strings.ToUpper(text), "%7B"):
		return "the document is URL-encoded, as IAM's API returns it; decode it to plain JSON"
	case strings.HasPrefix(text, "```"):
		return "the document is inside a Markdown code fence; remove the lines of backticks"
	case fileName.MatchString(text):
		return "this is a file name, not a document; read it with file() or templatefile()"
	case yamlKey.MatchString(text):
		return "the document is YAML, not JSON; convert it with jsonencode(yamldecode(...))"
	default:
		return ""
	}
}

func wrongCharacter(text string, offset int, syntax *json.SyntaxError) string {
	r, size := utf8.DecodeRuneInString(text[offset:])
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset+size]
	switch {
	case r == '/' || r == '#':
		return "JSON allows no comments; remove the comment"
	case strings.ContainsAny(line, curlyQuotes):
		return `curly quotes, as word processors write them, are not JSON; use straight quotes (")`
	case r == '\'':
		return `single quotes are not JSON; use double quotes (")`
	case r == '\u00a0':
		return "a no-break space (U+00A0), as copied from a web page, is not JSON; use a plain space"
	case r == '\n' || r == '\r':
		return "a value runs past the end of its line; close its quote"
	case !unicode.IsPrint(r):
		return fmt.Sprintf("the invisible character %U is not allowed here; remove it", r)
	case json.Valid([]byte(text[:offset])):
		return "more text follows the end of the document; remove it, or merge several documents with aws_iam_policy_document"
	case r >= utf8.RuneSelf:
		return fmt.Sprintf("the character %q is not JSON; remove it or put it in quotes", r)
	default:
		return fmt.Sprintf("%v; correct the JSON, or build it with jsonencode", syntax)
	}
}
