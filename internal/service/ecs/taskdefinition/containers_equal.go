package taskdefinition

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/ecs/types"

	"github.com/terraformprovideraws/terraform-provider-aws/internal/engine/block"
)

// sameContainers reports whether two values of container_definitions mean the same. One that cannot be read equals only itself.
func sameContainers(a, b string, mode types.NetworkMode) bool {
	if a == b {
		return true
	}
	definitionsA, errA := decodeContainers(a)
	definitionsB, errB := decodeContainers(b)
	// A null container is a mistake to report, even where the others have not changed.
	return errA == nil && errB == nil && len(definitionsA) == len(definitionsB) && meaning(definitionsA, mode) == meaning(definitionsB, mode)
}

// meaning returns a text that containers share only if they differ in no more than defaults, emptiness and meaningless order.
func meaning(definitions []types.ContainerDefinition, mode types.NetworkMode) string {
	list := block.As[[]any](toJSON(reflect.ValueOf(definitions)))
	for _, container := range block.Convert(list, block.As[object]) {
		if container["firelensConfiguration"] != nil && container["user"] == "0" {
			delete(container, "user") // AWS adds it to a log router.
		}
		for _, port := range block.Convert(block.As[[]any](container["portMappings"]), block.As[object]) {
			if (mode == types.NetworkModeAwsvpc || mode == types.NetworkModeHost) && port["hostPort"] == port["containerPort"] {
				delete(port, "hostPort")
			}
		}
	}
	return compact(simplify("", list))
}

// defaults has what AWS assumes for a member that is left out, by path. Any other boolean is false, and any other string empty.
var defaults = map[string]any{
	".cpu":                                0.0,
	".essential":                          true,
	".healthCheck.interval":               30.0,
	".healthCheck.retries":                3.0,
	".healthCheck.startPeriod":            0.0,
	".healthCheck.timeout":                5.0,
	".portMappings.hostPort":              0.0,
	".portMappings.protocol":              "tcp",
	".restartPolicy.restartAttemptPeriod": 300.0,
	".versionConsistency":                 "enabled",
}

// unordered has the lists whose order means nothing, by path, each with the member that tells its objects apart, if one can repeat.
// Any other list is taken to be ordered, so that a real change is never missed.
var unordered = map[string]string{
	"":                                     "name",
	".credentialSpecs":                     "",
	".dependsOn":                           "",
	".dockerSecurityOptions":               "",
	".environment":                         "name",
	".extraHosts":                          "hostname",
	".links":                               "",
	".linuxParameters.capabilities.add":    "",
	".linuxParameters.capabilities.drop":   "",
	".linuxParameters.devices":             "",
	".linuxParameters.devices.permissions": "",
	".linuxParameters.tmpfs":               "",
	".logConfiguration.secretOptions":      "name",
	".mountPoints":                         "",
	".portMappings":                        "",
	".resourceRequirements":                "",
	".restartPolicy.ignoredExitCodes":      "",
	".secrets":                             "name",
	".systemControls":                      "namespace",
	".ulimits":                             "name",
	".volumesFrom":                         "",
}

// simplify drops defaults and sorts. It returns nil for a list, map or object that is then empty.
func simplify(path string, value any) any {
	switch v := value.(type) {
	case object:
		for key, member := range v {
			if v[key] = simplify(path+"."+key, member); isDefault(path+"."+key, v[key]) {
				delete(v, key)
			}
		}
		if len(v) == 0 {
			return nil
		}
	case map[string]string:
		if len(v) == 0 {
			return nil
		}
	case []any:
		list := slices.DeleteFunc(block.Convert(v, func(element any) any { return simplify(path, element) }), func(element any) bool { return element == nil })
		if len(list) == 0 {
			return nil
		}
		if key, sortable := unordered[path]; key != "" {
			sortBy(key, list)
		} else if sortable {
			slices.SortFunc(list, func(a, b any) int { return cmp.Compare(compact(a), compact(b)) })
		}
		return list
	}
	return value
}

func isDefault(path string, value any) bool {
	if usual, found := defaults[path]; found {
		return value == nil || value == usual
	}
	return value == nil || value == false || value == ""
}
