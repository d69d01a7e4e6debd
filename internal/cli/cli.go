// Package cli holds what the binary does when a person runs it.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
)

// Usage is the text of --help.
const Usage = `terraform-provider-aws is a slim stand-in for hashicorp/aws ("stock"). Terraform starts it by itself.

Usage:
  terraform-provider-aws check [-json] [DIR]
      Lists which types of a configuration and its installed modules are served here,
      which are only declared, and which need stock. It calls nothing.
      Exits with 0 if stock is not needed, 2 if it is, and 1 on an error.

  terraform-provider-aws setup [-cli=PROGRAM] [-stock] [DIR]
      Writes a CLI configuration that selects this binary, and prints the exports for it:
          eval "$(terraform-provider-aws setup)"
      If the configuration needs stock, or with -stock, it gets the release that the lock
      file names, through terraform, tofu or PROGRAM. It edits none of your files.

  terraform-provider-aws -version
  terraform-provider-aws -debug
      Starts without Terraform, for a debugger, and prints how to attach.
`

// The exit statuses. They are those of `terraform plan -detailed-exitcode`.
const (
	exitOK = iota
	exitError
	exitStockNeeded
)

// Run runs a subcommand, and returns the exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	status, err := run(ctx, args, stdout, stderr)
	if errors.Is(err, flag.ErrHelp) {
		_, err = io.WriteString(stdout, Usage)
	}
	if err != nil {
		_, _ = fmt.Fprintln(stderr, "Error:", err) // There is nowhere else to say it.
		return exitError
	}
	return status
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (int, error) {
	flags := flag.NewFlagSet(args[0], flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	switch args[0] {
	case "help":
		return exitOK, flag.ErrHelp
	case "check":
		asJSON := flags.Bool("json", false, "")
		dir, err := parse(flags, args[1:])
		if err != nil {
			return exitOK, err
		}
		return check(ctx, dir, *asJSON, stdout)
	case "setup":
		s := setup{stdout: stdout, stderr: stderr}
		flags.StringVar(&s.program, "cli", "", "")
		flags.BoolVar(&s.alwaysStock, "stock", false, "")
		dir, err := parse(flags, args[1:])
		if err != nil {
			return exitOK, err
		}
		return exitOK, s.run(ctx, dir)
	default:
		return exitOK, fmt.Errorf("there is no command %q. Run with --help to see them", args[0])
	}
}

// parse takes flags before or after the folder, and returns the folder's absolute path.
func parse(flags *flag.FlagSet, args []string) (string, error) {
	err := flags.Parse(args)
	dir := flags.Arg(0)
	if err == nil && dir != "" {
		err = flags.Parse(flags.Args()[1:])
	}
	if err == nil && flags.NArg() > 0 {
		err = errors.New("give one folder at most")
	}
	if err != nil {
		return "", fmt.Errorf("%w. Run with --help to see the usage", err)
	}
	return filepath.Abs(dir)
}
