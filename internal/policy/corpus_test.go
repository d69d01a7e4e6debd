package policy

import (
	"compress/gzip"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestCorpus holds the rules to policies that AWS has published or accepted.
// They are other people's data, and so are kept outside the repository.
func TestCorpus(t *testing.T) {
	dir := os.Getenv("POLICY_CORPUS_DIR")
	if dir == "" {
		t.Skip("POLICY_CORPUS_DIR must name the folder of identity-policies.jsonl.gz and bucket-policies.jsonl.gz")
	}
	g := generator{rand.New(rand.NewPCG(1, 0))}
	for kind, file := range []string{Role: "identity-policies.jsonl.gz", Bucket: "bucket-policies.jsonl.gz"} {
		kind := Kind(kind)
		entries := readCorpus(t, filepath.Join(dir, file))
		t.Logf("%s: %d documents", file, len(entries))
		for _, entry := range entries {
			document := string(entry.Document)
			// AWS's own policies are exempt from the quota.
			if _, err := kind.Check(document, ""); err != nil && !isOnlyOverQuota(err) {
				t.Errorf("%s is refused: %v", entry.Name, err)
			}
			if _, err := ParseFragment(document); err != nil {
				t.Errorf("%s cannot be merged: %v", entry.Name, err)
			}
			root, err := parse(document)
			if err != nil {
				t.Fatalf("%s: %v", entry.Name, err)
			}
			if shuffled := g.respell("", root); !Equal(document, shuffled) {
				t.Errorf("%s differs from\n%s", entry.Name, shuffled)
			}
			checkNormalize(t, kind, document)
		}
	}
}

func isOnlyOverQuota(err error) bool {
	return strings.Contains(err.Error(), "IAM allows 10240") && !strings.Contains(err.Error(), "\n")
}

type corpusEntry struct {
	Name     string
	Document json.RawMessage
}

func readCorpus(t *testing.T, path string) []corpusEntry {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var entries []corpusEntry
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var entry corpusEntry
		if err := decoder.Decode(&entry); err != nil {
			t.Fatal(err)
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return entries
}
