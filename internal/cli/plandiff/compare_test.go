package plandiff

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
)

// planOf returns a plan with one change. Its argument is the type, then the members of the change's JSON.
func planOf(t *testing.T, typeName, change string) *Plan {
	t.Helper()
	mode, name := "managed", typeName
	if short, isData := strings.CutPrefix(typeName, dataPrefix); isData {
		mode, name = "data", short
	}
	plan, err := Parse(fmt.Appendf(nil, `{"format_version": "1.2", "planned_values": {},
		"variables": {"key": {"value": "hunter2"}}, "configuration": {"root_module": {"variables": {"key": {"sensitive": true}}}},
		"resource_changes": [{"address": "%s.a", "mode": %q, "type": %q, "provider_name": "registry.terraform.io/hashicorp/aws", "change": {%s}}]}`,
		typeName, mode, name, change))
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func created(after string) string { return `"actions": ["create"], "after": ` + after }

func updated(before, after string) string {
	if before == after {
		return `"actions": ["no-op"], "before": ` + before + `, "after": ` + after
	}
	return `"actions": ["update"], "before": ` + before + `, "after": ` + after
}

// holding returns an object with one attribute that holds a document.
func holding(attribute, document string) string {
	encoded, _ := json.Marshal(object{attribute: document})
	return string(encoded)
}

func summary(differences []Difference) string {
	var lines []string
	for _, d := range differences {
		line := fmt.Sprintf("%s %s: %s | %s", d.Kind, d.Path, d.Stock, d.Ours)
		if d.Deliberate != nil {
			line += " (deliberate)"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestCompare(t *testing.T) {
	const running, stopped = `{"desired_count": 3}`, `{"desired_count": 0}`
	const version, stored = "aws_secretsmanager_secret_version", `{"secret_string": "a"}`
	const all = `{"protocol": "-1", "to_port": %d}`
	const role = `{"arn": "arn:aws:sts::1:assumed-role/%s"}`
	for name, test := range map[string]struct{ typeName, stock, ours, want string }{
		"null and empty":                  {"aws_lb", created(`{"a": null, "b": [], "c": {}}`), created(`{"a": "", "b": null, "c": null}`), ""},
		"an empty tag":                    {"aws_lb", created(`{"tags": {"a": ""}}`), created(`{"tags": {}}`), `planned value tags.a: "" | null`},
		"null and 0":                      {"aws_lb", created(`{"a": null, "b": [{"c": false}]}`), created(`{"a": 0, "b": []}`), ""},
		"null and 0, with another action": {"aws_lb", updated(`{"a": 0}`, `{"a": 0}`), updated(`{"a": 0}`, `{"a": null}`), "action : no change | update; planned value a: 0 | null"},
		"null and 0, in a document":       {"aws_lb", created(holding("a", `{"x": null}`)), created(holding("a", `{"x": 0}`)), "planned value a.x: null | 0"},
		"unknown and empty":               {"aws_lb", created(`{}, "after_unknown": {"a": true, "b": true}`), created(`{"a": {}, "b": [null]}, "after_unknown": {"b": [true]}`), ""},
		"one time, two zones":             {"aws_lb", created(`{"a": "2090-01-01T00:00:00Z"}`), created(`{"a": "2090-01-01T02:00:00+02:00"}`), ""},
		"large numbers":                   {"aws_lb", created(`{"a": 9007199254740993}`), created(`{"a": 9007199254740992}`), "planned value a: 9007199254740993 | 9007199254740992"},
		"a later argument":                {"aws_lb", created(`{}`), created(`{"later": "off"}`), ""},
		"a list's order":                  {"aws_lb", created(`{"a": [1, 2]}`), created(`{"a": [2, 1]}`), "planned value a[0]: 1 | 2; planned value a[1]: 2 | 1"},
		"unknown":                         {"aws_lb", created(`{}, "after_unknown": {"a": true}`), created(`{"a": "x"}`), `planned value a: (known after apply) | "x"`},
		"reordered JSON":                  {"aws_lb", created(holding("a", `{"x": 1, "y": 2}`)), created(holding("a", `{"y":2,"x":1}`)), ""},
		"one policy, two forms": {"aws_iam_policy", created(holding("policy", `{"Statement": {"Action": ["a:b"]}}`)),
			created(holding("policy", `{"Statement": [{"Action": "a:b"}]}`)), ""},
		"inside a document": {"aws_ecs_task_definition", created(holding(containersAttribute, `[{"name": "a", "image": "x", "essential": true}]`)),
			created(holding(containersAttribute, `[{"name": "a", "image": "y"}]`)), `planned value container_definitions[0].image: "x" | "y"`},
		"refreshed, told once": {"aws_lb", updated(`{"a": 1}`, `{"a": 1}`), updated(`{"a": 2}`, `{"a": 2}`), "refreshed value a: 1 | 2"},
		"marked on one side": {"aws_lb", created(`{"a": {"k": "x"}}, "after_sensitive": {"a": {"k": true}}`), created(`{"a": {"k": "y"}}`),
			"planned value a: (sensitive value) | (sensitive value)"},
		"an unmarked copy of a secret": {"aws_lb", created(`{"a": "p=hunter2"}`), created(`{"a": "hunter2"}`), `planned value a: "p=(sensitive value)" | (sensitive value)`},
		"an omitted count": {service, updated(running, stopped), updated(running, running),
			"action : update | no change (deliberate); planned value desired_count: 0 | 3 (deliberate)"},
		"a count that we get wrong": {service, updated(running, running), updated(running, stopped), "action : no change | update; planned value desired_count: 3 | 0"},
		"an imported parameter": {parameter, updated(`{"value": "a", "version": 1}`, `{"value": "a", "version": 1}`),
			updated(`{"value": null, "version": 1}`, `{"value": "a"}, "after_unknown": {"version": true}`),
			`action : no change | update (deliberate); planned value version: 1 | (known after apply) (deliberate); refreshed value value: "a" | null (deliberate)`},
		"an imported secret version": {version, updated(stored, stored), updated(`{"secret_string": ""}`, stored),
			`action : no change | update (deliberate); refreshed value secret_string: "a" | "" (deliberate)`},
		"an import that plans another value": {version, updated(stored, stored), updated(`{"secret_string": ""}`, `{"secret_string": "b"}`),
			`action : no change | update; planned value secret_string: "a" | "b"; refreshed value secret_string: "a" | "" (deliberate)`},
		"a value that we misread": {version, updated(stored, stored), updated(`{"secret_string": "b"}`, stored),
			`action : no change | update; refreshed value secret_string: "a" | "b"`},
		"a port under all protocols": {groupRule, updated(fmt.Sprintf(all, 0), fmt.Sprintf(all, 0)), updated(fmt.Sprintf(all, 65535), fmt.Sprintf(all, 65535)),
			"refreshed value to_port: 0 | 65535 (deliberate)"},
		"another session": {"data.aws_caller_identity", created(fmt.Sprintf(role, "ci/1")), created(fmt.Sprintf(role, "ci/2")), ""},
		"another role": {"data.aws_caller_identity", created(fmt.Sprintf(role, "a/1")), created(fmt.Sprintf(role, "b/1")),
			`planned value arn: "arn:aws:sts::1:assumed-role/a/1" | "arn:aws:sts::1:assumed-role/b/1"`},
	} {
		found := Compare(Side{Plan: planOf(t, test.typeName, test.stock)}, Side{Plan: planOf(t, test.typeName, test.ours)})
		if got := summary(found.Differences); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestCompareMessages(t *testing.T) {
	message := func(severity tfjson.DiagnosticSeverity, summary string) tfjson.Diagnostic {
		return tfjson.Diagnostic{Severity: severity, Address: "aws_lb.a", Summary: summary}
	}
	plain, marked := planOf(t, "aws_lb", created(`{}`)), planOf(t, "aws_lb", created(`{"a": "x"}, "after_sensitive": {"a": true}`))
	shared, refusal := message("warning", "Deprecated"), message("error", `reading load balancer (top-secret): api error AccessDenied`)
	for name, test := range map[string]struct {
		stock, ours Side
		want        string
	}{
		"ours alone": {Side{plain, false, []tfjson.Diagnostic{shared}}, Side{plain, false, []tfjson.Diagnostic{message("warning", "Security groups kept"), shared}},
			"warning :  | Security groups kept (deliberate)"},
		"a check that names part of another resource": {Side{Plan: plain},
			Side{plain, false, []tfjson.Diagnostic{{Severity: "warning", Address: "aws_lb.a", Summary: "Image not found", Detail: "hunter is no repository"}}},
			"warning :  | Image not found\nThe rest may quote a sensitive value. A plan of your own shows it. (deliberate)"},
		"nothing sensitive": {Side{nil, true, []tfjson.Diagnostic{refusal}}, Side{Plan: plain}, "error : " + refusal.Summary + " | "},
		"something sensitive": {Side{nil, true, []tfjson.Diagnostic{refusal}}, Side{Plan: marked},
			"error : reading load balancer: AccessDenied\nThe rest may quote a sensitive value. A plan of your own shows it. | "},
	} {
		if got := summary(Compare(test.stock, test.ours).Differences); got != test.want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, test.want)
		}
	}
}

// TestDeliberateDifferencesAreInTheGuides fails when a guide has lost the section, or the words, that compare sends a reader to.
func TestDeliberateDifferencesAreInTheGuides(t *testing.T) {
	var reasons []Reason
	for _, row := range deliberateValues {
		reasons = append(reasons, row.Reason)
	}
	for _, row := range deliberateReplacements {
		reasons = append(reasons, row.Reason)
	}
	for guide := range deliberateMessages {
		reasons = append(reasons, Reason{Guide: guide})
	}
	notInAnchor := regexp.MustCompile(`[^a-z0-9_ -]`)
	for _, r := range reasons {
		file, anchor, _ := strings.Cut(strings.TrimPrefix(r.Guide, guides), "#")
		guide, err := os.ReadFile("../../../templates/guides/" + file)
		if err != nil {
			guide, _ = os.ReadFile("../../../templates/guides/" + file + ".tmpl")
		}
		found := false
		for _, section := range regexp.MustCompile(`\n#+ `).Split(string(guide), -1) {
			heading, _, _ := strings.Cut(strings.ToLower(section), "\n")
			isNamed := strings.ReplaceAll(notInAnchor.ReplaceAllString(heading, ""), " ", "-") == anchor
			found = found || isNamed && strings.Contains(strings.Join(strings.Fields(section), " "), r.Subject)
		}
		if !found {
			t.Errorf("%s does not mention %q", r.Guide, r.Subject)
		}
	}
}
