package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
)

const runName = "run"

// runVariable tells a wrapper that it was started under run, even if Terragrunt has put a CLI configuration of its own in place of ours.
const (
	runVariable = "TF_AWS_RUN"
	withStock   = "stock"
	asNeeded    = "auto"
)

func (p Program) runCommand() *cobra.Command {
	var alwaysStock bool
	command := &cobra.Command{
		Use:   runName + " [flags] -- COMMAND...",
		Short: "Run terraform, tofu or terragrunt with this provider selected",
		Long: `Runs COMMAND with this provider in place of hashicorp/aws ("stock"). COMMAND is terraform or tofu,
or any program that finds them in PATH, such as terragrunt or make.

Stock is fetched when the configuration or its state needs it. None of your files is edited, and init
keeps the lock file's entry for hashicorp/aws. A saved plan that stock made is refused.

Signals reach COMMAND, and its exit status is run's. If it cannot be started, the status is 1.`,
		Example: "  terraform-provider-aws run -- terraform init -lockfile=readonly\n  terraform-provider-aws run -- terragrunt run --all plan",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, line []string) error {
			program, err := launch.Find(line[0])
			if err != nil {
				return err
			}
			if launch.IsCLI(program) {
				return p.runCLI(command.Context(), program, line[1:], alwaysStock)
			}
			return p.runOther(command.Context(), program, line[1:], alwaysStock)
		},
	}
	command.Flags().SetInterspersed(false)
	command.Flags().BoolVar(&alwaysStock, "stock", false, "get stock even if nothing seems to need it")
	return command
}

// runOther runs a program that starts the CLI itself. Wrappers in PATH prepare each such start, in the folder where it happens.
// A CLI that is started by its full path has only the override, and stock if that is asked for.
func (p Program) runOther(ctx context.Context, program string, args []string, alwaysStock bool) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	c, err := workdir.Read(dir)
	if err != nil {
		c = &workdir.Configuration{Roots: []string{dir}} // The command may be the one that mends it.
	}
	releases, _ := c.Releases() // The CLI reports a damaged lock file.
	cli, noCLI := findCLI("", addressOf(releases), dir)
	cli.Dir = dir
	s, err := p.newSession(cli)
	if err != nil {
		return err
	}
	defer s.scratch.Remove()
	if cli, err = s.selectingOurs(); err != nil {
		return err
	}
	if _, err := workdir.NamedStock(); err != nil {
		return err
	}

	mode := asNeeded
	if alwaysStock {
		mode = withStock
	}
	// Elsewhere, as at the root of Terragrunt's units, each folder's lock file names a release of its own.
	if alwaysStock && noCLI == nil && (workdir.HoldsRootModule(dir) || len(releases) > 0 && releases[0].IsLocked()) {
		stock, err := s.stock(ctx, c)
		if err != nil {
			return err
		}
		cli = delegating(cli, stock)
	}
	args, variables, err := s.wrap(args)
	if err == nil {
		err = s.scratch.HandOver()
	}
	if err != nil {
		return err
	}
	cli.Program = program
	return become(cli.With(variables...).With(runVariable+"="+mode), args)
}

// wrap puts the wrappers first in PATH. A CLI that Terragrunt is given by its path gets a wrapper too, and is named by that.
func (s session) wrap(original []string) (args, variables []string, err error) {
	var named []string
	byName := func(program string) string {
		if path, err := launch.Find(program); err == nil && launch.IsCLI(path) {
			named = append(named, path)
			return filepath.Base(path)
		}
		return program
	}
	for _, variable := range []string{"TG_TF_PATH", "TERRAGRUNT_TFPATH"} {
		if program := os.Getenv(variable); program != "" {
			variables = append(variables, variable+"="+byName(program))
		}
	}
	args = slices.Clone(original)
	for i, arg := range original {
		if program, found := strings.CutPrefix(arg, "--tf-path="); found {
			args[i] = "--tf-path=" + byName(program)
		} else if i > 0 && original[i-1] == "--tf-path" {
			args[i] = byName(arg)
		}
	}
	path, err := s.scratch.PathWithWrappers(named)
	return args, append(variables, "PATH="+path), err
}

func addressOf(releases []workdir.Release) string {
	if len(releases) == 0 {
		return ""
	}
	return releases[0].Address
}
