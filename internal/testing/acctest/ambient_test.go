//go:build stock

package acctest

import (
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/iam"
)

// TestStockAmbientAccount lets moto play the user's own account.
func TestStockAmbientAccount(t *testing.T) {
	url := ServeMoto(t)
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range LoopbackEnv(url) {
		t.Setenv(name, value)
	}
	t.Setenv("AWS_CONFIG_FILE", os.DevNull)
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", os.DevNull)
	t.Setenv("TF_ACC_AMBIENT_AWS", "1")
	countRoles := func() int {
		out, err := iam.NewFromConfig(Config(url)).ListRoles(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		return len(out.Roles)
	}

	t.Run("apply", func(t *testing.T) {
		Start(t).Workspace(t, `
variable "role" { type = string }

resource "aws_iam_role_policy" "this" {
  role   = var.role
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
}`).Converge()
		if n := countRoles(); n != 1 {
			t.Errorf("%d roles in the account, want the fixture", n)
		}
	})
	if n := countRoles(); n != 0 {
		t.Errorf("%d roles outlived the test", n)
	}
}
