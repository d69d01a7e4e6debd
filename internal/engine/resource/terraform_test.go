package resource_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// terraform plays Terraform for one crate. Each command gets a new server, as it would a new process.
type terraform struct {
	*testing.T
	*cloud
	typ   *resource.Type
	state block.Block
}

func withCrate(t *testing.T, test func(*terraform)) {
	synctest.Test(t, func(t *testing.T) {
		c := &cloud{crates: map[string]crate{}, refuse: map[string]error{}}
		test(&terraform{T: t, cloud: c, typ: c.crateType()})
	})
}

func (tf *terraform) server() *resource.Server {
	client := &conns.Client{Account: &conns.Account{Partition: "aws", Tags: tags.Config{Defaults: map[string]string{"team": "toys"}}}}
	table := resource.Table{Resources: map[string]func() *resource.Type{"crate": func() *resource.Type { return tf.typ }}}
	return resource.NewServer(nil, table, func() *conns.Client { return client })
}

func (tf *terraform) objectType() cty.Type {
	return tf.typ.Declaration().CoreConfigSchema().ImpliedType()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (tf *terraform) encode(b block.Block) *tfprotov5.DynamicValue {
	if b != nil {
		b = block.As[block.Block](block.Plain(b))
	}
	return must(block.Encode(b, tf.objectType()))
}

func (tf *terraform) decode(wire *tfprotov5.DynamicValue) block.Block {
	return must(block.Decode(wire, tf.objectType()))
}

func failure(diags []*tfprotov5.Diagnostic) error {
	for _, d := range diags {
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			return errors.New(d.Summary)
		}
	}
	return nil
}

func (tf *terraform) plan(s *resource.Server, prior, config block.Block, private []byte) *tfprotov5.PlanResourceChangeResponse {
	return must(s.PlanResourceChange(tf.Context(), &tfprotov5.PlanResourceChangeRequest{
		TypeName: "crate", PriorState: tf.encode(prior), Config: tf.encode(config), ProposedNewState: tf.encode(config), PriorPrivate: private,
	}))
}

func (tf *terraform) send(s *resource.Server, config block.Block, planned *tfprotov5.DynamicValue, private []byte) error {
	resp := must(s.ApplyResourceChange(tf.Context(), &tfprotov5.ApplyResourceChangeRequest{
		TypeName: "crate", PriorState: tf.encode(tf.state), Config: tf.encode(config), PlannedState: planned, PlannedPrivate: private,
	}))
	tf.state = tf.decode(resp.NewState)
	return failure(resp.Diagnostics)
}

// apply plans and applies a configuration, or with nil a destroy. It forgets the earlier calls.
func (tf *terraform) apply(config block.Block) error {
	tf.calls = nil
	planner, applier := tf.server(), tf.server()
	planned := tf.plan(planner, tf.state, config, nil)
	if len(planned.RequiresReplace) > 0 {
		planned = tf.plan(planner, nil, config, planned.PlannedPrivate)
		if err := tf.send(applier, nil, tf.encode(nil), planned.PlannedPrivate); err != nil {
			return err
		}
		planned = tf.plan(applier, nil, config, nil)
	}
	if err := failure(planned.Diagnostics); err != nil || reflect.DeepEqual(tf.decode(planned.PlannedState), tf.state) {
		return err
	}
	return tf.send(applier, config, planned.PlannedState, planned.PlannedPrivate)
}

// applies checks that a configuration is applied with exactly the given writes.
func (tf *terraform) applies(config block.Block, calls ...string) {
	tf.Helper()
	if err := tf.apply(config); err != nil || !slices.Equal(tf.calls, calls) {
		tf.Fatalf("applying %v made the calls %v, want %v: %v", config, tf.calls, calls, err)
	}
}

func (tf *terraform) fails(config block.Block, want string) {
	tf.Helper()
	if err := tf.apply(config); err == nil || !strings.Contains(err.Error(), want) {
		tf.Fatalf("applying %v gave %v, want an error with %q", config, err, want)
	}
}

func (tf *terraform) refresh() {
	tf.state = tf.decode(must(tf.server().ReadResource(tf.Context(), &tfprotov5.ReadResourceRequest{TypeName: "crate", CurrentState: tf.encode(tf.state)})).NewState)
}

func (tf *terraform) expect(name string, want any) {
	tf.Helper()
	if got := tf.state[name]; !reflect.DeepEqual(got, block.Plain(want)) {
		tf.Errorf("state has %s = %#v, want %#v", name, got, want)
	}
}
