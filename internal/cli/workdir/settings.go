package workdir

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	hcl1 "github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
	"github.com/hashicorp/hcl/hcl/printer"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/jsondoc"
)

const (
	// ConfigVariable names the CLI configuration.
	ConfigVariable = "TF_CLI_CONFIG_FILE"
	// header starts a file that Settings.Write wrote. The rest of the line is what TF_CLI_CONFIG_FILE was before.
	header = "# Written by terraform-provider-aws setup, in place of: "
)

// Settings is the user's CLI configuration, which is in HCL 1. Terraform reads no other file
// once TF_CLI_CONFIG_FILE is set, so ours must hold all of it.
type Settings struct {
	// Source is the user's own TF_CLI_CONFIG_FILE, or empty for the usual files.
	Source string
	// others is everything but provider_installation, whose parts are overrides and methods.
	others, overrides, methods []string
}

// SettingsSource returns the user's own TF_CLI_CONFIG_FILE, and whether a file of ours has taken its place.
func SettingsSource() (source string, replaced bool) {
	source = cmp.Or(os.Getenv(ConfigVariable), os.Getenv("TERRAFORM_CONFIG"))
	content, err := os.ReadFile(source)
	if err != nil || !bytes.HasPrefix(content, []byte(header)) {
		return source, false
	}
	line, _, _ := strings.Cut(string(content[len(header):]), "\n")
	source, _ = strconv.Unquote(line) // If it is damaged, the usual files are read.
	return source, true
}

// ReadSettings reads what Terraform, or OpenTofu, would read when run in a folder.
func ReadSettings(dir string, forTofu bool) (s Settings, err error) {
	s.Source, _ = SettingsSource()
	files := []string{s.Source}
	if s.Source == "" {
		files, err = usualFiles(forTofu)
	} else {
		s.Source, err = filepath.Abs(s.Source) // The next setup may run in another folder.
	}
	if err != nil {
		return s, err
	}
	for _, path := range files {
		if err := s.add(path, dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return s, fmt.Errorf("reading the CLI configuration %s: %w", path, err)
		}
	}
	if s.methods == nil {
		s.methods = impliedMethods(dir)
	}
	return s, nil
}

// userFolder returns the folder of the user's CLI files, and what their names start and end with.
func userFolder() (folder, dot, rc string, err error) {
	if runtime.GOOS == "windows" {
		folder, err = os.UserConfigDir()
		return folder, "", ".rc", err
	}
	folder, err = os.UserHomeDir()
	return folder, ".", "rc", err
}

// usualFiles returns the main file, and those in terraform.d, where `terraform login` keeps its tokens.
func usualFiles(forTofu bool) ([]string, error) {
	folder, dot, rc, err := userFolder()
	mains := []string{filepath.Join(folder, dot+"terraform"+rc), filepath.Join(folder, dot+"tofu"+rc)}
	folders := []string{filepath.Join(folder, dot+"terraform.d")}
	if forTofu {
		slices.Reverse(mains)
		if xdg := os.Getenv("XDG_CONFIG_HOME"); xdg != "" {
			mains, folders = append(mains, filepath.Join(xdg, "opentofu", "tofurc")), append(folders, filepath.Join(xdg, "opentofu"))
		}
	}
	files, others := []string{firstThatExists(mains)}, firstThatExists(folders)
	entries, _ := os.ReadDir(others) // Most users have none.
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".tfrc") || strings.HasSuffix(name, ".tfrc.json") {
			files = append(files, filepath.Join(others, name))
		}
	}
	return files, err
}

func firstThatExists(paths []string) string {
	for _, path := range paths {
		if exists(path) {
			return path
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *Settings) add(path, dir string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := hcl1.ParseString(jsondoc.Trim(string(content)) + "\n")
	if err != nil {
		return err
	}
	for _, item := range block.As[*ast.ObjectList](file.Node).Items {
		if nameOf(item) != "provider_installation" {
			s.others = append(s.others, format(item))
			continue
		}
		s.methods = append([]string{}, s.methods...)
		for _, method := range itemsIn(item) {
			if nameOf(method) != "dev_overrides" {
				anchorMirror(method, dir)
				s.methods = append(s.methods, format(method))
				continue
			}
			for _, override := range itemsIn(method) {
				if !IsStockAddress(nameOf(override)) {
					s.overrides = append(s.overrides, format(override))
				}
			}
		}
	}
	return nil
}

// anchorMirror makes a local mirror's path absolute, because stock is fetched in another folder.
func anchorMirror(method *ast.ObjectItem, dir string) {
	for _, item := range itemsIn(method) {
		if value, ok := item.Val.(*ast.LiteralType); ok && nameOf(method) == "filesystem_mirror" && nameOf(item) == "path" {
			if path := fmt.Sprint(value.Token.Value()); !filepath.IsAbs(path) {
				value.Token.Text = strconv.Quote(filepath.Join(dir, path))
			}
		}
	}
}

func nameOf(item *ast.ObjectItem) string { return fmt.Sprint(item.Keys[0].Token.Value()) }

// itemsIn returns what a block holds. The JSON parser joins nested blocks into one item with several keys.
func itemsIn(item *ast.ObjectItem) []*ast.ObjectItem {
	if len(item.Keys) > 1 {
		return []*ast.ObjectItem{{Keys: item.Keys[1:], Val: item.Val}}
	}
	if object, ok := item.Val.(*ast.ObjectType); ok {
		return object.List.Items
	}
	return nil
}

// format writes an object as a block, because Terraform refuses an equals sign before some.
func format(item *ast.ObjectItem) string {
	if _, isObject := item.Val.(*ast.ObjectType); isObject {
		item.Assign.Line = 0
	}
	var text strings.Builder
	_ = printer.Fprint(&text, item) // A Builder never fails.
	return text.String()
}

// Write saves the settings with hashicorp/aws overridden by the binary in a folder or, if that is empty, not overridden.
func (s Settings) Write(path, binaryFolder string) error {
	if strings.Contains(binaryFolder, "$") {
		return fmt.Errorf("the $ in %s would be read as a variable by Terraform. Use a path without one", binaryFolder)
	}
	overrides := s.overrides
	if binaryFolder != "" {
		overrides = append(slices.Clip(overrides), fmt.Sprintf("%q = %q", "hashicorp/aws", binaryFolder))
	}
	lines := slices.Concat([]string{header + strconv.Quote(s.Source)}, s.others,
		[]string{"provider_installation {", "dev_overrides {"}, overrides, []string{"}"}, s.methods, []string{"}", ""})
	text, err := printer.Format([]byte(strings.Join(lines, "\n")))
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = os.WriteFile(path, text, 0o600)
	}
	return err
}

// withoutMirrors returns the settings with every provider installed from its own registry.
func (s Settings) withoutMirrors() Settings {
	s.methods = []string{"direct {}"}
	return s
}
