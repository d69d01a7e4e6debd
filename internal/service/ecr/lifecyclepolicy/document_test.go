package lifecyclepolicy_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
)

const (
	lifecyclePolicy = "aws_ecr_lifecycle_policy"

	tagged   = `{"rulePriority": 1, "selection": {"tagStatus": "tagged", "tagPrefixList": ["v", "r"], "countType": "imageCountMoreThan", "countNumber": 30}, "action": {"type": "expire"}}`
	untagged = `{"rulePriority": 2, "selection": {"tagStatus": "untagged", "countType": "sinceImagePushed", "countUnit": "days", "countNumber": 7}, "action": {"type": "expire"}}`
	document = `{"rules": [` + tagged + `, ` + untagged + `]}`
)

func config(policy string) block.Block { return block.Block{"repository": "web", "policy": policy} }

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(document) }

func TestPoliciesAreComparedByMeaning(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Made(t, "aws_ecr_repository", block.Block{"name": "web"})
		r := w.Made(t, lifecyclePolicy, config(document))
		for policy, want := range map[string]tfsim.Action{
			edited(tagged, untagged, untagged, tagged):                          tfsim.NoOp,
			edited(`"v", "r"`, `"r", "v"`):                                      tfsim.NoOp,
			edited("30", "30.0"):                                                tfsim.NoOp,
			edited(`"action"`, `"description": null, "action"`):                 tfsim.NoOp,
			edited(`"countType"`, `"tagPatternList": [], "countType"`):          tfsim.NoOp,
			"\ufeff" + edited(", ", ",\r\n\t") + "\r\n":                         tfsim.NoOp,
			edited("30", "31"):                                                  tfsim.Replace,
			edited(`"v", "r"`, `"v"`):                                           tfsim.Replace,
			edited("Prefix", "Pattern"):                                         tfsim.Replace,
			edited(`"rulePriority": 1`, `"rulePriority": 3`):                    tfsim.Replace,
			edited(`"action"`, `"description": "Old images", "action"`):         tfsim.Replace,
			edited(`"expire"`, `"transition", "targetStorageClass": "archive"`): tfsim.Replace,
		} {
			if plan, err := w.Provider(t, nil).Plan(r, config(policy)); err != nil || plan.Action != want {
				t.Errorf("%s: got %s (%v), want %s", policy, plan.Action, err, want)
			}
		}
	})
}

func TestAWholeNumberIsSentWithoutAPoint(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		w.Made(t, "aws_ecr_repository", block.Block{"name": "web"})
		w.Made(t, lifecyclePolicy, config("\ufeff"+edited("30", "30.0")))
		if sent := fmt.Sprint(w.Fake.Requests("PutLifecyclePolicy")[0].Body["lifecyclePolicyText"]); !strings.Contains(sent, `"countNumber":30,`) {
			t.Errorf("sent %s", sent)
		}
	})
}

func TestMistakesAreNamedAtPlan(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		p := w.Provider(t, nil)
		for policy, want := range map[string]string{
			`{"rules": []}`:                                               "rules: must be a list of 1 to 50",
			`{"rules": [7]}`:                                              "rules[0]: must be an object",
			`[` + tagged + `]`:                                            "the document: must be an object",
			strconv.Quote(document):                                       "encoded twice",
			edited(`]}`, `],}`):                                           "Invalid JSON",
			edited(`"rules"`, `"Rules"`):                                  "Rules: is not a key here",
			edited(`"rulePriority": 2`, `"rulePriority": 1`):              "rules[1].rulePriority: an earlier rule has the same",
			edited("30", `"30"`):                                          "rules[0].selection.countNumber: must be a whole number",
			edited("30", "0"):                                             "rules[0].selection.countNumber",
			edited(`"countUnit": "days", `, ""):                           "rules[1].selection.countUnit: must be one of",
			edited("sinceImagePushed", "imageCountMoreThan"):              "rules[1].selection.countUnit: is only for",
			edited(`"v", "r"`, ""):                                        "needs either tagPrefixList or tagPatternList",
			edited(`["v", "r"]`, `"v"`):                                   "tagPrefixList: must be a list",
			edited("Prefix", "Pattern", `"v"`, `"*a*b*c*d*"`):             "tagPatternList[0]: may have at most 4",
			edited(`"tagged"`, `"any"`):                                   `tagPrefixList: is only for the tagStatus "tagged"`,
			edited(`"tagged", "tagPrefixList": ["v", "r"]`, `"any"`):      "must come last",
			edited(`"tagged", "tagPrefixList": ["v", "r"]`, `"untagged"`): "only one rule may select untagged",
			edited("expire", "delete"):                                    "action.type: must be one of",
			edited("expire", "transition"):                                "action.targetStorageClass",
			edited(`"v"`, strconv.Quote(strings.Repeat("v", 31000))):      "longer than the 30720",
		} {
			_, err := p.Plan(&tfsim.Resource{Type: lifecyclePolicy}, config(policy))
			tfsim.Fails(t, err, want)
		}
	})
}

func TestAPolicyComesBackWithItsRepository(t *testing.T) {
	tfsim.InWorld(t, func(t *testing.T, w *tfsim.World) {
		repository := tfsim.Change{
			Resource: w.Made(t, "aws_ecr_repository", block.Block{"name": "web"}),
			Config:   block.Block{"name": "web", "encryption_configuration": []block.Block{{"encryption_type": "KMS"}}},
		}
		policy := tfsim.Change{Resource: w.Made(t, lifecyclePolicy, config(document)), Config: config(document)}
		tfsim.ApplyAll(t, w, repository, policy)
		tfsim.AllSettled(t, w, repository, policy)
	})
}
