package conformance

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

var awsCall = regexp.MustCompile(`\b(ecs|elb|ec2|iam|s3|sts)\.(\w+)Input\b`)

func TestPermissionsGuideNamesEveryCall(t *testing.T) {
	guide := acctest.Read(t, "../../../templates/guides/permissions.md")
	files, err := filepath.Glob("../../service/*/*/*.go")
	tfsim.OK(t, err)
	calls := 0
	for _, file := range files {
		for _, call := range awsCall.FindAllStringSubmatch(acctest.Read(t, file), -1) {
			calls++
			if action := strings.Replace(call[1], "elb", "elasticloadbalancing", 1) + ":" + call[2]; !strings.Contains(guide, "`"+action+"`") {
				t.Errorf("%s calls %s, which the guide does not name", file, action)
			}
		}
	}
	if calls == 0 {
		t.Fatal("found no calls")
	}
}
