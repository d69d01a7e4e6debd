// Package jsondoc reads every JSON argument: without loss, and with errors that give the place and the cure.
// No error quotes a value, because it may come from a sensitive variable.
package jsondoc

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

const (
	// MaxBytes is the size of the longest document that is read.
	MaxBytes = 1 << 20
	maxDepth = 32

	// padding may surround a document: JSON's white space and the byte order mark.
	padding = " \t\r\n\ufeff"
)

// ErrEmpty is the error for a text that holds nothing.
var ErrEmpty = errors.New("the document is empty; check the file or variable that it comes from")

// Parse reads a document without loss. Numbers are json.Number, and whatever
// json.Unmarshal would drop or replace in silence is an error.
func Parse(document string) (any, error) {
	if len(document) > MaxBytes {
		return nil, CheckLimits(document)
	}
	if !utf8.ValidString(document) {
		return nil, errors.New("the document is not UTF-8 text; save it as UTF-8")
	}
	text := Trim(document)
	if text == "" {
		return nil, ErrEmpty
	}

	p := parser{
		decoder: json.NewDecoder(strings.NewReader(text)),
		text:    text,
		lead:    document[:len(document)-len(strings.TrimLeft(document, padding))],
	}
	p.decoder.UseNumber()
	value, err := p.value()
	if err != nil {
		return nil, err
	}
	if _, err := p.decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, p.syntaxError()
	}
	return value, nil
}

// CheckLimits refuses a document that is too long or too deep, even where Parse would stop earlier at another fault.
func CheckLimits(document string) error {
	if len(document) > MaxBytes {
		return fmt.Errorf("the document is %d bytes, over the limit of 1 MB and far more than AWS takes; check that this is the right file", len(document))
	}
	decoder := json.NewDecoder(strings.NewReader(Trim(document)))
	for depth := 0; depth <= maxDepth; {
		switch token, err := decoder.Token(); {
		case err != nil:
			return nil
		case token == json.Delim('['), token == json.Delim('{'):
			depth++
		case token == json.Delim(']'), token == json.Delim('}'):
			depth--
		}
	}
	return errTooDeep
}

var errTooDeep = fmt.Errorf("the document is nested more than %d levels deep; check that this is the right file", maxDepth)

type parser struct {
	decoder *json.Decoder
	text    string
	lead    string // the padding before text, which counts towards positions
	trail   []step // the way from the root to the value being read
}

// step leads into a list or, when index is negative, into an object.
type step struct {
	key   string
	index int
}

func (p *parser) value() (any, error) {
	token, err := p.token()
	if err != nil {
		return nil, err
	}
	delim, nested := token.(json.Delim)
	switch {
	case !nested:
		return token, nil
	case len(p.trail) == maxDepth:
		return nil, fmt.Errorf("%s: %w", p.here(), errTooDeep)
	case delim == '{':
		return p.object()
	default:
		return p.list()
	}
}

func (p *parser) object() (map[string]any, error) {
	object := map[string]any{}
	for p.decoder.More() {
		token, err := p.token()
		if err != nil {
			return nil, err
		}
		key, ok := token.(string)
		if !ok {
			return nil, p.syntaxError()
		}
		if _, seen := object[key]; seen {
			return nil, fmt.Errorf("%s: duplicate key (%s), so one of its values would be lost; merge them under one key", p.path().Key(key), p.here())
		}
		if object[key], err = p.child(step{key: key, index: -1}); err != nil {
			return nil, err
		}
	}
	_, err := p.token()
	return object, err
}

func (p *parser) list() ([]any, error) {
	list := []any{}
	for p.decoder.More() {
		item, err := p.child(step{index: len(list)})
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	_, err := p.token()
	return list, err
}

func (p *parser) child(s step) (any, error) {
	p.trail = append(p.trail, s)
	value, err := p.value()
	p.trail = p.trail[:len(p.trail)-1]
	return value, err
}

func (p *parser) token() (json.Token, error) {
	start := p.decoder.InputOffset()
	token, err := p.decoder.Token()
	if err != nil {
		return nil, p.syntaxError()
	}
	// The decoder turns half of a surrogate pair into U+FFFD, which would make
	// different strings one.
	if s, ok := token.(string); ok && strings.Contains(s, "\ufffd") {
		raw := strings.ToLower(strings.ReplaceAll(p.text[start:p.decoder.InputOffset()], `\\`, ""))
		if strings.Count(s, "\ufffd") > strings.Count(raw, "\ufffd")+strings.Count(raw, `\ufffd`) {
			return nil, fmt.Errorf(`%s: a \u escape is half of a surrogate pair; write the whole character`, p.here())
		}
	}
	return token, nil
}

func (p *parser) path() Path {
	var at Path
	for _, s := range p.trail {
		if s.index < 0 {
			at = at.Key(s.key)
		} else {
			at = at.Index(s.index)
		}
	}
	return at
}

// here is the position of the last character read.
func (p *parser) here() string {
	return p.position(int(p.decoder.InputOffset()) - 1)
}

// position gives a byte offset into the text as an editor would show it.
func (p *parser) position(offset int) string {
	before := strings.ReplaceAll(p.lead, "\ufeff", "") + p.text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("line %d, column %d", strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1)
}

// Trim removes the white space and the byte order mark that may surround a document.
func Trim(document string) string { return strings.Trim(document, padding) }
