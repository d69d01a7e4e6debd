package resource_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/smithy-go"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/plan"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// This file is a whole resource type, "crate", and the little cloud that it lives in.

type crate struct {
	size     int32
	label    string
	password string
	tags     map[string]string
}

type cloud struct {
	crates map[string]crate
	// calls are the writes so far, and refuse holds the error of the next write of each name.
	calls  []string
	refuse map[string]error
}

var errNoSuchCrate = &smithy.GenericAPIError{Code: "NoSuchCrate"}

func (c *cloud) write(call, name string, change func(*crate)) error {
	c.calls = append(c.calls, call)
	held, exists := c.crates[name]
	switch err := c.refuse[call]; {
	case err != nil:
		delete(c.refuse, call)
		return err
	case !exists && call != "Put":
		return errNoSuchCrate
	}
	change(&held)
	c.crates[name] = held
	return nil
}

func (c *cloud) crateType() *resource.Type {
	label := resource.Change{Of: []string{"label"}, Send: func(_ context.Context, o *resource.Operation) error {
		return c.write("Label", o.ID(), func(held *crate) { held.label = o.Planned.String("label") })
	}}
	return &resource.Type{
		Noun: "crate",
		Schema: arg.Fields{
			"id":                  arg.ID("Name of the crate."),
			"name":                arg.String("Name of the crate.", arg.Computed, arg.ForceNew),
			"name_prefix":         arg.String("Start of a generated name.", arg.Computed, arg.ForceNew),
			"size":                arg.Int("Size in litres.", arg.Default(1), arg.ForceNew),
			"label":               arg.String("Text on the lid."),
			"password_wo":         arg.String("Code of the lock.", arg.WriteOnly),
			"password_wo_version": arg.Int("Change it to send `password_wo` again."),
			"overwrite":           arg.Bool("Whether a crate of the same name is taken over."),
			"skip_destroy":        arg.Bool("Whether a destroy leaves the crate."),
			"tags":                arg.Tags(),
			"tags_all":            arg.TagsAll(),
		},
		Rules: plan.Rules{"label": plan.AnyCase},
		Local: []string{"password_wo_version", "overwrite", "skip_destroy"},
		Tags: &resource.Tagger{
			Add: func(_ context.Context, o *resource.Operation, tags map[string]string) error {
				return c.write("Tag", o.ID(), func(held *crate) { maps.Copy(held.tags, tags) })
			},
			Remove: func(_ context.Context, o *resource.Operation, keys []string) error {
				return c.write("Untag", o.ID(), func(held *crate) {
					maps.DeleteFunc(held.tags, func(key, _ string) bool { return slices.Contains(keys, key) })
				})
			},
		},
		// Put overwrites, so the name must be checked first.
		Naming:   resource.Naming{GeneratedPrefix: "crate-", Find: resource.FindByName, IfExists: resource.CheckFirst, OverwriteIf: "overwrite"},
		Recovery: resource.Recovery{NotFound: []string{"NoSuchCrate"}, Transients: []retry.Transient{retry.OnCode(time.Minute, "Busy")}},

		Create: func(_ context.Context, o *resource.Operation) error {
			err := c.write("Put", o.Planned.String("name"), func(held *crate) {
				*held = crate{size: o.Planned.Int("size"), password: o.Config.String("password_wo"), tags: o.Tags}
			})
			if err == nil {
				o.Set(block.Block{"id": o.Planned["name"], "name": o.Planned["name"]})
			}
			return err
		},
		AfterCreate: []resource.Change{label},
		Read: func(_ context.Context, o *resource.Operation) error {
			held, exists := c.crates[o.ID()]
			if !exists {
				return errNoSuchCrate
			}
			o.Set(block.Block{"name": o.ID(), "size": held.size, "label": strings.ToUpper(held.label)})
			o.SetTags(held.tags)
			return nil
		},
		Changes: []resource.Change{label, {Of: []string{"password_wo_version"}, Send: func(_ context.Context, o *resource.Operation) error {
			return c.write("Lock", o.ID(), func(held *crate) { held.password = o.Config.String("password_wo") })
		}}},
		Delete: func(_ context.Context, o *resource.Operation) error {
			err := c.write("Delete", o.ID(), func(*crate) {})
			if err == nil {
				delete(c.crates, o.ID())
			}
			return err
		},

		Import: resource.Import{ParseID: resource.ParseName, ID: resource.Attribute("name")},
	}
}
