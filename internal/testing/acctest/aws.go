// Package acctest sets up end-to-end tests: an AWS with fixtures in it, the built
// provider, and a real CLI to drive them.
//
// Tests that use it need TF_ACC and are named TestAcc…, or TestStock… behind the build
// tag "stock". They reach only loopback and see nothing of the user's environment,
// unless TF_ACC_AMBIENT_AWS=1 points them at the AWS that it configures.
package acctest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/smithy-go/middleware"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// Region is where tests run, unless the ambient configuration says otherwise.
const Region = "us-east-1"

const (
	accessKey = "AKIAFAKEFAKEFAKEFAKE"
	secretKey = "fake-secret-key"
)

// AWS is the account that a test runs against.
type AWS struct {
	// Fake is nil for bare moto and for the ambient account, which has no URL either.
	Fake *fakeaws.Server
	URL  string
	// Config is for SDK clients, and Env is for a CLI.
	Config aws.Config
	Env    map[string]string
	Fixtures
}

// Start returns a new fake with the fixtures in it, or the ambient AWS if the user opted in.
func Start(t testing.TB) *AWS {
	t.Helper()
	if Ambient() {
		return startAmbient(t)
	}
	return StartFake(t)
}

// StartFake is Start for a test that needs the fake's own abilities.
// The settings apply before the fixtures are made, and the request log starts empty.
func StartFake(t testing.TB, settings ...func(*fakeaws.Settings)) *AWS {
	t.Helper()
	requireAcceptance(t)
	if Ambient() {
		t.Skip("needs the fake, and TF_ACC_AMBIENT_AWS is set")
	}
	fake := fakeaws.New()
	for _, change := range settings {
		fake.Configure(change)
	}
	server := httptest.NewServer(fake)
	t.Cleanup(server.Close)

	account := connect(t, server.URL)
	account.Fake = fake
	fake.ClearRequests()
	return account
}

func connect(t testing.TB, url string) *AWS {
	t.Helper()
	account := &AWS{URL: url, Config: Config(url), Env: LoopbackEnv(url)}
	var err error
	if account.Fixtures, err = CreateFixtures(t.Context(), account.Config); err != nil {
		t.Fatal(err)
	}
	return account
}

// Config configures SDK clients for an emulator, with nothing taken from the environment.
func Config(url string) aws.Config {
	return aws.Config{
		Region:       Region,
		BaseEndpoint: &url,
		Credentials:  credentials.NewStaticCredentialsProvider(accessKey, secretKey, ""),
		HTTPClient:   &http.Client{Transport: &http.Transport{DisableKeepAlives: true}},
		APIOptions:   []func(*middleware.Stack) error{conns.PlainBodies},
	}
}

// LoopbackEnv configures a CLI and its providers for an emulator. The emulator is also
// the proxy, which catches virtual-hosted buckets and keeps any stray call on the machine.
func LoopbackEnv(url string) map[string]string {
	return map[string]string{
		"AWS_ENDPOINT_URL":          strings.Replace(url, "127.0.0.1", "localhost", 1),
		"AWS_REGION":                Region,
		"AWS_ACCESS_KEY_ID":         accessKey,
		"AWS_SECRET_ACCESS_KEY":     secretKey,
		"AWS_EC2_METADATA_DISABLED": "true",
		"HTTP_PROXY":                url,
		"HTTPS_PROXY":               url,
	}
}

func requireAcceptance(t testing.TB) {
	t.Helper()
	if os.Getenv("TF_ACC") == "" {
		t.Skip("acceptance tests need TF_ACC=1")
	}
}

// A RecordedWrite is a request that can be sent to a new fake, to rebuild the account behind a kept state.
type RecordedWrite struct {
	Method, URL, Body string
	Header            map[string]string
}
