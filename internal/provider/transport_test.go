package provider_test

import (
	"context"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func serve(t *testing.T, handler http.Handler) (url string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestProxies(t *testing.T) {
	// Go never proxies a loopback address. It does proxy the unspecified one, which reaches the same server.
	plain := strings.Replace(serve(t, fakeaws.New()), "127.0.0.1", "0.0.0.0", 1)
	secure := strings.Replace(plain, "http:", "https:", 1)
	used := make(chan string, 100)
	proxy := func(name string) string {
		return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			used <- name + " " + r.Method
			w.WriteHeader(http.StatusForbidden)
		}))
	}
	a, b := proxy("a"), proxy("b")

	for name, test := range map[string]struct {
		endpoint string
		settings block.Block
		env      map[string]string
		want     string
	}{
		"http_proxy":             {plain, block.Block{"http_proxy": a, "https_proxy": b}, nil, "a POST"},
		"https_proxy":            {secure, block.Block{"http_proxy": a, "https_proxy": b}, nil, "b CONNECT"},
		"http_proxy for HTTPS":   {secure, block.Block{"http_proxy": a}, nil, "a CONNECT"},
		"environment":            {secure, block.Block{"http_proxy": a}, map[string]string{"HTTPS_PROXY": b}, "b CONNECT"},
		"block over environment": {plain, block.Block{"http_proxy": a}, map[string]string{"HTTP_PROXY": b}, "a POST"},
		"blank over environment": {plain, block.Block{"http_proxy": ""}, map[string]string{"HTTP_PROXY": b}, ""},
		"no_proxy":               {plain, block.Block{"http_proxy": a, "no_proxy": "0.0.0.0"}, nil, ""},
	} {
		t.Run(name, func(t *testing.T) {
			setEnv(t, test.env)
			t.Setenv("AWS_ENDPOINT_URL", test.endpoint)
			_, err := tfsim.Configure(t, nil, withKeys(with(test.settings, block.Block{"max_retries": 1})))
			var got string
			for len(used) > 0 {
				got = <-used
			}
			expectEqual(t, "proxy", got, test.want)
			expectEqual(t, "reached AWS", err == nil, test.want == "")
		})
	}
}

func TestCertificates(t *testing.T) {
	server := httptest.NewUnstartedServer(fakeaws.New())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	bundle := writeFile(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	try := func(settings block.Block) error {
		_, err := tfsim.Configure(t, nil, withKeys(with(settings, block.Block{"max_retries": 1})))
		return err
	}

	expectError(t, try(block.Block{}), "certificate")
	succeed(t, try(block.Block{"insecure": true}))
	succeed(t, try(block.Block{"custom_ca_bundle": bundle}))
	t.Setenv("AWS_CA_BUNDLE", bundle)
	succeed(t, try(block.Block{}))
}

func TestAttempts(t *testing.T) {
	for name, test := range map[string]struct {
		settings block.Block
		env      map[string]string
		want     int
	}{
		"default":                {nil, nil, 25},
		"block over environment": {block.Block{"max_retries": 4}, map[string]string{"AWS_MAX_ATTEMPTS": "2"}, 4},
		"environment":            {nil, map[string]string{"AWS_MAX_ATTEMPTS": "2"}, 25},
		"larger environment":     {nil, map[string]string{"AWS_MAX_ATTEMPTS": "30"}, 30},
		"zero":                   {block.Block{"max_retries": 0}, nil, 25},
		"small budget":           {block.Block{"token_bucket_rate_limiter_capacity": 10}, nil, 3}, // a retry costs 5
	} {
		t.Run(name, func(t *testing.T) {
			setEnv(t, test.env)
			synctest.Test(t, func(t *testing.T) {
				w := tfsim.NewWorld(t, acctest.Region)
				p := w.Provider(t, test.settings)
				w.Fake.Inject(fakeaws.Fault{Times: fakeaws.Lasting, Effect: fakeaws.Throttle})
				_, err := p.Import(names.IAMRolePolicy, "case:web")
				expectError(t, err, "GetRolePolicy")
				expectEqual(t, "attempts", len(w.Fake.Requests("GetRolePolicy")), test.want)
			})
		})
	}
}

func TestRetryMode(t *testing.T) {
	for _, mode := range []aws.RetryMode{aws.RetryModeStandard, aws.RetryModeAdaptive} {
		client := connect(t, block.Block{"retry_mode": string(mode)})
		expectEqual(t, "mode", conns.ECS(client).Options().RetryMode, mode)
	}
}

func TestUserAgent(t *testing.T) {
	t.Setenv("TF_APPEND_USER_AGENT", "appended/3")
	w := tfsim.NewWorld(t, acctest.Region)
	callEveryService(t, w.Provider(t, block.Block{"user_agent": []string{"product/1.2 (remark)"}}), w, "aws")
	for _, r := range w.Fake.Requests() {
		for _, want := range []string{"Terraform/1.15.5", "terraform-provider-aws/", "product/1.2 (remark)", "appended/3"} {
			if agent := r.Header.Get("User-Agent"); !strings.Contains(agent, want) {
				t.Fatalf("%s was called by %q, which lacks %q", r.Operation, agent, want)
			}
		}
	}
}

// lateConn returns from each write late, as when the writing thread loses its processor.
type lateConn struct{ net.Conn }

func (c lateConn) Write(data []byte) (int, error) {
	defer time.Sleep(20 * time.Millisecond)
	return c.Conn.Write(data)
}

// slowReply sends the headers at once, and the body after a lateConn has returned.
type slowReply struct{ http.ResponseWriter }

func (w slowReply) Write(data []byte) (int, error) {
	if err := http.NewResponseController(w.ResponseWriter).Flush(); err != nil {
		return 0, err
	}
	time.Sleep(100 * time.Millisecond)
	return w.ResponseWriter.Write(data)
}

func TestReplyThatOvertakesItsRequest(t *testing.T) {
	fake := fakeaws.New()
	t.Setenv("AWS_ENDPOINT_URL", serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fake.ServeHTTP(slowReply{w}, r) })))
	transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return lateConn{conn}, err
	}}
	_, err := tfsim.Configure(t, &http.Client{Transport: transport}, withKeys(block.Block{"max_retries": 2}))
	succeed(t, err)
	expectEqual(t, "requests", len(fake.Requests()), 1)
}
