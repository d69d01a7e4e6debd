package delegate

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// cache keeps what one stock binary has answered. An entry is a checksum
// and then the data. The checksum covers the binary's fingerprint too, so that
// a stale entry, like a damaged one, is a miss and gets overwritten.
type cache struct {
	dir         string // empty if the user has no cache folder
	fingerprint string
}

func newCache(b binary) cache {
	root, err := os.UserCacheDir()
	if err != nil {
		return cache{}
	}
	// Some entries compare stock with this provider, so they must not outlive either.
	path, err := os.Executable()
	if err != nil {
		return cache{}
	}
	own, err := inspect(path)
	if err != nil {
		return cache{}
	}
	key := sha256.Sum256([]byte(b.path))
	return cache{filepath.Join(root, names.Folder, fmt.Sprintf("stock-%x", key[:8])), b.fingerprint + own.fingerprint}
}

// load returns the entry called name, from fetch if it must.
func (c cache) load(name string, fetch func() ([]byte, error)) ([]byte, error) {
	if data, ok := c.get(name); ok {
		return data, nil
	}
	data, err := fetch()
	if err == nil {
		c.put(name, data)
	}
	return data, err
}

func (c cache) get(name string) ([]byte, bool) {
	if c.dir == "" {
		return nil, false
	}
	entry, err := os.ReadFile(filepath.Join(c.dir, name))
	if err != nil || len(entry) < sha256.Size {
		return nil, false
	}
	sum, data := entry[:sha256.Size], entry[sha256.Size:]
	return data, bytes.Equal(sum, c.checksum(name, data))
}

func (c cache) put(name string, data []byte) {
	if c.dir != "" {
		// A cache that cannot be written costs time and nothing else.
		_ = c.store(name, data)
	}
}

// prune removes the entries with a prefix that were written longer ago than age.
func (c cache) prune(prefix string, age time.Duration) {
	entries, _ := os.ReadDir(c.dir) // What cannot be listed or removed costs only space.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), prefix) && time.Since(info.ModTime()) > age {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		}
	}
}

// store renames a finished file into place, so that a concurrent run never
// reads half of one.
func (c cache) store(name string, data []byte) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(c.dir, name+"-*.tmp")
	if err != nil {
		return err
	}
	_, err = file.Write(append(c.checksum(name, data), data...))
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), filepath.Join(c.dir, name))
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

func (c cache) checksum(name string, data []byte) []byte {
	hash := sha256.New()
	hash.Write([]byte(c.fingerprint + "\n" + name + "\n"))
	hash.Write(data)
	return hash.Sum(nil)
}
