package cli

import (
	"fmt"
	"strings"
	"testing"
)

// typed runs a command line, and returns its status and all that it printed.
func typed(t *testing.T, args ...string) (int, string) {
	var out strings.Builder
	status := Program{Version: "6.46.9", Stdout: &out, Stderr: &out}.Main(t.Context(), append([]string{"terraform-provider-aws"}, args...))
	return status, out.String()
}

func TestUsageErrorsAreNotTakenForAnAnswer(t *testing.T) {
	for _, line := range []string{"", "chekc", "check -jsno", "check a b", "compare a b -- -x", "compare -report", "run", "run --", "diff"} {
		if status, out := typed(t, strings.Fields(line)...); status != 1 || !strings.Contains(out, "--help") {
			t.Errorf("%s: got %d and %s", line, status, out)
		}
	}
}

func TestEachCommandHasHelp(t *testing.T) {
	for line, want := range map[string]string{
		"-help": "compare", "-version": "6.46.9\n", "--version": "6.46.9\n",
		"help compare": "-report FILE", "run -h": "-stock", "diff --help": "-markdown", "check -help": "-json", "setup -help": "-cli PROGRAM",
	} {
		if status, out := typed(t, strings.Fields(line)...); status != 0 || !strings.Contains(out, want) {
			t.Errorf("%s: got %d and %s", line, status, out)
		}
	}
}

func TestArgumentsAreReadAsTerraformReadsThem(t *testing.T) {
	t.Setenv("TF_CLI_ARGS", "")
	t.Setenv("TF_CLI_ARGS_apply", `-var 'a=b c'`)
	a := parseArguments(strings.Fields("-chdir=prod apply --var-file x.tfvars -lock=false -auto-approve saved"))
	got := fmt.Sprintf("%s %s %q %q %t %t", a.chdir, a.command, a.only("var", "var-file"), a.operands, a.isOn("lock"), a.isOn("auto-approve"))
	if want := `prod apply ["-var=a=b c" "-var-file=x.tfvars"] ["saved"] false true`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
