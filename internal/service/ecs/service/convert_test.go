package service

import (
	"reflect"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
)

// hollow returns every way to fill a reply down to one missing pointer, and no further.
func hollow(t reflect.Type, depth int) []reflect.Value {
	variants := []reflect.Value{reflect.Zero(t)}
	switch {
	case depth == 0:
	case t.Kind() == reflect.Pointer:
		for _, inner := range hollow(t.Elem(), depth) {
			pointer := reflect.New(t.Elem())
			pointer.Elem().Set(inner)
			variants = append(variants, pointer)
		}
	case t.Kind() == reflect.Slice:
		for _, inner := range hollow(t.Elem(), depth) {
			variants = append(variants, reflect.Append(reflect.Zero(t), inner))
		}
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			if !field.IsExported() {
				continue
			}
			for _, inner := range hollow(field.Type, depth-1)[1:] {
				value := reflect.New(t).Elem()
				value.FieldByIndex(field.Index).Set(inner)
				variants = append(variants, value)
			}
		}
	}
	return variants
}

func TestAnyReplyFlattensToAValidState(t *testing.T) {
	resource := Resource()
	shape, stateType := plan.NewShape(resource.Schema, resource.Rules), resource.Declaration().CoreConfigSchema().ImpliedType()
	variants := hollow(reflect.TypeFor[types.Service](), 9)
	if len(variants) < 100 {
		t.Fatalf("only %d replies", len(variants))
	}
	for _, variant := range variants {
		reply := block.As[types.Service](variant.Interface())
		for i := range reply.Deployments {
			reply.Deployments[i].Status = new("PRIMARY")
		}
		state := block.Block{}
		for name, value := range flattenService(reply, nil) {
			state[name] = shape.Observe(name, value, nil)
		}
		if _, err := block.Encode(state, stateType); err != nil {
			t.Errorf("%+v: %v", reply, err)
		}
	}
}

// empty returns a configuration in which every block down to a depth is written, and holds nothing.
func empty(fields arg.Fields, depth int) block.Block {
	b := block.Block{}
	for name, field := range fields {
		b[name] = nil
		if nested, isBlock := field.Elem.(*schema.Resource); isBlock && depth > 0 {
			b[name] = []any{empty(nested.Schema, depth-1)}
		} else if name == "enabled" {
			b[name] = true
		}
	}
	return b
}

func TestEmptyBlocksAreSentAndNotDropped(t *testing.T) {
	for depth := 1; depth <= 7; depth++ {
		in := createInput(empty(serviceSchema(), depth))
		if in.NetworkConfiguration == nil || len(in.LoadBalancers) != 1 || len(in.VolumeConfigurations) != 1 {
			t.Errorf("depth %d: a block was dropped from %+v", depth, in)
		}
		if depth >= 3 && in.ServiceConnectConfiguration.Services[0].Tls == nil {
			t.Errorf("depth %d: tls was dropped", depth)
		}
	}
}

func TestHookDetailsKeepTheirDigits(t *testing.T) {
	const details = `{"id":9007199254740993}`
	hook := expandHook(block.Block{"hook_details": details, "hook_target_arn": nil, "lifecycle_stages": nil, "role_arn": nil, "target_type": nil, "timeout_configuration": nil})
	if got := flattenDetails(hook.HookDetails); got != details {
		t.Errorf("got %s, want %s", got, details)
	}
}
