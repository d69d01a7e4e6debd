package fakeaws

import (
	"cmp"
	"maps"
)

const currentStage, previousStage = "AWSCURRENT", "AWSPREVIOUS"

var errNoSecretVersion = refuse("ResourceNotFoundException", "Secrets Manager can't find the specified secret value.")

// version returns a version with its labels.
func (s *secret) version(id string) Object {
	out := clone(s.versions[id])
	if labels := where(sortedKeys(s.stages), func(label string) bool { return s.stages[label] == id }); len(labels) > 0 {
		out["VersionStages"] = listOf(labels, itself)
	}
	return out
}

func (s *secret) label(id, stage string) {
	if holder := s.stages[stage]; stage == currentStage && holder != "" && holder != id {
		s.stages[previousStage] = holder
	}
	s.stages[stage] = id
}

func putSecretValue(c *call, s *secret) (Object, error) {
	id, value := text(c.in, "ClientRequestToken"), pick(c.in, "SecretString", "SecretBinary")
	switch earlier := s.versions[id]; {
	case len(id) < 32 || len(id) > 64:
		return nil, invalidSecret("ClientRequestToken must be 32 to 64 characters long.")
	case len(value) != 1 || cmp.Or(text(value, "SecretString"), text(value, "SecretBinary")) == "":
		return nil, refuse("InvalidRequestException", "You must provide either SecretString or SecretBinary.")
	case earlier == nil:
		s.versions[id] = withDefaults(Object{"VersionId": id, "CreatedDate": epoch(c.now())}, value)
		if c.in["VersionStages"] == nil || len(s.versions) == 1 {
			s.label(id, currentStage)
		}
		for _, stage := range texts(c.in, "VersionStages") {
			s.label(id, stage)
		}
	case !maps.Equal(value, pick(earlier, "SecretString", "SecretBinary")):
		return nil, refuse("ResourceExistsException", "You can't modify an existing version, you can only create a new version.")
	}
	return withDefaults(s.names(), pick(s.version(id), "VersionId", "VersionStages")), nil
}

func getSecretValue(c *call, s *secret) (Object, error) {
	labelled := s.stages[cmp.Or(text(c.in, "VersionStage"), currentStage)]
	id := cmp.Or(text(c.in, "VersionId"), labelled)
	if s.versions[id] == nil || c.in["VersionStage"] != nil && id != labelled {
		return nil, errNoSecretVersion
	}
	return withDefaults(s.names(), s.version(id)), nil
}

func listSecretVersions(c *call, s *secret) (Object, error) {
	found := map[string]any{}
	for id := range s.versions {
		if version := pick(s.version(id), "VersionId", "VersionStages", "CreatedDate"); version["VersionStages"] != nil || c.in["IncludeDeprecated"] == true {
			found[id] = version
		}
	}
	out, err := paging{"MaxResults", "NextToken", "NextToken", 100, 100, "InvalidParameterException"}.list(c, "Versions", found)
	return withDefaults(s.names(), out), err
}

func moveSecretStage(c *call, s *secret) (Object, error) {
	stage, to, from := text(c.in, "VersionStage"), text(c.in, "MoveToVersionId"), text(c.in, "RemoveFromVersionId")
	switch holder := s.stages[stage]; {
	case to != "" && s.versions[to] == nil:
		return nil, errNoSecretVersion
	case from != holder && (from != "" || to != holder):
		return nil, invalidSecret("The staging label %s is attached to version %q, so RemoveFromVersionId must name that version.", stage, holder)
	case to != "":
		s.label(to, stage)
	case stage == currentStage:
		return nil, invalidSecret("You can only move staging label AWSCURRENT to a different secret version. It can't be completely removed.")
	default:
		delete(s.stages, stage)
	}
	return s.names(), nil
}
