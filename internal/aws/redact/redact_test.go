package redact_test

import (
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
)

func TestText(t *testing.T) {
	for name, test := range map[string]struct{ secret, text, want string }{
		"plain":               {"hunter2", "value 'hunter2' is invalid", "value '(sensitive)' is invalid"},
		"twice in a row":      {"abc", "abc abc abc", "(sensitive) (sensitive) (sensitive)"},
		"short, in a word":    {"task", "the tasks stopped", "the tasks stopped"},
		"long, in a word":     {"correct-horse", "xcorrect-horsey", "x(sensitive)y"},
		"too short to matter": {"1", "exit code 1", "exit code 1"},
		"escaped":             {`pa"ss<word`, `exec: "pa\"ss<word": {"v":"pa\"ss\u003cword"}`, `exec: "(sensitive)": {"v":"(sensitive)"}`},
		"one line of several": {"first-line\nsecond-line", "bad line second-line", "bad line (sensitive)"},
		"cut short":           {"postgres://app:hunter2@db/app", "cannot parse postgres://app:hun...", "cannot parse (sensitive)..."},
		"part of the mask":    {"sensitive", "a sensitive b", "a (sensitive) b"},
	} {
		if got := redact.Text(test.text, []string{test.secret, test.secret}); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
