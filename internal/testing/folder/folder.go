// Package folder makes folders of files for tests.
package folder

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// Of returns a temporary folder with the files, by their relative paths.
func Of(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
