// Package record holds aws_route53_record.
package record

import (
	"context"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/route53/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/route53"
)

// Resource returns aws_route53_record.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "DNS record",
		Description: "A record set in a Route 53 hosted zone. An apply waits until all of Route 53's name servers have the change.",
		Schema:      fields(),
		Rules:       rules(),
		Local:       []string{"allow_overwrite"},
		Upgraders:   []func(map[string]any) error{dropFinalDot, nestPolicies},
		Timeouts:    resource.Timeouts{Create: 30 * time.Minute, Update: 30 * time.Minute, Delete: 30 * time.Minute},
		Identity: []resource.IdentityPart{
			resource.Account,
			{Name: "zone_id", Description: "ID of the hosted zone.", Same: sameZone},
			{Name: "name", Description: "Name of the record.", Same: sameName},
			{Name: "type", Description: "Type of the record.", Changes: true},
			{Name: setIdentifier, Description: "Set identifier of a record that has a routing policy.", Optional: true, Changes: true},
		},
		Naming: resource.Naming{Key: resource.KeyOf(idOf), Find: find, OverwriteIf: "allow_overwrite"},
		Recovery: resource.Recovery{
			NotFound:   []string{route53.NoSuchZone},
			Transients: []retry.Transient{retry.OnCode(retry.NewZoneWindow, route53.NoSuchZone)},
		},

		Adjust: adjust,
		Check:  check,

		Create:      create,
		AfterCreate: []resource.Change{{Send: awaitSync}},
		Read:        read,
		Changes:     []resource.Change{{Of: sent, Send: update}, {Send: awaitSync}},
		Delete:      remove,
		Exists:      exists,

		Import: resource.Import{ParseID: parseID, ID: idOf, TrimConfig: trimConfig},
		List:   resource.List{Schema: arg.Fields{"zone_id": arg.String("ID of the hosted zone.", arg.Required)}, Each: list},
	}
}

func zoneOf(ctx context.Context, o *resource.Operation) (*route53.Zone, error) {
	return route53.OpenZone(ctx, o.Client, o.State.String("zone_id"))
}

// identify puts into state what names a new record. As in hashicorp/aws, the id has the name's final dot if it is written.
func identify(o *resource.Operation) {
	o.Set(block.Block{"id": idOf(o.Config), "zone_id": o.Planned["zone_id"], "name": o.Planned["name"], "type": o.Planned["type"]})
	if o.Planned.String(setIdentifier) != "" {
		o.Set(block.Block{setIdentifier: o.Planned[setIdentifier]})
	}
}

func find(ctx context.Context, o *resource.Operation) error {
	identify(o)
	return read(ctx, o)
}

func read(ctx context.Context, o *resource.Operation) error {
	zone, err := zoneOf(ctx, o)
	if err != nil {
		return err
	}
	lookUp := zone.Find
	if o.Planned == nil {
		lookUp = zone.Refresh
	}
	key := keyOf(zone, o.State)
	set, err := lookUp(ctx, key)
	moved := retry.IsNotFound(err) && o.Notes[noteMove] != ""
	if moved {
		kind, identifier, _ := strings.Cut(o.Notes[noteMove], " ")
		set, err = lookUp(ctx, route53.RecordKey{Name: key.Name, Type: types.RRType(kind), SetIdentifier: identifier})
	}
	if err != nil {
		return err
	}
	delete(o.Notes, noteMove)
	if o.Set(flatten(set, o.Written())); moved {
		o.Set(block.Block{"id": idOf(o.State)})
	}
	return nil
}

func exists(ctx context.Context, o *resource.Operation) error {
	zone, err := zoneOf(ctx, o)
	if err != nil {
		return err
	}
	key := keyOf(zone, o.State)
	if _, err = zone.Find(ctx, key); err == nil && o.Memo != nil && zone.HasWritten(key) {
		return retry.ErrNotFound // Another resource of this apply has made it again since the delete.
	}
	return err
}
