package provider_test

import (
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/acctest"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/testing/tfsim"
	"github.com/terraformprovideraws/terraform-provider-aws/names"
)

func TestMain(m *testing.M) {
	tfsim.Isolate()
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"} {
		_ = os.Unsetenv(name) // It fails only for a name that cannot be set.
	}
	m.Run()
}

func TestDeclarationsAreValid(t *testing.T) {
	sdk := &schema.Provider{Schema: provider.BlockSchema(), ResourcesMap: map[string]*schema.Resource{}}
	for name, resource := range provider.Resources() {
		sdk.ResourcesMap[name] = resource.Declaration()
	}
	succeed(t, sdk.InternalValidate())
}

// configure uses only the given settings and a region, and dials nothing.
func configure(t *testing.T, w *tfsim.World, settings block.Block) (*tfsim.Provider, error) {
	t.Helper()
	return tfsim.Configure(t, &http.Client{Transport: w}, with(block.Block{"region": acctest.Region}, settings))
}

// connect returns the client that a provider block with credentials describes.
func connect(t *testing.T, settings block.Block) *conns.Client {
	t.Helper()
	unset := block.Block{}
	for name := range provider.BlockSchema() {
		unset[name] = nil
	}
	w := tfsim.NewWorld(t, acctest.Region)
	options := provider.Options{HTTPClient: &http.Client{Transport: w}, LookupHost: w.LookupHost}
	client, diags := provider.Configure(t.Context(), block.As[block.Block](block.Plain(with(unset, withKeys(settings)))), options, "1.15.5")
	if diags.HasError() {
		t.Fatal(diags)
	}
	return client
}

func withKeys(settings block.Block) block.Block {
	return with(block.Block{"region": acctest.Region, "access_key": "AKIABLOCK", "secret_key": "secret"}, settings)
}

func with(base, more block.Block) block.Block {
	merged := maps.Clone(base)
	maps.Copy(merged, more)
	return merged
}

func one(b block.Block) []block.Block { return []block.Block{b} }

// configs returns a small configuration of each resource type.
func configs(w *tfsim.World, partition string) map[string]block.Block {
	return map[string]block.Block{
		names.ECSService: {"name": "web", "cluster": w.Cluster, "task_definition": w.TaskDefinition},
		names.LB:         {"name": "web", "subnets": w.SubnetIDs},
		names.IAMRolePolicy: {"name": "web", "role": w.Role,
			"policy": `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:GetObject","Resource":"*"}]}`},
		names.S3BucketPolicy: {"bucket": w.Bucket,
			"policy": `{"Version":"2012-10-17","Statement":[{"Effect":"Deny","Principal":"*","Action":"s3:*","Resource":"arn:` + partition + `:s3:::case/*"}]}`},
	}
}

// converge applies a configuration, and checks that it then plans empty.
func converge(t *testing.T, p *tfsim.Provider, r *tfsim.Resource, config block.Block) *tfsim.Resource {
	t.Helper()
	succeed(t, p.Apply(r, config))
	succeed(t, p.Refresh(r))
	succeed(t, p.Settled(r, config))
	return r
}

// callEveryService creates and destroys one resource of each type.
func callEveryService(t *testing.T, p *tfsim.Provider, w *tfsim.World, partition string) {
	t.Helper()
	for kind, config := range configs(w, partition) {
		succeed(t, p.Destroy(converge(t, p, &tfsim.Resource{Type: kind}, config)))
	}
}

func writeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	succeed(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func setEnv(t *testing.T, env map[string]string) {
	for name, value := range env {
		t.Setenv(name, value)
	}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectError takes "" to mean no error.
func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func expectEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
