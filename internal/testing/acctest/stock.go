//go:build stock

package acctest

import "testing"

func tool(t testing.TB, path ...string) string {
	t.Helper()
	found, err := findTool(path...)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// Stock returns the path of a release of hashicorp/aws, for Workspace.Provider.
func Stock(t testing.TB, release string) string {
	t.Helper()
	found, err := FindStock(release)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// Terraform returns the path of a release of Terraform, for Workspace.Path.
func Terraform(t testing.TB, release string) string {
	t.Helper()
	return tool(t, "terraform-"+release, "bin/terraform")
}

// OpenTofu returns the path of OpenTofu, for Workspace.Path.
func OpenTofu(t testing.TB) string {
	t.Helper()
	return tool(t, "opentofu-1.11.5/bin/tofu")
}

// Terragrunt returns the path of Terragrunt.
func Terragrunt(t testing.TB) string {
	t.Helper()
	return tool(t, "terragrunt-1.0.6/bin/terragrunt")
}
