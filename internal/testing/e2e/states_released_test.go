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

// TestAccReleasedStates starts from what the first release wrote, alone and with stock as its child.
func TestAccReleasedStates(t *testing.T) {
	t.Parallel()
	for name, config := range map[string]string{"alone": "stack", "with-5.37.0": "companions", "with-6.46.0": "companions"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := openReleased(t, name, config)
			w.ExpectEmptyPlan()
			if name == "alone" { // The stand-in would keep the others' task definition.
				tiny, err := buildTiny()
				if err != nil {
					t.Fatal(err)
				}
				w.Env[names.StockVariable], w.Env["TINY_JOURNAL"] = tiny, filepath.Join(w.Dir, "journal")
				w.ExpectEmptyPlan()
			}
		})
	}
}

// openReleased returns a workspace with a state that commit 30483a1 wrote for step 1 of a configuration.
// The fake is sent the writes of that apply again, and so holds the same objects under the same ids.
func openReleased(t *testing.T, name, config string) *acctest.Workspace {
	t.Helper()
	account := acctest.StartFake(t)
	for line := range strings.Lines(acctest.Read(t, "testdata/released", name+".writes.jsonl")) {
		write := fromJSON[struct {
			Method, URL, Body string
			Header            map[string]string
		}](t, line)
		request, reply := httptest.NewRequestWithContext(t.Context(), write.Method, write.URL, strings.NewReader(write.Body)), httptest.NewRecorder()
		for key, value := range write.Header {
			request.Header.Set(key, value)
		}
		if account.Fake.ServeHTTP(reply, request); reply.Code >= http.StatusBadRequest {
			t.Fatalf("%sgave %s", line, reply.Body)
		}
	}
	w := account.Workspace(t, acctest.Read(t, "testdata", config, "main.tf"))
	w.Write("terraform.tfstate", acctest.Read(t, "testdata/released", name+".tfstate"))
	return w.Step(1)
}
