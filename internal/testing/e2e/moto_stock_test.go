//go:build stock

package e2e

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

// TestStockOursOnBareMoto uses an emulator that was written by others, for the configurations whose settings it keeps.
func TestStockOursOnBareMoto(t *testing.T) {
	t.Parallel()
	account := acctest.StartMoto(t)
	for path, steps := range map[string]int{
		"configs/lb_application/main.tf":    3,
		"configs/lb_gateway/main.tf":        3,
		"configs/s3_bucket_policy/main.tf":  3,
		"configs/iam_role_policy/main.tf":   3,
		"configs/ecs_code_deploy/main.tf":   1,
		"configs/ecs_linear_canary/main.tf": 1,
		"cases/faults/svc-no-network.tf":    1,
		"stack/main.tf":                     2,
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			w := account.Workspace(t, acctest.Read(t, "testdata", path))
			for step := 1; step <= steps; step++ {
				w.Step(step).Converge()
			}
			w.Destroy()
		})
	}
}

// TestStockReportsInAnAmbientAccount runs the tests that can use the user's own account, with moto playing it.
func TestStockReportsInAnAmbientAccount(t *testing.T) {
	t.Parallel()
	tests := []string{"TestAccReportLogsTurnOutEnabled", "TestAccReportLogsTurnOutDisabled", "TestAccReportNestedArrayIsRefusedAtPlan"}
	terraform, err := acctest.FindTerraform()
	if err != nil {
		t.Fatal(err)
	}
	run := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^("+strings.Join(tests, "|")+")$")
	run.Env = []string{"TF_ACC=1", "TF_ACC_AMBIENT_AWS=1", "TF_ACC_TERRAFORM_PATH=" + terraform, "HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH")}
	for name, value := range acctest.LoopbackEnv(acctest.ServeMoto(t)) {
		run.Env = append(run.Env, name+"="+value)
	}
	if out, err := run.CombinedOutput(); err != nil || strings.Count(string(out), "--- PASS") != len(tests) {
		t.Errorf("%v\n%s", err, out)
	}
}
