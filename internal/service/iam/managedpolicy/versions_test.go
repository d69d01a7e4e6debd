package managedpolicy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

func reading(objects int) block.Block {
	resources := make([]string, objects)
	for i := range resources {
		resources[i] = fmt.Sprintf(`"arn:aws:s3:::bucket-%d/*"`, i)
	}
	return block.Block{"name": "read", "policy": `{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:GetObject", "Resource": [` + strings.Join(resources, ",") + `]}]}`}
}

func TestPolicyAtFiveVersionsStillUpdatesAndGoes(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := &tfsim.Resource{Type: "aws_iam_policy"}
		for objects := 1; objects <= 12; objects++ {
			if objects == 7 { // The repeat of this request finds the policy full again.
				w.Fake.Inject(fakeaws.Fault{Operation: "CreatePolicyVersion", Effect: fakeaws.DropAfter})
			}
			tfsim.Converges(t, w, r, reading(objects))
		}
		if first := w.Fake.Requests("DeletePolicyVersion")[0].Body["VersionId"]; first != "v1" {
			t.Errorf("deleted %v first", first)
		}
		tfsim.OK(t, w.Provider(t, nil).Destroy(r))
	})
}

func TestOversizedPolicyFailsThePlan(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		_, err := w.Provider(t, nil).Plan(&tfsim.Resource{Type: "aws_iam_policy"}, reading(300))
		tfsim.Fails(t, err, "8384 characters", "6144")
	})
}
