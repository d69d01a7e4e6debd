package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/plandiff"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/savedplan"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type diff struct {
	Program
	chosenCLI, dir string
	markdown       bool
}

func (p Program) diffCommand() *cobra.Command {
	d := diff{Program: p}
	command := &cobra.Command{
		Use:   "diff [flags] PLAN",
		Short: "Show what a plan changes in task definitions and policies",
		Long: `Prints what a plan changes in each task definition, container by container, and in each policy, statement
by statement. Of a document that is marked sensitive it prints the names of what changes, and no value.

PLAN is a file that "terraform plan -out" saved, with either provider, or the output of "terraform show -json".
With "-", that JSON is read from standard input. Exits with 0, or with 1 on an error.`,
		Example: "  terraform-provider-aws diff tfplan\n  terragrunt show -json tfplan | terraform-provider-aws diff -markdown -",
		Args:    cobra.ExactArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return d.run(command.Context(), args[0]) },
	}
	command.Flags().BoolVar(&d.markdown, "markdown", false, "print Markdown, for a comment on a pull request")
	command.Flags().StringVar(&d.dir, "chdir", "", "the `DIR` in which a saved plan was made, if it is neither the plan's nor the working folder")
	command.Flags().StringVar(&d.chosenCLI, "cli", "", cliFlagUsage)
	return command
}

func (d diff) run(ctx context.Context, path string) error {
	plan, err := d.load(ctx, path)
	if err == nil && plan.Errored {
		err = errors.New("planning failed, so it holds only some of the changes. Correct the errors, and plan again")
	}
	if err != nil {
		return fmt.Errorf("reading the plan %q: %w", path, err)
	}
	if d.markdown {
		return d.print(plandiff.Markdown(plandiff.Review(plan)))
	}
	return d.print(plandiff.Text(plandiff.Review(plan)))
}

// largestPlan is far above the JSON of any plan that Terraform can make in a day.
const largestPlan = 1 << 30

func (d diff) load(ctx context.Context, path string) (*plandiff.Plan, error) {
	source := d.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("%w. Name a file that `terraform plan -out=FILE` saved", errors.Unwrap(err))
		}
		defer func() { _ = file.Close() }() // It was only read.
		source = file
	}
	content, err := io.ReadAll(io.LimitReader(source, largestPlan+1))
	isEncrypted := bytes.HasPrefix(content, []byte(`{"meta":`)) && bytes.Contains(content, []byte(`"encrypted_data"`))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w. Name the plan's file", cmp.Or(errors.Unwrap(err), err))
	case len(content) > largestPlan:
		return nil, errors.New("it is larger than 1 GiB, which no plan is. Name the plan's file")
	case bytes.HasPrefix(content, []byte("PK")), isEncrypted:
		if content, err = d.show(ctx, path, content, isEncrypted); err != nil {
			return nil, err
		}
	}
	return plandiff.Parse(content)
}

// show has the CLI turn a saved plan into JSON. That takes the schemas of the provider that made the plan.
func (d diff) show(ctx context.Context, path string, content []byte, isEncrypted bool) ([]byte, error) {
	saved, err := savedplan.Parse(content)
	if isEncrypted {
		saved.Provider = "registry.opentofu.org"
	} else if err != nil {
		return nil, errors.New("it is a zip file, but not a whole saved plan. Name a file that `terraform plan -out=FILE` saved")
	}
	dir := d.dir
	if dir == "" && workdir.HoldsRootModule(filepath.Dir(path)) {
		dir = filepath.Dir(path)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	c, err := workdir.Read(dir)
	if err != nil {
		return nil, err
	}
	cli, err := findCLI(d.chosenCLI, saved.Provider, dir)
	if err != nil {
		return nil, err
	}
	s, err := d.newSession(cli)
	if err != nil {
		return nil, err
	}
	defer s.scratch.Remove()
	if err := os.WriteFile(s.scratch.Path("plan"), content, 0o600); err != nil {
		return nil, err
	}

	// Many plans can be read with either provider's schemas, and ours need no download.
	n := currentNeeds()
	needed, _ := n.ofConfiguration(c)
	needed = needed || n.ofInstances(typesIn(saved)) || os.Getenv(names.StockVariable) != ""
	isOurs := len(saved.Marked) > 0
	readers := []reader{oursAlone, stockAlone, oursWithStock}
	if needed && isOurs {
		readers = []reader{oursWithStock}
	} else if needed {
		readers = []reader{stockAlone, oursWithStock}
	} else if isOurs {
		readers = []reader{oursAlone, oursWithStock}
	}
	var first error
	for _, r := range readers {
		cli, err := s.selectingReader(ctx, c, r)
		if err == nil {
			content, err = cli.Output(ctx, "show", "-json", "-no-color", s.scratch.Path("plan"))
		}
		if err == nil || isInterrupt(err) {
			return content, err
		}
		first = cmp.Or(first, err)
	}
	return nil, fmt.Errorf("%w\n\nA saved plan is read by the release of the CLI that made it (-cli), in its initialised folder (-chdir). "+
		"Or give diff the output of `terraform show -json`", first)
}

// A reader is a choice of providers with which to read a saved plan.
type reader int

const (
	oursAlone reader = iota
	oursWithStock
	stockAlone
)

func (s session) selectingReader(ctx context.Context, c *workdir.Configuration, r reader) (launch.CLI, error) {
	ours, err := s.selectingOurs()
	if r == oursAlone || err != nil {
		return ours, err
	}
	stock, err := s.stock(ctx, c)
	if r == oursWithStock || err != nil {
		return delegating(ours, stock), err
	}
	return s.selecting("stock", stock.Binary)
}
