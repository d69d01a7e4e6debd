// releasestates keeps the states that a release writes, alone and with each tested release of stock as its
// child, so that TestAccReleasedStates can open them in every later release. Run it from the repository's root:
//
//	go run ./internal/tools/releasestates NAME PATH/terraform-provider-aws
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

const testdata = "internal/testing/e2e/testdata"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: releasestates NAME PATH/terraform-provider-aws")
	}
	for name, child := range map[string]string{"alone": "", "with-5.37.0": "5.37.0", "with-6.46.0": "6.46.0"} {
		if err := record(context.Background(), os.Args[2], child, filepath.Join(testdata, "released", os.Args[1], name)); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// record applies the configuration "companions", and writes the state and the writes that rebuild the account.
func record(ctx context.Context, provider, child, prefix string) (err error) {
	account := &writeLog{fake: fakeaws.New()}
	server := httptest.NewServer(account)
	defer server.Close()
	fixtures, err := acctest.CreateFixtures(ctx, acctest.Config(server.URL))
	if err != nil {
		return err
	}
	account.lines.Reset()

	cli := acctest.CLI{Env: acctest.LoopbackEnv(server.URL), Variables: fixtures.Variables()}
	cli.Variables["step"] = 1
	var failures [4]error
	cli.Path, failures[0] = acctest.FindTerraform()
	cli.Provider, failures[1] = filepath.Abs(provider)
	cli.Dir, failures[2] = os.MkdirTemp("", "releasestates")
	defer func() { err = errors.Join(err, os.RemoveAll(cli.Dir)) }()
	if child != "" {
		cli.Env[names.StockVariable], failures[3] = acctest.FindStock(child)
	}
	if err := errors.Join(failures[:]...); err != nil {
		return err
	}
	if err := os.CopyFS(cli.Dir, os.DirFS(filepath.Join(testdata, "companions"))); err != nil {
		return err
	}
	terraform, variables, err := cli.Terraform()
	if err != nil {
		return err
	}
	// Reads of a service use up ids too, and they are not replayed. So the rule, which could come after them, is made first.
	if err := terraform.Apply(ctx, variables, tfexec.Target("aws_lb_listener_rule.admin")); err != nil {
		return err
	}
	if err := terraform.Apply(ctx, variables); err != nil {
		return err
	}
	state, err := os.ReadFile(filepath.Join(cli.Dir, "terraform.tfstate"))
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(prefix), 0o755),
		os.WriteFile(prefix+".tfstate", state, 0o644), os.WriteFile(prefix+".writes.jsonl", account.lines.Bytes(), 0o644))
}

// writeLog serves one call at a time, because the fake's ids depend on the order of the writes.
type writeLog struct {
	mutex sync.Mutex
	fake  *fakeaws.Server
	lines bytes.Buffer
}

func (l *writeLog) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var body bytes.Buffer
	r.Body = io.NopCloser(io.TeeReader(r.Body, &body))
	l.fake.ClearRequests()
	reply := httptest.NewRecorder()
	l.fake.ServeHTTP(reply, r)
	maps.Copy(w.Header(), reply.Header())
	w.WriteHeader(reply.Code)
	_, _ = reply.Body.WriteTo(w) // The caller sees a failed write as its own error.
	if len(l.fake.Writes()) == 0 || reply.Code >= http.StatusBadRequest {
		return
	}
	scope, _, _ := strings.Cut(r.Header.Get("Authorization"), " SignedHeaders") // The fake routes by the scope, and checks no signature.
	write := acctest.RecordedWrite{Method: r.Method, URL: "http://localhost" + r.URL.RequestURI(), Body: body.String(), Header: map[string]string{
		"Authorization": scope, "Content-Type": r.Header.Get("Content-Type"), "X-Amz-Target": r.Header.Get("X-Amz-Target"),
	}}
	_ = json.NewEncoder(&l.lines).Encode(write) // Text always encodes, and a buffer never fails.
}
