package fakeaws

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"time"
)

var secretsHandlers = map[string]handler{
	"CreateSecret":                 createSecret,
	"ListSecrets":                  listSecrets,
	"DescribeSecret":               on((*call).anySecret, describeSecret),
	"DeleteSecret":                 on((*call).anySecret, deleteSecret),
	"RestoreSecret":                on((*call).anySecret, restoreSecret),
	"UpdateSecret":                 on((*call).secret, updateSecret),
	"GetResourcePolicy":            on((*call).secret, getSecretPolicy),
	"PutResourcePolicy":            on((*call).secret, putSecretPolicy),
	"DeleteResourcePolicy":         on((*call).secret, deleteSecretPolicy),
	"ReplicateSecretToRegions":     on((*call).secret, replicateSecret),
	"RemoveRegionsFromReplication": on((*call).secret, removeSecretReplicas),
	"TagResource":                  on((*call).secret, tagSecret),
	"UntagResource":                on((*call).secret, untagSecret),
	"PutSecretValue":               on((*call).secret, putSecretValue),
	"GetSecretValue":               on((*call).secret, getSecretValue),
	"ListSecretVersionIds":         on((*call).anySecret, listSecretVersions),
	"UpdateSecretVersionStage":     on((*call).secret, moveSecretStage),
}

var (
	errNoSecret     = refuse("ResourceNotFoundException", "Secrets Manager can't find the specified secret.")
	errSecretMarked = refuse("InvalidRequestException", "You can't perform this operation on the secret because it was marked for deletion.")

	secretName = regexp.MustCompile(`^[\w/+=.@-]{1,512}$`)
)

// secretsIdentifiers has the policy too: a reply without it would be a whole one that says there is none.
var secretsIdentifiers = []string{"VersionId", "ResourcePolicy"}

type secret struct {
	fields   Object
	tags     map[string]string
	policy   string
	replicas map[string]Object // by region
	versions map[string]Object // by id
	stages   map[string]string // the version that has each label
	// goneAt is the end of the recovery window. It is zero until the secret is deleted.
	goneAt time.Time
	// generation counts the secrets that have had the name, so that each has an ARN of its own.
	generation int
}

func invalidSecret(format string, args ...any) error {
	return refuse("InvalidParameterException", format, args...)
}

func secretsNotFound(*call) (Object, error) { return nil, errNoSecret }

func secretsContents(r *region, all Snapshot) {
	for _, s := range stored[secret](r) {
		if !s.goneAt.IsZero() {
			continue
		}
		held := withDefaults(Object{"Policy": s.policy, "Replicas": s.replicas}, without(s.fields, "LastChangedDate"))
		all.add("secretsmanager/secret", text(s.fields, "ARN"), tagged(held, s.tags))
		for _, id := range s.stages { // A version with no label is deprecated, which is all that deleting one means.
			all.add("secretsmanager/version", text(s.fields, "ARN")+"|"+id, s.version(id))
		}
	}
}

func (s *secret) isGone(now time.Time) bool { return !s.goneAt.IsZero() && !now.Before(s.goneAt) }

func (s *secret) names() Object { return pick(s.fields, "ARN", "Name") }

// anySecret finds a secret, even one that is scheduled for deletion: by name, by ARN, or by an ARN without its suffix.
func (c *call) anySecret() (*secret, error) {
	id := text(c.in, "SecretId")
	for name, s := range stored[secret](c.region) {
		if !s.isGone(c.now()) && (id == name || id == s.fields["ARN"] || id == c.region.arn(SecretsManager, "secret:"+name)) {
			return s, nil
		}
	}
	return nil, errNoSecret
}

func (c *call) secret() (*secret, error) {
	s, err := c.anySecret()
	if err == nil && !s.goneAt.IsZero() {
		return nil, errSecretMarked
	}
	return s, err
}

func createSecret(c *call) (Object, error) {
	name := text(c.in, "Name")
	s := &secret{tags: map[string]string{}, replicas: map[string]Object{}, versions: map[string]Object{}, stages: map[string]string{}}
	switch earlier := stored[secret](c.region)[name]; {
	case !secretName.MatchString(name):
		return nil, refuse("ValidationException", "Invalid name. Must be a valid name containing alphanumeric characters, or any of the following: -/_+=.@!")
	case earlier == nil:
	case earlier.isGone(c.now()):
		s.generation = earlier.generation + 1
	case earlier.goneAt.IsZero():
		return nil, refuse("ResourceExistsException", "The operation failed because the secret %s already exists.", name)
	default:
		return nil, refuse("InvalidRequestException", "You can't create this secret because a secret with this name is already scheduled for deletion.")
	}
	s.fields = Object{"Name": name, "ARN": c.region.arn(SecretsManager, fmt.Sprintf("secret:%s-Ab%04d", name, s.generation)), "CreatedDate": epoch(c.now())}
	out := Object{}
	for _, step := range []func(*call, *secret) (Object, error){tagSecret, replicateSecret, updateSecret} {
		part, err := step(c, s)
		if err != nil {
			return nil, err
		}
		maps.Copy(out, part)
	}
	stored[secret](c.region)[name] = s
	return out, nil
}

func updateSecret(c *call, s *secret) (Object, error) {
	s.fields = withoutBlanks(withDefaults(pick(c.in, "Description", "KmsKeyId"), s.fields))
	if s.fields["LastChangedDate"] = epoch(c.now()); len(pick(c.in, "SecretString", "SecretBinary")) > 0 {
		return putSecretValue(c, s)
	}
	return s.names(), nil
}

func describeSecret(_ *call, s *secret) (Object, error) {
	out, stages := clone(s.fields), Object{}
	for _, id := range s.stages {
		stages[id] = s.version(id)["VersionStages"]
	}
	if len(stages) > 0 {
		out["VersionIdsToStages"] = stages
	}
	if len(s.tags) > 0 {
		out["Tags"] = pairs(s.tags, "Key", "Value")
	}
	if len(s.replicas) > 0 {
		out["ReplicationStatus"] = listOf(inOrder(s.replicas), itself)
	}
	return out, nil
}

func listSecrets(c *call) (Object, error) {
	found := map[string]any{}
	for name, s := range stored[secret](c.region) {
		if s.goneAt.IsZero() || c.in["IncludePlannedDeletion"] == true && !s.isGone(c.now()) {
			found[name] = s.fields
		}
	}
	return paging{"MaxResults", "NextToken", "NextToken", 100, 100, "InvalidParameterException"}.list(c, "SecretList", found)
}

func deleteSecret(c *call, s *secret) (Object, error) {
	days, forced := number(c.in, "RecoveryWindowInDays"), c.in["ForceDeleteWithoutRecovery"] == true
	switch given := c.in["RecoveryWindowInDays"] != nil; {
	case given && forced:
		return nil, invalidSecret("You can't use ForceDeleteWithoutRecovery in conjunction with RecoveryWindowInDays.")
	case given && (days < 7 || days > 30):
		return nil, invalidSecret("The RecoveryWindowInDays value must be between 7 and 30 days (inclusive).")
	case len(s.replicas) > 0:
		return nil, invalidSecret("You can't delete secret %s that still has replica regions %v", s.fields["ARN"], sortedKeys(s.replicas))
	case forced:
		s.goneAt = c.now()
	case !s.goneAt.IsZero():
		return nil, errSecretMarked
	default:
		s.goneAt = c.now().AddDate(0, 0, cmp.Or(days, 30))
	}
	s.fields["DeletedDate"] = epoch(c.now())
	return withDefaults(Object{"DeletionDate": epoch(s.goneAt)}, s.names()), nil
}

func restoreSecret(_ *call, s *secret) (Object, error) {
	s.goneAt = time.Time{}
	delete(s.fields, "DeletedDate")
	return s.names(), nil
}

func getSecretPolicy(_ *call, s *secret) (Object, error) {
	return withoutBlanks(withDefaults(Object{"ResourcePolicy": s.policy}, s.names())), nil
}

// putSecretPolicy stores the document with a layout of its own, as AWS does.
func putSecretPolicy(c *call, s *secret) (Object, error) {
	var document Object
	if json.Unmarshal([]byte(text(c.in, "ResourcePolicy")), &document) != nil || document["Statement"] == nil {
		return nil, refuse("MalformedPolicyDocumentException", "This resource policy contains a syntax error.")
	}
	indented, err := json.MarshalIndent(document, "", "  ")
	s.policy = string(indented)
	return s.names(), err
}

func deleteSecretPolicy(_ *call, s *secret) (Object, error) {
	s.policy = ""
	return s.names(), nil
}

// replicateSecret keeps only the status of each replica. One fails where its region has a secret of the same name.
func replicateSecret(c *call, s *secret) (Object, error) {
	for _, wanted := range objects(c.in, "AddReplicaRegions") {
		name := text(wanted, "Region")
		if name == c.Region || s.replicas[name] != nil {
			return nil, invalidSecret("Invalid replica region %s.", name)
		}
		s.replicas[name] = withDefaults(wanted, Object{"KmsKeyId": "alias/aws/secretsmanager", "Status": "InSync", "StatusMessage": "Replication succeeded"})
		if other := stored[secret](c.server.region(name))[text(s.fields, "Name")]; other != nil && !other.isGone(c.now()) && c.in["ForceOverwriteReplicaSecret"] != true {
			wanted["Status"], wanted["StatusMessage"] = "Failed", "Replication failed: Secret name already exists in region "+name+"."
		}
	}
	return Object{"ARN": s.fields["ARN"], "ReplicationStatus": listOf(inOrder(s.replicas), itself)}, nil
}

func removeSecretReplicas(c *call, s *secret) (Object, error) {
	for _, name := range texts(c.in, "RemoveReplicaRegions") {
		if s.replicas[name] == nil {
			return nil, invalidSecret("Invalid replica region %s.", name)
		}
		delete(s.replicas, name)
	}
	return Object{"ARN": s.fields["ARN"], "ReplicationStatus": listOf(inOrder(s.replicas), itself)}, nil
}

func tagSecret(c *call, s *secret) (Object, error) {
	if err := addTags(s.tags, objects(c.in, "Tags"), "Key", "Value"); err != nil {
		return nil, invalidSecret("%v", err)
	}
	return nil, nil
}

func untagSecret(c *call, s *secret) (Object, error) {
	removeTags(s.tags, texts(c.in, "TagKeys"))
	return nil, nil
}
