package e2e

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

// releases names the folders of testdata/released, each after the commit of a release. The tool releasestates writes one.
var releases = []string{"30483a1", "245847e"}

// TestAccReleasedStates starts from what each release wrote, alone and with stock as its child.
func TestAccReleasedStates(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		for _, name := range []string{"alone", "with-5.37.0", "with-6.46.0"} {
			t.Run(release+"/"+name, func(t *testing.T) {
				t.Parallel()
				openReleased(t, release, name).ExpectEmptyPlan()
			})
		}
	}
}

func TestAccReleasedStateUnderDelegation(t *testing.T) {
	t.Parallel()
	w := openReleased(t, "30483a1", "alone") // The other states have a task definition, which the stand-in would serve.
	tiny, err := buildTiny()
	if err != nil {
		t.Fatal(err)
	}
	w.Env[names.StockVariable], w.Env["TINY_JOURNAL"] = tiny, filepath.Join(w.Dir, "journal")
	w.ExpectEmptyPlan()
}

// openReleased returns a workspace with a state that a release wrote for step 1 of a configuration.
// The fake is sent the writes of that apply again, and so holds the same objects under the same ids.
func openReleased(t *testing.T, release, name string) *acctest.Workspace {
	t.Helper()
	config := "companions"
	if release == "30483a1" && name == "alone" {
		config = "stack" // That release had only four types of its own.
	}
	account := acctest.StartFake(t)
	for line := range strings.Lines(acctest.Read(t, "testdata/released", release, name+".writes.jsonl")) {
		write := fromJSON[acctest.RecordedWrite](t, line)
		request, reply := httptest.NewRequestWithContext(t.Context(), write.Method, write.URL, strings.NewReader(write.Body)), httptest.NewRecorder()
		for key, value := range write.Header {
			request.Header.Set(key, value)
		}
		if account.Fake.ServeHTTP(reply, request); reply.Code >= http.StatusBadRequest {
			t.Fatalf("%sgave %s", line, reply.Body)
		}
	}
	w := account.Workspace(t, acctest.Read(t, "testdata", config, "main.tf"))
	w.Write("terraform.tfstate", acctest.Read(t, "testdata/released", release, name+".tfstate"))
	return w.Step(1)
}
