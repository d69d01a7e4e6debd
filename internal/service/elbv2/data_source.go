package elbv2

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
)

// LookUpTimeouts are those of every data source here.
var LookUpTimeouts = resource.Timeouts{Read: 20 * time.Minute}

// LookUpByName declares the arguments of a data source that finds an object by ARN, name or tags.
func LookUpByName(noun string) arg.Fields {
	return arg.Fields{
		"arn":    arg.String("ARN of the "+noun+". It wins over `name`.", arg.Computed, arg.ARN),
		"id":     arg.ID("ARN of the " + noun + "."),
		"name":   arg.String("Name of the "+noun+".", arg.Computed),
		"region": arg.LookUpRegion(),
		"tags":   arg.StringMap("Tags that the "+noun+" must have. The result holds all of its tags.", arg.Computed),
	}
}

// ReadMatch reads the one object that has the data source's tags, among the one that its arn names or else those that search finds.
func ReadMatch(ctx context.Context, q *resource.Query, t *resource.Type, search iter.Seq2[block.Block, error]) error {
	ids := []string{q.Config.String("arn")}
	if ids[0] == "" {
		ids = nil
		for seed, err := range search {
			if err != nil {
				return retry.NotFoundOn(err, t.Recovery.NotFound...)
			}
			id := block.As[string](block.Plain(seed["id"]))
			if id == "" {
				return retry.ErrIncomplete
			}
			ids = append(ids, id)
		}
	}
	ids, err := withTags(ctx, q.Client, ids, q.Client.Tags.Managed(q.Config.Map("tags")))
	if err != nil {
		return fmt.Errorf("reading tags: %w", retry.NotFoundOn(err, t.Recovery.NotFound...))
	}
	id, err := resource.OnlyMatch(ids)
	if err != nil {
		return err
	}
	return q.ReadResource(ctx, t, Seed(&id))
}

func withTags(ctx context.Context, client *conns.Client, ids []string, wanted map[string]string) (matching []string, err error) {
	if len(wanted) == 0 {
		return ids, nil
	}
	for chunk := range slices.Chunk(ids, mostARNs) {
		shared := tagReads.Many(ctx, client, chunk)
		for _, id := range chunk {
			held, found := shared[id]
			if !found {
				if held, err = tagReads.One(ctx, client, id); err != nil && len(ids) > 1 && isDeleted(err) {
					continue
				} else if err != nil {
					return nil, err
				}
			}
			if held.Tags == nil {
				return nil, retry.ErrIncomplete
			}
			if hasAll(flattenTags(held.Tags), wanted) {
				matching = append(matching, id)
			}
		}
	}
	return matching, nil
}

func isDeleted(err error) bool {
	return tfawserr.ErrCodeEquals(err, "LoadBalancerNotFound", "TargetGroupNotFound")
}

func hasAll(held, wanted map[string]string) bool {
	for key, value := range wanted {
		if got, found := held[key]; !found || got != value {
			return false
		}
	}
	return true
}

// NamesIn returns the name that a data source asks for, as a describe call takes it.
func NamesIn(query block.Block) []string {
	if name := block.As[string](query["name"]); name != "" {
		return []string{name}
	}
	return nil
}
