package cli

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// setup is the subcommand. Only the exports go to stdout, so that a shell can evaluate it.
type setup struct {
	program        string
	alwaysStock    bool
	stdout, stderr io.Writer
}

func (s setup) say(format string, args ...any) {
	_, _ = fmt.Fprintf(s.stderr, format+"\n", args...) // A remark is not worth failing for.
}

func (s setup) run(ctx context.Context, dir string) error {
	r, err := inspect(ctx, dir)
	if err != nil {
		return err
	}
	binaryFolder, err := overrideFolder()
	if err != nil {
		return err
	}
	locked, err := readLock(dir)
	if err != nil {
		return err
	}
	if locked.text == nil {
		locked.version = unlockedVersion(r.constraint)
	}
	program, noProgram := s.findProgram(locked) // Only getting stock needs one.
	settings, err := readSettings(dir, strings.Contains(filepath.Base(program), "tofu"))
	if err != nil {
		return err
	}
	exports := map[string]string{}
	if r.StockNeeded || s.alwaysStock {
		if noProgram != nil {
			return noProgram
		}
		if exports[names.StockVariable], err = s.fetchStock(ctx, program, dir, locked, settings); err != nil {
			return err
		}
	} else {
		s.say("%s", r.aloneUnless())
	}

	root, err := os.UserConfigDir()
	if err != nil {
		return err
	}
	// The file holds copies of credentials, so it stays out of the project's folder.
	path := filepath.Join(root, names.Folder, fmt.Sprintf("%.8x.tfrc", sha256.Sum256([]byte(dir+"\n"+settings.source))))
	if err := settings.write(path, binaryFolder); err != nil {
		return err
	}
	exports[configVariable] = path
	s.say("Wrote %s, with a copy of your own CLI settings. Run setup again when they change.", path)
	if locked.text != nil {
		s.say("Under the override, `init` may take hashicorp/aws out of %s. If so, restore that file.", lockFile)
	}
	if settings.source != "" {
		s.say("Your own %s was %s. To go back, unset these and set that again:", configVariable, settings.source)
	} else {
		s.say("To go back, unset these:")
	}
	for _, name := range slices.Sorted(maps.Keys(exports)) {
		if _, err := fmt.Fprintln(s.stdout, export(name, exports[name])); err != nil {
			return err
		}
	}
	return nil
}

// overrideFolder returns the folder in which Terraform will find this binary.
func overrideFolder() (string, error) {
	self, err := os.Executable()
	switch {
	case err != nil:
		return "", err
	case !strings.HasPrefix(filepath.Base(self), "terraform-provider-aws"):
		return "", fmt.Errorf("this binary is named %s, under which Terraform will not find it. Rename it to terraform-provider-aws", filepath.Base(self))
	case strings.Contains(self, "$"):
		return "", fmt.Errorf("the $ in %s would be read as a variable by Terraform. Move the binary to a path without one", self)
	default:
		return filepath.Dir(self), nil
	}
}

// export quotes for a POSIX shell, or for PowerShell on Windows.
func export(name, value string) string {
	if runtime.GOOS == "windows" {
		return fmt.Sprintf("$env:%s = '%s'", name, strings.ReplaceAll(value, "'", "''"))
	}
	return fmt.Sprintf("export %s='%s'", name, strings.ReplaceAll(value, "'", `'\''`))
}
