package e2e

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const contractService = "arn:aws:ecs:us-east-1:123456789012:service/contract/"

// stockCorrections is every way in which our writes must differ from those that stock sent.
var stockCorrections = []struct {
	config, resource string
	steps            []string
	fault            string
	correct          correction
}{
	{"ecs_alarms_removed", "two_names", []string{"3"}, "fails before any request, for want of alarmNames", replaceWrites(`[
		{"op": "UpdateService", "body": {"cluster": "contract", "service": "` + contractService + `ecs-alarms-two-names",
			"deploymentConfiguration": {"alarms": {"alarmNames": [], "enable": false, "rollback": false}}}}]`)},
	{"ecs_alarms_removed", "with_count", []string{"3"}, "keeps the name of a removed alarm", setMember("deploymentConfiguration.alarms.alarmNames", `[]`)},
	{"ecs_one_change", "alarms", []string{"3"}, "keeps the name of a removed alarm", setMember("deploymentConfiguration.alarms.alarmNames", `[]`)},
	{"ecs_fargate", "this", []string{"3"}, "keeps a removed volume", setMember("volumeConfigurations", `[]`)},
	{"ecs_fargate", "this", []string{"3"}, "keeps tag propagation", setMember("propagateTags", `"NONE"`)},
	{"ecs_fargate", "this", []string{"3"}, "scales to 0 for an omitted count", dropMember("desiredCount")},
	{"ecs_external", "this", []string{"3"}, "scales to 0 for an omitted count", dropMember("desiredCount")},
	{"ecs_blue_green", "this", []string{"3"}, "keeps the last hook", setMember("deploymentConfiguration.lifecycleHooks", `[]`)},
	{"ecs_one_change", "network", []string{"3"}, "keeps a removed network, which only a new service is known to lose", replaceWrites(`[
		{"op": "UpdateService", "body": {"cluster": "contract", "service": "` + contractService + `ecs-one-change-network", "desiredCount": 0}},
		{"op": "DeleteService", "body": {"cluster": "contract", "service": "` + contractService + `ecs-one-change-network", "force": false}},
		{"op": "CreateService", "body": {"cluster": "contract", "serviceName": "ecs-one-change-network", "taskDefinition": "contract-bridge:1",
			"desiredCount": 0, "schedulingStrategy": "REPLICA", "deploymentConfiguration": {"maximumPercent": 200, "minimumHealthyPercent": 100}}}]`)},
	{"ecs_one_change", "family", []string{"2", "3"}, "resends a bare family", noWrites},
	{"ecs_fargate", "this", []string{"1", "2"}, "turns off an idle timeout that is not configured",
		dropMember("serviceConnectConfiguration.services.1.timeout.idleTimeoutSeconds")},
	{"ecs_one_change", "wait", []string{"2", "3"}, "redeploys for a change of wait_for_steady_state", noWrites},
	{"ecs_steady", "this", []string{"3"}, "updates for a change of provider-side flags", noWrites},
	{"lb_gateway", "this", []string{"2"}, "sends an attribute that a gateway does not have", dropAttribute("access_logs.s3.enabled")},
}

// A correction edits the writes recorded for one resource at one step.
type correction func(*testing.T, []sentWrite) []sentWrite

func correctStock(t *testing.T, config string, recorded map[string]map[string][]sentWrite) {
	t.Helper()
	resourceType := "aws_lb."
	if strings.HasPrefix(config, "ecs_") {
		resourceType = "aws_ecs_service."
	}
	for _, c := range stockCorrections {
		if c.config != config {
			continue
		}
		for _, step := range c.steps {
			address := resourceType + c.resource
			before := compactJSON(recorded[step][address])
			if recorded[step][address] = c.correct(t, recorded[step][address]); compactJSON(recorded[step][address]) == before {
				t.Fatalf("the recording of %s at step %s does not show that stock %s", address, step, c.fault)
			}
		}
	}
}

func noWrites(*testing.T, []sentWrite) []sentWrite { return nil }

func replaceWrites(writes string) correction {
	return func(t *testing.T, _ []sentWrite) []sentWrite { return fromJSON[[]sentWrite](t, writes) }
}

// setMember sets a member of the last write, which is the service's own.
func setMember(path, value string) correction {
	return func(t *testing.T, writes []sentWrite) []sentWrite {
		parent, key := memberAt(writes[len(writes)-1].Body, path)
		parent[key] = fromJSON[any](t, value)
		return writes
	}
}

// dropMember removes a member of the last write.
func dropMember(path string) correction {
	return func(_ *testing.T, writes []sentWrite) []sentWrite {
		parent, key := memberAt(writes[len(writes)-1].Body, path)
		delete(parent, key)
		return writes
	}
}

func dropAttribute(key string) correction {
	return func(_ *testing.T, writes []sentWrite) []sentWrite {
		for _, write := range writes {
			if attributes, ok := write.Body["Attributes"].([]any); ok {
				write.Body["Attributes"] = slices.DeleteFunc(attributes, func(element any) bool {
					attribute, _ := element.(map[string]any)
					return attribute["Key"] == key
				})
			}
		}
		return writes
	}
}

// memberAt follows a dotted path of keys and indexes up to its last key.
func memberAt(node any, path string) (parent map[string]any, key string) {
	key, rest, more := strings.Cut(path, ".")
	if list, ok := node.([]any); ok {
		index, _ := strconv.Atoi(key)
		return memberAt(list[index], rest)
	}
	if parent, _ = node.(map[string]any); more {
		return memberAt(parent[key], rest)
	}
	return parent, key
}

func fromJSON[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}
