package workdir

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/folder"
)

func TestSettingsAreThoseThatTheCLIReads(t *testing.T) {
	token := func(name string) string { return fmt.Sprintf(`credentials "example.com" { token = %q }`, name) }
	both := map[string]string{".terraformrc": token("terraform's"), ".tofurc": token("tofu's")}
	for name, test := range map[string]struct {
		home           map[string]string
		forTofu        bool
		variable, want string
	}{
		"both files":           {both, false, "", "terraform's"},
		"both files, for tofu": {both, true, "", "tofu's"},
		"XDG file":             {map[string]string{"xdg/opentofu/tofurc": token("main")}, true, "", "main"},
		"XDG credentials":      {map[string]string{"xdg/opentofu/credentials.tfrc.json": `{"credentials": {"example.com": {"token": "login"}}}`}, true, "", "login"},
		"relative variable":    {map[string]string{"own.tfrc": ""}, false, "own.tfrc", "HOME/own.tfrc"},
		"relative mirror":      {map[string]string{".terraformrc": `provider_installation { filesystem_mirror { path = "./vendor" } }`}, false, "", `"/project/vendor"`},
		"host without a dot":   {map[string]string{".terraform.d/plugins/local/me/own/1.0.0": "", ".terraform.d/plugins/linux_amd64/old/file": ""}, false, "", `exclude = ["local/me/own"]`},
		"stray file in a mirror": {map[string]string{".terraform.d/plugins/example.com/me/.DS_Store": "", ".terraform.d/plugins/example.com/me/own/1.0.0": ""},
			false, "", `exclude = ["example.com/me/own"]`},
	} {
		t.Run(name, func(t *testing.T) {
			home := folder.Of(t, test.home)
			t.Chdir(home)
			t.Setenv("HOME", home)
			t.Setenv("XDG_CONFIG_HOME", filepath.Join(home, "xdg"))
			t.Setenv("XDG_DATA_DIRS", home)
			t.Setenv("XDG_DATA_HOME", home)
			t.Setenv("TERRAFORM_CONFIG", "")
			t.Setenv(ConfigVariable, test.variable)
			read, err := ReadSettings("/project", test.forTofu)
			if got := strings.ReplaceAll(fmt.Sprint(read), home, "HOME"); err != nil || !strings.Contains(got, test.want) {
				t.Errorf("got %s and the error %v, want %s", got, err, test.want)
			}
		})
	}
}

func TestImpliedMirrorsOfEachSystem(t *testing.T) {
	t.Setenv("HOME", "/home")
	t.Setenv("APPDATA", "/data")
	for system, want := range map[string]string{
		"darwin":  "[/a/terraform.d/plugins /home/.terraform.d/plugins /home/Library/Application Support/io.terraform/plugins /Library/Application Support/io.terraform/plugins]",
		"windows": "[/a/terraform.d/plugins /data/terraform.d/plugins /data/HashiCorp/Terraform/plugins]",
	} {
		if got := fmt.Sprint(impliedMirrors("/a", system)); got != want {
			t.Errorf("%s: got %s", system, got)
		}
	}
}
