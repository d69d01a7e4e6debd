package plandiff

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// A Side is what one provider made of a configuration.
type Side struct {
	// Plan is nil if planning failed before anything was saved.
	Plan        *Plan
	Failed      bool
	Diagnostics []tfjson.Diagnostic
}

// The kinds of difference, besides "error" and "warning".
const (
	KindAction    = "action"
	kindPlanned   = "planned value"
	kindRefreshed = "refreshed value"
	kindData      = "data source result"
	kindOutput    = "output"
)

// A Difference is one thing on which the two providers disagree.
type Difference struct {
	// Address is empty for a message about no resource.
	Address string `json:"address"`
	Kind    string `json:"kind"`
	Path    string `json:"path,omitempty"`
	// Stock and Ours are text for a reader. For a message, the side that did not give it is empty.
	Stock string `json:"stock"`
	Ours  string `json:"ours"`
	// Deliberate is nil for a difference that no guide describes.
	Deliberate *Reason `json:"deliberate,omitempty"`
	// Anonymous names the type and the attribute, and nothing that the user chose.
	Anonymous string `json:"-"`
}

// A Comparison is the result of Compare.
type Comparison struct {
	Differences []Difference
	// SharedErrors are those that both sides gave.
	SharedErrors []string
	// Instances counts the resources and data sources of hashicorp/aws in our plan, by type: aws_lb, data.aws_vpc.
	Instances map[string]int
}

// Compare compares the messages of two plans and, unless one has failed, their contents.
func Compare(stock, ours Side) Comparison {
	c := comparer{
		Comparison: Comparison{Differences: []Difference{}, Instances: map[string]int{}},
		secrets:    secretsIn(true, stock.Plan, ours.Plan),
	}
	if stock.Plan != nil {
		c.stock, c.stockTime = stock.Plan.instances(), stock.Plan.Timestamp
	}
	if ours.Plan != nil {
		c.ours, c.ourTime = ours.Plan.instances(), ours.Plan.Timestamp
	}
	for _, i := range c.ours {
		if i.ofAWS {
			c.Instances[i.kind]++
		}
	}
	if !stock.Failed && !ours.Failed {
		for _, address := range keysOf(c.stock, c.ours) {
			c.compareInstance(address)
		}
	}
	c.compareMessages(stock.Diagnostics, ours.Diagnostics)
	c.SharedErrors = slices.Compact(c.SharedErrors) // Two that were cut short may read the same.
	slices.SortStableFunc(c.Differences, func(a, b Difference) int { return cmp.Compare(a.Address, b.Address) })
	return c.Comparison
}

type comparer struct {
	Comparison
	secrets     secrets
	stock, ours map[string]*instance
	// stockTime and ourTime are what plantimestamp() gave.
	stockTime, ourTime string
}

// A pair is one address in both plans. A plan that lacks it has an empty instance.
type pair struct {
	address     string
	stock, ours *instance
}

func (c *comparer) pairAt(address string) pair {
	known := cmp.Or(c.ours[address], c.stock[address], &instance{})
	absent := &instance{kind: known.kind, ofAWS: known.ofAWS}
	return pair{address, cmp.Or(c.stock[address], absent), cmp.Or(c.ours[address], absent)}
}

// anonymous leaves out the types of other providers, which may be private ones.
func (p pair) anonymous() string {
	if p.ours.ofAWS || p.ours.kind == outputKind {
		return p.ours.kind
	}
	return "(another provider's type)"
}

func (c *comparer) compareInstance(address string) {
	p := c.pairAt(address)
	var refreshed, planned []mismatch
	if p.stock.before != nil && p.ours.before != nil && p.ours.kind != outputKind {
		refreshed = mismatches(p.stock.before, p.ours.before, p.ours.ofAWS)
	}
	if p.stock.after != nil && p.ours.after != nil {
		planned = slices.DeleteFunc(mismatches(p.stock.after, p.ours.after, p.ours.ofAWS), func(m mismatch) bool {
			carriedOver := slices.ContainsFunc(refreshed, func(r mismatch) bool { return reflect.DeepEqual(r, m) })
			return carriedOver || p.followsFromAction(m)
		})
	}
	readKind, plannedKind := kindRefreshed, kindPlanned
	if strings.HasPrefix(p.ours.kind, dataPrefix) {
		readKind = kindData
	} else if p.ours.kind == outputKind {
		plannedKind = kindOutput
	}

	changes := c.describe(p, plannedKind, planned)
	if p.stock.action != p.ours.action && (p.ours.kind != outputKind || p.stock.action == "" || p.ours.action == "") {
		c.Differences = append(c.Differences, Difference{
			Address: printable(address), Kind: KindAction, Anonymous: p.anonymous(),
			Stock: p.stock.describeAction(), Ours: p.ours.describeAction(), Deliberate: p.reasonForAction(changes),
		})
	}
	if (p.stock.before == nil) != (p.ours.before == nil) && p.ours.kind != outputKind {
		found := map[bool]string{true: "found", false: "not found"}
		c.Differences = append(c.Differences, Difference{
			Address: printable(address), Kind: readKind, Anonymous: p.anonymous(), Stock: found[p.stock.before != nil], Ours: found[p.ours.before != nil],
		})
	}
	c.Differences = slices.Concat(c.Differences, changes, c.describe(p, readKind, refreshed))
}

// followsFromAction holds for a value that is unknown only because one side makes a new object and the other does not.
func (p pair) followsFromAction(m mismatch) bool {
	isNew := func(i *instance) bool { return i.action == replace || i.action == string(tfjson.ActionCreate) }
	return isNew(p.stock) && !isNew(p.ours) && m.stock == unknown{} || isNew(p.ours) && !isNew(p.stock) && m.ours == unknown{}
}

func (i *instance) describeAction() string {
	switch {
	case i.action == "" && i.before != nil:
		return "read during the plan"
	case i.action == "":
		return "not in the plan"
	case len(i.forcing) > 0 && i.ofAWS:
		return i.action + ", for " + strings.Join(slices.Compact(slices.Sorted(slices.Values(i.forcing))), " and ")
	default:
		return i.action
	}
}

func (c *comparer) describe(p pair, kind string, found []mismatch) (all []Difference) {
	hasOthers := slices.ContainsFunc(found, func(m mismatch) bool { return !m.saysTheSame() })
	for _, m := range found {
		reason := p.reasonForValue(kind, m)
		if c.differsInAnyTwoPlans(p, m) || m.saysTheSame() && reason == nil && (p.stock.action == p.ours.action || p.ours.kind == outputKind || hasOthers) {
			continue
		}
		d := Difference{
			Address: printable(p.address), Kind: kind, Path: m.at.text(c.secrets), Anonymous: p.anonymous(),
			Stock: c.secrets.show(m.stock), Ours: c.secrets.show(m.ours), Deliberate: reason,
		}
		if p.stock.isSensitive(m.at.attribute) || p.ours.isSensitive(m.at.attribute) {
			d.Path, d.Stock, d.Ours = m.at.schema, hidden, hidden
		}
		if p.ours.ofAWS {
			d.Anonymous += " " + m.at.schema
		}
		if !slices.Contains(all, d) {
			all = append(all, d)
		}
	}
	return all
}

// differsInAnyTwoPlans holds for the time of the plan, and for the name that the AWS SDK makes up for a role's session.
func (c *comparer) differsInAnyTwoPlans(p pair, m mismatch) bool {
	stock, isText := m.stock.(string)
	ours, isTextToo := m.ours.(string)
	if !isText || !isTextToo {
		return false
	}
	if p.isOneOf("data.aws_caller_identity") && withoutSession(stock) == withoutSession(ours) {
		return true
	}
	return c.stockTime != "" && strings.ReplaceAll(stock, c.stockTime, c.ourTime) == ours
}

// withoutSession cuts the session's name from an assumed role's ARN or user id.
func withoutSession(text string) string {
	if strings.Contains(text, ":assumed-role/") {
		return strings.TrimSuffix(text, lastName(text))
	}
	if role, _, found := strings.Cut(text, ":"); found && role != "arn" {
		return role
	}
	return text
}
