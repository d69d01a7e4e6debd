// Package ownership decides who serves a type: this provider, or hashicorp/aws ("stock").
//
// Without delegation, every type that this provider carries is served here. Under delegation, the type's
// [Mark] in the provider's table decides, unless the user's environment variables overrule it.
package ownership

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Types go by their addresses: aws_lb, data.aws_lb, list.aws_lb, action.aws_ecs_run_task.
const (
	DataPrefix   = "data."
	ListPrefix   = "list."
	ActionPrefix = "action."
)

// A Mark says who serves a type under delegation when the user does not choose.
type Mark int

const (
	// OnRequest stays with stock unless names.OwnTypesVariable asks for it. Every new type has this mark.
	OnRequest Mark = iota
	// ByDefault is served here, unless the child's schema has something that ours lacks.
	ByDefault
	// Core is served here whatever the child's schema. A release has written states that an older child cannot open.
	Core
	// NotInStock is a type that no release of stock has, so it cannot be handed over.
	NotInStock
	// DeclaredOnly has a schema here and no code. See package declared.
	DeclaredOnly
)

// A Reason says who serves a type, and why.
type Reason int

const (
	// NotCarried is a type that only stock has.
	NotCarried Reason = iota
	// Declared validates without stock, but an instance needs stock.
	Declared
	// HandedOver is carried, and named in names.StockTypesVariable, which needs delegation.
	HandedOver
	// NotRequested is served here without delegation, and by stock under it.
	NotRequested
	// Requested is served here under delegation too, because names.OwnTypesVariable names it.
	Requested
	// Default is served here with or without delegation.
	Default
)

// ServedAlone reports whether this provider serves the type without delegation.
func (r Reason) ServedAlone() bool { return r == NotRequested || r.ServedUnderDelegation() }

// ServedUnderDelegation reports whether this provider serves the type beside a child of names.StockRelease.
func (r Reason) ServedUnderDelegation() bool { return r == Requested || r == Default }

// Rules are the marks of the table, by address, and the user's choices.
type Rules struct {
	marks      map[string]Mark
	stock, own selection
}

// FromEnvironment reads the user's choices.
func FromEnvironment(marks map[string]Mark) Rules {
	return Rules{marks, names.ListIn(names.StockTypesVariable), names.ListIn(names.OwnTypesVariable)}
}

// Of says who serves the type at an address.
func (r Rules) Of(address string) Reason {
	switch mark, known := r.marks[address]; {
	case !known:
		return NotCarried
	case mark == DeclaredOnly:
		return Declared
	case mark != NotInStock && r.stock.covers(address):
		return HandedOver
	case mark != OnRequest:
		return Default
	case r.own.covers(address):
		return Requested
	default:
		return NotRequested
	}
}

// KeepsIncompatible reports whether a type is served here even though the child's schema has something that ours lacks.
// That can drop arguments from state, so "all" is not enough: the user must name the type.
func (r Rules) KeepsIncompatible(address string) bool {
	return r.Of(address).ServedUnderDelegation() && (r.marks[address] == Core || r.own.names(address))
}

// Check refuses a misspelt name in either variable. Stock has the addresses of the child's types.
// A name that changes nothing does no harm.
func (r Rules) Check(stock []string) error {
	err := r.CheckOwnTypes()
	if entry, found := r.stock.unknown(func(address string) bool { return slices.Contains(stock, address) }); found {
		err = errors.Join(err, fmt.Errorf("%s names %q, but the stock provider in %s has no such type. %s", names.StockTypesVariable, entry, names.StockVariable, howToName))
	}
	return err
}

// CheckOwnTypes is the part of Check that needs no child.
func (r Rules) CheckOwnTypes() error {
	if entry, found := r.own.unknown(func(address string) bool { return r.Of(address) != NotCarried && r.Of(address) != Declared }); found {
		return fmt.Errorf("%s names %q, but this provider does not carry that type. %s", names.OwnTypesVariable, entry, howToName)
	}
	return nil
}

const (
	everyType = "all"
	howToName = "Give names such as aws_iam_role or data.aws_vpc, with commas between them, or " + everyType
)

// A selection is the value of one variable. NAME means the resource, its list resource and
// the data source of that name, and data.NAME the data source alone.
type selection []string

func (s selection) covers(address string) bool {
	return slices.Contains(s, everyType) || s.names(address)
}

func (s selection) names(address string) bool {
	name := address[strings.Index(address, ".")+1:]
	return slices.Contains(s, name) || address == DataPrefix+name && slices.Contains(s, address)
}

// unknown returns the first entry that means no resource or data source that exists.
func (s selection) unknown(exists func(address string) bool) (entry string, found bool) {
	for _, entry := range s {
		if entry != everyType && (strings.HasPrefix(entry, ListPrefix) || !exists(entry) && !exists(DataPrefix+entry)) {
			return entry, true
		}
	}
	return "", false
}
