// Package cli holds what the binary does when a person runs it. Each command has a file of its name.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
)

// A Program is the binary as a person runs it.
type Program struct {
	Version string
	// Serve runs the provider.
	Serve          func(debug bool) error
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// An exitStatus is returned by a command that has said all that it has to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// The exit statuses are those of `terraform plan -detailed-exitcode`.
const (
	exitError exitStatus = 1
	// exitFinding is for differences in compare, and for a need of stock in check.
	exitFinding exitStatus = 2
)

// Main runs a command line that starts with the program's name, and returns the exit status.
func (p Program) Main(ctx context.Context, line []string) int {
	if launch.SweepIfAsked() {
		return 0
	}
	var err error
	if launch.IsCLI(line[0]) {
		err = p.wrapper(ctx, line[0], line[1:])
	} else {
		err = p.execute(ctx, line[1:])
	}
	if status, said := errors.AsType[exitStatus](err); said || err == nil {
		return int(status)
	}
	p.say("Error: %v", err)
	return int(exitError)
}

func (p Program) execute(ctx context.Context, args []string) error {
	root, started := p.rootCommand(), false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true } // An error before this is one of usage.
	root.SetArgs(withLongFlags(args))
	command, err := root.ExecuteContextC(ctx)
	if err != nil && command.Name() == setupName {
		p.failEval()
	}
	if err != nil && !started {
		return fmt.Errorf("%s\nRun `%s --help` to see the usage", strings.TrimSpace(err.Error()), command.CommandPath())
	}
	return err
}

func (p Program) rootCommand() *cobra.Command {
	var debug, version bool
	root := &cobra.Command{
		Use:               "terraform-provider-aws",
		Long:              `terraform-provider-aws is a slim stand-in for hashicorp/aws ("stock"). Terraform starts it by itself.` + "\nFlags take one dash or two.",
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(command *cobra.Command, _ []string) error {
			switch {
			case version:
				return p.print(p.Version + "\n")
			case debug:
				return p.Serve(true)
			default:
				p.say("%s\n\n%s", command.Long, strings.TrimSpace(command.UsageString()))
				return exitError
			}
		},
	}
	root.Flags().BoolVar(&version, "version", false, "print the version")
	root.Flags().BoolVar(&debug, "debug", false, "start the provider without Terraform, for a debugger, and print how to attach")
	root.AddCommand(p.compareCommand(), p.runCommand(), p.diffCommand(), p.checkCommand(), p.setupCommand())
	root.SetOut(p.Stdout)
	root.SetErr(p.Stderr)
	return root
}

// withLongFlags lets flags be written as Terraform's are, with one dash. It leaves the arguments of another program alone.
func withLongFlags(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" || i > 0 && args[0] == runName && !strings.HasPrefix(arg, "-") {
			break
		}
		if len(arg) > 2 && arg[0] == '-' && arg[1] != '-' {
			args[i] = "-" + arg
		}
	}
	return args
}

// folderIn returns the absolute path of the folder that a command's arguments name, or of the working folder.
func folderIn(args []string) (string, error) {
	if len(args) == 0 {
		return os.Getwd()
	}
	return filepath.Abs(args[0])
}

const cliFlagUsage = "the `PROGRAM` to use in place of terraform or tofu"

// findCLI returns the program that the user chose or else, of terraform and tofu, first the one on whose registry an address lies.
func findCLI(chosen, address, dir string) (launch.CLI, error) {
	candidates := []string{cmp.Or(chosen, "terraform")}
	if chosen == "" {
		if candidates = append(candidates, "tofu"); strings.Contains(address, "opentofu") {
			slices.Reverse(candidates)
		}
	}
	for _, candidate := range candidates {
		if path, err := launch.Find(candidate); err == nil {
			return newCLI(path, dir), nil
		}
	}
	return launch.CLI{}, fmt.Errorf("found no %s. Name yours with -cli=PROGRAM", strings.Join(candidates, " or "))
}

func newCLI(program, dir string) launch.CLI {
	return launch.CLI{Program: program, Dir: dir, Env: []string{"PATH=" + launch.PathWithoutWrappers()}}
}

func (p Program) print(text string) error {
	_, err := io.WriteString(p.Stdout, text)
	return err
}

// say writes a remark, which is not worth failing for.
func (p Program) say(format string, args ...any) { _, _ = fmt.Fprintf(p.Stderr, format+"\n", args...) }

// count writes a number with its noun.
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
