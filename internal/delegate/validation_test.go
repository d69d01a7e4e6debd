package delegate

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestValidationIsRemembered(t *testing.T) {
	const call, secret = "ValidateResourceTypeConfig", "hunter2"
	r := newRouted(t)
	stale := filepath.Join(r.stock.cache.dir, runPrefix+"stale")
	if err := errors.Join(os.WriteFile(stale, nil, 0o600), os.Chtimes(stale, time.Time{}, time.Now().Add(-2*runEntryLife))); err != nil {
		t.Fatal(err)
	}
	r.expect("", call, "aws_theirs", secret)
	r.expect("refused", call, "aws_theirs", "wrong")
	r.expect("a warning", call, "aws_theirs", "doubtful")

	r = r.next()
	r.expect("", call, "aws_theirs", secret)
	r.expectRecorded("start", 0)
	r.expect("a warning", call, "aws_theirs", "doubtful")
	r.expectRecorded("start", 1)
	r.expect("refused", call, "aws_theirs", "wrong")

	r = r.next()
	r.expect("from us", "PrepareProviderConfig", "", "")
	r.expect("", call, "aws_theirs", secret)
	r.expectRecorded("start", 1) // The provider block is new.

	entries, err := filepath.Glob(filepath.Join(r.stock.cache.dir, runPrefix+"*"))
	if err != nil || len(entries) != 2 || slices.Contains(entries, stale) {
		t.Errorf("the cache holds %v, %v; want two answers", entries, err)
	}
	for _, entry := range entries {
		if data, err := os.ReadFile(entry); err != nil || strings.Contains(string(data), secret) {
			t.Errorf("%s holds %q, %v", entry, data, err)
		}
	}
}
