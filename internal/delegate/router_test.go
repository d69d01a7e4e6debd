package delegate

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"google.golang.org/grpc"
)

// childVariable makes the test binary play stock. So the router runs in the test's own process, where the race detector sees it.
const childVariable = "DELEGATE_TEST_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	if err := Serve("example.com/test/aws", standInForStock().GRPCProvider, false); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// standInForStock answers through a warning, and only once it is configured.
func standInForStock() *schema.Provider {
	source := func(do func(context.Context)) *schema.Resource {
		return &schema.Resource{ReadContext: func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
			do(ctx)
			d.SetId("id")
			return diag.Diagnostics{{Severity: diag.Warning, Summary: fmt.Sprint(meta)}}
		}}
	}
	return &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) { return "from stock", nil },
		DataSourcesMap: map[string]*schema.Resource{
			"aws_theirs": source(func(context.Context) {}),
			"aws_crash":  source(func(context.Context) { os.Exit(2) }),
			"aws_slow":   source(func(ctx context.Context) { <-ctx.Done() }),
		},
	}
}

// routed is a configured router with a child.
type routed struct {
	*testing.T
	*router
}

func startRouted(t *testing.T) routed {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(childVariable, "1")
	empty := &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{}}
	r := routed{t, &router{
		own:   &tfprotov5.GetProviderSchemaResponse{Provider: empty, ProviderMeta: empty, DataSourceSchemas: map[string]*tfprotov5.Schema{"aws_ours": empty}},
		stock: newStock(binary{path: self}),
	}}
	r.settings, r.stock.cache, r.stock.log = sync.OnceValues(r.loadSettings), cache{dir: t.TempDir()}, io.Discard
	t.Cleanup(r.close)
	r.expect("from us", "Configure", "")
	return r
}

// expect makes a call, and looks for a text in the diagnostics of its reply.
func (r routed) expect(want, call, typeName string) {
	m := mustFindMethod(r.T, call)
	request, config := m.newRequest(), cty.EmptyObjectVal
	if typeName != "" {
		request.set("type_name", typeName)
		config = cty.ObjectVal(map[string]cty.Value{"id": cty.NullVal(cty.String)})
	}
	if encoded, err := msgpack.Marshal(config, config.Type()); err != nil {
		r.Error(err)
	} else if request.field("config") != nil {
		request.edit("config").set("msgpack", encoded)
	}
	got, err := r.unary(r.Context(), request.Interface(), &grpc.UnaryServerInfo{FullMethod: m.path()}, func(context.Context, any) (any, error) {
		reply := m.newReply()
		if call != "Stop" {
			reply.report(diagnostic{summary: "from us"})
		}
		return reply.Interface(), nil
	})
	if err != nil || !strings.Contains(fmt.Sprint(got), want) {
		r.Errorf("%s %s: got %v, %v; want %q", call, typeName, got, err, want)
	}
}

func TestConcurrentCallsOutliveACrash(t *testing.T) {
	r := startRouted(t)
	for range 2 {
		var calls sync.WaitGroup
		for range 10 {
			calls.Go(func() { r.expect("from stock", "ReadDataSource", "aws_theirs") })
			calls.Go(func() { r.expect("from us", "ReadDataSource", "aws_ours") })
		}
		calls.Wait()
		for range 3 {
			calls.Go(func() { r.expect("crashed", "ReadDataSource", "aws_crash") })
			calls.Go(func() { r.expect("from us", "ReadDataSource", "aws_ours") })
		}
		calls.Wait()
	}
}

func TestStopEndsCallsInFlight(t *testing.T) {
	r := startRouted(t)
	r.expect("from stock", "ReadDataSource", "aws_theirs")
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		r.expect("from stock", "ReadDataSource", "aws_slow")
	}()
	// A stop reaches only the calls that have arrived, so it is repeated.
	for {
		select {
		case <-ended:
			return
		case <-time.After(10 * time.Millisecond):
			r.expect("", "Stop", "")
		}
	}
}
