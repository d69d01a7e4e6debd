package delegate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/provider/ownership"
)

// journalVariable makes the test binary play stock, and names the file where that records what happens to it.
// So the router runs in the test's own process, where the race detector sees it.
const journalVariable = "DELEGATE_TEST_JOURNAL"

func TestMain(m *testing.M) {
	if os.Getenv(journalVariable) == "" {
		os.Exit(m.Run())
	}
	if os.Getenv(watchdogVariable) == "" {
		record("start")
	}
	if err := Serve("example.com/test/aws", standIn{standInForStock().GRPCProvider()}, false); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// standIn is served without delegation, so its two methods are never called.
type standIn struct{ tfprotov5.ProviderServer }

func (standIn) Ownership() ownership.Rules { return ownership.Rules{} }
func (standIn) BeginCallToStock() func()   { return func() {} }

func (standIn) NotePlanByStock(string, bool, bool, func() (_, _, _ block.Block)) {}

func record(line string) {
	journal, err := os.OpenFile(os.Getenv(journalVariable), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		_, err = fmt.Fprintln(journal, line)
	}
	if err = errors.Join(err, journal.Close()); err != nil {
		panic(err)
	}
}

// recorded counts the lines of the journal that are line.
func recorded(line string) int {
	journal, _ := os.ReadFile(os.Getenv(journalVariable)) // It is empty until a child starts.
	return len(slices.DeleteFunc(strings.Split(string(journal), "\n"), func(other string) bool { return other != line }))
}

func awaitRecord(line string, times int) {
	for deadline := time.Now().Add(time.Minute); recorded(line) < times && time.Now().Before(deadline); {
		time.Sleep(2 * time.Millisecond)
	}
}

// standInForStock has a data source and a resource that do what their argument says.
// They answer through a warning, which tells whether the provider was configured.
func standInForStock() *schema.Provider {
	var inFlight atomic.Int32
	act := func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		order := fmt.Sprint(d.Get("do"))
		record(order)
		defer inFlight.Add(-1)
		alone := inFlight.Add(1) == 1
		switch order {
		case "crash":
			os.Exit(2)
		case "hang":
			<-ctx.Done()
		case "outlast a crash":
			if recorded("crash") == 0 {
				<-ctx.Done()
			}
			time.Sleep(5 * time.Millisecond)
			meta = fmt.Sprint("alone: ", alone)
		case "prompt":
			_, _ = fmt.Scanln(&order) // Without input, the answer is wrong.
			meta = order
		}
		d.SetId("id")
		return diag.Diagnostics{{Severity: diag.Warning, Summary: fmt.Sprint(meta)}}
	}
	fields := map[string]*schema.Schema{"do": {Type: schema.TypeString, Optional: true, ValidateFunc: func(value any, _ string) ([]string, []error) {
		switch value {
		case "wrong":
			return nil, []error{errors.New("refused")}
		case "doubtful":
			return []string{"a warning"}, nil
		default:
			return nil, nil
		}
	}}}
	text := &schema.Schema{Type: schema.TypeString, OptionalForImport: true}
	source := &schema.Resource{Schema: fields, ReadContext: act}
	resource := &schema.Resource{
		Schema: fields, CreateContext: act, UpdateContext: act, DeleteContext: act,
		Identity: &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema {
			return map[string]*schema.Schema{"account_id": text, "name": text}
		}},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			record("read")
			identity, err := d.Identity()
			account := "111"
			if d.Get("do") == "skip the account" {
				account = ""
			}
			return diag.FromErr(errors.Join(err, identity.Set("account_id", account), identity.Set("name", "web")))
		},
	}
	return &schema.Provider{
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			record("configure")
			return "from stock", nil
		},
		DataSourcesMap: map[string]*schema.Resource{"aws_theirs": source, "aws_lambda_invocation": source},
		ResourcesMap:   map[string]*schema.Resource{"aws_theirs": resource},
	}
}

// routed is one run of the provider, with the stand-in as its child.
type routed struct {
	*testing.T
	*router
}

// newRouted starts with an empty cache and journal.
func newRouted(t *testing.T) routed {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(journalVariable, filepath.Join(t.TempDir(), "journal"))
	t.Setenv("AWS_CONFIG_FILE", os.DevNull)
	t.Setenv("AWS_WEB_IDENTITY_TOKEN_FILE", "")
	return route(t, self, cache{dir: t.TempDir()})
}

func route(t *testing.T, path string, c cache) routed {
	empty := &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{}}
	r := routed{t, &router{
		own: ownProvider{
			observer: standIn{},
			schema:   &tfprotov5.GetProviderSchemaResponse{Provider: empty, ProviderMeta: empty, DataSourceSchemas: map[string]*tfprotov5.Schema{"aws_ours": empty}},
		},
		stock: newStock(binary{path: path}, c, io.Discard),
	}}
	t.Cleanup(r.close)
	return r
}

// next ends the run, and returns another with the same cache and an empty journal.
func (r routed) next() routed {
	r.close()
	r.Setenv(journalVariable, filepath.Join(r.TempDir(), "journal"))
	return route(r.T, r.stock.binary.path, r.stock.cache)
}

func (r routed) noteConfigured() routed {
	r.expect("from us", "Configure", "", "")
	return r
}

func (r routed) encode(into message, attributes map[string]cty.Value) {
	value := cty.ObjectVal(attributes)
	encoded, err := msgpack.Marshal(value, value.Type())
	if err != nil {
		r.Error(err)
	}
	into.set("msgpack", encoded)
}

// request makes one about an object whose argument is, or becomes, order.
func (r routed) request(call, typeName, order string) message {
	request := methodNamed(call).newRequest()
	if typeName == "" {
		if request.field("config") != nil {
			r.encode(request.edit("config"), nil)
		}
		return request
	}
	request.set("type_name", typeName)
	for field, do := range map[protoreflect.Name]string{"config": order, "current_state": order, "planned_state": order, "prior_state": "before"} {
		id := cty.StringVal("id")
		if field == "config" {
			id = cty.NullVal(cty.String)
		}
		if request.field(field) != nil {
			r.encode(request.edit(field), map[string]cty.Value{"id": id, "do": cty.StringVal(do)})
		}
	}
	return request
}

func (r routed) ask(call string, request message) message {
	m := methodNamed(call)
	got, err := r.unary(r.Context(), request.Interface(), &grpc.UnaryServerInfo{FullMethod: m.path()}, func(context.Context, any) (any, error) {
		reply := m.newReply()
		if call != "Stop" {
			reply.report(diagnostic{warning: true, summary: "from us"})
		}
		return reply.Interface(), nil
	})
	reply, notMessage := asMessage(got)
	if err != nil || notMessage != nil {
		r.Errorf("%s: got %v, %v", call, got, err)
		return m.newReply()
	}
	return reply
}

// expect makes a call, and looks for a text in its reply.
func (r routed) expect(want, call, typeName, order string) {
	r.Helper()
	if got := r.ask(call, r.request(call, typeName, order)).Interface(); !strings.Contains(fmt.Sprint(got), want) {
		r.Errorf("%s %s %q: got %v, want %q", call, typeName, order, got, want)
	}
}

func (r routed) expectRecorded(line string, want int) {
	r.Helper()
	if got := recorded(line); got != want {
		r.Errorf("the children recorded %q %d times, want %d", line, got, want)
	}
}
