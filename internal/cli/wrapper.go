package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/declared"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/savedplan"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// wrapper is what the binary does when it is started as terraform or tofu, through a link that run or setup has put in PATH.
// Once the user has unset setup's variables, it only starts the real program.
func (p Program) wrapper(ctx context.Context, name string, args []string) error {
	program, err := launch.Find(filepath.Base(name))
	if err != nil {
		return err
	}
	if _, isSetUp := workdir.SettingsSource(); isSetUp || os.Getenv(runVariable) != "" {
		return p.runCLI(ctx, program, args, os.Getenv(runVariable) == withStock)
	}
	return become(newCLI(program, ""), args)
}

// commandsWithoutProviders start no provider, so they never need stock.
var commandsWithoutProviders = strings.Fields("fmt force-unlock get login logout metadata modules output version workspace")

// runCLI prepares one command of Terraform or OpenTofu, and becomes it.
func (p Program) runCLI(ctx context.Context, program string, args []string, alwaysStock bool) error {
	given := parseArguments(args)
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	cli := newCLI(program, dir)
	cli.Chdir = given.chdir
	s, err := p.newSession(cli)
	if err != nil {
		return err
	}
	defer s.scratch.Remove()

	switch {
	case given.command == "init":
		cli, err = s.forInit(given)
	case given.command == "providers" && (slices.Contains(given.operands, "lock") || slices.Contains(given.operands, "mirror")):
		cli, err = s.selecting("none", "") // These are about the packages that the lock file names.
	case given.command == "", strings.HasPrefix(given.command, "-"), slices.Contains(commandsWithoutProviders, given.command), given.isOn("help", "h"),
		given.command == "providers" && !slices.Contains(given.operands, "schema"):
		cli, err = s.selectingOurs()
	default:
		cli, err = s.forProviders(ctx, given, alwaysStock)
	}
	if err == nil {
		err = s.scratch.HandOver()
	}
	if err != nil {
		return err
	}
	return become(cli, args)
}

// forInit lifts the override, under which Terraform 1.15 takes hashicorp/aws out of the lock file. It calls the provider
// one that is already running: init then keeps its entry, downloads nothing, and has no reason to connect.
// With -upgrade the user wants a new entry, so stock is installed as usual.
func (s session) forInit(given arguments) (launch.CLI, error) {
	cli, err := s.selecting("none", "")
	if err != nil || given.isOn("upgrade") {
		return cli, err
	}
	running := map[string]json.RawMessage{}
	if own := os.Getenv(launch.ReattachVariable); own != "" && json.Unmarshal([]byte(own), &running) != nil {
		return cli, nil // Terraform reports it.
	}
	running["hashicorp/aws"] = json.RawMessage(`{"Protocol": "grpc", "ProtocolVersion": 5, "Test": true, "Addr": {"Network": "unix", "String": "unused"}}`)
	encoded, err := json.Marshal(running)
	if workdir.HoldsRootModule(s.dir) {
		// With nothing to install, init would leave no sign that it has run.
		_ = os.MkdirAll(workdir.DataDir(s.dir), 0o755) // If it needs the folder, it reports the error.
	}
	return cli.With(launch.ReattachVariable + "=" + string(encoded)), err
}

// forProviders selects this provider, with stock beside it if the command will need that.
func (s session) forProviders(ctx context.Context, given arguments, alwaysStock bool) (launch.CLI, error) {
	cli, err := s.selectingOurs()
	if err != nil {
		return cli, err
	}
	c, err := workdir.Read(s.dir)
	if err != nil {
		c = &workdir.Configuration{Roots: []string{s.dir}} // Terraform reports a syntax error in its own words.
	}
	saved := s.savedPlanIn(given)
	needed := alwaysStock || os.Getenv(names.StockVariable) != ""
	if !needed {
		if needed, err = s.needsStock(ctx, cli, c, given, saved); err != nil {
			return cli, err
		}
	}
	var stock workdir.Stock
	if needed {
		if stock, err = s.stock(ctx, c); err != nil {
			return cli, err
		}
		cli = delegating(cli, stock)
	}
	if saved != nil && given.command == "apply" {
		err = checkPlanner(*saved, stock)
	}
	return cli, err
}

// savedPlanIn returns the plan that a command is given, if it can be read.
func (s session) savedPlanIn(given arguments) *savedplan.Plan {
	path, _ := given.value("plan")
	if len(given.operands) > 0 {
		path = given.operands[len(given.operands)-1]
	}
	if plan, err := savedplan.Read(workdir.Within(s.dir, path)); err == nil {
		return &plan
	}
	return nil
}

// typesIn returns the types of hashicorp/aws that have an instance before or after a plan.
func typesIn(plan savedplan.Plan) []string {
	return slices.Concat(workdir.ParseState(plan.State).Types, block.Convert(plan.Changes, func(c savedplan.Change) string { return c.Type }))
}

// needsStock asks the cheapest sources first: the configuration, a saved plan, the state, and last a trial plan.
func (s session) needsStock(ctx context.Context, cli launch.CLI, c *workdir.Configuration, given arguments, saved *savedplan.Plan) (bool, error) {
	n := currentNeeds()
	certainly, perhaps := n.ofConfiguration(c)
	switch {
	case certainly, given.command == "validate", given.command == "test":
		return certainly, nil
	case saved != nil:
		return n.ofInstances(typesIn(*saved)), nil
	}
	// If the state cannot be read, the command itself says why.
	if state, err := s.state(ctx, cli, given); isInterrupt(err) || n.ofInstances(state.Types) {
		return true, err
	}
	if !perhaps || !slices.Contains([]string{"plan", "apply", "import"}, given.command) || given.isOn("destroy") {
		return false, nil
	}
	// Only Terraform can work out a count, so a plan that refreshes nothing shows whether a declared type has an instance.
	trial := slices.Concat([]string{"plan", "-json", "-refresh=false", "-lock=false", "-input=false"}, given.only("var", "var-file", "target", "state"))
	log, err := cli.Output(ctx, trial...)
	if isInterrupt(err) {
		return false, err
	}
	return bytes.Contains(log, []byte(declared.Refusal)), nil
}

// checkPlanner refuses a saved plan with a change that one provider planned and the other would apply.
func checkPlanner(plan savedplan.Plan, stock workdir.Stock) error {
	n := currentNeeds()
	for _, change := range plan.Changes {
		servedHere := n.Of(change.Type).ServedAlone()
		surelyHere := servedHere
		if stock.Path != "" {
			servedHere = n.Of(change.Type).ServedUnderDelegation()
			// Another release keeps the types in which its schema has more than ours.
			surelyHere = servedHere && (stock.Version == names.StockRelease || n.KeepsIncompatible(change.Type))
		}
		const cure = "Nothing has been changed. Plan again through `terraform-provider-aws run`, with the same TF_AWS_ variables as the apply, or apply as you planned"
		switch {
		case change.Planner == savedplan.Stock && surelyHere:
			return fmt.Errorf("%s: hashicorp/aws planned a change to %s, and this provider would apply it. %s", savedplan.Mismatch, change.Type, cure)
		case change.Planner == savedplan.Ours && !servedHere:
			return fmt.Errorf("%s: this provider planned a change to %s, and hashicorp/aws would apply it. %s", savedplan.Mismatch, change.Type, cure)
		}
	}
	return nil
}

func become(cli launch.CLI, args []string) error {
	status, err := launch.Become(cli.Program, args, cli.Env)
	return cmp.Or[error](err, exitStatus(status))
}
