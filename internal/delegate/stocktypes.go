package delegate

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// Types go by their addresses: aws_lb, data.aws_lb, list.aws_lb, action.aws_ecs_run_task.
const (
	dataPrefix   = "data."
	listPrefix   = "list."
	actionPrefix = "action."
)

const everyType = "all"

// onlyOurs are the types that no release of stock has.
var onlyOurs = []string{dataPrefix + "aws_ecs_deployed_image", actionPrefix + "aws_ecs_run_task"}

// StockTypes is what the user hands to stock. NAME means the resource, its list resource and
// the data source of that name, and data.NAME the data source alone.
type StockTypes []string

// StockTypesFromEnvironment reads names.StockTypesVariable.
func StockTypesFromEnvironment() StockTypes { return listIn(names.StockTypesVariable) }

func listIn(variable string) []string {
	return strings.FieldsFunc(os.Getenv(variable), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// Has reports whether the type at an address is handed over.
func (s StockTypes) Has(address string) bool {
	name := address[strings.Index(address, ".")+1:]
	return !slices.Contains(onlyOurs, address) && slices.ContainsFunc(s, func(entry string) bool {
		return entry == everyType || entry == name || entry == dataPrefix+name && entry == address
	})
}

// check refuses a name that means none of stock's types. One that stock serves anyway does no harm.
func (s StockTypes) check(stock []string) error {
	for _, entry := range s {
		if entry != everyType && !slices.Contains(stock, entry) && !slices.Contains(stock, dataPrefix+entry) {
			return fmt.Errorf("%s names %q, but the stock provider in %s has no such type. "+
				"Give names such as aws_iam_role or data.aws_vpc, with commas between them, or %s", names.StockTypesVariable, entry, names.StockVariable, everyType)
		}
	}
	return nil
}
