package plandiff

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestReview(t *testing.T) {
	const definition = "aws_ecs_task_definition"
	containers := func(before, after string) string {
		return updated(holding(containersAttribute, before), holding(containersAttribute, after))
	}
	statements := func(before, after string) string {
		return updated(holding("policy", `{"Statement": `+before+`}`), holding("policy", `{"Statement": `+after+`}`))
	}
	for name, test := range map[string]struct{ typeName, change, want string }{
		"AWS's defaults and another order": {definition, containers(
			`[{"name": "a", "essential": true, "cpu": 0, "environment": [{"name": "A", "value": "1"}, {"name": "B", "value": "2"}]}]`,
			`[{"name": "a", "environment": [{"name": "B", "value": "2"}, {"name": "A", "value": "1"}]}]`), ""},
		"containers come and go": {definition, containers(`[{"name": "a", "image": "x"}]`, `[{"name": "b", "image": "y"}]`),
			`- container a|- image: "x"|+ container b|+ image: "y"`},
		"sensitive only before": {definition, containers(`[{"name": "a", "image": "x"}]`, `[{"name": "a", "image": "y"}]`) + `, "before_sensitive": {"container_definitions": true}`,
			"~ container a|~ image: (sensitive value)"},
		"a secret that has lost its mark": {definition, containers(`[{"name": "a"}]`, `[{"name": "a", "command": ["-p=hunter2"]}]`),
			`~ container a|+ command: ["-p=(sensitive value)"]`},
		"unknown containers": {definition, updated(holding(containersAttribute, "[]"), `{}`) + `, "after_unknown": {"container_definitions": true}`,
			"~ container_definitions: (known after apply)"},
		"no JSON":                {definition, containers(`[]`, `{secret`), "~ container_definitions: changes, but is not a document that can be read"},
		"a policy in a new form": {"aws_iam_policy", statements(`{"Action": "a:b"}`, `[{"Action": ["a:b"]}]`), ""},
		"a statement without a Sid": {"aws_sqs_queue_policy", statements(
			`[{"Effect": "Allow", "Action": "a:b", "Resource": "x"}]`,
			`[{"Effect": "Allow", "Action": "c:d", "Resource": "y"}, {"Effect": "Deny", "Action": "a:b", "Resource": "x"}]`),
			`~ policy|+ statement #1|+ Action: "c:d"|+ Effect: "Allow"|+ Resource: "y"|~ statement #2|- Effect: "Allow"|+ Effect: "Deny"`},
		"a sensitive policy": {"aws_iam_policy", statements(`{"Sid": "S", "Condition": {"Bool": {"a:b": "x"}}}`, `{"Sid": "S"}`) + `, "after_sensitive": {"policy": true}`,
			"~ policy|~ statement S|- Condition.Bool.a:b: (sensitive value)"},
	} {
		var lines []string
		for _, change := range Review(planOf(t, test.typeName, test.change)) {
			for _, l := range change.Lines {
				lines = append(lines, string(l.Sign)+" "+l.Text)
			}
		}
		if got := strings.Join(lines, "|"); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestARolesCopyOfASensitivePolicyIsHidden(t *testing.T) {
	plan := planOf(t, "aws_iam_role_policy", created(holding("policy", `{"Statement": {"Resource": "private"}}`))+`, "after_sensitive": {"policy": true}`)
	role := planOf(t, "aws_iam_role", `"actions": ["delete"], "before": {"inline_policy": [`+holding("policy", `{"Statement":[{"Resource":["private"]}]}`)+`]}`)
	plan.ResourceChanges = append(plan.ResourceChanges, role.ResourceChanges...)
	if text := Text(Review(plan)); strings.Contains(text, "private") || !strings.Contains(text, "inline_policy") {
		t.Error(text)
	}
}

func TestMarkdownFitsInAComment(t *testing.T) {
	text := Markdown([]Change{{"a", "create", []Line{{'+', 0, "short"}, {'+', 0, strings.Repeat("x", 70000)}}}})
	if len(text) > 1000 || !strings.Contains(text, "+ short\n```\n\n**1 more") {
		t.Error(text[:min(len(text), 1000)])
	}
}

func TestParseTakesWhatPowerShellSaves(t *testing.T) {
	const plan = "{\"format_version\": \"1.2\", \"planned_values\": {}}\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plan)
	for _, content := range []string{"\ufeff" + plan, wide} {
		if _, err := Parse([]byte(content)); err != nil {
			t.Error(err)
		}
	}
}

// FuzzDocuments holds that no document, however malformed, ends a review or a comparison with a panic.
func FuzzDocuments(f *testing.F) {
	for _, document := range []string{`[1, null, {"name": 1, "environment": [2, {"name": []}]}]`, `{"Statement": [[], 1, {"Sid": {}, "Action": [{}]}]}`, `"x"`, `null`} {
		f.Add(document, `[{"name": "a", "environment": {"a": 1}, "portMappings": [{}, 1]}]`)
		f.Add(`{"Statement": {"Condition": {"a": [1]}}}`, document)
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		for typeName, attribute := range map[string]string{"aws_ecs_task_definition": containersAttribute, "aws_iam_policy": "policy"} {
			a, b := planOf(t, typeName, updated(holding(attribute, before), holding(attribute, after))), planOf(t, typeName, created(holding(attribute, before)))
			if text := Markdown(Review(a)); strings.Count(text, "\n```") > 2 {
				t.Error(text)
			}
			Compare(Side{Plan: a}, Side{Plan: b})
		}
	})
}
