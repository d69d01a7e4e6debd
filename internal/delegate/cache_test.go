package delegate

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// loadOr returns the cached entry, or caches and returns fresh.
func loadOr(t *testing.T, c cache, fresh string) string {
	t.Helper()
	data, err := c.load("entry", func() ([]byte, error) { return []byte(fresh), nil })
	if err != nil {
		t.Error(err)
	}
	return string(data)
}

func TestCacheHealsItself(t *testing.T) {
	rewrite := func(change func([]byte) []byte) func(*cache) error {
		return func(c *cache) error {
			path := filepath.Join(c.dir, "entry")
			entry, err := os.ReadFile(path)
			return errors.Join(err, os.WriteFile(path, change(entry), 0o600))
		}
	}
	for name, spoil := range map[string]func(*cache) error{
		"emptied":        rewrite(func([]byte) []byte { return nil }),
		"cut short":      rewrite(func(b []byte) []byte { return b[:len(b)-1] }),
		"altered":        rewrite(func(b []byte) []byte { return append(b[:len(b)-1], '!') }),
		"another binary": func(c *cache) error { c.fingerprint = "other"; return nil },
	} {
		t.Run(name, func(t *testing.T) {
			c := cache{dir: t.TempDir()}
			got := []string{loadOr(t, c, "old"), loadOr(t, c, "unused")}
			if err := spoil(&c); err != nil {
				t.Fatal(err)
			}
			got = append(got, loadOr(t, c, "new"), loadOr(t, c, "unused"))
			if strings.Join(got, " ") != "old old new new" {
				t.Errorf("loaded %q", got)
			}
		})
	}
}

func TestCacheNeedNotBeWritable(t *testing.T) {
	// Not even root can make a folder under a file.
	for _, dir := range []string{"", filepath.Join(writeExecutable(t, t.TempDir(), "file"), "cache")} {
		c := cache{dir: dir}
		if got := loadOr(t, c, "a") + loadOr(t, c, "b"); got != "ab" {
			t.Errorf("in %q, loaded %q", dir, got)
		}
	}
}

func TestCacheKeepsNoFailure(t *testing.T) {
	c, failure := cache{dir: t.TempDir()}, errors.New("no answer")
	if _, err := c.load("entry", func() ([]byte, error) { return nil, failure }); !errors.Is(err, failure) {
		t.Errorf("got %v, want %v", err, failure)
	}
	if got := loadOr(t, c, "fresh"); got != "fresh" {
		t.Errorf("loaded %q", got)
	}
}

func TestCacheUnderConcurrentRuns(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for _, fingerprint := range strings.Split("aabbccdd", "") {
		runs.Go(func() {
			want := strings.Repeat(fingerprint, 100_000)
			for range 10 {
				if loadOr(t, cache{dir: dir, fingerprint: fingerprint}, want) != want {
					t.Error("loaded a torn entry, or another binary's")
				}
			}
		})
	}
	runs.Wait()
	if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
		t.Errorf("the folder holds %v, %v; want the entry alone", files, err)
	}
}
