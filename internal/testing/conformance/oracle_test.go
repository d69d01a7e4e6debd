package conformance

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

// TestCallsEqualStocks holds our writes against the recorded ones, and lets us need no permission that stock did without.
func TestCallsEqualStocks(t *testing.T) {
	eachType(t, func(t *testing.T, p *part.Part) {
		if p.Own {
			return
		}
		stock, err := p.Stock()
		tfsim.OK(t, err)
		var ours [][]part.Write
		extra := map[string]bool{}
		onStage(t, p, func(s *stage) {
			s.play(func(_ int, requests []fakeaws.Request) {
				writes, err := part.Hide(s.ids, part.Writes(requests))
				s.ok(err)
				ours = append(ours, writes)
				for _, r := range requests {
					if !slices.Contains(stock.Actions, action(r)) && p.Optional[action(r)] == "" {
						extra[r.Operation] = true
					}
				}
			})
		})

		differences := func(excused part.Reasons) (report string) {
			for step, writes := range ours {
				if diff := cmp.Diff(byOperation(stock.Steps[step].Writes, excused), byOperation(writes, excused)); diff != "" {
					report += "writes of step " + compact(step+1) + " (-stock +ours):\n" + diff
				}
			}
			for operation := range extra {
				if excused[operation] == "" {
					report += "stock does not call " + operation + ", so declare it optional\n"
				}
			}
			return report
		}
		if report := differences(p.Differs); report != "" {
			t.Fatalf("%sA difference that is meant goes under differs in %s.hcl. The last step is the destroy.", report, p.Address)
		}
		for path := range p.Differs {
			others := maps.Clone(p.Differs)
			if delete(others, path); differences(others) == "" {
				t.Errorf("%s.hcl lists %s under differs, but it does not differ", p.Address, path)
			}
		}
	})
}

var (
	creating         = regexp.MustCompile(`^(Create|Register)`)
	settingAttribute = regexp.MustCompile(`^Modify\w+Attributes$`)
)

// byOperation keeps the order of the calls to each operation. It drops what has no meaning: the order
// of lists, what is empty in a create, and where attributes are split into calls.
func byOperation(writes []part.Write, excused part.Reasons) map[string][]any {
	calls := map[string][]any{}
	for _, w := range writes {
		if excused[w.Operation] != "" {
			continue
		}
		body, earlier := block.As[node](canonical(w.Operation, w.Body, excused)), calls[w.Operation]
		if len(earlier) > 0 && settingAttribute.MatchString(w.Operation) {
			maps.Copy(descend(block.As[node](earlier[0]), "Attributes"), descend(body, "Attributes"))
			continue
		}
		calls[w.Operation] = append(earlier, body)
	}
	return calls
}

func canonical(path string, value any, excused part.Reasons) any {
	switch v := value.(type) {
	case string:
		var document any
		if strings.IndexAny(v, "{[") == 0 && json.Unmarshal([]byte(v), &document) == nil {
			return document
		}
		return part.Generated.ReplaceAllString(v, "{generated}")
	case list:
		if entries := asEntries(v); len(entries) > 0 {
			return canonical(path, entries, excused)
		}
		elements := block.Convert(v, func(element any) any { return canonical(path, element, excused) })
		slices.SortFunc(elements, func(a, b any) int { return strings.Compare(compact(a), compact(b)) })
		return elements
	case node:
		kept := node{}
		for key, member := range v {
			member = canonical(path+"."+key, member, excused)
			if excused[path+"."+key] == "" && (!creating.MatchString(path) || compact(member) != "[]") {
				kept[key] = member
			}
		}
		return kept
	}
	return value
}

// asEntries turns a list of keys and values into a map, so that a path can name one of them.
func asEntries(pairs list) node {
	entries := node{}
	for _, element := range pairs {
		pair, _ := element.(node)
		key, named := pair["Key"].(string)
		if !named || len(pair) != 2 || entries[key] != nil {
			return nil
		}
		entries[key] = pair["Value"]
	}
	return entries
}

func compact(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// TestStocksStatesPlanEmpty opens the state that stock wrote at each step, in an account that we took to that step.
func TestStocksStatesPlanEmpty(t *testing.T) {
	eachType(t, func(t *testing.T, p *part.Part) {
		if p.Own {
			return
		}
		stock, err := p.Stock()
		tfsim.OK(t, err)
		onStage(t, p, func(s *stage) {
			s.play(func(step int, _ []fakeaws.Request) {
				stored, err := part.Reveal(s.ids, stock.Steps[step].State)
				switch s.ok(err); {
				case stored == nil:
				case p.IsData():
					expectSame(s.T, withoutBlanks(stored.Attributes), withoutBlanks(asDecoded(s.T, s.r.State)))
				default:
					for _, identifying := range resources[p.Type()].Identity {
						// Stock's create stores a DNS name as it is written, and its next refresh respells it.
						if ours := s.r.Identity[identifying.Name]; identifying.Same != nil && identifying.Same(stored.Identity[identifying.Name], ours) {
							stored.Identity[identifying.Name] = ours
						}
					}
					expectSame(s.T, node{"id": stored.Attributes["id"], "identity": stored.Identity}, node{"id": s.r.State["id"], "identity": node(s.r.Identity)})
					r, err := s.p.Open(p.Type(), *stored)
					s.ok(err)
					s.ok(s.p.Refresh(r))
					s.ok(s.p.Settled(r, s.steps[step]))
				}
			})
		})
	})
}

// withoutBlanks drops null and empty members, which stock's plugin SDK does not tell apart, and times.
func withoutBlanks(n node) node {
	maps.DeleteFunc(n, func(key string, value any) bool {
		elements, _ := value.(list)
		for _, element := range elements {
			if nested, isNode := element.(node); isNode {
				withoutBlanks(nested)
			}
		}
		return slices.Contains([]string{"null", `""`, "[]", "{}"}, compact(value)) || timeMember.MatchString(key)
	})
	return n
}
