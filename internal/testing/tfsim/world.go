// Package tfsim plays Terraform against the provider's protocol server, with the fake AWS behind an
// in-memory transport. A case takes milliseconds, and under testing/synctest waiting takes no time.
package tfsim

import (
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// World is a fake AWS account with the fixtures in it.
type World struct {
	Fake *fakeaws.Server
	// Config is for SDK clients that reach the fake.
	Config aws.Config
	acctest.Fixtures
	// UnknownHosts is the prefix of the host names that the world's DNS does not know. If it is empty, DNS knows all.
	UnknownHosts string
}

// Isolate keeps the user's AWS settings from providers that run in this process. It acts once:
// in the first NewWorld, or earlier in the TestMain of tests that set such variables themselves.
var Isolate = sync.OnceFunc(func() {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "TF_AWS_") {
			_ = os.Unsetenv(name) // It fails only for a name that cannot be set.
		}
	}
	for name, value := range map[string]string{
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "AWS_EC2_METADATA_DISABLED": "true",
	} {
		_ = os.Setenv(name, value)
	}
})

// NewWorld makes the fixtures in the given region.
func NewWorld(t testing.TB, region string) *World {
	t.Helper()
	Isolate()
	w := &World{Fake: fakeaws.New()}
	config := acctest.Config("http://localhost")
	config.Region, config.HTTPClient = region, &http.Client{Transport: w}
	w.Config = config
	var err error
	if w.Fixtures, err = acctest.CreateFixtures(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	w.Fake.ClearRequests()
	return w
}

// LookupHost is the world's DNS.
func (w *World) LookupHost(host string) ([]string, error) {
	if w.UnknownHosts != "" && strings.HasPrefix(host, w.UnknownHosts) {
		return nil, &net.DNSError{IsNotFound: true}
	}
	return []string{"127.0.0.1"}, nil
}

// RoundTrip runs the fake on the caller's goroutine, so a panic in a fault's hook is a panic in the provider.
func (w *World) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	if err := req.Context().Err(); err != nil {
		return nil, err
	}
	defer func() {
		if value := recover(); value == http.ErrAbortHandler {
			resp, err = nil, io.ErrUnexpectedEOF
		} else if value != nil {
			panic(value)
		}
	}()

	received := req.Clone(req.Context())
	received.Host = req.URL.Host
	if received.Body == nil {
		received.Body = http.NoBody
	}
	recorder := httptest.NewRecorder()
	w.Fake.ServeHTTP(recorder, received)
	if err := req.Context().Err(); err != nil {
		return nil, err
	}
	return recorder.Result(), nil
}

// Provider starts and configures a provider, as each Terraform command does. Settings add to a
// provider block that has a region and credentials.
func (w *World) Provider(t testing.TB, settings block.Block) *Provider {
	t.Helper()
	config := block.Block{"region": acctest.Region, "access_key": "AKIAFAKEFAKEFAKEFAKE", "secret_key": "fake-secret-key"}
	if settings == nil {
		// Validating this block again would check every type's schema, which costs more than most tests.
		p := start(t, &http.Client{Transport: w})
		if err := p.configure(encode(schemas().Provider.Block, config)); err != nil {
			t.Fatal(err)
		}
		return p
	}
	maps.Copy(config, settings)
	p, err := Configure(t, &http.Client{Transport: w}, config)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
