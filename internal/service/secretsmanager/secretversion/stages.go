package secretversion

import (
	"context"
	"slices"

	api "github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/hashicorp/aws-sdk-go-base/v2/tfawserr"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/conns"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/retry"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/resource"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/secretsmanager"
)

// current is the label that AWS gives a secret's first version unasked. It can be moved, but not taken off.
const current = "AWSCURRENT"

// settles reports whether a version's labels are as near to the wanted ones as they can be. No wanted labels leave them to AWS.
func settles(wanted, held []string) bool {
	return len(wanted) == 0 || len(lacking(wanted, held)) == 0 && len(removable(lacking(held, wanted))) == 0
}

// lacking returns those of the labels that others lacks.
func lacking(labels, others []string) []string {
	return slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return slices.Contains(others, label) })
}

func removable(labels []string) []string { return lacking(labels, []string{current}) }

func setStages(ctx context.Context, o *resource.Operation) error {
	if !o.Changed(stages) {
		return nil
	}
	held, err := describe(ctx, o)
	if err != nil {
		return err
	}
	wanted := o.Planned.Strings(stages)
	for _, label := range lacking(wanted, held.VersionStages) {
		holder, err := holderOf(ctx, o, label)
		if err == nil {
			err = move(ctx, o, &api.UpdateSecretVersionStageInput{VersionStage: &label, MoveToVersionId: held.VersionId, RemoveFromVersionId: holder})
		}
		if err != nil {
			return err
		}
	}
	return takeOff(ctx, o, removable(lacking(held.VersionStages, wanted)))
}

// holderOf returns the version that has a label. It is nil if none has, or if the role may not ask: AWS then refuses to move a label that is in use.
func holderOf(ctx context.Context, o *resource.Operation, label string) (*string, error) {
	for found, err := range versions(ctx, o.Client, o.State.String("secret_id"), false) {
		switch {
		case retry.IsDenied(err):
		case err != nil:
			return nil, err
		case slices.Contains(found.VersionStages, label):
			return found.VersionId, nil
		}
	}
	return nil, nil
}

func takeOff(ctx context.Context, o *resource.Operation, labels []string) error {
	for _, label := range labels {
		if err := move(ctx, o, &api.UpdateSecretVersionStageInput{VersionStage: &label, RemoveFromVersionId: o.State.StringPointer("version_id")}); err != nil {
			return err
		}
	}
	return nil
}

// move succeeds if the label is where it should be. AWS refuses the call after a lost reply, or when another version has taken the label meanwhile.
func move(ctx context.Context, o *resource.Operation, in *api.UpdateSecretVersionStageInput) error {
	in.SecretId = o.State.StringPointer("secret_id")
	_, err := conns.SecretsManager(o.Client).UpdateSecretVersionStage(ctx, in)
	if tfawserr.ErrCodeEquals(err, "InvalidParameterException") {
		if held, readErr := describe(ctx, o); readErr == nil && slices.Contains(held.VersionStages, *in.VersionStage) == (in.MoveToVersionId != nil) {
			return nil
		}
	}
	return secretsmanager.MarkNotFound(err)
}

// remove takes off only the labels in state, so a version that has just been succeeded stays AWSPREVIOUS.
func remove(ctx context.Context, o *resource.Operation) error {
	labels := removable(o.Prior.Strings(stages))
	if len(labels) == 0 {
		return resource.ErrKept
	}
	return takeOff(ctx, o, labels)
}

func stillLabelled(ctx context.Context, o *resource.Operation) error {
	held, err := describe(ctx, o)
	if labels := removable(o.Prior.Strings(stages)); err == nil && slices.Equal(lacking(labels, held.VersionStages), labels) {
		return retry.ErrNotFound
	}
	return err
}
