package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp"
	pgperrors "github.com/ProtonMail/go-crypto/openpgp/errors"
	"golang.org/x/mod/sumdb/dirhash"
)

// A release's files are named terraform-provider-aws_VERSION_ and one of these, or OS_ARCH.zip.
const (
	checksumsSuffix = "SHA256SUMS"
	signatureSuffix = "SHA256SUMS.sig"
	keySuffix       = "signing-key.asc"
	manifestSuffix  = "manifest.json"
)

var (
	checksumsName = regexp.MustCompile(`^terraform-provider-aws_(\d+\.\d+\.\d+)_SHA256SUMS$`)
	archiveSuffix = regexp.MustCompile(`^([a-z0-9]+)_([a-z0-9]+)\.zip$`)
)

// A release is one version's files, checked against its checksums and its signature.
type release struct {
	folder, version string
	checksums       string // the whole of SHA256SUMS
	protocols       []string
	archives        []archive
	key             *signingKey // nil when the release is unsigned
}

type archive struct {
	os, arch, file string
	// sha256 is of the zip, and contentHash, which lock files call h1, of what it holds.
	sha256, contentHash string
}

type signingKey struct {
	ID    string `json:"key_id"`
	Armor string `json:"ascii_armor"`
}

func loadRelease(folder string) (*release, error) {
	version, err := findVersion(folder)
	if err != nil {
		return nil, err
	}
	r := &release{folder: folder, version: version}
	checksums, err := r.read(checksumsSuffix)
	if err != nil {
		return nil, err
	}
	r.checksums = string(checksums)
	for line := range strings.Lines(r.checksums) {
		sum, file, _ := strings.Cut(strings.TrimSpace(line), "  ")
		if err := r.loadFile(file, sum); err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(folder, file), err)
		}
	}
	if len(r.archives) == 0 || len(r.protocols) == 0 {
		return nil, fmt.Errorf("%s must list a zip, and a manifest with protocol versions", filepath.Join(folder, r.file(checksumsSuffix)))
	}
	if err := r.loadKey(); err != nil {
		return nil, fmt.Errorf("checking the signature in %s: %w", folder, err)
	}
	return r, nil
}

func findVersion(folder string) (string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	var versions []string
	for _, entry := range entries {
		if match := checksumsName.FindStringSubmatch(entry.Name()); match != nil {
			versions = append(versions, match[1])
		}
	}
	if len(versions) != 1 {
		return "", fmt.Errorf("%s must hold the SHA256SUMS of one version, and has %d", folder, len(versions))
	}
	return versions[0], nil
}

func (r *release) file(suffix string) string {
	return "terraform-provider-aws_" + r.version + "_" + suffix
}

func (r *release) read(suffix string) ([]byte, error) {
	return os.ReadFile(filepath.Join(r.folder, r.file(suffix)))
}

func (r *release) files() []string {
	files := []string{r.file(checksumsSuffix), r.file(manifestSuffix)}
	for _, a := range r.archives {
		files = append(files, a.file)
	}
	if r.key != nil {
		files = append(files, r.file(keySuffix), r.file(signatureSuffix))
	}
	return files
}

func (r *release) loadFile(file, sum string) error {
	suffix, ours := strings.CutPrefix(file, r.file(""))
	platform := archiveSuffix.FindStringSubmatch(suffix)
	if !ours || platform == nil && suffix != manifestSuffix {
		return errors.New("SHA256SUMS lists it, but it is neither a zip nor the manifest of this version")
	}
	content, err := r.read(suffix)
	if err != nil {
		return err
	}
	if fmt.Sprintf("%x", sha256.Sum256(content)) != sum {
		return errors.New("it does not match SHA256SUMS")
	}

	if suffix == manifestSuffix {
		var manifest struct {
			Metadata struct {
				Protocols []string `json:"protocol_versions"`
			}
		}
		err := json.Unmarshal(content, &manifest)
		r.protocols = manifest.Metadata.Protocols
		return err
	}
	contentHash, err := dirhash.HashZip(filepath.Join(r.folder, file), dirhash.Hash1)
	r.archives = append(r.archives, archive{os: platform[1], arch: platform[2], file: file, sha256: sum, contentHash: contentHash})
	return err
}

func (r *release) loadKey() error {
	signature, err := r.read(signatureSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	armor, err := r.read(keySuffix)
	if err != nil {
		return err
	}
	if strings.Contains(string(armor), "PRIVATE KEY BLOCK") {
		return fmt.Errorf("%s holds a private key, which must not be published", r.file(keySuffix))
	}
	keys, err := openpgp.ReadArmoredKeyRing(strings.NewReader(string(armor)))
	if err != nil {
		return err
	}
	signer, err := openpgp.CheckDetachedSignature(keys, strings.NewReader(r.checksums), strings.NewReader(string(signature)), nil)
	// A key that has expired since must not keep later versions out of the tree.
	if err != nil && !errors.Is(err, pgperrors.ErrKeyExpired) {
		return err
	}
	r.key = &signingKey{ID: signer.PrimaryKey.KeyIdString(), Armor: string(armor)}
	return nil
}
