package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/plandiff"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/savedplan"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

type compare struct {
	Program
	chosenCLI, reportFile string
	asJSON                bool
}

func (p Program) compareCommand() *cobra.Command {
	c := compare{Program: p}
	var planArgs []string
	command := &cobra.Command{
		Use:   "compare [flags] [DIR] [-- PLAN ARGUMENTS]",
		Short: "Plan with hashicorp/aws and with this provider, and compare the plans",
		Long: `Plans the configuration in DIR twice, with hashicorp/aws ("stock") and with this provider, on your own backend
and credentials. It reports each action, value, data source result, output, error and warning that differs,
and names the differences that are deliberate. No sensitive value is printed.

It changes nothing in AWS, the state, the lock file or DIR, and takes no state lock. Run "terraform init" first.

Exits with 0 if the plans are the same, 2 if they differ, and 1 if they could not be compared.`,
		Example: "  terraform-provider-aws compare\n  terraform-provider-aws compare -report=report.txt envs/prod -- -var-file=prod.tfvars",
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash >= 0 {
				args, planArgs = args[:dash], args[dash:]
			}
			return cobra.MaximumNArgs(1)(command, args)
		},
		RunE: func(command *cobra.Command, args []string) error {
			dir, err := folderIn(args[:len(args)-len(planArgs)])
			if err != nil {
				return err
			}
			return c.run(command.Context(), dir, planArgs)
		},
	}
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w. Arguments for the plan go after --", err)
	})
	command.Flags().BoolVar(&c.asJSON, "json", false, "print JSON, for scripts")
	command.Flags().StringVar(&c.reportFile, "report", "", "also write a `FILE` with no names, ids or values, for a public bug report")
	command.Flags().StringVar(&c.chosenCLI, "cli", "", cliFlagUsage)
	return command
}

func (c compare) run(ctx context.Context, dir string, planArgs []string) error {
	r, err := c.planTwice(ctx, dir, planArgs)
	if err != nil {
		if c.asJSON {
			_ = c.printJSON(comparison{Result: resultFailed, Errors: []string{err.Error()}, Differences: []plandiff.Difference{}}) // The error follows.
		}
		return err
	}
	if c.asJSON {
		err = c.printJSON(r)
	} else {
		err = c.print(r.String())
	}
	if err == nil && c.reportFile != "" {
		if err = os.WriteFile(c.reportFile, []byte(r.anonymous()), 0o644); err == nil {
			c.say("Wrote %s, with no names, ids or values.", c.reportFile)
		}
	}
	return cmp.Or(err, r.outcome())
}

// planTwice checks all that it can before it plans, and compares what the plans hold.
func (c compare) planTwice(ctx context.Context, dir string, planArgs []string) (r comparison, err error) {
	given := parseArguments(append([]string{"plan"}, planArgs...))
	if err := c.checkArguments(given); err != nil {
		return r, err
	}
	configuration, cli, err := c.readFolder(dir)
	if err != nil {
		return r, err
	}
	// A remote backend would run both plans on its own machines, with stock.
	s, err := c.newSession(cli.With("TF_FORCE_LOCAL_BACKEND=1"))
	if err != nil {
		return r, err
	}
	defer s.scratch.Remove()
	oursCLI, err := s.selectingOurs()
	if err != nil {
		return r, err
	}
	state, err := s.stateToCompare(ctx, oursCLI, configuration, given)
	if err != nil {
		return r, err
	}
	child, err := s.stock(ctx, configuration)
	if err != nil {
		return r, err
	}
	stockCLI, err := s.selecting("stock", child.Binary)
	if err != nil {
		return r, err
	}

	n := currentNeeds()
	needed, _ := n.ofConfiguration(configuration)
	plans := twoPlans{
		session: s, args: planArgs, child: child, inTurn: configuration.RunsLocalData,
		types:     slices.AppendSeq(slices.Clone(state.Types), maps.Keys(configuration.Uses)),
		delegated: needed || os.Getenv(names.StockVariable) != "" || n.ofInstances(state.Types),
		stock:     planning{Program: c.Program, name: strings.TrimSpace("hashicorp/aws " + child.Version), cli: stockCLI, file: s.scratch.Path("stock.tfplan")},
		ours:      planning{Program: c.Program, name: "this provider", cli: oursCLI, file: s.scratch.Path("ours.tfplan")},
	}
	if err := plans.make(ctx); err != nil {
		return r, err
	}

	stock, ours, delegated := plans.stock, plans.ours, plans.delegated
	found := plandiff.Compare(stock.Side, ours.Side)
	r = newComparison(found, stock, ours)
	r.Stock.Version, r.Ours.Version, r.Delegation = child.Version, c.Version, delegated
	saved, _ := savedplan.Read(ours.file) // An encrypted plan shows no marks, and the rules then decide.
	for typeName, instances := range found.Instances {
		// The mark is exact where a child of another release has kept a type.
		isInPlan := slices.ContainsFunc(saved.Changes, func(change savedplan.Change) bool { return change.Type == typeName })
		r.count(typeName, instances, !delegated || saved.Marked[typeName] || !isInPlan && n.Of(typeName).ServedUnderDelegation())
	}
	return r, nil
}

// checkArguments refuses, before any plan, what would write a file, take a lock or leave nothing to compare.
func (c compare) checkArguments(given arguments) error {
	for _, f := range given.flags {
		// A pipeline may set these for all its plans, and compare's own flags overrule them.
		isOverruled := f.inherited && slices.Contains([]string{"out", "lock", "input"}, f.name)
		if f.value != "false" && !isOverruled && slices.Contains([]string{"out", "lock", "input", "generate-config-out", "json-into"}, f.name) {
			return fmt.Errorf("compare writes no file, takes no lock and asks nothing, so its plans cannot have -%s. Leave it out", f.name)
		}
	}
	if len(given.operands) > 0 || given.isOn("chdir", "help", "h") {
		return errors.New("the arguments after -- must be flags of `terraform plan`, such as -var-file=FILE. The folder goes before --")
	}
	if strings.Contains(os.Getenv(launch.ReattachVariable), "hashicorp/aws") {
		return fmt.Errorf("%s would have one provider make both plans. Unset it", launch.ReattachVariable)
	}
	if c.reportFile == "" {
		return nil
	}
	file, noFile := os.Stat(c.reportFile)
	if _, noFolder := os.Stat(filepath.Dir(c.reportFile)); noFolder != nil || noFile == nil && file.IsDir() || strings.HasPrefix(c.reportFile, "-") {
		return fmt.Errorf("-report takes the name of a file in a folder that exists, as in -report=report.txt, and was given %q", c.reportFile)
	}
	return nil
}

// readFolder refuses a folder that is not an initialised root module.
func (c compare) readFolder(dir string) (*workdir.Configuration, launch.CLI, error) {
	readAs := workdir.Discover // It tells what else the folder is.
	if workdir.HoldsRootModule(dir) {
		readAs = workdir.Read
	}
	configuration, err := readAs(dir)
	if err != nil {
		return nil, launch.CLI{}, err
	}
	releases, err := configuration.Releases()
	_, noData := os.Stat(workdir.DataDir(dir))
	switch {
	case err != nil:
	case workdir.IsTerragruntUnit(dir) && noData != nil:
		err = fmt.Errorf("%s is a Terragrunt unit, whose inputs only Terragrunt knows. Run `terragrunt exec --in-download-dir -- terraform-provider-aws compare` in it", dir)
	case !workdir.HoldsRootModule(dir):
		err = fmt.Errorf("%s holds no configuration itself. Name one root module below it, such as %s", dir, configuration.Roots[0])
	case len(configuration.Missing) > 0, noData != nil && os.Getenv(names.StockVariable) == "":
		err = fmt.Errorf("%s has not been initialised, or not since a module was added. Run `terraform init` there first", dir)
	}
	if err != nil {
		return nil, launch.CLI{}, err
	}
	cli, err := findCLI(c.chosenCLI, addressOf(releases), dir)
	return configuration, cli, err
}

// stateToCompare refuses a workspace that has no state, where two plans would read nothing from AWS.
func (s session) stateToCompare(ctx context.Context, cli launch.CLI, c *workdir.Configuration, given arguments) (workdir.State, error) {
	selected, _ := os.ReadFile(filepath.Join(workdir.DataDir(s.dir), "environment")) // It is absent until another is selected.
	workspace := cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(string(selected)), "default")
	if workspace != "default" {
		// Most backends create a workspace as soon as its state is read. If they cannot be listed, that read says why.
		listed, err := read(ctx, cli, []string{"workspace", "list", "-no-color"}, given)
		if err == nil && !slices.Contains(strings.Fields(string(listed)), workspace) {
			err = fmt.Errorf("there is no workspace %q. Choose one from `terraform workspace list`, in TF_WORKSPACE or with `terraform workspace select`", workspace)
			return workdir.State{}, err
		} else if isInterrupt(err) {
			return workdir.State{}, err
		}
	}
	state, err := s.state(ctx, cli, given)
	switch {
	case isInterrupt(err):
	case err != nil:
		err = fmt.Errorf("the state could not be read. Run `terraform init`, with credentials for the backend, and try again.\n%w", err)
	case state.Resources == 0 && !c.HasImports:
		err = fmt.Errorf("the workspace %q has no state, so there is nothing in AWS to compare the providers on. "+
			"Choose a workspace or backend that has been applied, or apply this one first", workspace)
	}
	return state, err
}
