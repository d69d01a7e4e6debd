package fakeaws

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The quotas of a managed policy: characters, white space aside, and versions.
const (
	managedQuota = 6144
	versionQuota = 5
)

type managedPolicy struct {
	entity
	description    string
	versions       []*policyVersion // oldest first
	defaultVersion string
	// issued counts the versions ever made, because an id is never used again.
	issued int
}

type policyVersion struct {
	id, document string
	created      time.Time
}

func noSuchPolicy(arn string) error {
	return refuseWith(http.StatusNotFound, "NoSuchEntity", "Policy %s was not found.", arn)
}

// managedPolicy finds one of the account's policies. Every ARN among AWS's own exists, with a stand-in document.
func (c *call) managedPolicy(arn string) (*managedPolicy, error) {
	if p := stored[managedPolicy](c.global())[arn]; p != nil {
		return p, nil
	}
	if path, ok := strings.CutPrefix(arn, c.region.iamARN("aws", "policy")); ok {
		name, created := lastSegment(arn), time.Date(2015, 2, 6, 0, 0, 0, 0, time.UTC)
		document := `{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"sts:GetCallerIdentity","Resource":"*"}]}`
		if name == "AmazonECSTaskExecutionRolePolicy" {
			document = executionRolePolicy
		}
		return &managedPolicy{
			entity:         entity{name, strings.TrimSuffix(path, name), arn, "ANPAAWSMANAGED0000000", created, nil},
			versions:       []*policyVersion{{"v1", document, created}},
			defaultVersion: "v1",
		}, nil
	}
	if !strings.HasPrefix(arn, "arn:") {
		return nil, refuse("InvalidInput", "ARN %s is not valid.", arn)
	}
	return nil, noSuchPolicy(arn)
}

func (c *call) policy() (*managedPolicy, error) { return c.managedPolicy(text(c.in, "PolicyArn")) }

// ownPolicy is policy for a call that changes it.
func (c *call) ownPolicy() (*managedPolicy, error) {
	if strings.HasPrefix(text(c.in, "PolicyArn"), c.region.iamARN("aws", "")) {
		return nil, refuseWith(http.StatusForbidden, "AccessDenied", "Cannot change policies outside your own account.")
	}
	return c.policy()
}

func (c *call) policyTags() (map[string]string, error) {
	p, err := c.ownPolicy()
	if err != nil {
		return nil, err
	}
	return p.tags, nil
}

func createPolicy(c *call) (Object, error) {
	e, err := c.newEntity("policy", "ANPA", "PolicyName", 128)
	if err != nil {
		return nil, err
	}
	policies := stored[managedPolicy](c.global())
	for _, other := range policies {
		if strings.EqualFold(other.name, e.name) {
			return nil, conflict("EntityAlreadyExists", "A policy called %s already exists. Duplicate names are not allowed.", e.name)
		}
	}
	p := &managedPolicy{entity: e, description: text(c.in, "Description"), defaultVersion: "v1"}
	if _, err := createPolicyVersion(c, p); err != nil {
		return nil, err
	}
	policies[p.arn] = p
	return Object{"Policy": p.withTags(c.listedPolicy(p))}, nil
}

// users returns the keys of the roles that have the policy attached, and of those that have it as their boundary.
func (c *call) users(p *managedPolicy) (attached, bounded []string) {
	roles := c.server.roles
	return where(sortedKeys(roles), func(name string) bool { return roles[name].attached[p.arn] }),
		where(sortedKeys(roles), func(name string) bool { return roles[name].boundary == p.arn })
}

// listedPolicy is a policy as lists show it: without its description and its tags.
func (c *call) listedPolicy(p *managedPolicy) Object {
	attached, bounded := c.users(p)
	return withDefaults(p.summary("Policy"), Object{
		"DefaultVersionId": p.defaultVersion, "UpdateDate": p.versions[len(p.versions)-1].created, "IsAttachable": true,
		"AttachmentCount": len(attached), "PermissionsBoundaryUsageCount": len(bounded),
	})
}

func getPolicy(c *call, p *managedPolicy) (Object, error) {
	return Object{"Policy": withoutBlanks(withDefaults(p.withTags(c.listedPolicy(p)), Object{"Description": p.description}))}, nil
}

// listedAWSPolicies are those of AWS's own policies that ListPolicies shows.
var listedAWSPolicies = []string{
	"policy/ReadOnlyAccess", "policy/service-role/AmazonECSTaskExecutionRolePolicy", "policy/service-role/AmazonEC2ContainerServiceRole",
}

func listPolicies(c *call) (Object, error) {
	policies := map[string]*managedPolicy{}
	if c.in["Scope"] != "AWS" {
		maps.Copy(policies, stored[managedPolicy](c.global()))
	}
	if c.in["Scope"] != "Local" {
		for _, resource := range listedAWSPolicies {
			arn := c.region.iamARN("aws", resource)
			policies[arn], _ = c.managedPolicy(arn) // AWS's own always exist
		}
	}
	arns := where(sortedKeys(policies), func(arn string) bool { return strings.HasPrefix(policies[arn].path, text(c.in, "PathPrefix")) })
	return c.iamPage("Policies", arns, func(arn string) any { return c.listedPolicy(policies[arn]) })
}

func listEntitiesForPolicy(c *call, p *managedPolicy) (Object, error) {
	attached, bounded := c.users(p)
	names := map[string][]string{"PermissionsPolicy": attached, "PermissionsBoundary": bounded, "": slices.Concat(attached, bounded)}[text(c.in, "PolicyUsageFilter")]
	slices.Sort(names)
	return c.iamPage("PolicyRoles", slices.Compact(names), func(name string) any {
		return pick(c.server.roles[name].summary("Role"), "RoleName", "RoleId")
	})
}

func deletePolicy(c *call, p *managedPolicy) (Object, error) {
	switch attached, bounded := c.users(p); {
	case len(attached)+len(bounded) > 0:
		return nil, conflict("DeleteConflict", "Cannot delete a policy attached to entities.")
	case len(p.versions) > 1:
		return nil, conflict("DeleteConflict", "This policy has more than one version. Before you delete a policy, you must delete the policy's versions. The default version is deleted with the policy.")
	}
	delete(stored[managedPolicy](c.global()), p.arn)
	return nil, nil
}

func createPolicyVersion(c *call, p *managedPolicy) (Object, error) {
	document := text(c.in, "PolicyDocument")
	switch err := checkIdentityPolicy(document); {
	case err != nil:
		return nil, err
	case policySize(document) > managedQuota:
		return nil, conflict("LimitExceeded", "Cannot exceed quota for PolicySize: %d", managedQuota)
	case len(p.versions) >= versionQuota:
		return nil, conflict("LimitExceeded", "A managed policy can have up to %d versions. Before you create a new version, you must delete an existing version.", versionQuota)
	}
	p.issued++
	v := &policyVersion{fmt.Sprint("v", p.issued), document, c.now()}
	p.versions = append(p.versions, v)
	if c.in["SetAsDefault"] == "true" {
		p.defaultVersion = v.id
	}
	return Object{"PolicyVersion": p.describeVersion(v)}, nil
}

func (p *managedPolicy) version(id string) *policyVersion {
	for _, v := range p.versions {
		if v.id == id {
			return v
		}
	}
	return nil
}

func (c *call) versionOf(p *managedPolicy) (*policyVersion, error) {
	if v := p.version(text(c.in, "VersionId")); v != nil {
		return v, nil
	}
	return nil, noSuchPolicy(p.arn + " version " + text(c.in, "VersionId"))
}

func (p *managedPolicy) describeVersion(v *policyVersion) Object {
	return Object{"VersionId": v.id, "IsDefaultVersion": v.id == p.defaultVersion, "CreateDate": v.created}
}

func getPolicyVersion(c *call, p *managedPolicy) (Object, error) {
	v, err := c.versionOf(p)
	if err != nil {
		return nil, err
	}
	return Object{"PolicyVersion": withDefaults(p.describeVersion(v), Object{"Document": percentEncode(v.document)})}, nil
}

// listPolicyVersions puts the newest first.
func listPolicyVersions(c *call, p *managedPolicy) (Object, error) {
	byAge := map[string]*policyVersion{}
	for i, v := range p.versions {
		byAge[strconv.Itoa(len(p.versions)-i)] = v
	}
	return c.iamPage("Versions", sortedKeys(byAge), func(age string) any { return p.describeVersion(byAge[age]) })
}

func setDefaultPolicyVersion(c *call, p *managedPolicy) (Object, error) {
	v, err := c.versionOf(p)
	if err == nil {
		p.defaultVersion = v.id
	}
	return nil, err
}

func deletePolicyVersion(c *call, p *managedPolicy) (Object, error) {
	v, err := c.versionOf(p)
	if err != nil {
		return nil, err
	}
	if v.id == p.defaultVersion {
		return nil, conflict("DeleteConflict", "Cannot delete the default version of a policy.")
	}
	p.versions = where(p.versions, func(other *policyVersion) bool { return other != v })
	return nil, nil
}
