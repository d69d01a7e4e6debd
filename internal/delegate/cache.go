package delegate

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// cache keeps what one stock binary says about itself. An entry is a checksum
// and then the data. The checksum covers the binary's fingerprint too, so that
// a stale entry, like a damaged one, is a miss and gets overwritten.
type cache struct {
	dir         string // empty if the user has no cache folder
	fingerprint string
}

func newCache(b binary) cache {
	c := cache{fingerprint: b.fingerprint}
	if root, err := os.UserCacheDir(); err == nil {
		key := sha256.Sum256([]byte(b.path))
		c.dir = filepath.Join(root, "terraform-provider-aws", fmt.Sprintf("stock-%x", key[:8]))
	}
	return c
}

// load returns the entry called name, from fetch if it must.
func (c cache) load(name string, fetch func() ([]byte, error)) ([]byte, error) {
	if c.dir == "" {
		return fetch()
	}
	entry, err := os.ReadFile(filepath.Join(c.dir, name))
	if err == nil && len(entry) >= sha256.Size {
		if sum, data := entry[:sha256.Size], entry[sha256.Size:]; bytes.Equal(sum, c.checksum(name, data)) {
			return data, nil
		}
	}
	data, err := fetch()
	if err == nil {
		// A cache that cannot be written costs time and nothing else.
		_ = c.store(name, data)
	}
	return data, err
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
