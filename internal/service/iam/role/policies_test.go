package role_test

import (
	"strings"
	"testing"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const (
	typeName  = "aws_iam_role"
	statement = `{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"AWS": ["111122223333"]}}`
)

func trusting(statements string) block.Block {
	return block.Block{"name": "task", "assume_role_policy": `{"Version": "2012-10-17", "Statement": [` + statements + `]}`}
}

func TestTrustAndInlinePoliciesAreCheckedAtPlan(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		for want, config := range map[string]block.Block{
			"Statement[0]: is a list":         trusting(`[` + statement + `]`),
			"Statement[0].Principal: missing": trusting(`{"Effect": "Allow", "Action": "sts:AssumeRole"}`),
			"has a resource":                  trusting(`{"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": "*", "Resource": "*"}`),
			"at most 8192":                    trusting(strings.Repeat(statement+",", 120) + statement),
			`inline policy "own": Statement`:  tfsim.With(trusting(statement), block.Block{"inline_policy": []block.Block{{"name": "own", "policy": `{"Statement": [null]}`}}}),
		} {
			_, err := w.Provider(t, nil).Plan(&tfsim.Resource{Type: typeName}, config)
			tfsim.Fails(t, err, want)
		}
	})
}

func TestPoliciesOfOtherResourcesAreKeptUnlessExcluded(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := tfsim.Applied(t, w, typeName, trusting(statement))
		tfsim.Applied(t, w, names.IAMRolePolicy, tfsim.With(tfsim.RolePolicy("s3:GetObject"), block.Block{"role": "task"}))
		tfsim.Fails(t, w.Provider(t, nil).Destroy(r), "DeleteConflict", "force_detach_policies")

		tfsim.OK(t, w.Provider(t, nil).Refresh(r))
		if tfsim.Converges(t, w, r, trusting(statement)); len(w.Fake.RolePolicies("task")) != 1 {
			t.Fatal("the policy is gone")
		}
		if tfsim.Converges(t, w, r, tfsim.With(trusting(statement), block.Block{"inline_policy": []block.Block{{}}})); len(w.Fake.RolePolicies("task")) != 0 {
			t.Error("the empty block kept the policy")
		}
	})
}

func TestRoleWhosePolicyFailsStaysInState(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		r := &tfsim.Resource{Type: typeName}
		err := w.Provider(t, nil).Apply(r, tfsim.With(trusting(statement), block.Block{"managed_policy_arns": []string{"arn:aws:iam::123456789012:policy/none"}}))
		if tfsim.Fails(t, err, "attaching"); !r.Tainted {
			t.Fatalf("the state is %v", r.State)
		}
		tfsim.Converges(t, w, r, trusting(statement))
	})
}

func TestUniqueIDInPlaceOfTheARNIsWaitedOut(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		tfsim.FailFor(w, "GetRole", time.Minute, fakeaws.Rewrite(func(reply fakeaws.Object) { block.As[fakeaws.Object](reply["Role"])["Arn"] = "AROAEXAMPLE" }))
		if r := tfsim.Applied(t, w, typeName, trusting(statement)); !strings.HasPrefix(r.State.String("arn"), "arn:") {
			t.Errorf("the ARN is %v", r.State["arn"])
		}
	})
}
