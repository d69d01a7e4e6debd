package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// runSteps hands steps to terraform-plugin-testing, which also checks that the plan after each is empty.
// It runs the provider in this process and gives the CLI this process's environment, so that
// environment is replaced, and the test cannot be parallel.
func runSteps(t *testing.T, account *acctest.AWS, steps ...resource.TestStep) {
	t.Helper()
	terraform, err := acctest.FindTerraform()
	if err != nil {
		t.Fatal(err)
	}
	home := t.TempDir()
	cli := acctest.CLI{Path: terraform, Dir: home, Provider: filepath.Join(home, "none"), Env: account.Env, Variables: account.Variables()}
	sealed, err := cli.Command(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); name != "" {
			t.Setenv(name, "") // puts the value back when the test ends
			if err := os.Unsetenv(name); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, entry := range append(sealed.Env, "TF_ACC=1", "TF_ACC_TERRAFORM_PATH="+terraform) {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}

	resource.Test(t, resource.TestCase{
		ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
			"aws": func() (tfprotov5.ProviderServer, error) {
				return provider.New(t.Context(), provider.Options{Version: "dev"})
			},
		},
		Steps: steps,
	})
}
