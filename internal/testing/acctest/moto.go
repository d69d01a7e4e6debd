//go:build stock

package acctest

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/fakeaws"
)

// StartMoto returns a new, bare moto with the fixtures in it.
func StartMoto(t testing.TB) *AWS {
	t.Helper()
	account := connect(t, proxyMoto(t, ServeMoto(t)))
	// The fake's account has an alias from the start.
	if _, err := iam.NewFromConfig(account.Config).CreateAccountAlias(t.Context(), &iam.CreateAccountAliasInput{AccountAlias: new(fakeaws.AccountAlias)}); err != nil {
		t.Fatal(err)
	}
	return account
}

// motoGaps has fixed replies for calls that moto lacks, and without which it could play no step of a type.
var motoGaps = map[string]string{
	"AnyScaleFrontendService.ListTagsForResource": `{"Tags": {}}`, // Application Auto Scaling
}

// proxyMoto returns the URL of a proxy for moto. Moto answers 500 to a call that it lacks, which a
// provider would retry for many minutes. The proxy answers 400, so that an error names the call at once.
func proxyMoto(t testing.TB, motoURL string) string {
	t.Helper()
	target, err := url.Parse(motoURL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = &http.Transport{DisableKeepAlives: true}
	proxy.ModifyResponse = func(reply *http.Response) error {
		if reply.StatusCode >= http.StatusInternalServerError {
			reply.StatusCode = http.StatusBadRequest
		}
		return nil
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if reply, lacks := motoGaps[r.Header.Get("X-Amz-Target")]; lacks {
			_, _ = io.WriteString(w, reply) // The caller sees a failed write as its own error.
			return
		}
		if r.Header.Get("Smithy-Protocol") != "" {
			fakeaws.ServeCBORAsJSON(proxy, w, r)
			return
		}
		if strings.HasSuffix(r.Header.Get("X-Amz-Target"), ".CreatePrivateDnsNamespace") {
			inVPCOfItsOwn(r)
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// inVPCOfItsOwn gets around moto's limit of one private namespace to a VPC, which AWS does not have. Neither reports the VPC.
func inVPCOfItsOwn(r *http.Request) {
	body, _ := io.ReadAll(r.Body) // Moto refuses what is cut short.
	edited := strings.Replace(string(body), `"Vpc":"vpc-`, `"Vpc":"vpc-`+RandomName(), 1)
	r.Body, r.ContentLength = io.NopCloser(strings.NewReader(edited)), int64(len(edited))
}

// StartMixed returns a new fake that falls back on a new moto.
func StartMixed(t testing.TB) *AWS {
	t.Helper()
	url := ServeMoto(t)
	return StartFake(t, func(s *fakeaws.Settings) { s.Fallback = url })
}

var motoAddress = regexp.MustCompile(`Running on (http://127\.0\.0\.1:\d+)`)

// ServeMoto runs an empty moto until the test ends, and returns its URL.
func ServeMoto(t testing.TB) string {
	t.Helper()
	requireAcceptance(t)
	moto := exec.CommandContext(t.Context(), tool(t, "moto-5.1.22/bin/moto_server"), "-H", "127.0.0.1", "-p", "0")
	moto.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "AWS_EC2_METADATA_DISABLED=true",
		"MOTO_EC2_LOAD_DEFAULT_AMIS=false", "MOTO_IAM_LOAD_MANAGED_POLICIES=true",
	}
	log, err := moto.StderrPipe()
	if err == nil {
		err = moto.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = moto.Wait() }) // the end of the test's context has killed it
	deadline := time.AfterFunc(2*time.Minute, func() { _ = moto.Process.Kill() })
	defer deadline.Stop()

	var output string
	for lines := bufio.NewScanner(log); lines.Scan(); output += lines.Text() + "\n" {
		if address := motoAddress.FindStringSubmatch(lines.Text()); address != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }() // a full pipe would stop it
			return address[1]
		}
	}
	t.Fatalf("moto did not start:\n%s", output)
	return ""
}
