package cli

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/declared"
)

// report is the result of check, and its -json form. Each type is spelt as in an address: aws_lb, data.aws_vpc.
type report struct {
	Served      []string `json:"served"`
	Declared    []string `json:"declared"`
	Stock       []string `json:"stock"`
	StockNeeded bool     `json:"stock_needed"`

	// constraint is what the modules together ask of the version of hashicorp/aws.
	constraint string
}

func inspect(_ context.Context, dir string) (report, error) {
	r := report{Served: []string{}, Declared: []string{}, Stock: []string{}}
	found, err := walk(dir)
	if err != nil {
		return r, err
	}
	used := found.used
	r.constraint = strings.Join(slices.Sorted(maps.Keys(found.constraints)), ", ")
	rules := provider.Ownership()
	for _, name := range slices.Sorted(maps.Keys(used)) {
		switch {
		case rules.Of(name).ServedAlone():
			r.Served = append(r.Served, name)
		case declared.Has(name) && used[name] == perhaps:
			r.Declared = append(r.Declared, name)
		default:
			r.Stock = append(r.Stock, name)
		}
	}
	r.StockNeeded = len(r.Stock) > 0
	return r, nil
}

func check(ctx context.Context, dir string, asJSON bool, out io.Writer) (int, error) {
	r, err := inspect(ctx, dir)
	if err == nil && asJSON {
		err = json.NewEncoder(out).Encode(r)
	} else if err == nil {
		_, err = io.WriteString(out, r.String())
	}
	if r.StockNeeded {
		return exitStockNeeded, err
	}
	return exitOK, err
}

func (r report) String() string {
	var text string
	section := func(title string, types []string) {
		if len(types) > 0 {
			text += title + "\n  " + strings.Join(types, "\n  ") + "\n\n"
		}
	}
	section("Served here:", r.Served)
	section("Only declared, so hashicorp/aws is needed if a count or for_each gives one an instance:", r.Declared)
	section("Need hashicorp/aws:", r.Stock)
	if r.StockNeeded {
		return text + "This configuration needs hashicorp/aws too. `terraform-provider-aws setup` gets it and turns delegation on.\n"
	}
	return text + r.aloneUnless() + "\n"
}

// aloneUnless is the verdict on a configuration that names no type which is sure to need stock.
func (r report) aloneUnless() string {
	doubt := "its state holds other types"
	if len(r.Declared) > 0 {
		doubt += ", or there is an instance of " + strings.Join(r.Declared, " or ")
	}
	return "This configuration runs on this provider alone.\nIf " + doubt + ", `terraform-provider-aws setup -stock` gets hashicorp/aws all the same."
}
