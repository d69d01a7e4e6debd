package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func (p Program) checkCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "check [flags] [DIR]",
		Short: "List which types of a configuration are served here, and which need stock",
		Long: `Reads a configuration and its installed modules, and says which types this provider serves, which need
hashicorp/aws ("stock"), and where those are. DIR is a root module, a Terragrunt unit, or a folder above several.
It starts nothing, and reads no state.

Exits with 0 if stock is not needed, 2 if it is, and 1 on an error or if a missing module leaves that open.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir, err := folderIn(args)
			if err != nil {
				return err
			}
			return p.check(dir, asJSON)
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON, for scripts")
	return command
}

// findings are the result of check, and its -json form. Each type is spelt as in an address: aws_lb, data.aws_vpc.
type findings struct {
	Served      []string `json:"served"`
	Declared    []string `json:"declared"`
	Stock       []string `json:"stock"`
	StockNeeded bool     `json:"stock_needed"`

	Types          map[string]typeUse `json:"types"`
	Roots          []string           `json:"roots"`
	MissingModules []located          `json:"missing_modules"`
	// Constraints are those that rule out names.StockRelease.
	Constraints []located `json:"conflicting_constraints"`
}

type typeUse struct {
	Blocks int           `json:"blocks"`
	First  workdir.Place `json:"first"`
	// Conditional says that every block is behind a count or for_each.
	Conditional bool `json:"conditional"`
	// UnderDelegation is the half that serves the type when stock runs too: "here" or "stock".
	UnderDelegation string `json:"under_delegation"`

	reason ownership.Reason
}

type located struct {
	Text string `json:"text"`
	workdir.Place
}

func (p Program) check(dir string, asJSON bool) error {
	c, err := workdir.Discover(dir)
	if err != nil {
		return err
	}
	n := currentNeeds()
	if err := n.CheckOwnTypes(); err != nil {
		return err
	}
	f := findingsOf(c, n, dir)
	if asJSON {
		err = json.NewEncoder(p.Stdout).Encode(f)
	} else {
		err = p.print(f.String())
	}
	switch {
	case err != nil:
		return err
	case f.StockNeeded:
		return exitFinding
	case len(f.MissingModules) > 0:
		return fmt.Errorf("%s could not be read. %s", count(len(f.MissingModules), "module"), installModules)
	default:
		return nil
	}
}

const installModules = "Install modules with `terraform get`, or `terragrunt init` for a unit, and check again"

func findingsOf(c *workdir.Configuration, n needs, dir string) findings {
	relative := func(path string) string {
		if short, err := filepath.Rel(dir, path); err == nil {
			return filepath.ToSlash(short)
		}
		return path
	}
	inOrder := func(texts map[workdir.Place]string) []located {
		all := []located{}
		for _, at := range slices.SortedFunc(maps.Keys(texts), workdir.Place.Compare) {
			all = append(all, located{texts[at], workdir.Place{File: relative(at.File), Line: at.Line}})
		}
		return all
	}
	f := findings{
		Served: []string{}, Declared: []string{}, Stock: []string{}, Types: map[string]typeUse{},
		Roots: block.Convert(c.Roots, relative), MissingModules: inOrder(c.Missing),
		Constraints: slices.DeleteFunc(inOrder(c.Constraints), func(l located) bool { return !workdir.RulesOutOurRelease(l.Text) }),
	}
	for _, name := range slices.Sorted(maps.Keys(c.Uses)) {
		use := c.Uses[name]
		t := typeUse{Blocks: len(use.Blocks), Conditional: !use.Certain, UnderDelegation: "stock", reason: n.Of(name)}
		t.First = slices.MinFunc(slices.Collect(maps.Keys(use.Blocks)), workdir.Place.Compare)
		t.First.File = relative(t.First.File)
		if t.reason.ServedUnderDelegation() {
			t.UnderDelegation = "here"
		}
		switch f.Types[name] = t; {
		case t.reason.ServedAlone():
			f.Served = append(f.Served, name)
		case n.ofUse(name, use):
			f.Stock = append(f.Stock, name)
		default:
			f.Declared = append(f.Declared, name)
		}
	}
	f.StockNeeded = len(f.Stock) > 0
	return f
}

func (f findings) String() string {
	var text strings.Builder
	text.WriteString(f.verdict() + "\n")
	section := func(title string, rows []string) {
		if len(rows) > 0 {
			aligned := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
			_, _ = fmt.Fprintf(aligned, "\n%s\n  %s\n", title, strings.Join(rows, "\n  ")) // A Builder never fails.
			_ = aligned.Flush()
		}
	}
	withPlace := func(l located) string { return l.Text + "\t" + l.String() }
	staysHere := func(name string) bool { return f.Types[name].reason.ServedUnderDelegation() }

	section("Need hashicorp/aws:", block.Convert(f.Stock, f.row))
	section("Only declared, so hashicorp/aws is needed if a count or for_each gives one an instance:", block.Convert(f.Declared, f.row))
	section("Could not be read. "+installModules+":", block.Convert(f.MissingModules, withPlace))
	section("These constraints rule out "+names.StockRelease+", whose schemas this provider has. An override ignores them, and a mirror cannot meet them.\n"+
		"Upgrade hashicorp/aws first, or see with `terraform-provider-aws compare` what the newer schemas change:", block.Convert(f.Constraints, withPlace))
	section("Served here, with or without delegation:", slices.DeleteFunc(slices.Clone(f.Served), func(name string) bool { return !staysHere(name) }))
	section("Served here alone, but by hashicorp/aws under delegation unless "+names.OwnTypesVariable+" names them:", slices.DeleteFunc(slices.Clone(f.Served), staysHere))
	if !slices.Equal(f.Roots, []string{"."}) {
		section("Read in:", f.Roots)
	}
	return text.String()
}

func (f findings) verdict() string {
	switch {
	case f.StockNeeded:
		return fmt.Sprintf("This configuration needs hashicorp/aws too, for %d of its %s.\n`terraform-provider-aws run` and `setup` get it and turn delegation on.",
			len(f.Stock), count(len(f.Types), "type"))
	case len(f.MissingModules) > 0:
		return "What could be read runs on this provider alone, but some modules are missing."
	default:
		return "This configuration runs on this provider alone.\nIf its state holds other types, `terraform-provider-aws run` and `setup` get hashicorp/aws for them."
	}
}

func (f findings) row(name string) string {
	t := f.Types[name]
	cells := []string{name, count(t.Blocks, "block"), t.First.String()}
	if t.Conditional {
		cells = append(cells, "all behind count or for_each")
	}
	if t.reason == ownership.HandedOver {
		cells = append(cells, "named in "+names.StockTypesVariable)
	}
	return strings.Join(cells, "\t")
}
