package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// A session is the CLI at work in one root module, with the private files that select a provider for it.
type session struct {
	Program
	cli      launch.CLI
	dir      string
	settings workdir.Settings
	scratch  *launch.Scratch
}

// newSession starts one. The caller removes its scratch folder.
func (p Program) newSession(cli launch.CLI) (s session, err error) {
	s = session{Program: p, cli: cli, dir: workdir.Within(cli.Dir, cli.Chdir)}
	if s.settings, err = workdir.ReadSettings(s.dir, cli.IsTofu()); err == nil {
		s.scratch, err = launch.NewScratch()
	}
	return s, err
}

// selecting returns the CLI with hashicorp/aws served by a binary or, if that is empty, by what the user has installed.
func (s session) selecting(name, binary string) (cli launch.CLI, err error) {
	var folder string
	if binary != "" {
		folder, err = s.scratch.ProviderFolder(name, binary)
	}
	if err == nil {
		err = s.settings.Write(s.scratch.Path(name+".tfrc"), folder)
	}
	return s.cli.With(workdir.ConfigVariable + "=" + s.scratch.Path(name+".tfrc")), err
}

// selectingOurs returns the CLI with this provider selected.
func (s session) selectingOurs() (launch.CLI, error) {
	self, err := launch.Self()
	if err != nil {
		return launch.CLI{}, err
	}
	return s.selecting("slim", self)
}

// delegating returns the CLI with this provider's other types handed to stock.
func delegating(cli launch.CLI, stock workdir.Stock) launch.CLI {
	return cli.With(names.StockVariable + "=" + stock.Path)
}

// stock returns the copy of stock that the user has named or installed, and fetches one if there is none.
func (s session) stock(ctx context.Context, c *workdir.Configuration) (workdir.Stock, error) {
	if named, err := workdir.NamedStock(); err != nil || named.Path != "" {
		return named, err
	}
	releases, err := c.Releases()
	if err != nil {
		return workdir.Stock{}, err
	}
	if installed, found := releases[0].Installed(s.dir); found {
		return installed, nil
	}
	return workdir.Fetcher{CLI: s.cli, Settings: s.settings, Say: s.say}.Fetch(ctx, releases[0], true)
}

// read runs a command that reads a state or a plan. OpenTofu may need the variables for that, as for a key of encryption.
func read(ctx context.Context, cli launch.CLI, command []string, given arguments, operands ...string) ([]byte, error) {
	out, err := cli.Output(ctx, slices.Concat(command, operands)...)
	if variables := given.only("var", "var-file"); err != nil && !isInterrupt(err) && cli.IsTofu() && len(variables) > 0 {
		return cli.Output(ctx, slices.Concat(command, variables, operands)...)
	}
	return out, err
}

// state reads the state that a command with these arguments would work on. It takes no lock.
func (s session) state(ctx context.Context, cli launch.CLI, given arguments) (workdir.State, error) {
	if path, named := given.value("state"); named {
		content, _ := os.ReadFile(workdir.Within(s.dir, path)) // Terraform too takes a missing file for an empty state.
		return workdir.ParseState(content), nil
	}
	content, err := read(ctx, cli, []string{"state", "pull", "-no-color"}, given)
	return workdir.ParseState(content), err
}

func isInterrupt(err error) bool { return errors.Is(err, launch.ErrInterrupted) }
