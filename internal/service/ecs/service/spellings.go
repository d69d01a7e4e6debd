package service

import (
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws/arn"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
	"github.com/terraformprovideraws/terraform-provider-aws/internal/service/ecs"
)

// shortRole gives "name", or "/path/name" for a role that has a path.
func shortRole(role string) string {
	_, path, found := strings.Cut(role, ":role/")
	switch {
	case !found:
		return role
	case strings.Contains(path, "/"):
		return "/" + path
	default:
		return path
	}
}

// inFormOf shortens an ARN from AWS unless the user writes ARNs.
func inFormOf(written, replied string, shorten func(string) string) string {
	if arn.IsARN(written) {
		return replied
	}
	return shorten(replied)
}

// sameName reports whether an ARN and a short form, or two short forms, name one thing.
// Two different ARNs never do: they may be in different accounts.
func sameName(prior, next any) bool {
	a, b := block.As[string](prior), block.As[string](next)
	return (!arn.IsARN(a) || !arn.IsARN(b)) && ecs.ShortName(a) == ecs.ShortName(b)
}

// isBareFamily reports whether a task definition is given without a revision.
func isBareFamily(taskDefinition string) bool {
	return taskDefinition != "" && !strings.Contains(ecs.ShortName(taskDefinition), ":")
}

// placementField gives the spelling that state has. AWS returns the binpack fields in capitals.
func placementField(field string) string {
	switch lower := strings.ToLower(field); lower {
	case "cpu", "memory":
		return lower
	case "host", "instanceid":
		return "instanceId"
	default:
		return field
	}
}

func samePlacementField(prior, next any) bool {
	return placementField(block.As[string](prior)) == placementField(block.As[string](next))
}

// sameDigits compares numbers that the schema keeps as strings, such as "05" and "5".
func sameDigits(prior, next any) bool {
	a, errA := strconv.Atoi(block.As[string](prior))
	b, errB := strconv.Atoi(block.As[string](next))
	return errA == nil && errB == nil && a == b
}
