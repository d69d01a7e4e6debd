package runtask

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	api "github.com/aws/aws-sdk-go-v2/service/ecs"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"
	"github.com/hashicorp/terraform-plugin-log/tflog"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/ledger"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/tags"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// An apply can end while its task still runs. The next one must not start the same work beside it.

// startedBy is the same for every run of one command in one container of a family, in any revision.
func (j *job) startedBy() string {
	work := sha256.Sum256(fmt.Appendf(nil, "%q", append([]string{ecs.Family(j.definition), j.container}, j.Config.Strings("command")...)))
	return fmt.Sprintf("terraform-%x", work[:10])
}

// ownTasks are those that this run has started or joined. Two actions of one apply are meant to run twice.
type ownTasks struct{ ids []string }

// startOrJoin takes over a running task that does exactly this work. It waits for one of another revision or environment to end.
func (j *job) startOrJoin(ctx context.Context) error {
	key := ledger.Key{Kind: "one-off task", Region: j.Client.Region, Name: j.startedBy()}
	unlock, err := j.Client.Ledger.Lock(ctx, key)
	if err != nil {
		return err
	}
	defer unlock()
	own := ledger.Record[ownTasks](&j.Client.Ledger, key)
	if err = j.joinOrOutwait(ctx, own.ids); err == nil && j.task.TaskArn == nil {
		err = j.start(ctx)
	}
	own.ids = append(own.ids, aws.ToString(j.task.TaskArn))
	return err
}

func (j *job) joinOrOutwait(ctx context.Context, own []string) error {
	earlier, err := j.list(retry.Optional(ctx), api.ListTasksInput{StartedBy: new(j.startedBy())})
	if err != nil {
		tflog.Warn(ctx, "Cannot look for a task that an earlier apply has left running", map[string]any{"error": err.Error()})
		return nil
	}
	if earlier = slices.DeleteFunc(earlier, func(id string) bool { return slices.Contains(own, id) }); len(earlier) == 0 {
		return nil
	}
	name := ecs.ShortName(earlier[0])
	j.Progress("Task %s of an earlier apply is still running", name)
	err = retry.Poll(ctx, func(ctx context.Context) (bool, error) {
		tasks, err := j.describe(ctx, earlier)
		if i := slices.IndexFunc(tasks, j.doesSameWork); i >= 0 {
			j.task = tasks[i]
			return true, nil
		}
		return !slices.ContainsFunc(tasks, func(t types.Task) bool { return aws.ToString(t.LastStatus) != "STOPPED" }), err
	})
	if err != nil {
		return fmt.Errorf("no task was started, because the task %s of an earlier apply may still be running the same command: %w", name, err)
	}
	return nil
}

func (j *job) doesSameWork(task types.Task) bool {
	var variables []types.KeyValuePair
	for _, override := range cmp.Or(task.Overrides, &types.TaskOverride{}).ContainerOverrides {
		variables = append(variables, override.Environment...)
	}
	environment := tags.Collect(variables, func(pair types.KeyValuePair) (name, value *string) { return pair.Name, pair.Value })
	return aws.ToString(task.TaskDefinitionArn) == j.definition && maps.Equal(environment, j.Config.Map("environment"))
}
