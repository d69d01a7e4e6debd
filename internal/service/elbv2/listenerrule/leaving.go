package listenerrule

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// A plan leaves an empty file for each rule that is to give up its priority. The apply is another process,
// and Terraform tells it of one resource at a time: without the file, a rule that will move later looks
// like one that never will. A file that cannot be written only turns such a wait into an error.

// leavingFile is in Terraform's data folder, which travels with a saved plan, or in the user's cache if there is none.
func leavingFile(ruleARN string) (string, error) {
	root := cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")
	_, err := os.Stat(root)
	if err != nil {
		root, err = os.UserCacheDir()
	}
	return filepath.Join(root, names.Folder, "moving-rules", fmt.Sprintf("%x", sha256.Sum256([]byte(ruleARN)))), err
}

func markLeaving(ruleARN string, leaving bool) {
	switch file, err := leavingFile(ruleARN); {
	case err != nil:
	case !leaving:
		_ = os.Remove(file)
	case os.MkdirAll(filepath.Dir(file), 0o750) == nil:
		_ = os.WriteFile(file, nil, 0o600)
	}
}

func isLeaving(ruleARN string) bool {
	file, err := leavingFile(ruleARN)
	if err == nil {
		_, err = os.Stat(file)
	}
	return err == nil
}
