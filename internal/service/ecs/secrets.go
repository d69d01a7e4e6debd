package ecs

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/aws/redact"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// ContainerSecrets returns the values in container definitions that may be secret: variables, commands and log options.
// Terraform does not tell a provider which values are sensitive.
func ContainerSecrets(containers []types.ContainerDefinition) (secrets []string) {
	for _, c := range containers {
		secrets = slices.Concat(secrets, values(c.Environment), c.Command, c.EntryPoint)
		if c.HealthCheck != nil {
			secrets = append(secrets, c.HealthCheck.Command...)
		}
		if c.LogConfiguration != nil && c.LogConfiguration.LogDriver != types.LogDriverAwslogs { // Other drivers take tokens.
			secrets = slices.AppendSeq(secrets, maps.Values(c.LogConfiguration.Options))
		}
	}
	return secrets
}

func taskSecrets(task types.Task, definition types.TaskDefinition) []string {
	secrets := ContainerSecrets(definition.ContainerDefinitions)
	for _, override := range cmp.Or(task.Overrides, &types.TaskOverride{}).ContainerOverrides {
		secrets = slices.Concat(secrets, values(override.Environment), override.Command)
	}
	return secrets
}

func values(pairs []types.KeyValuePair) []string {
	return block.Convert(pairs, func(pair types.KeyValuePair) string { return aws.ToString(pair.Value) })
}

var quotation = regexp.MustCompile(`"(\\.|[^"])*("|$)|\B'[^']*('|$)`)

// redactReasons returns a copy of a task whose reasons quote no secret. If the definition could not be read, they quote nothing.
func redactReasons(task types.Task, definition types.TaskDefinition) types.Task {
	secrets := taskSecrets(task, definition)
	redacted := func(reason *string) *string {
		text := redact.Text(aws.ToString(reason), secrets)
		if definition.ContainerDefinitions == nil {
			text = quotation.ReplaceAllString(text, redact.Mask)
		}
		return &text
	}
	task.StoppedReason = redacted(task.StoppedReason)
	task.Containers = block.Convert(task.Containers, func(c types.Container) types.Container {
		c.Reason = redacted(c.Reason)
		return c
	})
	return task
}
