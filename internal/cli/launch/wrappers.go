package launch

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// wrapperFolder is the name of each folder of wrappers: links to this binary that are named terraform or tofu.
// With one first in PATH, this binary prepares each command of the CLI, whatever program runs it.
const wrapperFolder = "terraform-provider-aws-wrappers"

// cliName allows a release after the name, as Atlantis adds.
var cliName = regexp.MustCompile(`^(terraform|tofu|opentofu)([-_]?v?\d[\w.-]*)?(\.exe)?$`)

// IsCLI reports whether a program is Terraform or OpenTofu, going by its name.
func IsCLI(program string) bool { return cliName.MatchString(filepath.Base(program)) }

// WriteWrappers makes a folder of wrappers below parent, and returns it. Only the CLIs that are
// installed get one, besides those named, because Terragrunt chooses between them by what it finds.
func WriteWrappers(parent string, named ...string) (string, error) {
	self, err := Self()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(parent, wrapperFolder)
	for _, name := range slices.Concat([]string{"terraform", "tofu"}, named) {
		if _, missing := Find(name); missing != nil {
			_ = os.Remove(filepath.Join(folder, filepath.Base(name))) // An earlier run may have left one.
		} else if err := link(self, filepath.Join(folder, filepath.Base(name))); err != nil {
			return "", fmt.Errorf("linking %s to this binary: %w", name, err)
		}
	}
	return folder, nil
}

// PathWithWrappers returns a PATH that starts with wrappers. The programs that are named come next, so that their wrappers find them.
func (s *Scratch) PathWithWrappers(named []string) (string, error) {
	wrappers, err := WriteWrappers(s.dir, named...)
	for _, program := range named {
		err = errors.Join(err, link(program, s.Path("named", filepath.Base(program))))
	}
	return strings.Join([]string{wrappers, s.Path("named"), PathWithoutWrappers()}, string(filepath.ListSeparator)), err
}

// PathWithoutWrappers returns PATH as it is for a CLI, so that a version manager's script does not find a wrapper again.
func PathWithoutWrappers() string {
	return strings.Join(slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), isWrapperFolder), string(filepath.ListSeparator))
}

func isWrapperFolder(folder string) bool { return filepath.Base(folder) == wrapperFolder }

// Find returns the absolute path of a program, and never that of a wrapper.
func Find(program string) (string, error) {
	name, candidates := filepath.Base(program), []string{program}
	if name == program || isWrapperFolder(filepath.Dir(program)) {
		candidates = nil
		for _, folder := range filepath.SplitList(PathWithoutWrappers()) {
			if folder != "" && folder != "." {
				candidates = append(candidates, filepath.Join(folder, name))
			}
		}
	}
	self, _ := Self() // If it is not known, the wrappers' folders are still left out.
	for _, candidate := range candidates {
		path, err := exec.LookPath(candidate)
		if target, _ := filepath.EvalSymlinks(path); err == nil && (target != self || !IsCLI(name)) {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("found no program %q. Install it, or give its full path", program)
}
