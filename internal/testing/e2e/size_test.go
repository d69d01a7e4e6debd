package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/part"
)

// TestAccOnlyUsedOperationsAreLinked reads the binary's function names. One value that names a client's type links
// all of that service's operations: see conns.hidden.
func TestAccOnlyUsedOperationsAreLinked(t *testing.T) {
	t.Parallel()
	acctest.StartFake(t) // It skips where acceptance tests do.
	binary := acctest.Read(t, acctest.Provider(t))
	parts, err := part.All()
	if err != nil {
		t.Fatal(err)
	}
	declared := map[string]bool{"ListRequiredTags": true} // The provider block's own, for tag_policy_compliance.
	for _, p := range parts {
		for _, action := range p.Actions() {
			declared[action[strings.Index(action, ":")+1:]] = true
		}
	}
	for _, service := range conns.Services {
		// The credentials library holds clients of IAM and STS, and S3's client holds itself.
		if slices.Contains([]string{"iam", "s3", "sts"}, service.Name()) {
			continue
		}
		linked := regexp.MustCompile(`service/`+service.Name()+`\.\(\*Client\)\.([A-Z]\w+)\x00`).FindAllStringSubmatch(binary, -1)
		if len(linked) == 0 {
			t.Errorf("found no operation of %s", service.Name())
		}
		for _, match := range linked {
			if operation := match[1]; !declared[operation] && operation != "Options" {
				t.Errorf("%s.%s is linked, and no type declares it among its permissions", service.Name(), operation)
			}
		}
	}
}
