package tfsim

import (
	"fmt"
	"strings"
	"testing"
)

// Lacks checks that a secret is in none of the things: resources with their private data, errors or logs.
func Lacks(t *testing.T, secret string, things ...any) {
	t.Helper()
	for _, thing := range things {
		if r, isResource := thing.(*Resource); isResource {
			thing = []any{r.State, r.Identity, string(r.Private)}
		}
		if text := fmt.Sprint(thing); strings.Contains(text, secret) {
			t.Errorf("%q is in %s", secret, text)
		}
	}
}
