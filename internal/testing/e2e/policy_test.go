package e2e

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/policy"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
)

func policyCase(t *testing.T, name string) (*acctest.AWS, *acctest.Workspace) {
	t.Helper()
	account := acctest.StartFake(t)
	return account, account.Workspace(t, acctest.Read(t, "testdata", "cases", "policy", name+".tf")).Hurry()
}

func expectNoPolicyWrites(t *testing.T, account *acctest.AWS) {
	t.Helper()
	if writes := account.Fake.Writes(); len(writes) > 0 {
		t.Errorf("want no writes, got %v", writes)
	}
}

func TestAccPolicyRefusedAtPlan(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"bucket-double-encoded":      `policy = .*encoded twice`,
		"bucket-duplicate-key":       `Statement\[0\].Condition.StringEquals: duplicate key \(line 6,`,
		"role-over-quota":            `has 1\d{4} characters without white space, and IAM allows 10240`,
		"doc-misspelt-key-dropped":   `source_policy_documents\[0\]: Statement\[0\].Conditions: unknown key; did you mean "Condition"`,
		"doc-null-statement-panic":   `source_policy_documents\[0\]: Statement\[1\]: is null`,
		"doc-override-duplicate-sid": `override_policy_documents\[0\]: Statement\[1\].Sid: duplicate Sid`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, w := policyCase(t, name)
			w.ExpectPlanError(want)
		})
	}
}

func TestAccPolicyChangeRefusedAtPlan(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"bucket-stays-public-bare-arn": `Statement\[0\].Principal: is a string`,
		"role-malformed-condition":     `Statement\[0\].Condition.StringLike: is a list`,
		"role-null-statement-panic":    `Statement\[1\]: is null`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			account, w := policyCase(t, name)
			w.Apply()
			account.Fake.ClearRequests()
			w.Step(2).ExpectPlanError(`policy = .*` + want)
			w.Step(1).ExpectEmptyPlan("-refresh=false")
			expectNoPolicyWrites(t, account)
			// The refresh before a destroy is an ordinary plan, as far as a provider can tell.
			w.Step(2).Destroy("-refresh=false")
		})
	}
}

func TestAccPolicyEmptyPrincipalListIsAChange(t *testing.T) {
	t.Parallel()
	_, w := policyCase(t, "bucket-stays-public-empty-list")
	w.Apply()
	if got := w.Step(2).Changes(); !maps.Equal(got, map[string]string{"aws_s3_bucket_policy.this": "update"}) {
		t.Errorf("planned %v, want an update", got)
	}
}

func TestAccPolicyRewrittenByS3(t *testing.T) {
	t.Parallel()
	for name, rewritten := range map[string]string{
		"bucket-no-version-drift":     `"Version":"2008-10-17"`,
		"bucket-star-map-drift":       `"Principal":"*"`,
		"bucket-many-principals-slow": `"arn:aws:iam::000000000500:root"`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			account, w := policyCase(t, name)
			w.Apply()
			if stored, _ := account.Fake.BucketPolicy(account.Bucket); !strings.Contains(stored, rewritten) {
				t.Fatalf("S3 holds %.300s, want %s in it", stored, rewritten)
			}
			w.Step(2).ExpectEmptyPlan()
		})
	}
}

func TestAccPolicySentWithoutLoss(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"role-big-number-rounded": `"aws:PrincipalTag/tenant":9007199254740993}`,
		"role-bom":                `{"Version":"2012-10-17","Statement":`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			account, w := policyCase(t, name)
			w.Converge()
			if stored, _ := account.Fake.RolePolicy(account.Role, name); !strings.Contains(stored, want) || stored[0] != '{' {
				t.Errorf("IAM holds %q, want %s in it", stored, want)
			}
		})
	}
}

func TestAccPolicyDocumentMergesWithoutLoss(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"doc-number-condition-dropped": `{"Effect":"Allow","Action":"ec2:TerminateInstances","Resource":"*","Condition":{"NumericLessThan":{"aws:MultiFactorAuthAge":300}}}`,
		"doc-single-statement":         `{"Effect":"Allow","Action":"sqs:ListQueues","Resource":"*"}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, w := policyCase(t, name)
			w.Apply()
			want := `{"Version":"2012-10-17","Statement":[` + want + `]}`
			if got := w.Instance("data.aws_iam_policy_document.this").Attributes["minified_json"]; got != want {
				t.Errorf("got  %v\nwant %s", got, want)
			}
		})
	}
}

// policyReader is one of the places where a configuration can put a policy file.
type policyReader struct {
	name, config, clean string
	// stored and plant reach the policy in AWS, and are nil for the data source.
	stored func(*acctest.AWS) (string, bool)
	plant  func(*acctest.AWS, string)
	id     string
}

const cleanPolicyFile = `{
  "Version": "2012-10-17",
  "Statement": [{
    "Effect": "Deny",%s
    "Action": "s3:GetObject",
    "Resource": "arn:aws:s3:::case/a+b%%20&<é/*"
  }]
}
`

// Each reader reads its file through local.policy.
var (
	rolePolicyReader = policyReader{
		name:   "aws_iam_role_policy",
		config: "resource \"aws_iam_role_policy\" \"this\" {\n name = \"file\"\n role = \"case\"\n policy = local.policy\n}\n",
		clean:  fmt.Sprintf(cleanPolicyFile, ""),
		stored: func(a *acctest.AWS) (string, bool) { return a.Fake.RolePolicy(a.Role, "file") },
		plant:  func(a *acctest.AWS, text string) { a.Fake.PlantRolePolicy(a.Role, "file", text) },
		id:     "case:file",
	}
	bucketPolicyReader = policyReader{
		name:   "aws_s3_bucket_policy",
		config: "resource \"aws_s3_bucket_policy\" \"this\" {\n bucket = \"case\"\n policy = local.policy\n}\n",
		clean:  fmt.Sprintf(cleanPolicyFile, ` "Principal": "*",`),
		stored: func(a *acctest.AWS) (string, bool) { return a.Fake.BucketPolicy(a.Bucket) },
		plant:  func(a *acctest.AWS, text string) { a.Fake.PlantBucketPolicy(a.Bucket, text) },
		id:     "case",
	}
	documentReader = policyReader{
		name:   "aws_iam_policy_document",
		config: "data \"aws_iam_policy_document\" \"this\" {\n source_policy_documents = [local.policy]\n}\n",
		clean:  fmt.Sprintf(cleanPolicyFile, ""),
	}
)

func (r policyReader) start(t *testing.T, text string) (*acctest.AWS, *acctest.Workspace) {
	t.Helper()
	account := acctest.StartFake(t)
	w := account.Workspace(t, r.config).Hurry()
	w.Write("source.tf", `locals { policy = file("policy.json") }`)
	w.Write("policy.json", text)
	return account, w
}

func forPolicyResources(t *testing.T, test func(*testing.T, policyReader)) {
	t.Parallel()
	for _, r := range []policyReader{rolePolicyReader, bucketPolicyReader} {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			test(t, r)
		})
	}
}

func TestAccPolicyFileFromWindows(t *testing.T) {
	forPolicyResources(t, func(t *testing.T, r policyReader) {
		account, w := r.start(t, r.clean)
		w.Converge()
		want, _ := r.stored(account)

		saved := "\ufeff\r\n  " + strings.ReplaceAll(r.clean, "\n", "\r\n")
		w.Write("policy.json", saved)
		w.ExpectEmptyPlan()

		account, w = r.start(t, saved)
		w.Converge()
		if got, ok := r.stored(account); !ok || got != want {
			t.Errorf("AWS holds %q, and %q from the clean file", got, want)
		}
	})
}

func TestAccPolicyFileMistakes(t *testing.T) {
	t.Parallel()
	for _, r := range []policyReader{rolePolicyReader, bucketPolicyReader, documentReader} {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			replace := func(old, text string) string { return strings.Replace(r.clean, old, text, 1) }
			files := [][2]string{
				{replace(`"Effect"`, `"Effect": "Allow", "Effect"`), "Statement[0].Effect: duplicate key"},
				{fmt.Sprintf("%q", r.clean), "encoded twice"},
				{fmt.Sprintf(`{"Policy": %q}`, r.clean), "the AWS CLI's wrapper"},
				{replace("}]", "}],"), "line 7, column 5: JSON allows no trailing comma"},
				{replace("{", "{ // why"), "line 1, column 3: JSON allows no comments"},
				{replace(`"Version"`, "“Version”"), "line 2, column 3: curly quotes"},
				{replace("  ", "\u00a0"), "line 2, column 1: a no-break space"},
				{r.clean + r.clean, "line 9, column 1: more text follows"},
				{"policy.json", "is a file name"},
				{url.QueryEscape(r.clean), "URL-encoded"},
				{"[" + r.clean + "]", "remove the outer [ ]"},
				{strings.Repeat("[", 33), "more than 32 levels"},
				{r.clean + strings.Repeat(" ", 1<<20), "over the limit of 1 MB"},
			}
			if r.stored != nil {
				files = append(files, [2]string{"", "the document is empty"}, [2]string{"null", "null"}, [2]string{"{}", "empty"})
			}
			if r.name == rolePolicyReader.name {
				files = append(files,
					[2]string{replace(`"Effect"`, `"effect"`), `case-sensitive; write "Effect"`},
					[2]string{replace("é", "中"), "Statement[0].Resource: IAM takes only characters up to U+00FF"})
			}

			// One plan reports them all, each under its own instance.
			account := acctest.StartFake(t)
			w := account.Workspace(t, strings.Replace(r.config, "local.policy", `file("${count.index}.json")`, 1)).Hurry()
			w.Write("count_override.tf", fmt.Sprintf("%s\n count = %d\n}\n", r.config[:strings.Index(r.config, "\n")], len(files)))
			for i, file := range files {
				w.Write(fmt.Sprint(i, ".json"), file[0])
			}
			reports := strings.Split(strings.Join(strings.Fields(w.ExpectApplyError("")), " "), "Error: ")
			for i, file := range files {
				want := regexp.MustCompile(fmt.Sprintf(`(?m)\.this\[%d\],.*%s`, i, regexp.QuoteMeta(file[1])))
				if !want.MatchString(strings.Join(reports, "\n")) {
					t.Errorf("file %d: nothing matches %s in\n%s", i, want, strings.Join(reports, "\n"))
				}
			}
			expectNoPolicyWrites(t, account)
		})
	}
}

func TestAccPolicyDocumentNamesAnEmptyFile(t *testing.T) {
	t.Parallel()
	_, w := documentReader.start(t, "")
	if out := w.Run("plan"); !strings.Contains(out, "Warning: Empty policy document") {
		t.Errorf("no warning in:\n%s", out)
	}
}

func TestAccPolicyUnknownAtPlanIsCheckedAtApply(t *testing.T) {
	forPolicyResources(t, func(t *testing.T, r policyReader) {
		account, w := r.start(t, strings.Replace(r.clean, "Deny", "Refuse", 1))
		w.Write("source.tf", `resource "terraform_data" "late" { input = file("policy.json") }
locals { policy = terraform_data.late.output }`)
		w.Run("plan", "-out=tfplan")
		w.ExpectApplyError(`Statement\[0\].Effect: is not an effect`, "tfplan")
		expectNoPolicyWrites(t, account)
	})
}

// AWS keeps documents that predate its present checks.
func TestAccPolicyAlreadyInAWSBlocksNothing(t *testing.T) {
	forPolicyResources(t, func(t *testing.T, r policyReader) {
		for _, old := range []string{
			strings.Replace(r.clean, "s3:GetObject", "GetObject", 1),
			strings.Replace(r.clean, `"Effect"`, `"Effect": "Allow", "Effect"`, 1),
		} {
			account, w := r.start(t, old)
			r.plant(account, old)
			w.Import(r.name+".this", r.id)
			w.ExpectEmptyPlan()
			w.Destroy()
			if stored, ok := r.stored(account); ok {
				t.Errorf("AWS still holds %s", stored)
			}
		}
	})
}

func TestAccPolicyChecksCanBeSkipped(t *testing.T) {
	forPolicyResources(t, func(t *testing.T, r policyReader) {
		refused := strings.Replace(r.clean, `"Effect"`, `"Novelty": 1, "Effect"`, 1)
		account, w := r.start(t, refused)
		w.ExpectPlanError(`Novelty: unknown key.*` + policy.SkipChecksVariable)

		w.Env[policy.SkipChecksVariable] = "true"
		if out := w.Run("plan"); !strings.Contains(out, "Novelty: unknown key") {
			t.Errorf("no warning in:\n%s", out)
		}
		w.ExpectApplyError("MalformedPolicy")
		if writes := account.Fake.Writes(); len(writes) == 0 || !strings.Contains(fmt.Sprint(writes[0].Body), `"Novelty":1`) {
			t.Errorf("want the document sent whole, got %v", writes)
		}

		account.Fake.ClearRequests()
		w.Write("policy.json", "{}")
		w.ExpectApplyError("empty")
		expectNoPolicyWrites(t, account)
	})
}
