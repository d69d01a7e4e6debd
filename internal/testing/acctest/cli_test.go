package acctest

import (
	"slices"
	"strings"
	"testing"
)

func TestCommandIsSealedOff(t *testing.T) {
	for _, name := range []string{"AWS_PROFILE", "AWS_SESSION_TOKEN", "https_proxy", "HOME", "TF_CLI_CONFIG_FILE", "TF_VAR_step"} {
		t.Setenv(name, "the-user's")
	}
	cli := CLI{Path: "terraform", Dir: t.TempDir(), Env: LoopbackEnv("http://127.0.0.1:1"), Variables: map[string]any{"ids": []string{"a"}}}
	cmd, err := cli.Command(t.Context(), "plan")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range cmd.Environ() {
		if strings.Contains(entry, "the-user's") {
			t.Errorf("the command inherits %s", entry)
		}
	}
	if !slices.Contains(cmd.Env, `TF_VAR_ids=["a"]`) {
		t.Errorf("the variable is not in %v", cmd.Env)
	}
}
