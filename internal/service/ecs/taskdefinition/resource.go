// Package taskdefinition holds aws_ecs_task_definition.
package taskdefinition

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/arg"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs/preflight"
)

// Resource returns aws_ecs_task_definition.
func Resource() *resource.Type {
	return &resource.Type{
		Noun:        "ECS task definition",
		Description: "A revision of an ECS task definition. Any change but to its tags registers a new revision.",
		Schema:      arguments(),
		Rules:       rules,
		Local:       []string{"skip_destroy", "track_latest"},
		// Version 0 held a checksum in place of container_definitions. The next refresh puts the containers there.
		Upgraders: []func(map[string]any) error{func(map[string]any) error { return nil }},
		Identity: []resource.IdentityPart{
			{Name: "family", Description: "Family of the task definition."},
			{Name: "revision", Description: "Number of the revision.", Number: true, Changes: true},
			resource.Account, resource.Region,
		},
		Tags:          ecs.Tagger,
		TagPolicyType: "ecs:task-definition",
		Naming:        resource.Naming{Key: func(b block.Block) ledger.Key { return ecs.FamilyKey(b.String("family")) }, Find: findRegistered, IfExists: resource.Duplicate},
		Recovery:      resource.Recovery{Transients: []retry.Transient{retry.OnMessage(retry.PropagationWindow, "ClientException", "Too many concurrent attempts")}},
		Adjust:        adjust,
		Check:         check,
		Preflight:     preflight.TaskDefinition,

		Create:      register,
		AfterCreate: []resource.Change{{Send: deregisterPredecessors}},
		Read:        read,
		Delete:      remove,
		Exists: func(ctx context.Context, o *resource.Operation) error {
			return readActive(ctx, o, o.State.String("arn"))
		},

		Import: resource.Import{ParseID: parseID, ID: importID, Hint: importHint},
		List:   resource.List{Schema: arg.Fields{"region": arg.ListRegion()}, Each: list},
	}
}

func register(ctx context.Context, o *resource.Operation) error {
	in, err := expand(o.Planned)
	if err != nil {
		return err
	}
	in.Tags = ecs.ExpandTags(o.Tags)
	noteNewestRevision(ctx, o)
	out, err := conns.ECS(o.Client).RegisterTaskDefinition(ctx, in)
	if err == nil && out.TaskDefinition != nil && out.TaskDefinition.TaskDefinitionArn != nil {
		o.Set(place(*out.TaskDefinition.TaskDefinitionArn))
	}
	return err
}

// place returns what follows from a revision's ARN, or from family:revision.
func place(id string) block.Block {
	revisionAt := strings.LastIndex(id, ":")
	revision, _ := strconv.Atoi(id[revisionAt+1:])
	return block.Block{"id": ecs.Family(id), "family": ecs.Family(id), "arn": id, "arn_without_revision": id[:max(revisionAt, 0)], "revision": revision}
}

// read follows the family under track_latest, but only in a refresh: a write is read back where it went.
func read(ctx context.Context, o *resource.Operation) error {
	if o.Planned == nil && o.State.Bool("track_latest") {
		return readActive(ctx, o, o.State.String("family"))
	}
	return readActive(ctx, o, o.State.String("arn"))
}

func readActive(ctx context.Context, o *resource.Operation, reference string) error {
	out, err := ecs.DescribeTaskDefinition(ctx, o.Client, reference, true)
	if err != nil {
		return err
	}
	if out.TaskDefinition.Status != types.TaskDefinitionStatusActive {
		return fmt.Errorf("%w: its status is %s", retry.ErrNotFound, out.TaskDefinition.Status)
	}
	flattened := flatten(*out.TaskDefinition)
	if written := o.Written().String(containers); sameContainers(written, flattened.String(containers), out.TaskDefinition.NetworkMode) {
		flattened[containers] = written
	}
	o.Set(flattened)
	o.SetTags(ecs.FlattenTags(out.Tags))
	return nil
}

var withRevision = regexp.MustCompile(`^(arn:[^/]+:task-definition/)?[\w-]+:\d+$`)

func parseID(_ *conns.Client, id string) (block.Block, error) {
	if !withRevision.MatchString(id) {
		return nil, errors.New("the id must be the ARN of a revision, or FAMILY:REVISION")
	}
	seed := place(id)
	if parsed, err := arn.Parse(id); err == nil {
		seed["region"] = parsed.Region
	}
	return seed, nil
}

func importID(state block.Block) string {
	if state.String("arn") != "" || state.Int("revision") == 0 {
		return state.String("arn")
	}
	return fmt.Sprintf("%s:%d", state.String("family"), state.Int("revision"))
}

func importHint(o *resource.Operation) string {
	return fmt.Sprintf(`"$(aws ecs describe-task-definition --region %s --task-definition %s --query taskDefinition.taskDefinitionArn --output text)"`,
		o.Client.Region, o.Planned.String("family"))
}

func list(ctx context.Context, client *conns.Client, _ block.Block) iter.Seq2[block.Block, error] {
	return resource.Pages(func(token *string) ([]block.Block, *string, error) {
		out, err := conns.ECS(client).ListTaskDefinitions(ctx, &api.ListTaskDefinitionsInput{NextToken: token})
		if err != nil {
			return nil, nil, err
		}
		return block.Convert(out.TaskDefinitionArns, place), out.NextToken, nil
	})
}
