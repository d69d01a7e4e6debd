package e2e

import (
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

func TestAccDiff(t *testing.T) {
	u := newTerminal(t, acctest.Read(t, "testdata/review.tf"))
	u.expect(0, "slim run terraform plan -var step=1 -out=first; slim run terraform apply first; slim run terraform plan -var step=2 -out=second")
	unchanged := u.keepFiles()

	out := u.expect(0, "slim diff second",
		"aws_ecs_task_definition.private (replace)", `~ memory: "512" -> "1024"`, "+ variable ADDED: (sensitive value)", "~ variable PASSWORD: (sensitive value)",
		"~ image: (sensitive value)", "~ portMappings[0].containerPort: (sensitive value)",
		`~ image: "shop:1" -> "shop:2"`, `- secret KEY: "key"`, `~ statement Read + Action: "s3:ListBucket"`)
	u.expectNone(out, "STEADY", "Steady", "sidecar", "\x1b")
	u.expectNone(out+u.expect(0, "slim diff first", "+ variable STEADY"), "hunter2", "hidden-image", "-value", "808")
	for _, script := range []string{"cd /; slim diff '" + u.Dir + "/second'", "slim diff - <second", "slim run terraform show -json second | slim diff -"} {
		if again := u.expect(0, script); again != out {
			t.Errorf("%s gives another result", script)
		}
	}
	if markdown := u.expect(0, "slim diff second -markdown"); strings.Count(markdown, "\n```") != 2 || !strings.HasSuffix(markdown, "\n```\n") {
		t.Error("a user's text has left the code block")
	}

	for script, want := range map[string]string{
		"slim diff main.tf":                                       "it is not a plan",
		"slim diff terraform.tfstate":                             "it is a state",
		"slim diff .":                                             "is a directory",
		"slim diff nothing":                                       "no such file",
		"head -c 300 second | slim diff -":                        "not a whole saved plan",
		`echo '{"format_version": "2.0"}' | slim diff -`:          "Use a newer release",
		"slim run terraform plan -json -var step=2 | slim diff -": "the log that `plan -json` prints",
	} {
		u.expect(1, script, want)
	}
	unchanged()
	u.expectNoScratch()
}
