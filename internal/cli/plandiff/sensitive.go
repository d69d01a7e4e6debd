package plandiff

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
)

const hidden = "(sensitive value)"

// isSensitive reports whether any part of an attribute is marked, before or after the change.
// Marks go by position, and positions in a set move, so one mark hides the whole attribute.
func (i *instance) isSensitive(attribute string) bool {
	return slices.ContainsFunc(i.marks, func(marks any) bool { return marks == true || hasMark(as[object](marks)[attribute]) })
}

func hasMark(marks any) (found bool) {
	jsondoc.Walk("", marks, func(_ jsondoc.Path, mark any) { found = found || mark == true })
	return found
}

// secrets are the texts that a plan marks as sensitive somewhere. Terraform does not mark
// a provider's copies of them, as in tags_all, a data source's result or an error.
type secrets struct {
	texts    map[string]bool
	replacer *strings.Replacer
	// policies has the meaning of each sensitive policy. A role holds an unmarked copy of its inline ones, spelt as AWS does.
	policies map[string]bool
}

// shortestSecret is the length below which a secret hides only a value that equals it. "1" is part of too many others.
const shortestSecret = 4

// secretsIn collects sensitive variables and attributes. With inDocuments, it adds each value inside an attribute's JSON document.
func secretsIn(inDocuments bool, plans ...*Plan) secrets {
	s := secrets{texts: map[string]bool{}, policies: map[string]bool{}}
	for _, p := range plans {
		if p == nil {
			continue
		}
		if p.Config != nil && p.Config.RootModule != nil {
			for name, declared := range p.Config.RootModule.Variables {
				if given := p.Variables[name]; declared != nil && declared.Sensitive && given != nil {
					s.add(given.Value, true, true)
				}
			}
		}
		for _, i := range p.instances() {
			for _, marks := range i.marks {
				s.add(i.before, marks, inDocuments)
				s.add(i.after, marks, inDocuments)
			}
		}
	}
	var pairs []string
	for _, text := range slices.SortedFunc(maps.Keys(s.texts), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if len(text) >= shortestSecret {
			asJSON, _ := json.Marshal(text) // A string always encodes.
			pairs = append(pairs, text, hidden, unquoted(string(asJSON)), hidden, unquoted(strconv.Quote(text)), hidden)
		}
	}
	s.replacer = strings.NewReplacer(pairs...)
	return s
}

func unquoted(quoted string) string { return quoted[1 : len(quoted)-1] }

func (s secrets) add(value, marks any, inDocuments bool) {
	marked := marks == true
	switch value := value.(type) {
	case object:
		for key, member := range value {
			if mark := as[object](marks)[key]; marked || mark != nil {
				s.add(member, inherit(marked, mark), inDocuments)
			}
		}
	case []any:
		for index, item := range value {
			s.add(item, inherit(marked, element(marks, index)), inDocuments)
		}
	case string, json.Number, float64:
		if text := fmt.Sprint(value); marked && text != "" {
			s.texts[text] = true
			document, isDocument := parseDocument(text)
			if isPolicy(document) {
				s.policies[policy.Meaning(text)] = true
			}
			if isDocument && inDocuments {
				s.add(document, true, true)
			}
		}
	}
}

func inherit(marked bool, own any) any {
	if marked {
		return true
	}
	return own
}

func (s secrets) scrub(text string) string {
	if s.texts[text] {
		return hidden
	}
	return s.replacer.Replace(text)
}

// show writes a value on one line, with every secret and control character taken out.
func (s secrets) show(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case unknown:
		return "(known after apply)"
	case string:
		if text := s.scrub(value); text != hidden {
			return strconv.Quote(text)
		}
		return hidden
	case []any:
		return "[" + strings.Join(block.Convert(value, s.show), ", ") + "]"
	case object:
		members := block.Convert(slices.Sorted(maps.Keys(value)), func(key string) string { return s.name(key) + " = " + s.show(value[key]) })
		return "{" + strings.Join(members, ", ") + "}"
	default:
		return s.scrub(fmt.Sprint(value))
	}
}

// name writes a key or a name, in quotes unless it is one plain word.
func (s secrets) name(text string) string {
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-:/", r)
	}
	if text == "" || s.scrub(text) != text || strings.ContainsFunc(text, isOdd) {
		return s.show(text)
	}
	return text
}

// printable escapes what could move a terminal's cursor or start a line of its own.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(unquoted(strconv.QuoteRune(r)))
		}
	}
	return out.String()
}
