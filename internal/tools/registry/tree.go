package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A tree is the folder that a web server serves. Every index in it is derived from releases/VERSION.
type tree string

const releasesFolder = "releases"

func (t tree) path(name string) string { return filepath.Join(string(t), filepath.FromSlash(name)) }

// releases returns the published releases by version.
func (t tree) releases() (map[string]*release, error) {
	entries, err := os.ReadDir(t.path(releasesFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; REGISTRY_DIR must be a folder that you can write to", err)
	}
	releases := map[string]*release{}
	for _, entry := range entries {
		if !entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		r, err := loadRelease(t.path(path.Join(releasesFolder, entry.Name())))
		if err == nil && r.version != entry.Name() {
			err = fmt.Errorf("%s holds version %s", r.folder, r.version)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; restore that release, or remove its folder to withdraw it", err)
		}
		releases[r.version] = r
	}
	return releases, nil
}

// store gathers a new release in a hidden folder, so that an interrupted run leaves no half of one.
func (t tree) store(r *release) error {
	final := path.Join(releasesFolder, r.version)
	folder := final
	if _, err := os.Stat(t.path(final)); err != nil {
		folder = path.Join(releasesFolder, ".incoming")
		if err := os.RemoveAll(t.path(folder)); err != nil {
			return err
		}
	}
	for _, file := range r.files() {
		content, err := os.ReadFile(filepath.Join(r.folder, file))
		if err != nil {
			return err
		}
		if err := t.write(path.Join(folder, file), content); err != nil {
			return err
		}
	}
	if folder == final {
		return nil
	}
	return os.Rename(t.path(folder), t.path(final))
}

// write replaces a file in one step, because the tree may be being served.
func (t tree) write(name string, content []byte) error {
	target := t.path(name)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(target+".new", content, 0o644); err != nil {
		return err
	}
	return os.Rename(target+".new", target)
}

func (t tree) writeJSON(name string, document any) error {
	content, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	return t.write(name, append(content, '\n'))
}

// link returns the URL of a release's file relative to a document, so that the tree names no host.
func link(document string, r *release, file string) string {
	return strings.Repeat("../", strings.Count(document, "/")) + path.Join(releasesFolder, r.version, file)
}
