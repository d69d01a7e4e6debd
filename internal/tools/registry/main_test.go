package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
)

const (
	prefix         = "terraform-provider-aws_6.46.1_"
	registryIndex  = "v1/providers/slim/aws/versions"
	terraformIndex = "mirror/registry.terraform.io/hashicorp/aws/index.json"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, folder tree, name string) string {
	t.Helper()
	content, err := os.ReadFile(folder.path(name))
	must(t, err)
	return string(content)
}

// newDist returns an unsigned 6.46.1 whose binary has the given content.
func newDist(t *testing.T, binary string) tree {
	t.Helper()
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	file, err := w.Create("terraform-provider-aws_v6.46.1")
	must(t, err)
	_, err = io.WriteString(file, binary)
	must(t, errors.Join(err, w.Close()))

	dist, checksums := tree(t.TempDir()), ""
	add := func(suffix string, content []byte) {
		must(t, dist.write(prefix+suffix, content))
		checksums += fmt.Sprintf("%x  %s\n", sha256.Sum256(content), prefix+suffix)
	}
	add("linux_amd64.zip", zipped.Bytes())
	add(manifestSuffix, []byte(`{"metadata": {"protocol_versions": ["5.0"]}}`))
	must(t, dist.write(prefix+checksumsSuffix, []byte(checksums)))
	return dist
}

// sign signs text with a new key that was made at the given time and lasts a day.
func sign(t *testing.T, dist tree, text string, at time.Time) {
	t.Helper()
	config := &packet.Config{Time: func() time.Time { return at }, KeyLifetimeSecs: 24 * 60 * 60}
	key, err := openpgp.NewEntity("Test", "", "", config)
	must(t, err)
	var signature, public bytes.Buffer
	must(t, openpgp.DetachSign(&signature, key, strings.NewReader(text), config))
	w, err := armor.Encode(&public, openpgp.PublicKeyType, nil)
	must(t, err)
	must(t, errors.Join(key.Serialize(w), w.Close()))
	must(t, errors.Join(dist.write(prefix+signatureSuffix, signature.Bytes()), dist.write(prefix+keySuffix, public.Bytes())))
}

func TestOnlySignedReleasesReachTheRegistry(t *testing.T) {
	for name, signedAt := range map[string]time.Time{"valid key": time.Now(), "key expired since": time.Now().AddDate(0, -1, 0)} {
		t.Run(name, func(t *testing.T) {
			unsigned, signed, out := newDist(t, "one"), newDist(t, "one"), tree(t.TempDir())
			sign(t, signed, read(t, signed, prefix+checksumsSuffix), signedAt)
			for i, dist := range []tree{unsigned, signed, unsigned} {
				_, err := publish(string(dist), out, "slim")
				must(t, err)
				if !strings.Contains(read(t, out, terraformIndex), "6.46.1") {
					t.Errorf("run %d: the mirror lacks the version", i)
				}
				if listed := strings.Contains(read(t, out, registryIndex), "6.46.1"); listed != (i > 0) {
					t.Errorf("run %d: listed in the registry is %t", i, listed)
				}
			}
		})
	}
}

func TestAPublishedVersionNeverChanges(t *testing.T) {
	first, out := newDist(t, "one"), tree(t.TempDir())
	_, err := publish(string(first), out, "slim")
	must(t, err)
	if _, err := publish(string(newDist(t, "two")), out, "slim"); err == nil || !strings.Contains(err.Error(), "new VERSION") {
		t.Errorf("got %v", err)
	}
	if name := prefix + "linux_amd64.zip"; read(t, out, "releases/6.46.1/"+name) != read(t, first, name) {
		t.Error("the published zip changed")
	}
}

func TestBadInputWritesNothing(t *testing.T) {
	replace := func(suffix, content string) func(*testing.T, tree) {
		return func(t *testing.T, dist tree) { must(t, dist.write(prefix+suffix, []byte(content))) }
	}
	for _, c := range []struct {
		want, namespace string
		spoil           func(*testing.T, tree)
	}{
		{"NAMESPACE", "My Team", func(*testing.T, tree) {}},
		{"make dist", "slim", func(t *testing.T, dist tree) { must(t, os.RemoveAll(string(dist))) }},
		{"does not match SHA256SUMS", "slim", replace("linux_amd64.zip", "cut short")},
		{"must list a zip", "slim", replace(checksumsSuffix, "")},
		{"neither a zip nor the manifest", "slim", replace(checksumsSuffix, "00  notes.txt\n")},
		{"checking the signature", "slim", func(t *testing.T, dist tree) { sign(t, dist, "other checksums", time.Now()) }},
		{"holds a private key", "slim", func(t *testing.T, dist tree) {
			replace(signatureSuffix, "")(t, dist)
			replace(keySuffix, "-----BEGIN "+openpgp.PrivateKeyType+"-----")(t, dist)
		}},
	} {
		t.Run(c.want, func(t *testing.T) {
			dist, out := newDist(t, "one"), tree(t.TempDir()+"/out")
			c.spoil(t, dist)
			if _, err := publish(string(dist), out, c.namespace); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v", err)
			}
			if _, err := os.Stat(string(out)); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("the tree was written: %v", err)
			}
		})
	}
}
