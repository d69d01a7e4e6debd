package cli

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/launch"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/cli/workdir"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const setupName = "setup"

// setup is the command. Only shell code goes to stdout, so that a shell can evaluate it.
type setup struct {
	Program
	chosenCLI   string
	alwaysStock bool
}

func (p Program) setupCommand() *cobra.Command {
	s := setup{Program: p}
	command := &cobra.Command{
		Use:   setupName + " [flags] [DIR]",
		Short: "Select this provider for the rest of a shell session",
		Long: `Writes a CLI configuration that selects this binary, and prints the shell code that puts it in force.
From then on, terraform and tofu behave in that shell as they do under "run". None of your files is edited.

If the configuration needs hashicorp/aws ("stock"), setup gets the release that the lock file names.
DIR is a root module, a Terragrunt unit, or a folder above several. If setup fails, so does the eval.`,
		Example: `  eval "$(terraform-provider-aws setup)"`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			dir, err := folderIn(args)
			if err != nil {
				return err
			}
			return s.run(command.Context(), dir)
		},
	}
	command.Flags().StringVar(&s.chosenCLI, "cli", "", cliFlagUsage)
	command.Flags().BoolVar(&s.alwaysStock, "stock", false, "get stock even if nothing seems to need it")
	return command
}

// failEval prints a command that fails. An eval of nothing would succeed, and the script would go on with stock.
func (p Program) failEval() {
	if runtime.GOOS == "windows" {
		_ = p.print("throw 'terraform-provider-aws setup failed'\n") // The error is reported all the same.
	} else {
		_ = p.print("false # terraform-provider-aws setup failed\n")
	}
}

func (s setup) run(ctx context.Context, dir string) error {
	c, err := workdir.Discover(dir)
	if err != nil {
		return err
	}
	binaryFolder, err := overrideFolder()
	if err != nil {
		return err
	}
	releases, err := c.Releases()
	if err != nil {
		return err
	}
	cli, noCLI := findCLI(s.chosenCLI, addressOf(releases), dir) // Only getting stock needs one.
	settings, err := workdir.ReadSettings(dir, cli.IsTofu())
	if err != nil {
		return err
	}
	exports := map[string]string{}
	switch needed, _ := currentNeeds().ofConfiguration(c); {
	case !needed && !s.alwaysStock:
		s.say("Nothing that was read needs hashicorp/aws. A command that turns out to need it gets it then.")
	case len(releases) > 1:
		s.say("The lock files name %d releases of hashicorp/aws. Each command gets the one of its own folder.", len(releases))
	case noCLI != nil:
		return noCLI
	default:
		stock, err := getStock(ctx, workdir.Fetcher{CLI: cli, Settings: settings, Say: s.say}, releases[0], dir)
		if err != nil {
			return err
		}
		exports[names.StockVariable] = stock.Path
	}

	root, err := os.UserConfigDir()
	if err != nil {
		return err
	}
	// The file holds copies of credentials, so it stays out of the project's folder.
	base := filepath.Join(root, names.Folder, fmt.Sprintf("%.8x", sha256.Sum256([]byte(dir+"\n"+settings.Source))))
	exports[workdir.ConfigVariable] = base + ".tfrc"
	if err := settings.Write(base+".tfrc", binaryFolder); err != nil {
		return err
	}
	wrappers, err := launch.WriteWrappers(base)
	if err != nil {
		return err
	}
	s.say("Wrote %s.tfrc, with a copy of your own CLI settings. Run setup again when they change.", base)
	s.say("To go back, unset %s. The folder that is added to PATH then has no effect.", strings.Join(slices.Sorted(maps.Keys(exports)), " and "))
	if settings.Source != "" {
		s.say("Your own %s was %s. Set that again too.", workdir.ConfigVariable, settings.Source)
	}
	return s.print(shellCode(exports, wrappers))
}

// getStock keeps a copy that the user has named. It prefers the cache to the one in .terraform, which users delete.
func getStock(ctx context.Context, fetcher workdir.Fetcher, release workdir.Release, dir string) (workdir.Stock, error) {
	if named, err := workdir.NamedStock(); err == nil && named.Path != "" && !workdir.IsFetched(named.Path) {
		return named, nil
	}
	stock, err := fetcher.Fetch(ctx, release, false)
	if installed, found := release.Installed(dir); err != nil && !isInterrupt(err) && found {
		fetcher.Say("That failed, so the copy in %s is used.", workdir.DataDir(dir))
		return installed, nil
	}
	return stock, err
}

// overrideFolder returns the folder in which Terraform will find this binary.
func overrideFolder() (string, error) {
	self, err := launch.Self()
	if err == nil && !strings.HasPrefix(filepath.Base(self), "terraform-provider-aws") {
		err = fmt.Errorf("this binary is named %s, under which Terraform will not find it. Rename it to terraform-provider-aws", filepath.Base(self))
	}
	return filepath.Dir(self), err
}

// shellCode is for a POSIX shell, or for PowerShell on Windows.
func shellCode(exports map[string]string, wrappers string) (code string) {
	export, prepend, quote := "export %s='%s'\n", "PATH='%s':\"$PATH\"\n", `'\''`
	if runtime.GOOS == "windows" {
		export, prepend, quote = "$env:%s = '%s'\n", "$env:PATH = '%s;' + $env:PATH\n", "''"
	}
	for _, name := range slices.Sorted(maps.Keys(exports)) {
		code += fmt.Sprintf(export, name, strings.ReplaceAll(exports[name], "'", quote))
	}
	return code + fmt.Sprintf(prepend, strings.ReplaceAll(wrappers, "'", quote))
}
