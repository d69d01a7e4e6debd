package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// arguments are a command line of Terraform's, with what TF_CLI_ARGS adds to it.
type arguments struct {
	chdir, command string
	flags          []flag
	operands       []string
}

type flag struct {
	name, value string
	// inherited says that it comes from TF_CLI_ARGS.
	inherited bool
}

// flagsWithValues are those of plan, apply and init whose value may be the next argument.
var flagsWithValues = strings.Fields(`var var-file target target-file exclude exclude-file replace invoke out state state-out backup
	lock-timeout parallelism generate-config-out json-into config backend-config from-module lockfile plugin-dir test-directory`)

func parseArguments(line []string) (a arguments) {
	for ; len(line) > 0 && a.command == ""; line = line[1:] {
		if dir, found := strings.CutPrefix(line[0], "-chdir="); found {
			a.chdir = dir
		} else {
			a.command = line[0]
		}
	}
	general, _ := shellwords.Parse(os.Getenv("TF_CLI_ARGS")) // Terraform reports a malformed value.
	particular, _ := shellwords.Parse(os.Getenv("TF_CLI_ARGS_" + a.command))
	typed := len(line)
	for line = slices.Concat(particular, general, line); len(line) > 0; line = line[1:] {
		if !strings.HasPrefix(line[0], "-") {
			a.operands = append(a.operands, line[0])
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(line[0], "-"), "=")
		if !hasValue && slices.Contains(flagsWithValues, name) && len(line) > 1 {
			line, value = line[1:], line[1]
		} else if !hasValue {
			value = "true"
		}
		a.flags = append(a.flags, flag{name, value, len(line) > typed})
	}
	return a
}

// value returns the last value of a flag.
func (a arguments) value(name string) (value string, given bool) {
	for _, f := range a.flags {
		if f.name == name {
			value, given = f.value, true
		}
	}
	return value, given
}

// isOn reports whether any of some flags is set, to other than false.
func (a arguments) isOn(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { value, given := a.value(name); return given && value != "false" })
}

// only returns some of the flags, for another command.
func (a arguments) only(names ...string) (line []string) {
	for _, f := range a.flags {
		if slices.Contains(names, f.name) {
			line = append(line, "-"+f.name+"="+f.value)
		}
	}
	return line
}
