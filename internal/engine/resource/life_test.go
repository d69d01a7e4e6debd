package resource_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/aws/smithy-go"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

func TestOnlyWhatChangesIsSent(t *testing.T) {
	withCrate(t, func(tf *terraform) {
		tf.applies(block.Block{"name": "a", "label": "toys", "tags": map[string]string{"old": "1"}}, "Put", "Label")
		tf.expect("label", "toys") // AWS says "TOYS", which the rule takes for the same.
		tf.expect("tags_all", map[string]string{"old": "1", "team": "toys"})

		tf.applies(block.Block{"name": "a", "label": "Toys", "tags": map[string]string{"old": "1"}})
		tf.applies(block.Block{"name": "a", "label": "tools", "tags": map[string]string{"new": "2"}}, "Untag", "Tag", "Label")
		tf.applies(block.Block{"name": "a", "size": 2}, "Delete", "Put")
		tf.applies(nil, "Delete")
	})
}

func TestANameIsGenerated(t *testing.T) {
	withCrate(t, func(tf *terraform) {
		tf.applies(block.Block{"name_prefix": "big-"}, "Put")
		if name := tf.state.String("name"); !strings.HasPrefix(name, "big-2") {
			tf.Errorf("the name is %q", name)
		}
		tf.applies(block.Block{"name_prefix": "big-"})
	})
}

func TestATakenNameIsOverwrittenOnlyOnRequest(t *testing.T) {
	withCrate(t, func(tf *terraform) {
		tf.crates["a"] = crate{size: 1}
		tf.fails(block.Block{"name": "a"}, "terraform import ADDRESS a")
		tf.fails(block.Block{"name": "a", "size": 2}, "set overwrite = true")
		tf.applies(block.Block{"name": "a", "size": 2, "overwrite": true}, "Put")
	})
}

func TestAWriteOnlyValueIsSentAndNeverStored(t *testing.T) {
	withCrate(t, func(tf *terraform) {
		config := func(password string, version int) block.Block {
			return block.Block{"name": "a", "password_wo": password, "password_wo_version": version}
		}
		if planned := tf.plan(tf.server(), nil, config("first", 1), nil); bytes.Contains(planned.PlannedState.MsgPack, []byte("first")) {
			tf.Error("the plan holds the password")
		}
		tf.applies(config("first", 1), "Put")
		tf.applies(config("second", 1))
		tf.applies(config("third", 2), "Lock")
		if tf.expect("password_wo", nil); tf.crates["a"].password != "third" {
			tf.Errorf("the password is %q", tf.crates["a"].password)
		}
	})
}

func TestSkipDestroyCountsInTheApplyThatSetsIt(t *testing.T) {
	withCrate(t, func(tf *terraform) {
		tf.applies(block.Block{"name": "a"}, "Put")
		tf.applies(block.Block{"name": "b", "skip_destroy": true}, "Put")
		tf.applies(nil)
	})
}

func TestStateAfterAFailure(t *testing.T) {
	withCrate(t, func(tf *terraform) {
		denied := &smithy.GenericAPIError{Code: "Denied"}
		tf.refuse["Put"] = denied
		if tf.fails(block.Block{"name": "a"}, `creating crate "a"`); tf.state != nil {
			tf.Errorf("a refused create left %v", tf.state)
		}
		tf.refuse["Label"] = denied
		tf.fails(block.Block{"name": "a", "label": "toys"}, "Denied")
		tf.expect("id", "a") // Terraform taints it, and it is not lost.
		tf.expect("label", nil)

		tf.refresh()
		tf.refuse["Label"] = denied
		tf.fails(block.Block{"name": "a", "label": "toys"}, `updating crate "a"`)
		tf.expect("label", "")

		tf.refuse["Label"] = &smithy.GenericAPIError{Code: "Busy"}
		tf.applies(block.Block{"name": "a", "label": "toys"}, "Label", "Label")
	})
}

func TestRefreshAndImport(t *testing.T) {
	withCrate(t, func(tf *terraform) {
		tf.crates["a"] = crate{size: 3, label: "toys", tags: map[string]string{"team": "toys"}}
		imported := must(tf.server().ImportResourceState(tf.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: "crate", ID: "a"}))
		tf.state = tf.decode(imported.ImportedResources[0].State)
		tf.refresh()
		tf.applies(block.Block{"name": "a", "size": 3, "label": "toys"})

		delete(tf.crates, "a")
		if tf.refresh(); tf.state != nil {
			tf.Errorf("a crate that is gone left %v", tf.state)
		}
	})
}

func TestANewObjectOutlivesAFaultInItsType(t *testing.T) {
	for want, fault := range map[string]resource.Func{
		"panicked: oops": func(context.Context, *resource.Operation) error { panic("oops") },
		"cannot be stored": func(_ context.Context, o *resource.Operation) error {
			o.Set(block.Block{"size": "large"})
			return errors.New("state that cannot be stored")
		},
		" [...] ": func(context.Context, *resource.Operation) error { return errors.New(strings.Repeat("x", 800_000)) },
	} {
		withCrate(t, func(tf *terraform) {
			tf.typ.AfterCreate = []resource.Change{{Send: fault}}
			tf.fails(block.Block{"name": "a"}, want)
			tf.expect("id", "a")
		})
	}
}
